import pytest

from tests.support import EVERY_MODE, RIGHT, UP
from tests.support.fake_host import TODAY, FakeHost


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_a_run_that_is_left_comes_back_paused(game, mode, scores):
    first = FakeHost(f"{game} --mode {mode} --seed 8").press(RIGHT, UP, gap=0.15)
    before = first.game.snapshot()
    assert first.press("q").session.exit_status == 0
    second = FakeHost(f"{game} --mode {mode} --seed 8")
    assert "Paused" in second.text and second.game.snapshot() == before
    assert scores() == []


def test_other_options_have_another_run_and_r_starts_anew():
    FakeHost("snake").press(RIGHT, "\x03")
    assert "Paused" not in FakeHost("snake --fps 11").text
    assert "Move to start" in FakeHost("snake").press("r").text
    assert "Paused" not in FakeHost("snake").text


def test_a_checkpoint_is_made_every_ten_seconds():
    FakeHost("snake --mode wrap --seed 1").press(UP).wait(25)
    assert FakeHost("snake --mode wrap --seed 1").game.ticks == 200


def test_a_run_that_two_terminals_open_counts_once(scores):
    FakeHost("snake").press(RIGHT, "q")
    first, second, third = (FakeHost("snake") for _ in range(3))
    assert "Rank 1 of 1" in first.press("p").wait(6).text
    assert "counted in another terminal" in second.press("p").wait(6).text
    third.press("p", RIGHT, "q")
    assert len(scores()) == 1
    assert "Paused" not in FakeHost("snake").text


def test_a_resumed_run_verifies(cli):
    FakeHost("chase --seed 2").press(RIGHT, UP, gap=0.5).press("q")
    FakeHost("chase --seed 2 --fps 1").press("p", RIGHT, "s", "a", gap=1).wait(70)
    assert "Verified" in cli("replay", "1", "--verify")[1]


def test_keys_that_beat_a_slow_disk_are_kept():
    host = FakeHost("snake", does_jobs=False).press(UP)
    host.machine.does_jobs = True
    assert host.wait(0).game.snapshot()["body"][0] == [19, 9]


def test_difficulty_parts_the_tables_and_the_best_is_shown(scores):
    for flags in ("--size 4x4 --fruit 13", "--fps 20", "--fps 10", "--theme lcd", "--daily"):
        FakeHost(f"snake {flags}").press(RIGHT).wait(3)
    FakeHost("snake --size 4x4 --autopilot").wait(20)
    assert sorted((row["variant"], row["rank"]) for row in scores()) == [
        ("10 fps, 38x20", 1),
        ("10 fps, 38x20", 2),
        ("10 fps, 4x4, 13 fruit", 1),
        ("20 fps, 38x20", 1),
        (f"daily {TODAY}, maze", 1),
    ]
    assert "Best 1" in FakeHost("snake --size 4x4 --fruit 13").text


def test_the_daily_challenge_ignores_the_settings():
    plain = FakeHost("snake --daily").scene.config.setup
    tuned = FakeHost("snake --daily", settings="[snake]\nfps = 3\nmode = 'wrap'").scene.config.setup
    assert plain == tuned and plain.seed == 20270314


def test_a_run_ends_and_counts_at_its_limit(scores):
    host = FakeHost("snake --mode wrap", max_inputs=4).press(UP, RIGHT, UP, RIGHT, gap=0.2)
    assert "as long as a run can be" in host.wait(1).text and len(scores()) == 1


def test_a_turn_that_is_still_queued_is_saved():
    FakeHost("snake").press(RIGHT).wait(0.05).press(UP, "q")
    assert FakeHost("snake").press("p").wait(1.55).game.snapshot()["body"][0] == [20, 9]


def test_a_key_and_a_pause_just_after_the_end_leave_the_run_true(cli):
    FakeHost("jumper --seed 1 --fps 1").press("s").wait(16.95).press("s", "p", "p").wait(5)
    assert "Verified" in cli("replay", 1, "--verify")[1]


def test_a_stale_terminal_does_not_undo_newer_progress():
    FakeHost("snake --mode wrap --seed 1").press(UP, "q")
    newer, restarting, playing = (FakeHost("snake --mode wrap --seed 1") for _ in range(3))
    game = newer.press("p", UP).wait(5).game
    newer.press("q")
    restarting.press("r")
    playing.press("p", UP, "q")
    assert FakeHost("snake --mode wrap --seed 1").game.ticks == game.ticks > 50


def test_a_daily_run_counts_for_its_own_day_and_the_next_is_todays(scores, monkeypatch):
    FakeHost("snake --daily").press(RIGHT, "q")
    monkeypatch.setattr("tests.support.fake_host.TODAY", "2027-03-15")
    host = FakeHost("snake --daily")
    assert "Paused" in host.text and f"Daily {TODAY}" in host.text
    host.press("p").play_out()
    monkeypatch.setattr("tests.support.fake_host.TODAY", "2027-03-16")
    host.press("r", RIGHT).wait(5)
    assert {row["variant"] for row in scores()} == {
        f"daily {TODAY}, maze",
        "daily 2027-03-16, fast wrap",
    }


def test_a_save_that_a_busy_disk_finds_too_late_is_kept_and_mentioned():
    FakeHost("snake").press(RIGHT, "q")
    host = FakeHost("snake", does_jobs=False).wait(3)
    host.machine.does_jobs = True
    assert "will be there next time" in host.wait(0).text
    assert "Paused" in FakeHost("snake").text
