import json

import pytest

from tests.support import EVERY_MODE, RIGHT, UP
from tests.support.sitting import TODAY, Sitting


@pytest.fixture
def scores(cli):
    return lambda: json.loads(cli("scores", "--json")[1])


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_a_run_that_is_left_comes_back_paused(game, mode, scores):
    first = Sitting(f"{game} --mode {mode} --seed 8").press(RIGHT, UP, gap=0.15)
    before = first.game.snapshot()
    assert first.press("q").session.exit_status == 0
    second = Sitting(f"{game} --mode {mode} --seed 8")
    assert "Paused" in second.text and second.game.snapshot() == before
    assert scores() == []


def test_other_options_have_another_run_and_r_starts_anew():
    Sitting("snake").press(RIGHT, "\x03")
    assert "Paused" not in Sitting("snake --fps 11").text
    assert "Move to start" in Sitting("snake").press("r").text
    assert "Paused" not in Sitting("snake").text


def test_a_checkpoint_is_made_every_ten_seconds():
    Sitting("snake --mode wrap --seed 1").press(UP).wait(25)
    assert Sitting("snake --mode wrap --seed 1").game.ticks == 200


def test_a_run_that_two_terminals_open_counts_once(scores):
    Sitting("snake").press(RIGHT, "q")
    first, second, third = (Sitting("snake") for _ in range(3))
    assert "Rank 1 of 1" in first.press("p").wait(6).text
    assert "counted in another terminal" in second.press("p").wait(6).text
    third.press("p", RIGHT, "q")
    assert len(scores()) == 1
    assert "Paused" not in Sitting("snake").text


def test_a_resumed_run_verifies(cli):
    Sitting("chase --seed 2").press(RIGHT, UP, gap=0.5).press("q")
    Sitting("chase --seed 2 --fps 1").press("p", RIGHT, "s", "a", gap=1).wait(70)
    assert "Verified" in cli("replay", "1", "--verify")[1]


def test_keys_that_beat_a_slow_disk_are_kept():
    sitting = Sitting("snake", does_jobs=False).press(UP)
    sitting.does_jobs = True
    assert sitting.wait(0).game.snapshot()["body"][0] == [19, 9]


def test_difficulty_parts_the_tables_and_the_best_is_shown(scores):
    for flags in ("--size 4x4 --fruit 13", "--fps 20", "--seed 1", "--theme lcd", "--daily"):
        Sitting(f"snake {flags}").press(RIGHT).wait(3)
    Sitting("snake --size 4x4 --autopilot").wait(20)
    assert sorted((row["variant"], row["rank"]) for row in scores()) == [
        ("10 fps, 38x20", 1),
        ("10 fps, 38x20", 2),
        ("10 fps, 4x4, 13 fruit", 1),
        ("20 fps, 38x20", 1),
        (f"daily {TODAY}", 1),
    ]
    assert "Best 1" in Sitting("snake --size 4x4 --fruit 13").text


def test_the_daily_challenge_ignores_the_settings():
    plain = Sitting("snake --daily").scene.choice.setup
    tuned = Sitting("snake --daily", settings="[snake]\nfps = 3\nmode = 'wrap'").scene.choice.setup
    assert plain == tuned and plain.seed == 20270314


def test_a_run_ends_and_counts_at_its_limit(scores):
    sitting = Sitting("snake --mode wrap", max_inputs=4).press(UP, RIGHT, UP, RIGHT, gap=0.2)
    assert "as long as a run can be" in sitting.wait(1).text and len(scores()) == 1


def test_what_a_silent_player_never_saw_is_not_lost(scores):
    pings = []
    sitting = Sitting("snake", confirm=pings.append).press(RIGHT)
    pings.pop()()
    assert "Game over" in sitting.wait(5).text
    sitting.session.close(129)
    sitting.wait(0)
    assert scores() == [] and Sitting("snake").game.ticks == 1


@pytest.mark.parametrize("command", ["snake", "snake --mode wrap"])
def test_a_link_that_comes_back_finds_the_run_where_it_was_last_seen(scores, command):
    pings = []
    sitting = Sitting(command, confirm=pings.append).press(RIGHT)
    pings.pop()()
    sitting.wait(6).wait(0)
    while pings:
        pings.pop(0)()
    assert "Paused" in sitting.wait(0).text and sitting.game.ticks == 1 and scores() == []
    game = sitting.press("p", UP).wait(0.35).game
    sitting.press("q")
    assert game.ticks == 5 and Sitting(command).game.snapshot() == game.snapshot()


def test_a_stale_terminal_does_not_undo_newer_progress():
    Sitting("snake --mode wrap --seed 1").press(UP, "q")
    newer, restarting, playing = (Sitting("snake --mode wrap --seed 1") for _ in range(3))
    game = newer.press("p", UP).wait(5).game
    newer.press("q")
    restarting.press("r")
    playing.press("p", UP, "q")
    assert Sitting("snake --mode wrap --seed 1").game.ticks == game.ticks > 50


def test_a_daily_run_counts_for_its_own_day_and_the_next_is_todays(scores, monkeypatch):
    Sitting("snake --daily").press(RIGHT, "q")
    monkeypatch.setattr("tests.support.sitting.TODAY", "2027-03-15")
    sitting = Sitting("snake --daily")
    assert "Paused" in sitting.text and f"Daily {TODAY}" in sitting.text
    sitting.press("p").wait(5)
    monkeypatch.setattr("tests.support.sitting.TODAY", "2027-03-16")
    sitting.press("r", RIGHT).wait(5)
    assert [row["variant"] for row in scores()] == [f"daily {TODAY}", "daily 2027-03-16"]


def test_a_save_that_a_busy_disk_finds_too_late_is_kept_and_mentioned():
    Sitting("snake").press(RIGHT, "q")
    sitting = Sitting("snake", does_jobs=False).wait(3)
    sitting.does_jobs = True
    assert "will be there next time" in sitting.wait(0).text
    assert "Paused" in Sitting("snake").text
