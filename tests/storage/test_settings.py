from pathlib import Path

import pytest
import tomlkit

from termgames.app.config import GAME_SETTINGS
from termgames.engine.errors import BadInput
from termgames.storage import places, settings, settings_file
from termgames.terminal.keys import name_key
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
    read = settings.parse_settings(settings_file.read_file(config), GAME_SETTINGS)
    assert read == settings.parse_settings(CLEAN, GAME_SETTINGS)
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
        (b'layout = "bepo"', "layout must be one of qwerty, azerty, dvorak, colemak"),
        (b'layout = "azerty"\nkeys.up = "x"', "by default to keys.quit"),
        (b"snek = 3", "the nearest is 'snake'"),
        (b"\nsnake.fps = " + b"9" * 5000, "line 2: too long a number"),
        (b"snake.fps = 0x" + b"f" * 5000, "line 1: too long a number"),
        (b"snake.fps = " + b"9_" * 5000 + b"9", "line 1: too long a number"),
        (b"a." * 30_000 + b"a = 1", "line 1: too many dots"),
        (b"[" + b'"#".' * 15_000 + b"a]", "line 1: too many dots"),
        (b'name = {a = """ " """, ' + b"b." * 30_000 + b"b = 1}", "line 1: too many dots"),
        (b"name = " + b"[\n" * 30_000, "line 129: too many dots and brackets"),
        (b"name = " + b"{a=" * 128 + b"1" + b"}" * 128, "name must be"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_setting_gets_the_file_the_key_and_the_valid_values(cli, config, content, message):
    config.write_bytes(content)
    status, _, errors = cli("snake")
    assert status == 2 and str(config) in errors and message in errors


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[snek]\nfps = 3", "did you mean [snake]?"),
        ("[Key]", "did you mean [keys]?"),
        ('[controls]\nup = "i"', "did you mean [keys]?"),
        ('[display]\nTheme = "lcd"', "`theme` belongs above the first table"),
        ("[tetris]\nspeed = 3", ""),
    ],
)
def test_an_unknown_table_is_ignored_with_advice(text, advice):
    assert parse(text) == parse("")
    assert list(settings.other_tables(f"{text}\n[SNAKE]", GAME_SETTINGS).values()) == [advice]


def test_a_name_may_hold_a_no_break_space_or_a_joiner():
    assert settings.parse_settings('name = "Zoë\u00a0a\u200cb"', GAME_SETTINGS).name == "Zoë ab"


@posix_only
def test_a_change_keeps_the_file_private(config):
    config.write_text(CLEAN)
    config.chmod(0o600)
    settings_file.change_file(config, ("theme",), "paper", GAME_SETTINGS)
    assert "paper" in config.read_text() and config.stat().st_mode & 0o777 == 0o600


def parse(text, **options):
    return settings.parse_settings(text, GAME_SETTINGS, **options)


def actions(text, typed):
    """What each typed character does under some settings."""
    read = parse(text)
    bound = {key: action for action, keys in read.keys.items() for key in keys}
    return [bound.get(read.key_name(*name_key(char)[:2])) for char in typed]


def test_comments_and_strings_may_hold_anything():
    text = "# " + ".[" * 500 + "9" * 500 + " it's\nkeys.up = [" + '".", ' * 200 + "]\nname = '[.'"
    assert (parse(text).name, parse(text).keys["up"]) == ("[.", (".",))


@pytest.mark.parametrize("name", ["สวัสดี", "नमस्ते", "का" * 8])
def test_a_name_keeps_its_marks(name):
    assert settings.parse_name(name) == name


def test_a_name_that_only_its_marks_make_too_long_is_cut():
    assert settings.parse_name("का" * 9) == "का" * 8


@pytest.mark.parametrize(
    "name",
    ["\u2800", "\u2800 \u2800", "\u3164", "\u115f\u1160", "\uffa0", "\u0301", "\u2800\u0301"],
)
def test_a_name_must_show_something(name):
    with pytest.raises(BadInput, match="printable"):
        settings.parse_name(name)


@pytest.mark.parametrize(
    ("layout", "typed"),
    [("qwerty", "wsadqr"), ("azerty", "zsqdxr"), ("dvorak", ",oaeqr"), ("colemak", "wrasqg")],
)
def test_a_layout_steers_where_wasd_is(layout, typed):
    text, directions = f'layout = "{layout}"', ["up", "down", "left", "right"]
    assert actions(text, typed) == [*directions, "quit", "restart"]
    assert actions(text, "8246") == actions(text, "цыфв") == actions(text, "صسشي") == directions
    assert actions(text, [chr(ord(char) + 0xFEE0) for char in typed[:4]]) == directions
    keys = settings.default_keys(layout)
    assert parse(text).keys == keys and keys["left"][:2] == ("left", typed[2])
    every = [key for each in keys.values() for key in each]
    assert len(every) == len(set(every))


def test_keys_override_a_layout():
    keys = parse('layout = "azerty"\nkeys = {quit = "q", jump = "8"}').keys
    assert (keys["quit"], keys["left"], keys["up"]) == (
        ("q",),
        ("left", "h", "4"),
        ("up", "z", "k"),
    )


def test_a_bound_letter_of_another_script_means_itself():
    text = 'keys = {up = "ض", down = "ς", left = "w", right = "Σ"}'
    assert actions(text, "ضqςwσ") == ["up", "quit", "down", "left", "right"]


def test_a_bound_russian_letter_means_its_key():
    assert actions('keys.jump = "Ц"', "цw") == ["jump", "jump"]


@pytest.mark.parametrize(
    ("stored", "usable"),
    [
        ('theme = "lcd"\n[tetris]\nspeed = 3', 'theme = "lcd"'),
        ('theme = "gone"\nascii = true', "ascii = true"),
        ('[snake]\nmode = "gone"\nfps = 7\nsize = 3', "snake.fps = 7"),
        ("snake = 3\nchase.fps = 9", "chase.fps = 9"),
        ('keys = {fly = "f", up = ["f13", "i"], down = []}', 'keys.up = "i"'),
        ('keys = {up = "i", down = ["i", "m"]}', 'keys = {up = "i", down = "m"}'),
        ('keys = {up = ["q", "i"], down = "r"}', 'keys.up = "i"'),
        ("not TOML", ""),
        ("snake.fps = " + "9" * 5000, ""),
    ],
    ids=range(9),
)
def test_stored_settings_skip_only_what_cannot_be_used(stored, usable):
    assert parse(stored, strict=False) == parse(usable)
    edited = settings_file.checked_edit(stored, ("snake", "fps"), 5, GAME_SETTINGS)
    assert parse(edited, strict=False) == parse(settings_file.edit(usable, ("snake", "fps"), 5))


def test_an_edit_keeps_unknown_parts_and_refuses_a_wrong_value():
    stored = 'theme = "gone"  # mine\n\n[tetris]\nspeed = 3\n'
    assert settings_file.checked_edit(stored, ("chase", "fps"), 5, GAME_SETTINGS).startswith(stored)
    with pytest.raises(BadInput, match=r"chase\.fps must be"):
        settings_file.checked_edit(stored, ("chase", "fps"), 0, GAME_SETTINGS)


def test_the_file_may_hold_a_game_that_is_not_installed(config):
    config.write_text(text := '[tetris]\nmode = "zen"\nFPS = 3\n')
    assert parse(text) == parse("")
    settings_file.change_file(config, ("theme",), "lcd", GAME_SETTINGS)
    assert text in config.read_text() and parse(config.read_text()).theme == "lcd"


@pytest.mark.parametrize(
    "text",
    [
        "snake.fps=3",
        "snake.fps=3 # slow",
        "snake = {fps = 3}",
        "[SNAKE]\nFPS=3",
        'snake.fps=3\nkeys.up="i"\nsnake.mode="maze"\nkeys.down="m"',
    ],
)
@pytest.mark.parametrize(
    ("setting", "value"), [(("theme",), "lcd"), (("snake", "mode"), "wrap"), (("chase", "fps"), 9)]
)
def test_an_edit_parses_back_however_the_file_is_written(text, setting, value):
    read = parse(settings_file.edit(text, setting, value))
    assert read.games["snake"]["fps"] == 3
    assert value in (read.theme, read.games["snake"].get("mode"), read.games["chase"].get("fps"))


def test_the_last_dotted_key_of_a_table_can_be_removed():
    assert parse(settings_file.edit('keys.up = "i"', ("keys", "up"), None)) == parse("")


@pytest.mark.parametrize("written", ['snake.fps=3theme = "lcd"', 'theme = "lcd"'])
def test_a_file_is_left_alone_if_its_edit_would_not_parse_back(config, monkeypatch, written):
    config.write_text("snake.fps=3")
    monkeypatch.setattr(tomlkit, "dumps", lambda _: written)
    with pytest.raises(BadInput):
        settings_file.change_file(config, ("theme",), "lcd", GAME_SETTINGS)
    assert list(config.parent.iterdir()) == [config] and config.read_text() == "snake.fps=3"
