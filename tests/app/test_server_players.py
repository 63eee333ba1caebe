"""Guests, keys and watchers on a server, on a fake clock."""

import pytest

from tests.support import DOWN, RIGHT, UP
from tests.support.fake_host import FakeServer


@pytest.mark.parametrize("name", ["ada", "guest 1"])
def test_a_game_takes_keys_at_once(name):
    assert FakeServer().connect("snake", name).press(UP).game.ticks == 1


@pytest.mark.parametrize("leave", [lambda host: host.press("q"), lambda host: host.hang_up()])
def test_a_guests_unfinished_run_is_scored(scores, cli, leave):
    leave(FakeServer().connect("snake --size 8x8 --fruit 61", "guest 1").press(UP).wait(0.25))
    assert [(row["player"], row["score"]) for row in scores()] == [("guest 1", 3)]
    assert "Verified" in cli("replay", 1, "--verify")[1]


def test_a_guests_run_is_scored_as_it_goes_and_dropped_by_a_restart(scores):
    host = FakeServer().connect("snake --size 60x4 --fruit 99 --fps 2", "guest 1").press(RIGHT)
    host.wait(10.2)
    assert [row["score"] > 0 for row in scores()] == [True]
    host.press("p", "r")
    assert scores() == []


def test_a_run_moves_to_its_players_newer_connection():
    server = FakeServer()
    old = server.connect("snake --mode wrap").press(UP).wait(0.55)
    other = server.connect("snake --mode wrap", "bo").press(UP)
    new = server.connect("snake --mode wrap")
    assert "newer connection" in old.session.notice and not old.session.scenes
    assert "Paused" in new.text and new.game.ticks == 6 and other.scene.is_live


def test_a_watcher_is_told_who_won_and_is_not_idle():
    server = FakeServer()
    server.connect("snake --size 4x4 --autopilot")
    watcher = server.connect("", "bo").press("8", DOWN, DOWN, "\r", "\r")
    began = watcher.session.last_active
    assert "ada wins" in watcher.wait(20).text and "You win" not in watcher.text
    assert began + 2 < watcher.session.last_active < server.now - 1


def test_a_setting_for_a_game_that_is_gone_keeps_nobody_out():
    stored = "theme = 'lcd'\n[pong]\nmode = 'x'\n[snake]\nmode = 'gone'\nfps = 20\n"
    host = FakeServer().connect("snake", settings=stored)
    assert (host.session.settings.theme, host.game.tick_rate) == ("lcd", 20)


def test_a_name_is_changed_only_if_it_is_free():
    server = FakeServer()
    server.store.sign_in("key of bo", "bo")
    ada = server.connect("").press("7", "\r", "B", "o", "\r")
    assert "taken" in ada.text and ada.session.name == "ada"
    assert ada.press("\r", "A", "l", "\r").session.name == "Al"


def test_a_long_announcement_never_covers_the_board_during_play():
    host = FakeServer().connect("snake --mode wrap", size=(46, 14))
    host.session.announcement = "first " * 7 + "second " * 6
    host.session.refresh()
    assert "first" in host.wait(0).text and "second" in host.text
    host.press("w")
    lines = [host.wait(1).text.split("\n") for _ in range(5)]
    assert {line.split()[0] for *_, line in lines} == {"first", "second"}
    assert not any("first" in row or "second" in row for *board, _ in lines for row in board)
