"""The tower race: its rules, its view, and whole rounds on a fake server."""

from itertools import pairwise

import pytest

from termgames.api import Input
from termgames.api.view import Moment
from termgames.app.verify import read_replay
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.games.jumper.bot import RaceBot
from termgames.games.jumper.race import BOTS_ALONE_TICKS, LEAD, OUTLAST_POINTS
from termgames.games.jumper.racer import MAX_LAG
from termgames.games.jumper.tower import STOREY, Platform
from termgames.games.jumper.view.scenery import Layout
from termgames.games.jumper.view.strip import Strip
from termgames.terminal.canvas import Canvas
from termgames.terminal.text import width
from tests.support import FIXTURES, UP
from tests.support.fake_host import FakeServer

NAMES = ("ada", "bo", "cy", "di", "ed", "flo", "gus", "hal")
ENTER, IDLE = "\r", Input()


def race(seats=2, seed=5):
    return catalog.start(catalog.make_setup("jumper", "climb", seed, {})._replace(seats=seats))


def run(game, ticks, *players):
    """Each of `players` is an input or a function, and the other seats are idle."""
    for _ in range(ticks):
        inputs = [each() if callable(each) else each for each in players]
        game.advance([*inputs, *[IDLE] * (game.seats - len(inputs))])
    return game


def person(game, seat):
    """Plays as a bot does, without saying that it is one."""
    bot = RaceBot(game, seat)
    return lambda: (given := bot())._replace(held=given.held[1:])


def pose(racer):
    return racer.x, racer.height, racer.speed, racer.phase, racer.score, racer.trail


def lines(game, space=(80, 22), blocks=True, seat=0, names=NAMES):
    kind = catalog.mode_of(game.setup).view(game)
    view = kind(game, Canvas(*kind.measure(game, space, blocks)), blocks)
    view.seat, view.names = seat, names
    cells, columns = view.draw(Moment(seat)).flatten(), view.canvas.width
    text = "".join(cell[0] for cell in cells)
    return [text[at : at + columns] for at in range(0, len(text), columns)], cells


def test_the_last_above_the_lava_wins_and_scores_agree_with_the_ranking():
    game = race(4)
    run(game, 9000, IDLE, *(person(game, seat) for seat in (1, 2, 3)))
    ranking = game.ranking()
    falls, scores = ([of(seat) for seat in ranking] for of in (
        lambda seat: game.racers[seat].fell_at, game.final_score,
    ))  # fmt: skip
    assert game.status == "over" and game.winner == ranking[0] and ranking[-1] == 0
    assert falls == sorted(set(falls), reverse=True) and scores == sorted(set(scores), reverse=True)
    assert len({racer.lava for racer in game.racers}) == 1


def test_outlasting_a_richer_rival_passes_their_score():
    game = race()
    game.racers[1].score = 900
    game.leave(1)
    assert run(game, MAX_LAG).status == "over" and game.final_score(0) == 900 + OUTLAST_POINTS


@pytest.mark.parametrize("leavers", [0, 3])
def test_a_round_ends_when_everyone_idles_or_leaves(leavers):
    game = race(3)
    for seat in range(leavers):
        game.leave(seat)
    assert run(game, 400).status == "over" and game.ranking() == [0, 1, 2]


def test_a_round_of_bots_alone_ends_soon():
    game = race(4)
    game.advance([IDLE, *[Input(player="Ace bot")] * 3])
    run(game, 900, IDLE, *(RaceBot(game, seat) for seat in (1, 2, 3)))
    assert game.out == (0,)
    assert game.ticks == game.racers[0].fell_at + MAX_LAG + 1 + BOTS_ALONE_TICKS


def test_the_lava_hurries_after_a_leader_who_is_far_ahead():
    near, far = race(), race()
    near.racers[1].highest, far.racers[1].highest = LEAD - 200, 2 * LEAD
    assert run(far, 30).racers[0].lava == run(near, 30).racers[0].lava + 60


def test_coins_and_loose_stones_are_each_racers_own():
    game, stone = race(), Platform(1, 0, 560, "crumbling", has_coin=True)
    game.tower.at = {0: game.tower.at(0), 1: stone}.get
    first, second = game.racers
    first.x = second.x = 260
    run(run(game, 1, Input(("up",))), 50)
    assert first.coins == 1 and not first.is_solid(stone)
    run(run(game, 1, IDLE, Input(("up",))), 20)
    assert second.coins == 1 and second.height == STOREY


@pytest.mark.parametrize("lag", [1, 5, MAX_LAG])
def test_late_keys_make_the_climb_that_their_player_saw(lag):
    prompt, late = race(), race()
    player, keys = person(prompt, 0), []
    for _ in range(150):
        run(prompt, 1, given := player())
        keys.append(given._replace(lag=lag))
    for given in [IDLE] * lag + keys:
        run(late, 1, given)
    run(prompt, lag, Input((), keys[-1].held))
    assert pose(late.racers[0]) == pose(prompt.racers[0]) and late.racers[0].highest > 2 * STOREY


def test_a_key_that_was_pressed_in_time_undoes_a_fall():
    fell_at = run(race(), 400).racers[0].fell_at
    game = run(race(), fell_at + 3)
    assert game.racers[0].is_burnt and game.status == "playing"
    assert run(run(game, 1, Input(("up",), lag=5)), MAX_LAG).winner == 0
    assert not game.racers[0].is_burnt


def test_a_clone_is_separate_and_can_go_back_too():
    game = run(race(), 20)
    twin, before = game.clone(), game.snapshot()
    run(twin, 1, Input(("jump",), lag=6))
    assert game.snapshot() == before
    assert run(game, 1, Input(("jump",), lag=6)).snapshot() == twin.snapshot()
    assert twin.racers[0] is twin.bodies[0] and twin.racers[0].height > STOREY


def test_the_stored_round_has_late_keys_and_a_winner():
    stored = read_replay(FIXTURES / "v2" / "jumper-race.json")
    (match := Match(catalog.start(stored.setup), stored)).play_to(stored.ticks)
    assert match.game.winner is not None and any(given.lag for _, given in stored.commands)


@pytest.mark.parametrize(
    ("space", "blocks"), [((46, 12), True), ((60, 16), False), ((160, 46), True)]
)
def test_every_racer_is_named_on_the_tower_and_in_the_strip(space, blocks):
    game = run(race(8), 61)
    game.racers[5].landed = 5 * STOREY
    rows, cells = lines(game, space, blocks, seat=2)
    assert all("\n".join(rows).count(name) == 2 for name in NAMES)
    assert next(row for row in rows if row[0] == ">").startswith(">flo")
    assert "".join(cell[0] for cell in cells if cell[1:] == ("page", "cyan")).count("cy") == 2
    assert "You" in "".join(lines(run(race(8), 1), space, blocks)[0])


def test_the_fallen_watch_the_leader_and_are_told_so():
    game = race(3)
    run(game, 400, IDLE, person(game, 1), person(game, 2))
    rows, leader = lines(game)[0], game.ranking()[0]
    assert f"Watching {NAMES[leader]}" in rows[0] and rows[-1].startswith("x ada")
    assert any(NAMES[leader] in row[8:] for row in rows[1:])


def test_a_jump_at_150_ms_leaves_the_ground_when_it_was_pressed():
    host = FakeServer().connect("jumper --room public", size=(46, 14), round_trip=0.15).wait(4)
    pressed_at = host.game.ticks
    took_off = host.press(UP).wait(0.3).game.racers[0].trail[0][0]
    assert pressed_at - 3 <= took_off <= pressed_at


def test_a_round_is_recorded_and_has_a_rematch(cli):
    server = FakeServer()
    ada, bo = (server.connect("jumper --room r --seed 5", n, size=(46, 14)) for n in NAMES[:2])
    ada.press(ENTER), bo.press(ENTER).wait(3.6).press(UP).wait(1)
    first = ada.game
    assert "bot wins" in ada.play_out().wait(1).text
    assert cli("replay", 1, "--verify")[1].startswith(f"Score {first.final_score(1)}:")
    ada.press(ENTER), bo.press(ENTER).wait(3.6)
    assert ada.scene.is_live and ada.game is not first


def test_guests_keep_their_numbers_in_short_names():
    rows = lines(run(race(), 61), (46, 12), names=("guest 7", "guest 12"))[0]
    assert {">gue7", ">gu12"} <= {row[:5] for row in rows}


@pytest.mark.parametrize("space", [(46, 14), (60, 18), (80, 22), (200, 40)])
def test_the_strip_leaves_the_shaft_clear(space):
    layout = Layout(*space)
    assert Strip(layout, 12).background()[-1][0] < layout.left


def test_no_figure_cuts_a_wide_letter_of_a_name_in_two():
    game = run(race(), 61)
    first, second = game.racers
    first.height, second.x = STOREY, 250
    for first.x in range(200, 300, 9):
        glyphs = [cell[0] for cell in lines(game, names=("ada", "李小龙"))[1]]
        assert all((width(left) == 2) == (not right) for left, right in pairwise(glyphs))
