"""The card at the end of a game."""

import pytest

from termgames.storage.store import Result, Table
from tests.support import RIGHT, UP
from tests.support.fake_host import FakeHost, FakeServer

TWO = "snake --size 4x4 --fruit 13"  # going up scores 2, and going right 1
TABLE = Table("snake", "classic", variant='{"fruit":13,"size":[4,4]}')


def server_with(**scores):
    server = FakeServer()
    for name, score in scores.items():
        server.store.record(Result(name, TABLE, "", f"key of {name}", name, score, "over", None))
    return server


def has_confetti(host):
    before = len(host.wait(1.2).terminal.output)
    return len(host.wait(0.5).terminal.output) > before


def test_a_new_best_is_celebrated_for_a_moment():
    host = FakeHost(TWO).press(UP)
    assert has_confetti(host) and "A new best!" in host.text
    assert host.wait(3).console.deadline is None
    assert not has_confetti(host.press("r", RIGHT)) and "best!" not in host.text
    assert "2 more for the next rank" in host.text


@pytest.mark.parametrize(("name", "is_best"), [("ada", True), ("bo", False), ("guest 1", False)])
def test_a_players_own_best_counts_and_the_next_rank_is_named(name, is_best):
    text = server_with(ada=1, bo=9, cy=5, di=20).connect(TWO, name).press(UP).wait(2).text
    assert ("A new best!" in text) == is_best
    assert "Rank 4 of 5" in text and "4 more to pass cy" in text


def test_the_card_offers_the_replay_and_comes_back():
    host = FakeHost(TWO).press(UP).wait(2).press("v")
    assert "seek" in host.text and host.game.ticks == 0
    assert "Rank 1 of 1" in host.wait(2).press("q").text


@pytest.mark.parametrize("key", [" ", "\r"])
def test_space_or_enter_retries_at_once(key):
    host = FakeHost(TWO).press(UP)
    while "Game over" not in host.text:
        host.wait(0.01)
    assert "Move to start" in host.press(key).text


def test_a_key_that_was_still_being_pressed_does_not_retry():
    held = FakeHost(TWO).press(UP).wait(0.15).press(" ").wait(0.6).press(*" " * 60, gap=0.04)
    assert "Game over" in held.text and "Move to start" in held.wait(0.3).press(" ").text
    tapped = FakeHost(TWO).press(UP).press(*" " * 6, gap=0.25)
    assert "Game over" in tapped.text and "Game over" not in tapped.wait(0.25).press(" ").text


def test_help_takes_pages_in_a_small_window_and_loses_no_word():
    host = FakeHost("snake --mode arcade", size=(46, 14)).press(UP, "?")
    pages = [host.text]
    while "for more" in host.text:
        pages.append(host.press("x").text)
    assert all(word in "".join(pages) for line in host.scene.mode.help for word in line.split())
    assert len(pages) > 1 and "quit" in pages[-1] and "Ready" in host.press("x").text
