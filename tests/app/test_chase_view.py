import pickle
from functools import cache

import pytest

import termgames
from termgames.api.view import Moment
from termgames.games.chase.classic import Classic, ClassicTuning
from termgames.games.chase.field import ACROSS, DOWN, middle_of
from termgames.games.chase.hero import MAX_X, MAX_Y
from termgames.games.chase.hunt import TUNINGS, Hunt
from termgames.games.chase.monsters import Skull, Slime
from termgames.games.chase.view import ClassicView, HuntView
from termgames.games.chase.view.layout import lay_out
from termgames.games.chase.view.painter import Scene
from termgames.games.chase.view.scenery import PLACES, cells_of
from termgames.terminal.canvas import PAGE, Canvas
from termgames.terminal.theme import INKS, UNLIT

SPACES = [
    (46, 12), (46, 38), (60, 38), (70, 18), (80, 21), (80, 22), (100, 28), (120, 33), (160, 46),
    (190, 22), (200, 53), (300, 88),
]  # fmt: skip
both_arts = pytest.mark.parametrize("blocks", [True, False], ids=["pixels", "text"])


def view_of(game, space=(80, 22), blocks=True):
    kind = HuntView if isinstance(game, Hunt) else ClassicView
    return kind(game, Canvas(*kind.measure(game, space, blocks)), blocks)


def picture(game, space=(80, 22), blocks=True, **moment):
    return view_of(game, space, blocks).draw(Moment(**moment)).flatten()


def inks(cells):
    return {ink for cell in cells for ink in cell[1:]}


def text(cells):
    return "".join(cell[0] for cell in cells)


def figures(game, **moment):
    """What lies over the canvas."""
    return view_of(game, (160, 46)).draw(Moment(**moment)).over


def dots(cells, columns):
    return {
        (index % columns, index // columns * 2 + half): cell[1 + half]
        for index, cell in enumerate(cells)
        for half in (0, 1)
    }


def quiet_hunt():
    game = Hunt(1, TUNINGS[-1])
    game.ticks, game.monsters = 100, []
    return game


@cache
def moments(mode):
    """Clones from an autopilot's game, which is given time enough to see every place."""
    game = termgames.new_game("chase", mode, seed=3)
    pilot, clones = termgames.autopilot(game), []
    while game.ticks < 3000:
        game.last_tick = max(game.last_tick, game.ticks + 60)
        game.step(*pilot())
        clones += [game.clone()] * (game.ticks % 71 == 0)
    return clones


@both_arts
def test_it_fits_and_fills_every_window(blocks):
    for columns in range(46, 501, 7):
        for rows in range(12, 199, 3):
            width, height = HuntView.measure(None, (columns, rows), blocks)
            assert width <= columns and height <= rows
            assert width >= 0.8 * columns or height >= 0.8 * rows
            plan = lay_out(*HuntView.measure(None, (columns, rows), True))
            assert 0 < plan.rim <= plan.left and plan.rim + plan.face <= plan.top
            assert plan.right + plan.rim <= plan.width and plan.bottom + plan.rim <= plan.height


@both_arts
@pytest.mark.parametrize("space", SPACES, ids=str)
def test_every_size_shows_the_whole_field(space, blocks):
    game = quiet_hunt()
    view, hero = view_of(game, space, blocks), game.heroes[0]
    for hero.x, hero.y in ((0, 0), (MAX_X, 0), (0, MAX_Y), (MAX_X, MAX_Y)):
        frame, (x, y) = view.draw(Moment()), view.focus()
        assert "cyan" in inks(frame.over.values()) and frame.index(x, y) in frame.over
        assert (x > frame.width / 2, y > frame.height / 2) == (hero.x > 0, hero.y > 0)


@both_arts
@pytest.mark.parametrize("mode", ["hunt", "classic"])
@pytest.mark.parametrize("space", [(46, 12), (70, 18), (80, 21), (120, 33)], ids=str)
def test_a_replaced_game_is_drawn_as_a_new_view_would(space, mode, blocks):
    games = moments(mode)
    view = view_of(games[0], space, blocks)
    for view.game in games[::2] + games[::-2]:
        before, cells = pickle.dumps(view.game), view.draw(Moment()).flatten()
        assert cells == picture(view.game, space, blocks) and inks(cells) <= INKS
        assert pickle.dumps(view.game) == before


@pytest.mark.parametrize("place", range(len(PLACES)))
@pytest.mark.parametrize("space", [(46, 12), (80, 21), (160, 46)], ids=str)
def test_an_obstacle_covers_its_tiles_and_casts_only_a_shadow(space, place):
    plan = lay_out(*space)
    bare, built = (
        dots([cell for row in cells_of(Scene(place, tiles), *space) for cell in row], space[0])
        for tiles in (frozenset(), frozenset({2 * ACROSS + 3, 2 * ACROSS + 4}))
    )
    xs, ys = zip(*(at for at in bare if bare[at] != built[at] not in UNLIT), strict=True)
    left, top = plan.left + 3 * plan.tile, plan.top + 2 * plan.tile
    assert (min(xs), max(xs), min(ys)) == (left, left + 2 * plan.tile - 1, top)
    assert max(ys) == top + plan.tile - 1


@pytest.mark.parametrize("place", range(len(PLACES)))
@pytest.mark.parametrize("space", [(46, 12), (80, 21), (160, 46)], ids=str)
def test_there_are_four_walls(space, place):
    plan = lay_out(*space)
    seen = dots([cell for row in cells_of(Scene(place), *space) for cell in row], space[0])
    x, y = plan.left + ACROSS * plan.tile // 2, plan.top + DOWN * plan.tile // 2
    top = plan.top - plan.face - plan.rim
    for at in ((plan.left - plan.rim, y), (plan.right, y), (x, top), (x, plan.bottom)):
        assert seen[at] not in UNLIT


def test_the_place_changes_as_the_waves_go_on():
    game, grounds = quiet_hunt(), set()
    for game.wave in range(1, 11):
        grounds.add(frozenset(inks(picture(game))))
    assert len(grounds) == len(PLACES)


@pytest.mark.parametrize("space", [(80, 22), (160, 46)])
def test_a_gauge_leaves_nothing_of_what_it_showed(space):
    game = termgames.new_game("chase", seed=1)
    view = view_of(game, space)
    view.draw(Moment())
    for shown in (("x10", 1, "pink"), ("x10", 0.3, "red"), ("*", 0.3, "red"), ("*", 0, "red")):
        fresh = view_of(game, space)
        fresh.draw(Moment())
        for each in (view, fresh):
            each.painter.gauge("right", *shown)
        assert view.canvas.cells == fresh.canvas.cells


def test_the_combo_shows_the_time_that_is_left_to_keep_it():
    game, lengths = quiet_hunt(), []
    game.reward(game.heroes[0], 0, 0, 30)
    game.heroes[0].combo = 3
    for game.ticks in (100, 130, 160):
        lengths.append(text(picture(game, blocks=False)).count(">"))
    assert lengths == [14, 7, 0]


def test_the_hero_faces_where_it_ran_and_steps_as_it_runs():
    def shape(game):
        over = figures(game)
        seen = dots([over.get(index, PAGE) for index in range(160 * 46)], 160)
        cloth = [at for at, ink in seen.items() if ink in ("cyan", "red", "light orange")]
        left, top = map(min, zip(*cloth, strict=True))
        return frozenset((x - left, y - top, seen[x, y]) for x, y in cloth)

    shapes = set()
    for way in ("left", "right", "up", "down"):
        game = quiet_hunt()
        for _ in range(3):
            game.step(held=way)
            game.step(held=way)
            shapes.add(shape(game))
    assert len(shapes) == 8


def test_a_monster_rises_from_the_ground_and_then_wakes():
    game, heights = quiet_hunt(), []
    game.monsters = [Slime(15, 90, rest=30, arrived=100)]
    for game.ticks in (100, 105, 115):
        seen = dots(picture(game, (160, 46)), 160)
        heights.append(len({y for (_, y), ink in seen.items() if ink == "lime"}))
    assert 0 < heights[0] < heights[1] < heights[2]
    game.ticks = 125
    assert "!" in text(picture(game))


@both_arts
def test_the_time_bar_warns(blocks):
    game, colours = quiet_hunt(), []
    for left in (600, 300, 100):
        game.last_tick = game.ticks + left
        colours.append(inks(picture(game, blocks=blocks)[22:58]) & {"yellow", "red", "light red"})
    assert colours == [set(), {"yellow"}, {"red"}]


def test_a_scared_skull_blinks_before_the_scare_ends():
    game = quiet_hunt()
    game.monsters, game.scare_ends, faces = [Skull(15, 90, rest=0)], 250, []
    for game.ticks in range(100, 251, 3):
        faces.append(";;" in text(picture(game, blocks=False)))
    assert all(faces[:34]) and set(faces[34:50]) == {True, False} and not faces[50]


def test_a_slow_link_gets_the_points_without_the_sparks():
    game = quiet_hunt()
    bare = figures(game)
    game.reward(game.heroes[0], *middle_of(30), 10)
    assert len(bare) < len(figures(game, is_plain=True)) < len(figures(game))


@both_arts
def test_the_first_rules_are_drawn_too(blocks):
    for game in (Hunt(1, TUNINGS[0]), Classic(1, ClassicTuning())):
        assert {"cyan", "lime"} <= inks(picture(game, blocks=blocks))


def test_a_slow_link_stays_in_one_place():
    game = termgames.new_game("chase", seed=1)
    view = HuntView(game, Canvas(80, 22), True)
    view.draw(Moment())
    before, game.wave = view.canvas.cells[:], 3

    def changed(moment):
        view.draw(moment)
        return sum(old != new for old, new in zip(before, view.canvas.cells, strict=True))

    assert changed(Moment(is_plain=True)) < 100 < 1000 < changed(Moment())
