from pathlib import Path

import pytest

from termgames.storage import places
from tests.support import DOWN, EVERY_MODE, LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost

ENTER = "\r"


def test_the_title_screen_lists_everything():
    text = FakeHost().text
    assert all(
        word in text for word in ("Snake", "Jumper", "Chase", "Daily", "Replays", "Settings")
    )


@pytest.mark.parametrize(("keys", "game"), [("1", "snake"), ((DOWN, DOWN, ENTER), "chase")])
def test_a_game_is_at_most_three_keys_away_and_q_comes_back(keys, game):
    host = FakeHost().press(*keys)
    assert host.game.setup.game == game
    assert "saved run is waiting" in host.press(RIGHT, "q").text
    assert host.press("q").session.exit_status == 0


def test_every_mode_has_a_moving_preview_and_can_be_chosen():
    host, played = FakeHost(), []
    for game, _ in EVERY_MODE:
        if played and played[-1][0] != game:
            host.press(DOWN)
        assert host.text != host.wait(0.6).text
        played.append(host.press(ENTER).game.setup[:2])
        host.press("q", RIGHT)
    assert played == EVERY_MODE


def test_the_preview_stops_after_a_minute_without_a_key():
    host = FakeHost().wait(59)
    assert host.console.deadline
    assert host.wait(2).console.deadline is None
    assert host.press(LEFT).console.deadline


@pytest.mark.parametrize("screen", "56")
def test_a_finished_run_can_be_watched_from_scores_and_from_replays(screen):
    host = FakeHost(settings='name = "小明"').press("1", UP).wait(3).press("q", screen)
    assert "snake classic" in host.text
    assert "小明" in host.press(ENTER).text
    assert "Game over" in host.wait(3).text


def test_settings_are_saved_with_the_players_comments():
    config = Path(places.config_file())
    config.parent.mkdir(parents=True)
    config.write_text('# mine\nTheme = "night"  # dark\n')
    host = FakeHost(settings=config.read_text()).press("7", ENTER, *"Zoë q", ENTER, DOWN, RIGHT)
    assert host.session.name == "Zoë q"
    assert config.read_text("utf-8") == '# mine\nTheme = "lcd"  # dark\nname = "Zoë q"\n'


def test_a_key_can_be_rebound_but_not_twice():
    host = FakeHost().press("7", UP, ENTER, "w")
    assert "'w' is already the key for up" in host.text
    host.press(ENTER, "x", "x", "1", "q")
    assert "x quit" in host.text
    assert 'quit = ["x"]' in Path(places.config_file()).read_text()


def test_flags_beat_the_settings():
    settings = 'theme = "lcd"\n[snake]\nmode = "wrap"\nfps = 15'
    host = FakeHost("snake --fps 20 --theme paper", settings=settings)
    assert (host.game.setup.mode, host.game.tick_rate) == ("wrap", 20)
    assert host.session.settings.theme == "paper"


def test_the_layout_is_chosen_in_the_settings_and_q_then_steers():
    host = FakeHost().press("7", *[DOWN] * 8, RIGHT)
    assert "◀ azerty ▶" in host.text
    assert "x quit" in host.press("x", "q").text
    assert host.press("1", "z", "q").wait(0.15).game.snapshot()["heading"] == "left"
