import subprocess
import sys
from enum import StrEnum

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termgames
from termgames.engine.clock import Clock
from tests.support import EVERY_MODE

PROMISED = {
    "snake": {"body", "food"},
    "jumper": {"x", "height", "state"},
    "chase": {"hero", "monsters"},
}


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_the_autopilot_scores_and_the_snapshot_has_what_was_promised(game, mode):
    pilot = termgames.autopilot(piloted := termgames.new_game(game, mode=mode, seed=3))
    for _ in range(400):
        piloted.step(*pilot())
    assert piloted.score >= 5
    assert piloted.snapshot().keys() >= PROMISED[game] | {"score", "status"}


def test_the_library_loads_no_terminal_code():
    script = f"""
import sys, termgames
for game, mode in {EVERY_MODE}:
    game = termgames.new_game(game, mode=mode)
    game.step(*termgames.autopilot(game)())
print([name for name in sys.modules if "termina" in name or name in ("blessed", "curses")])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: termgames.new_game("pong"), "one of snake, jumper, chase"),
        (lambda: termgames.new_game("snake", mode="x"), "one of classic, wrap"),
        (lambda: termgames.new_game("snake", size=(3, 9)), "4x4 to 200x200"),
        (lambda: termgames.new_game("snake", size=(9, 9), level="garden"), "not both"),
        (lambda: termgames.new_game("chase", size=(9, 9)), "no option 'size'"),
        (lambda: termgames.new_game("snake").step("north"), "unknown action 'north'"),
        (lambda: termgames.new_game("snake").step(["up"]), "unknown action"),
    ],
)
def test_a_bad_call_names_the_cause(call, message):
    with pytest.raises(termgames.BadInput, match=message):
        call()


@given(st.integers(1, 120), st.floats(0, 0.02))
def test_the_clock_gives_the_same_ticks_at_any_frame_rate(fps, lateness):
    clock, ticks = Clock(50.0, 30, fps), 0
    while (now := clock.deadline + lateness) < 70:
        ticks += len(list(clock.ticks(now)))
    ticks += len(list(clock.ticks(min(70.01, clock.deadline))))
    assert ticks in (600, 601)


@pytest.mark.parametrize("late", [0.21, 5.0])
def test_a_stall_is_not_caught_up(late):
    clock = Clock(0.0, 10, 120)
    assert len(list(clock.ticks(0.0))) == 1
    assert len(list(clock.ticks(late))) == 1
    assert clock.deadline == pytest.approx(late + 0.1)


def test_an_action_may_be_a_kind_of_string():
    game = termgames.new_game("snake", seed=1)
    game.step(StrEnum("Way", ["up"]).up)
    assert game.snapshot()["heading"] == "up"
