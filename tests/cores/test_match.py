"""Clones, matches that go back, and runs that keep their own rules."""

import builtins
import pickle
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termgames
from termgames.api import BUTTONS, Input, Rules
from termgames.app.verify import read_replay, verify
from termgames.engine.match import SEEK_KEYFRAMES, Match
from termgames.engine.run import parse_run
from termgames.games import catalog, chase
from termgames.games.chase.classic import Classic
from termgames.games.chase.pilot import classic_pilot
from tests.support import EVERY_MODE, FIXTURES, RIGHT
from tests.support.fake_host import FakeHost

REPLAYS = sorted(FIXTURES.glob("v*/*.json"))
NUMBERED = [path for path in REPLAYS if path.parent.name != "v1"]  # with their rules' revision
actions = st.lists(st.sampled_from(BUTTONS), max_size=2).map(tuple)
moves = st.lists(st.tuples(actions, actions, st.integers(1, 12)), max_size=12)


def played(run, ticks, **options):
    match = Match(catalog.start(run.setup), run, **options)
    match.play_to(ticks)
    return match


def move(game, moves):
    for presses, held, ticks in moves:
        game.step(*presses, held=held)
        for _ in range(ticks):
            game.step(held=held)
    pilot = termgames.autopilot(game)  # which goes on to eat and catch, and so rolls the dice
    for _ in range(40):
        game.step(*pilot())
    return game.snapshot()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("v1/*.json")), ids=lambda path: path.stem)
@settings(max_examples=6)
@given(st.floats(0, 0.9), moves, moves)
def test_a_clone_and_its_game_diverge_and_both_stay_right(path, share, first, second):
    run = read_replay(path)
    game, *controls = (played(run, int(run.ticks * share)).game for _ in range(3))
    controls = [pickle.loads(pickle.dumps(control)) for control in controls]
    twin = game.clone()
    assert move(twin, second) == move(controls[1], second)
    assert move(game, first) == move(controls[0], first)
    assert move(twin, first) == move(controls[1], first)


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_stepping_a_clone_changes_no_byte_of_its_game(game, mode):
    game = termgames.new_game(game, mode, seed=2)
    twin = game.clone()
    if mode == "climb":
        game.tower.at(199)  # it is made as it is needed, and shared
    before = pickle.dumps(game)
    pilot = termgames.autopilot(twin)
    for _ in range(600):
        twin.step(*pilot())
    assert twin.score and pickle.dumps(game) == before


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_seek_in_any_order_finds_the_same_game(path, monkeypatch):
    monkeypatch.setattr("termgames.engine.match.SEEK_SPACING", 2)
    run = read_replay(path)
    match = played(run, run.ticks, seekable=True)
    assert len(match._keyframes) <= SEEK_KEYFRAMES
    for tenths in (7, 1, 9, 0, 4):
        match.seek(tick := run.ticks * tenths // 10)
        straight = played(run, tick)
        assert (match.game.snapshot(), match.players) == (
            straight.game.snapshot(),
            straight.players,
        )


@given(st.lists(st.tuples(actions, actions, st.integers(0, 20), st.integers(0, 12)), max_size=20))
def test_a_match_that_takes_inputs_in_the_past_records_what_it_plays(inputs):
    match = Match(termgames.new_game("chase", seed=1))
    for presses, held, forward, back in inputs:
        match.play_to(now := match.game.ticks + forward)
        match.seek(max(0, now - back))
        match.send(0, Input(presses, held))
        match.play_to(now + 1)
    run = parse_run(match.run().to_json())
    assert played(run, run.ticks).game.snapshot() == match.game.snapshot()


def test_a_rewind_forgets_what_came_after():
    match, idle = (Match(termgames.new_game("chase", seed=1)) for _ in range(2))
    match.play_to(40)
    match.send(0, Input(held=("left",)))
    match.play_to(130)
    match.rewind(35)
    for each in (match, idle):
        each.seek(130)
    assert match.game.snapshot() == idle.game.snapshot() and not match.recorded


def test_a_match_takes_no_tick_after_the_end():
    match = Match(termgames.new_game("snake", size=(4, 4), seed=1))
    match.play_to(50)
    match.send(0, Input(("up",)))
    match.play_to(60)
    assert (match.game.ticks, match.run().commands) == (2, [])


def test_a_tick_reads_no_file(monkeypatch):
    run = read_replay(FIXTURES / "v1" / "snake-maze.json")
    match = played(run, 0)
    monkeypatch.setattr(builtins, "open", None)
    match.play_to(run.ticks)
    assert match.game.level > 3


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_a_released_revision_of_the_rules_never_changes(path):
    """If this fails, a default has changed: see "Changing the rules" in docs/architecture.md."""
    setup = read_replay(path).setup
    usual = catalog.usual_tuning(setup)._asdict()
    assert usual == dict.fromkeys(usual, 0) | setup.tuning


def test_the_latest_rules_of_every_mode_have_a_stored_run():
    stored = {(*run.setup[:2], run.setup.rules) for run in map(read_replay, NUMBERED)}
    assert stored >= {(*each, catalog.latest_rules(*each)) for each in EVERY_MODE}


class LaterTuning(NamedTuple):
    speed: int = 256
    seconds: int = 60
    bonus: int = 0


class Later(Classic):
    def reward(self, hero, x, y, points):
        super().reward(hero, x, y, points + self.tuning.bonus)


@pytest.fixture
def later_rules(monkeypatch):
    """The classic chase gains a switch that doubles its points."""
    rules = Rules(Later, [LaterTuning(), LaterTuning(bonus=1, seconds=5)], classic_pilot)
    mode = chase.CLASSIC._replace(rules=lambda: rules)
    monkeypatch.setitem(catalog.GAMES, "chase", chase.LISTING._replace(modes=(mode,)))


def test_an_old_run_plays_by_its_own_rules(later_rules):
    old = read_replay(FIXTURES / "v1" / "chase-classic.json")
    assert verify(old) == (
        True,
        f"Score 14: chase classic, {old.ticks} ticks, by autopilot. Verified.",
    )
    game = termgames.new_game("chase", seed=1)
    assert move(game, [])["score"] == 2 and game.setup.rules == 2


def test_changed_rules_start_a_new_table_and_a_saved_run_ends_in_the_old_one(request, cli):
    FakeHost("chase --mode classic --fps 1").press(RIGHT, "q")
    request.getfixturevalue("later_rules")
    host = FakeHost("chase --fps 1").press("p").play_out()
    assert host.game.ticks == 60 * 30
    assert "Rank 1 of 1" in host.press("r", RIGHT).play_out().text and host.game.ticks == 5 * 30
    titles = [line for line in cli("scores")[1].splitlines() if "chase" in line]
    assert sorted(titles) == ["chase classic (1 run)", "chase classic, old rules 1 (1 run)"]
