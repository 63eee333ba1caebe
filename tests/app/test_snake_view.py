import random

import pytest

import termgames
from termgames.api import Input
from termgames.api.view import Moment
from termgames.games import catalog
from termgames.games.snake.board import DOWN, RIGHT
from termgames.games.snake.view.arena import SKINS
from termgames.games.snake.view.tracker import Tracker
from termgames.terminal.canvas import PAGE, Canvas
from tests.support.fake_host import FakeHost

MODES = ("classic", "wrap", "arcade", "maze", "arena")
# Spaces, and the pixels of a cell in each.
SIZES = {(46, 12): 1, (80, 21): 2, (80, 22): 2, (120, 33): 3, (160, 46): 4, (200, 53): 5}
ODD_SPACES = ((100, 28), (70, 18), (60, 38), (46, 38), (190, 22))
LARGE = (66, 25)  # for a board of 11x8, in cells of five pixels


def view_of(game, space, blocks=True):
    view = catalog.mode_of(game.setup).view(game)
    return view(game, Canvas(*view.measure(game, space, blocks)), blocks)


def played(mode, ticks, seed=3, **options):
    game = termgames.new_game("snake", mode, seed, **options)
    pilot = termgames.autopilot(game)
    for _ in range(ticks):
        game.step(*pilot())
    return game


def small(mode="classic", steps=1):
    """Its head starts at 5,4, heading right, and its fruit is out of the way."""
    game = termgames.new_game("snake", mode, 1, size=(11, 8))
    game.vacate(game.food.pop())
    game.add_fruit(0)
    for _ in range(steps):
        game.step()
    return game


def pixels(frame):
    inks = {}
    for index, (glyph, ink, paper) in enumerate(frame.flatten()):
        y, x = divmod(index, frame.width)
        inks[x, 2 * y], inks[x, 2 * y + 1] = ink if glyph == "▀" else paper, paper
    return inks


def where(frame, *inks):
    return {place for place, ink in pixels(frame).items() if ink in inks}


def nose(view, **moment):
    return max(x for x, _ in where(view.draw(Moment(**moment)), "green", "lime"))


def text(frame):
    return "".join(cell[0] for cell in frame.flatten())


@pytest.mark.parametrize("mode", MODES)
def test_it_fills_every_window_and_shows_the_whole_board(mode):
    game = played(mode, 30)
    for space in (*SIZES, *ODD_SPACES):
        view = view_of(game, space)
        frame, layout = view.draw(Moment()), view.layout
        assert (frame.width, frame.height) == space
        assert layout.size == layout.dots == SIZES.get(space, layout.size)
        assert layout.left > 0 and layout.left + layout.columns + layout.panel < space[0]
        assert layout.top > 0 and layout.top + layout.rows <= space[1]
        used = [divmod(at, space[0]) for at, cell in enumerate(frame.flatten()) if cell != PAGE]
        rows, columns = (max(axis) - min(axis) + 1 for axis in zip(*used, strict=True))
        assert columns >= 0.8 * space[0] or rows >= 0.8 * space[1]
        assert len(view.status()) <= 26 or not view.is_narrow


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16])
def test_the_snake_and_the_fruit_are_on_their_cells_at_every_size(size):
    game = termgames.new_game("snake", seed=1, size=(40, 12) if size < 3 else (14, 8), fruit=9)
    view = view_of(game, (game.board.width * size + 2, game.board.height * size // 2 + 2))
    inks = pixels(view.draw(Moment()))
    assert view.layout.size == size and view.glides == (size > 2)
    for cell in range(game.board.area):
        x, y = view.painter.dot(cell)
        seen = {inks[x + at % size, y + at // size] for at in range(size * size)}
        assert bool(seen & {"red", "orange"}) == (cell in game.food)
        assert cell not in game.snakes[0].body or seen & {"green", "dark green", "bright"}


@pytest.mark.parametrize("mode", MODES)
def test_text_plays_in_80x23(mode):
    view = view_of(played(mode, 5), (80, 21), blocks=False)
    assert (view.canvas.width, view.canvas.height, view.layout.size) == (80, 21, 2)
    assert "▀" not in text(view.draw(Moment()))


@pytest.mark.parametrize("blocks", [True, False])
def test_the_largest_nsnake_level_fits_80x24(blocks):
    rows = ["#" * 78, "#@" + "." * 75 + "#", *["#" + "." * 76 + "#"] * 18, "#" * 78]
    game = termgames.new_game("snake", level={"name": "large", "rows": rows})
    canvas = view_of(game, (80, 22), blocks).canvas
    assert canvas.width <= 80 and canvas.height <= 22


@pytest.mark.parametrize("mode", ["wrap", "arcade", "arena"])
@pytest.mark.parametrize(
    ("space", "blocks"), [((46, 12), True), ((80, 21), True), ((120, 33), True), ((80, 21), False)]
)
def test_an_old_view_draws_what_a_new_one_would(mode, space, blocks):
    game = played(mode, 0, **{} if mode == "arena" else {"fruit": 8})
    view, pilot, earlier = view_of(game, space, blocks), termgames.autopilot(game), game.clone()
    for tick in range(1, 200):
        game.step(*pilot())
        view.game = earlier if tick % 70 == 0 else game
        if tick % 9 < 6:
            frame = view.draw(moment := Moment(fraction=tick % 3 / 3))
            if tick % 10 < 2:
                assert frame.flatten() == view_of(view.game, space, blocks).draw(moment).flatten()
        earlier = game.clone() if tick % 70 == 40 else earlier


@pytest.mark.parametrize("tapers", [False, True])
@pytest.mark.parametrize("mode", ["wrap", "arena"])
def test_the_tracker_follows_clones_back_and_forth_by_their_ends(mode, tapers):
    game = played(mode, 0, **{} if mode == "arena" else {"fruit": 30})
    pilot, past, chance = termgames.autopilot(game), [], random.Random(1)
    tracker, counts = Tracker(game.board, SKINS, tapers), []
    for _ in range(150):
        game.step(*pilot())
        past.append(game.clone())
        shown, fresh = chance.choice(past[-6:]), Tracker(game.board, SKINS, tapers)
        counts.append(len(set(tracker.catch_up(shown, None)[0])))
        fresh.catch_up(shown, None)
        assert tracker.pieces == fresh.pieces
    assert mode == "arena" or max(counts[-20:]) < 20 < len(game.snakes[0].body)


def test_the_head_glides_and_is_on_its_cell_halfway():
    game = small()
    view = view_of(game, LARGE)
    left = view.painter.dot(game.snakes[0].body[0])[0]
    noses = [nose(view, fraction=third / 3) - left for third in range(3)]
    game.step()
    assert [*noses, nose(view, fraction=0) - left] == [2, 3, 5, 7]
    assert nose(view) - left == 2 * view.layout.size - 1


def test_a_pending_turn_shows_at_once():
    view = view_of(small(), LARGE)
    for turn, is_level in (((), False), (("down",), True)):
        eyes = where(view.draw(Moment(fraction=0.1, upcoming=(Input(turn),))), "bright")
        assert (max(eyes)[0] - min(eyes)[0] > 3) == is_level


def test_it_never_glides_into_a_wall_and_is_pressed_against_it_at_the_last():
    view = view_of(small(steps=5), LARGE)
    wall = view.layout.left + view.layout.columns
    assert nose(view, fraction=0.99) == nose(view, fraction=1.0) == wall - 1
    assert view.draw(Moment(fraction=0.99)).flatten() != view.draw(Moment(fraction=1.0)).flatten()


def test_it_never_glides_into_a_body():
    game = small()
    game.occupy(game.snakes[0].body[0] + 1, game.snakes[0])
    view = view_of(game, LARGE)
    assert nose(view, fraction=0.99) == nose(view)


def test_a_head_shows_on_both_sides_of_an_edge_that_it_crosses():
    view = view_of(small("wrap", steps=6), LARGE)
    eyes = [x for x, _ in where(view.draw(Moment(fraction=0)), "bright")]
    assert max(eyes) - min(eyes) > view.layout.columns - 2


def test_it_holds_still_between_rounds():
    game = termgames.new_game("snake", "maze", 1)
    view = view_of(game, (120, 33))
    while not game.lives_lost or game.next_board:
        game.step()
    while game.hold:
        assert view.draw(Moment(fraction=0)).over == view.draw(Moment(fraction=1.0)).over
        game.step()
    assert view.draw(Moment(fraction=0)).over == view.draw(Moment()).over  # it has yet to move


def test_a_meal_is_a_bulge_and_the_tail_tapers():
    game = played("classic", 0, size=(30, 5))
    for step in (1, 2, 3):
        game.add_fruit(game.snakes[0].body[0] + step)
    for _ in range(5):
        game.step()
    view = view_of(game, (160, 16))
    snake = where(view.draw(Moment(outro=8)), "green", "lime", "dark teal", "yellow")
    lefts = [view.painter.dot(cell)[0] for cell in game.snakes[0].body]
    _, neck, bulge, *_, tail = (sum(x == left + 1 for x, _ in snake) for left in lefts)
    assert tail < view.painter.tube.thickness < bulge and neck <= bulge


@pytest.mark.parametrize("space", [(46, 12), (80, 21), (120, 33)])
def test_a_shared_canvas_is_the_same_for_every_viewer(space):
    game = termgames.new_game("snake", "arena", 4)
    game.share(8), game.join(0), game.join(6), game.step()
    view = view_of(game, space)
    view.draw(Moment())
    cells, turns = view.canvas.cells.copy(), (Input(("up", "left")),) * 8
    moments = [
        Moment(6, 0.9, turns),
        Moment(0, 0.9),
        Moment(6, is_plain=True),
        Moment(0, 0.9, turns),
    ]
    for moment in moments:
        assert view.draw(moment).flatten() == view_of(game, space).draw(moment).flatten()
        assert view.canvas.cells == cells
    assert view.draw(Moment(0)).over != view.draw(Moment(6)).over


@pytest.mark.parametrize("blocks", [True, False])
def test_every_rival_shows_which_way_it_is_going(blocks):
    game = played("arena", 15)
    view = view_of(game, (80, 22), blocks)
    frame = view.draw(Moment())
    for snake in game.snakes[1:5]:
        x, y = view.painter.middle(snake.body[0])
        assert "^>v<"[snake.heading] in frame.get(x, y)[0] + frame.get(x + 1, y)[0]


def test_a_death_names_who_caused_it():
    game = termgames.new_game("snake", "arena", 1)
    for snake in game.snakes:
        game._remove(snake)
    game.due = [99] * 8
    game.spawn(game.snakes[0], 100, RIGHT)
    game.spawn(game.snakes[2], 101 + game.board.width, DOWN)
    last = game.clone()
    last.lives = 1
    game.step(), last.step()
    assert "You ran into Nag bot" in text(view_of(game, (46, 12)).draw(Moment()))
    assert view_of(last, (46, 12)).verdict() == "You ran into Nag bot."
    assert game.snapshot()["killers"][0] == 2


def test_the_ranking_fits_beside_the_board_in_46x14():
    shown = FakeHost("snake --mode arena", size=(46, 14)).text
    assert all(name in shown for name in ("Ranking", "You", "Asp bot", "Zig bot"))


@pytest.mark.parametrize("mode", ["arcade", "maze", "arena"])
def test_it_draws_the_first_rules_too(mode):
    setup = catalog.make_setup("snake", mode, 1, {})._replace(rules=1, tuning={})
    view = view_of(catalog.start(setup), (160, 46))
    assert "★" not in text(view.draw(Moment())) and ("♥ 3" in view.status()) == (mode != "arcade")
