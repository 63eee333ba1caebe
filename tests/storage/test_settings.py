from pathlib import Path

import pytest

from termgames.app.choice import MODES
from termgames.storage import places, settings
from tests.support import posix_only

CLEAN = 'name = "Ada"\ntheme = "lcd"\n\n[snake]\nmode = "wrap"\n\n[keys]\njump = ["x", "enter"]\n'


@pytest.fixture
def config():
    path = Path(places.config_file())
    path.parent.mkdir(parents=True)
    return path


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN + "\n\n  ",
        CLEAN.upper().replace("ADA", "Ada"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(config, saved):
    config.write_bytes(saved.encode())
    read = settings.parse_settings(settings.read_file(config), MODES)
    assert read == settings.parse_settings(CLEAN, MODES)
    assert (read.theme, read.keys["jump"]) == ("lcd", ("x", "enter"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'theme = "pink"', "theme must be one of night, lcd, paper, colourblind, mono"),
        (b'thme = "lcd"', "the nearest is 'theme'"),
        (b"[snake]\nfps = 0", "snake.fps must be a whole number from 1 to 120"),
        (b'[keys]\nup = "x"\ndown = "X"', "'x' is bound twice, to keys.up and keys.down"),
        (b'[keys]\nup = "q"', "'q' is bound twice"),
        (b'[keys]\nup = "f13"', "a key is one character, or one of up, down"),
        (b'theme = "lcd"\nTHEME = "mono"', "set twice"),
        (b'name = "\\u001b[2J"', "printable"),
        (b"theme = lcd", "line 1"),
        ('name = "Zoë"'.encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_bad_setting_gets_the_file_the_key_and_the_valid_values(cli, config, content, message):
    config.write_bytes(content)
    status, _, errors = cli("snake")
    assert status == 2 and str(config) in errors and message in errors


def test_a_name_may_hold_a_no_break_space_or_a_joiner():
    assert settings.parse_settings('name = "Zoë\u00a0a\u200cb"', MODES).name == "Zoë ab"


@posix_only
def test_a_change_keeps_the_file_private(config):
    config.write_text(CLEAN)
    config.chmod(0o600)
    settings.change_file(config, ("theme",), "paper", MODES)
    assert "paper" in config.read_text() and config.stat().st_mode & 0o777 == 0o600
