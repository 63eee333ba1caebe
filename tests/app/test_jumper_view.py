import re

import pytest

import termgames
from termgames.api.view import OUTRO_FRAMES, Moment
from termgames.games import catalog
from termgames.games.jumper import CLASSIC, CLIMB
from termgames.games.jumper.classic import WORLD_WIDTH
from termgames.games.jumper.tower import STOREY, WIDTH, Platform
from termgames.games.jumper.view.figure import Figure, pose_of
from termgames.games.jumper.view.platforms import AT_REST, GONE, draw_platform
from termgames.games.jumper.view.scenery import CYCLE, Layout, scenery_row
from termgames.games.jumper.view.trail import Trail
from termgames.games.jumper.view.zones import SECTION, SECTIONS_A_ZONE, ZONES
from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.text import width
from tests.support.fake_host import FakeHost

MODES = ["climb", "classic"]
SPACES = [(46, 12), (46, 38), (60, 38), (70, 18), (80, 21), (120, 33), (190, 22), (200, 53)]


def view_of(game, space=(80, 21), blocks=True):
    view = catalog.mode_of(game.setup).view(game)
    return view(game, Canvas(*view.measure(game, space, blocks)), blocks)


def played(mode, ticks, seed=3):
    game = termgames.new_game("jumper", mode=mode, seed=seed)
    pilot = termgames.autopilot(game)
    for _ in range(ticks):
        game.step(*pilot())
    return game


def picture(view, **moment):
    return view.draw(Moment(**moment)).flatten()


def inks(cells):
    return {ink for cell in cells for ink in cell[1:]}


def text(view):
    return "".join(cell[0] for cell in picture(view))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("space", [*SPACES, (500, 198)])
def test_it_fills_any_window_with_square_pixels_and_the_whole_field(mode, space):
    view = view_of(played(mode, 50), space)
    frame, camera = view.draw(Moment()), view.camera
    assert frame.width == space[0] and frame.height <= space[1]
    (left, floor), (right, _) = (
        camera.dot(0, 0),
        camera.dot((WORLD_WIDTH, WIDTH)[mode == "climb"], 0),
    )
    assert 0 < left < right < frame.width
    assert right - left >= 0.8 * space[0] or frame.height == space[1]
    assert camera.dot(500, 500) == (x := camera.dot(500, 0)[0], floor - (x - left))
    assert "cyan" in inks(frame.over.values())


@pytest.mark.parametrize("space", SPACES)
def test_the_same_heights_are_in_view_at_every_size(space):
    game = played("climb", 200)
    view, bottom = view_of(game, space), game.bodies[0].in_view_from
    assert abs(view.camera.cell(0, bottom)[1] - view.canvas.height) <= 2
    assert abs(view.camera.cell(0, bottom + SECTION)[1]) <= 2


@pytest.mark.parametrize("mode", MODES)
def test_it_plays_in_a_window_of_46_by_14(mode):
    host = FakeHost(f"jumper --mode {mode} --seed 1", size=(46, 14)).press(" ").wait(0.3)
    assert host.game.bodies[0].height > 0 and width(host.scene.screen.view.status()) <= 26


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("space", "blocks"), [((46, 12), True), ((120, 33), True), ((80, 21), False)]
)
def test_a_replaced_game_is_drawn_as_a_new_view_would_draw_it(mode, space, blocks):
    game = termgames.new_game("jumper", mode=mode, seed=3)
    pilot, view, clones = termgames.autopilot(game), view_of(game, space, blocks), []
    while game.ticks < 420:
        game.step(*pilot())
        if not game.ticks % 3:
            view.draw(Moment())
        if not game.ticks % 60:
            clones.append(game.clone())
    for view.game in (game, clones[-2], clones[0], clones[4], clones[3]):
        assert picture(view) == picture(view_of(view.game, space, blocks))


@pytest.mark.parametrize("has_ghost", [False, True])
def test_nothing_that_is_kept_between_frames_goes_stale(has_ghost):
    game, ghost = played("climb", 330), played("climb", 320) if has_ghost else None
    pilot, view = termgames.autopilot(game), view_of(game)
    for tick in range(150):
        game.step(*pilot() if tick < 90 else ["up"] * (tick % 20 == 0))
        if ghost:
            ghost.step("jump")
        fresh = view_of(game)
        view.ghost = fresh.ghost = ghost
        assert picture(view) == picture(fresh), tick


def test_a_late_key_redraws_the_trail():
    one, other = played("classic", 0), played("classic", 0)
    view = view_of(one)
    trail, fresh, frames = Trail(view.camera, True), Trail(view.camera, True), []
    for tick in range(6):
        one.step(*["jump"] * (tick == 0))
        other.step(*["left", "jump"] * (tick == 0))
    for each, game in ((trail, one), (trail, other), (fresh, other)):
        frames.append(Frame(view.canvas))
        each.draw(frames[-1], game.bodies[0], game.ticks, "cyan")
    assert frames[0].over != frames[1].over == frames[2].over


@pytest.mark.parametrize("listed", [CLIMB, CLASSIC], ids=MODES)
@pytest.mark.parametrize("blocks", [True, False])
def test_every_revision_is_drawn_to_its_end_and_is_not_changed(listed, blocks):
    rules = listed.rules()
    for tuning in rules.tunings:
        game = rules.core(1, tuning)
        view = listed.view(game)(game, Canvas(120, 33), blocks)
        while game.status == "playing":
            game.step(*["up"] * (game.ticks == 20))
            if not game.ticks % 50:
                view.draw(Moment())
        before = game.snapshot()
        for outro in range(OUTRO_FRAMES + 1):
            view.draw(Moment(outro=outro))
        assert game.snapshot() == before


def test_each_zone_has_its_own_scenery_inside_and_out():
    layout, insides, outsides = Layout(120, 21), set(), set()
    for section in range(1, CYCLE, SECTIONS_A_ZONE):
        rows = [scenery_row(layout, section * layout.rows + y, True) for y in range(layout.rows)]
        insides.add(frozenset(inks(cell for row in rows for cell in row[layout.left : 60])))
        outsides.add(frozenset(inks(cell for row in rows for cell in row[: layout.left])))
    assert len(insides) == len(outsides) == len(ZONES)


@pytest.mark.parametrize("rows", [12, 21, 46])
def test_platforms_differ_in_shape_and_their_tops_are_where_the_feet_land(rows):
    layout, shapes = Layout(200, rows), set()
    for kind in ("plain", "spring", "moving", "crumbling"):
        frame = Frame(Canvas(200, 20))
        draw_platform(frame, layout, Platform(1, 0, 160, kind), (0, 4), AT_REST, True)
        assert min(frame.over) == 2 * 200 and frame.over[2 * 200][1] != "page"
        shapes.add(
            frozenset((at, cell[1] == "page", cell[2] == "page") for at, cell in frame.over.items())
        )
    assert len(shapes) == 4
    gone = Frame(Canvas(200, 20))
    draw_platform(gone, layout, Platform(1, 0, 160, "crumbling"), (0, 4), GONE, True)
    assert inks(gone.over.values()) == {"dark brown", "page"}


def test_the_hero_runs_stretches_and_squashes():
    game, poses = termgames.new_game("jumper", mode="classic", seed=1), []
    for presses in [()] + [("left",)] * 6 + [("jump",)] + [()] * 25:
        game.step(*presses)
        poses.append(pose_of(game.bodies[0], game.ticks))
    assert list(dict.fromkeys(poses)) == ["stand", "run2", "run1", "rise", "fall", "squash"]


def test_the_trail_is_an_unbroken_arc():
    game = termgames.new_game("jumper", mode="classic", seed=1)
    for presses in [("jump",)] + [()] * 14:
        game.step(*presses)
    view, frame = view_of(game, (160, 46)), Frame(Canvas(160, 46))
    Trail(view.camera, True).draw(frame, game.bodies[0], game.ticks, "cyan")
    tops = {index % 160: index // 160 for index in sorted(frame.over, reverse=True)}
    rows = [tops[x] for x in range(min(tops), max(tops) + 1)]
    assert len(rows) > 25 and rows[0] > min(rows) + 3 and rows[-1] > min(rows) + 3


def test_a_rival_is_drawn_in_its_own_hue():
    view, frame = view_of(played("climb", 0)), Frame(Canvas(80, 21))
    rival = played("climb", 5).bodies[0]
    Figure(view.camera, view.size, True, "seat3").draw(frame, rival, (100, 0), 5, False)
    assert "seat3" in inks(frame.over.values()) and "cyan" not in inks(frame.over.values())


def test_the_glow_grows_before_the_lava_shows():
    game, glowing = played("climb", 200), []
    climber = game.bodies[0]
    for below in (200, 100, 60, 20):
        climber._lava = (climber.in_view_from - below) * 1000
        view = view_of(game)
        view.draw(Moment())
        wall = view.canvas.cells[view.camera.left - 1 :: 80]
        glowing.append(sum(bool({"dark red", "dark orange"} & inks([cell])) for cell in wall))
    assert glowing == sorted(set(glowing)) and not glowing[0]


def test_a_slow_link_gets_no_waves_or_embers():
    game = termgames.new_game("jumper", seed=1)
    game.bodies[0].tuning = game.tuning._replace(lava_speed=0)
    view, plain, full = view_of(game), set(), set()
    for _ in range(30):
        game.step()
        plain.add(tuple(picture(view, is_plain=True)))
        full.add(tuple(picture(view)))
    assert len(plain) == 1 < len(full)


def test_the_combo_the_fire_and_the_warning_show():
    game = played("climb", 100)
    view, climber = view_of(game), game.bodies[0]
    assert climber.combo > 1 and f" x{climber.combo} " in text(view)
    assert re.fullmatch(r"Combo x\d  Lava +\d+ m  Jumps ..", view.status())
    climber.lit_at = climber.ticks
    assert view.status().startswith("On fire 10") and width(view.status()) <= 36
    assert "speeds up" not in text(view) and "speeds up" in text(view_of(played("climb", 560)))


def test_the_hero_stays_in_view_through_a_long_fall():
    game = played("climb", 300)
    view, climber = view_of(game), game.bodies[0]
    game.tower.at, climber.phase, climber._lava = {}.get, "jump", -(10**6)
    while climber.height > STOREY:
        game.step()
        view.draw(Moment())
        assert 0 <= view.focus()[1] < view.canvas.height - 5


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("space", "blocks"), [((46, 12), True), ((120, 33), True), ((80, 21), False)]
)
def test_the_ghost_is_faint_and_hides_nothing_that_matters(mode, space, blocks):
    game, ghost = played(mode, 70), played(mode, 0)
    view, pilot, shown = view_of(game, space, blocks), termgames.autopilot(ghost), 0
    alone, kept = picture(view), {"cyan", "yellow", *ZONES[0].ledge[:2]}
    places = range(len(alone)) if mode == "climb" else view.draw(Moment()).over
    matters = [at for at in places if alone[at][1] in kept and alone[at][2] in {*kept, "page"}]
    view.ghost = ghost
    for _ in range(70):
        ghost.step(*pilot())
        haunted = picture(view)
        shown += haunted != alone
        assert inks(haunted) - inks(alone) <= {"dim", "dark dim", "page"}
        assert matters and all(haunted[at][:2] == alone[at][:2] for at in matters)
    assert shown == 70


def test_a_ghost_out_of_sight_is_pointed_to_until_it_has_fallen():
    view = view_of(played("climb", 150))
    for view.ghost, arrow in ((played("climb", 1), "↓"), (played("climb", 300), "↑")):
        assert "ghost" in text(view) and re.search(rf"{arrow} *\d+m", text(view))
    view.ghost.status = "over"
    assert "ghost" not in text(view)


@pytest.mark.parametrize(
    ("space", "blocks"), [((46, 12), True), ((70, 19), True), ((80, 21), False)]
)
def test_best_heights_are_marked_when_they_become_known(space, blocks):
    game = played("climb", 0)
    view = view_of(game, space, blocks)
    before = picture(view)
    view.marks = (("You", 2 * STOREY), ("bo", 4 * STOREY), ("cy", 4 * STOREY))
    assert "Your best 8 m" in text(view) and "bo, cy 16 m" in text(view)
    assert ("dark pink" if blocks else "pink") in inks(picture(view)) - inks(before)


def test_a_climbs_mark_is_its_highest_landing():
    game = played("climb", 100)
    assert game.mark == game.bodies[0].highest > 0
