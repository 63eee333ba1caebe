from pathlib import Path

import pytest

from termgames.storage import places
from tests.support import DOWN, EVERY_MODE, LEFT, RIGHT, UP
from tests.support.sitting import Sitting

ENTER = "\r"


def test_the_title_screen_lists_everything():
    text = Sitting().text
    assert all(
        word in text for word in ("Snake", "Jumper", "Chase", "Daily", "Replays", "Settings")
    )


@pytest.mark.parametrize(("keys", "game"), [("1", "snake"), ((DOWN, DOWN, ENTER), "chase")])
def test_a_game_is_at_most_three_keys_away_and_q_comes_back(keys, game):
    sitting = Sitting().press(*keys)
    assert sitting.game.origin[0] == game
    assert "saved run is waiting" in sitting.press(RIGHT, "q").text
    assert sitting.press("q").session.exit_status == 0


def test_every_mode_has_a_moving_preview_and_can_be_chosen():
    sitting, played = Sitting(), []
    for game, _ in EVERY_MODE:
        if played and played[-1][0] != game:
            sitting.press(DOWN)
        assert sitting.text != sitting.wait(0.6).text
        played.append(sitting.press(ENTER).game.origin)
        sitting.press("q", RIGHT)
    assert played == EVERY_MODE


def test_the_preview_stops_after_a_minute_without_a_key():
    sitting = Sitting().wait(59)
    assert sitting.console.deadline
    assert sitting.wait(2).console.deadline is None
    assert sitting.press(LEFT).console.deadline


@pytest.mark.parametrize("screen", "56")
def test_a_finished_run_can_be_watched_from_scores_and_from_replays(screen):
    sitting = Sitting(settings='name = "小明"').press("1", UP).wait(3).press("q", screen)
    assert "snake classic" in sitting.text
    assert "小明" in sitting.press(ENTER).text
    assert "Game over" in sitting.wait(3).text


def test_settings_are_saved_with_the_players_comments():
    config = Path(places.config_file())
    config.parent.mkdir(parents=True)
    config.write_text('# mine\nTheme = "night"  # dark\n')
    sitting = Sitting(settings=config.read_text()).press("7", ENTER, *"Zoë q", ENTER, DOWN, RIGHT)
    assert sitting.session.name == "Zoë q"
    assert config.read_text("utf-8") == '# mine\nTheme = "lcd"  # dark\nname = "Zoë q"\n'


def test_a_key_can_be_rebound_but_not_twice():
    sitting = Sitting().press("7", UP, ENTER, "w")
    assert "'w' is already the key for up" in sitting.text
    sitting.press(ENTER, "x", "x", "1", "q")
    assert "x quit" in sitting.text
    assert 'quit = ["x"]' in Path(places.config_file()).read_text()


def test_flags_beat_the_settings():
    settings = 'theme = "lcd"\n[snake]\nmode = "wrap"\nfps = 15'
    sitting = Sitting("snake --fps 20 --theme paper", settings=settings)
    assert (sitting.game.origin[1], sitting.game.tick_rate) == ("wrap", 20)
    assert sitting.session.settings.theme == "paper"
