"""Late keys, late crashes and silent links, on a fake clock."""

import json
from itertools import pairwise

import pytest

from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.emulator import Emulator
from tests.support.fake_host import FakeHost, FakeServer

FAR = {"is_remote": True, "round_trip": 0.3, "jitter": 0.01}


def seen_head(host):
    """The cell of the head on the terminal, in ASCII at 38x20."""
    for y, line in enumerate(host.terminal.lines[2:22]):
        for eyes in (":>", "<:", "^^", "vv"):
            if eyes in line:
                return [(line.index(eyes) - 2) // 2, y]
    return None


def until_seen(host, cell):
    for _ in range(1000):
        if seen_head(host) == cell:
            return host
        host.wait(0.01)
    raise AssertionError(host.text)


def body(host):
    return host.game.snapshot()["body"]


@pytest.mark.parametrize("round_trip", [0, 0.08, 0.15, 0.3])
@pytest.mark.parametrize("after", [0.0, 0.06])
def test_a_turn_lands_on_the_cell_that_was_seen(round_trip, after):
    host = FakeHost("snake --ascii --seed 1", **FAR | {"round_trip": round_trip}).press(RIGHT)
    until_seen(host, [25, 10]).wait(after).press(UP).wait(0.6)
    assert body(host)[0][0] == 25


@pytest.mark.parametrize(("setting", "column"), [("'off'", 28), ("200", 26), ("'auto'", 25)])
def test_the_setting_turns_it_off_or_fixes_the_delay(setting, column):
    host = FakeHost("snake --ascii --seed 1", settings=f"lag = {setting}", **FAR).press(RIGHT)
    until_seen(host, [25, 10]).wait(0.02).press(UP).wait(0.6)
    assert body(host)[0][0] == column


def test_a_key_goes_back_400_ms_at_most():
    host = FakeHost("snake --ascii --seed 1", **FAR | {"round_trip": 0.7}).press(RIGHT)
    until_seen(host, [25, 10]).wait(0.02).press(UP).wait(0.9)
    assert body(host)[0][0] == 28


def test_two_quick_turns_keep_their_spacing_the_speed_and_a_true_replay(cli, tmp_path):
    host = FakeHost("snake --ascii --seed 1", **FAR).press(RIGHT)
    began = host.now + 0.15
    until_seen(host, [25, 10]).wait(0.04).press(UP).wait(0.2).press(LEFT).wait(0.63)
    assert body(host)[0][1] == 8 and host.game.ticks == 1 + int((host.now - began) * 10)
    host.play_out()
    cli("replay", 1, "--export", tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["inputs"] == [1, 0, 6, 1, 2, 2]
    assert "Verified" in cli("replay", 1, "--verify")[1]


def test_the_round_trip_is_measured_afresh_and_shown():
    host = FakeHost("snake --ascii --seed 1 --mode wrap", is_remote=True).press(RIGHT).wait(1)
    assert " ms" not in host.text
    host.up.delay = host.down.delay = 0.15
    assert "300 ms" in host.wait(5).terminal.lines[23]
    until_seen(host, [10, 10]).wait(0.02).press(UP).wait(0.6)
    assert body(host)[0][0] == 10
    host.up.delay = host.down.delay = 0
    assert " ms" not in host.wait(1).text


def test_a_longer_round_trip_does_not_starve_the_picture():
    near, far = (FakeHost("chase --autopilot --seed 1") for _ in range(2))
    far.up.delay = far.down.delay = 0.15
    frames = []
    for host in (near, far):
        sizes = [len(host.wait(1 / 30).terminal.output) for _ in range(300)]
        frames.append(len(set(sizes[120:])))
    assert frames[1] > 0.9 * frames[0] > 90


def test_a_link_is_slow_after_a_queue_and_not_after_a_burst():
    host = FakeHost("chase --autopilot --seed 1", round_trip=0.3).wait(2).press("\x0c").wait(2)
    assert not host.session.is_plain
    host.down.delay = 1
    host.wait(1).down.delay = 0.15
    assert host.wait(2).session.is_plain and not host.wait(10).session.is_plain


def test_a_local_terminal_is_asked_nothing_more():
    host = FakeHost("snake --mode wrap --seed 1").press(RIGHT).wait(10)
    assert host.terminal.output.count(b"\x1b[5n") <= 3 + len(host.terminal.output) // 1000


def test_a_turn_at_the_wall_saves_a_far_snake_that_is_never_shown_dead():
    host = FakeHost("snake --ascii --seed 1", **FAR).press(RIGHT)
    until_seen(host, [37, 10]).wait(0.07).press(UP).wait(0.6)
    assert host.game.status == "playing" and body(host)[0][0] == 37
    assert b"xx" not in host.terminal.output


@pytest.mark.parametrize(
    ("fps", "late", "status"),
    [(10, 0.07, "playing"), (10, 0.09, "over"), (25, 0.03, "playing"), (25, 0.05, "over")],
)
@pytest.mark.parametrize("answers", [True, False])
def test_a_local_turn_just_after_a_fatal_step_saves_it(fps, late, status, answers):
    host = FakeHost(f"snake --seed 1 --fps {fps}", terminal=Emulator(answers=answers))
    host.press(RIGHT).wait(18 / fps + late).press(UP).wait(0.2)
    assert host.game.status == status


def test_a_lost_life_waits_for_a_late_turn_too():
    host = FakeHost("snake --mode maze --seed 1").press(" ")
    while not host.scene.room.crash:
        host.wait(0.01)
    turn = UP if host.game.snapshot()["heading"] in ("left", "right") else LEFT
    assert host.wait(0.05).press(turn).wait(0.1).game.lives == 3


def test_a_late_jump_at_a_ledge_is_the_jump_that_was_meant():
    ends = []
    for link in ({}, FAR | {"jitter": 0}):
        host = (
            FakeHost("jumper --seed 1", **link).press(RIGHT).wait(0.51 + link.get("round_trip", 0))
        )
        host.press(" ").wait(0.3).press(UP).wait(3).press(DOWN).wait(0.5)
        ends.append(list(zip(*host.scene.room.match.run()[1:3], strict=True))[:3])
    assert ends[0] == ends[1] and len(ends[0]) == 3


def test_a_corrected_hero_glides_to_its_place():
    host = FakeHost("chase --mode classic --ascii --seed 1", **FAR).press(LEFT).wait(1).press(" ")
    columns = []
    for _ in range(24):
        columns += [
            line.index("(..)") for line in host.wait(1 / 30).terminal.lines if "(..)" in line
        ]
    steps = [after - before for before, after in pairwise(columns)]
    assert max(steps) <= 4 and columns[-1] - min(columns) >= 6
    assert columns[-1] == 1 + host.game.snapshot()["hero"][0] // 10


def test_half_an_arrow_does_not_slow_the_game():
    host = FakeHost("snake --mode wrap --seed 1").press(RIGHT).wait(0.01)
    host.press(*["\x1b", "[C"] * 4, gap=0.25)
    assert host.game.ticks == 21


def near_the_wall(command="snake", **options):
    host = FakeServer().connect(command, **options).press(RIGHT)
    return host.wait(1.55)  # two cells from it


def test_a_silent_link_pauses_the_game_where_it_went_silent(scores):
    host = FakeServer().connect("snake --mode wrap").press(RIGHT).wait(0.58).cut()
    assert host.wait(0.45).scene.is_live and not host.wait(0.1).scene.is_live
    assert "Paused" in host.wait(5).cut(False).wait(0.1).text and host.game.ticks == 6
    assert "silent" in host.text and scores() == []


def test_a_player_who_drops_before_a_wall_finds_the_run_alive(scores):
    near_the_wall().cut().wait(30).hang_up()
    host = FakeServer().connect("snake")
    assert "Paused" in host.text and host.game.status == "playing" and scores() == []
    assert "Rank 1 of 1" in host.press("p", UP).play_out().text


def test_a_terminal_that_never_answers_is_checked_by_pings():
    pings = []
    host = FakeServer().connect("snake", terminal=Emulator(answers=False), ping=pings.append)
    host.press(RIGHT)
    pings.pop()(host.now)
    assert host.wait(5).scene.is_paused and host.game.ticks < 5


def test_without_pings_a_silent_terminal_still_scores():
    host = FakeServer().connect("snake", terminal=Emulator(answers=False), ping=lambda _: None)
    assert "Rank 1 of 1" in host.press(RIGHT).wait(5).text


@pytest.mark.parametrize("reconnects", [False, True])
def test_a_second_undone_death_fixes_the_ranked_score(scores, cli, reconnects):
    host = near_the_wall().cut().wait(3).cut(False).wait(0.1)
    assert scores() == [] and "ractice" not in host.text
    if reconnects:
        host.press("q")
        host = FakeServer().connect("snake")
    host.press("p", UP).wait(0.85).cut().wait(3).cut(False).wait(0.1)
    assert "now practice" in host.text and "Paused" in host.text
    assert "Practice: not ranked" in host.press("p", LEFT).play_out().text
    assert sorted(row["variant"] for row in scores()) == [
        "10 fps, 38x20",
        "10 fps, 38x20, practice",
    ]
    assert all("Verified" in cli("replay", row["id"], "--verify")[1] for row in scores())


def test_a_chosen_seed_is_practice(scores):
    host = FakeHost("snake --seed 20270314")
    assert "Practice" in host.text and "not ranked" in host.press(UP).play_out().text
    assert [row["variant"] for row in scores()] == ["10 fps, 38x20, practice"]


@pytest.mark.parametrize("by_quitting", [False, True])
def test_stepping_by_pause_makes_a_run_practice(scores, by_quitting):
    host = FakeHost("snake").press(RIGHT).wait(0.6).press("p")
    for turn in (UP, RIGHT, UP, RIGHT):
        assert "ractice" not in host.text
        host.press("p", turn, "p")
        if by_quitting:
            host.press("q")
            host = FakeHost("snake")
    assert "Practice" in host.text and (by_quitting or "now practice" in host.text)
    host.press("p").play_out()
    assert [row["variant"] for row in scores()] == ["10 fps, 38x20, practice"]


def test_ordinary_pausing_costs_no_rank():
    host = FakeHost("snake").press(RIGHT)
    for turn in (DOWN, LEFT, UP, RIGHT) * 3:
        host.wait(0.55).press("p").wait(2).press("p", "p", "p").wait(1).press("p", turn)
    assert "Rank 1 of 1" in host.play_out().text


@pytest.mark.parametrize("keys", [(RIGHT, UP), ("9",), ("u",), ("\x1b[5~",)])
def test_every_terminal_has_diagonals(keys):
    host = FakeHost("chase --mode classic --seed 1").press(*keys, gap=0.02).wait(0.4)
    host.press(*keys[-1:] * 8, gap=0.04)  # a key that is held down repeats
    x, y = host.game.snapshot()["hero"]
    assert x - 374 > 120 and 194 - y > 120


def test_a_later_press_is_a_turn_and_no_diagonal():
    host = FakeHost("chase --mode classic --seed 1").press(RIGHT, UP, gap=0.2)
    assert host.scene.room.match.upcoming()[0].held == ("up",)


@pytest.mark.parametrize(("command", "keys"), [("snake", ["p"]), ("jumper", [" ", LEFT])])
def test_keys_from_during_the_silence_do_not_end_its_pause(command, keys):
    host = FakeServer().connect(command, round_trip=0.1).press(RIGHT).wait(0.6).cut()
    host.wait(1).press(*keys).wait(2).cut(False).wait(5)
    assert host.scene.is_paused and "Ready" in host.press("p").wait(0.2).text


def test_stepping_by_a_silent_link_makes_a_run_practice():
    host = FakeServer().connect("snake --mode wrap").press(RIGHT).wait(1).press("p")
    for turn in (UP, RIGHT, UP, RIGHT):
        assert "ractice" not in host.text
        host.press("p", turn).cut().wait(2).cut(False).wait(0.1)
    assert "Practice" in host.text


def test_a_pause_does_not_undo_a_crash_that_was_seen():
    host = FakeServer().connect("snake").press(RIGHT).wait(1.75)
    host.up.is_cut = True
    host.wait(0.42).press("p").cut(False)
    assert host.game.status == "over"
