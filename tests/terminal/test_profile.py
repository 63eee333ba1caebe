import blessed
import pytest
from blessed.colorspace import hex_to_rgb

from termgames.engine.errors import BadInput
from termgames.terminal.profile import TRUECOLOUR, Profile, capabilities, detect
from termgames.terminal.theme import BACKGROUNDS, HUES, THEMES, UNLIT, load_theme


@pytest.mark.parametrize(
    ("env", "profile"),
    [
        ({"TERM": "xterm"}, Profile("xterm", 8)),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, Profile("xterm", TRUECOLOUR)),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, Profile(colours=0)),
        ({"TERM": "vt100", "LANG": "en_GB.ISO-8859-1"}, Profile("vt100", 0, "ascii")),
        ({"TERM": "linux", "LANG": "en_GB.UTF-8", "LC_ALL": "C"}, Profile("linux", 8, "ascii")),
        ({"TERM": "linux", "LANG": "en_GB.UTF-8"}, Profile("linux", 8, "narrow")),
        ({"TERM": "new-256color"}, Profile("screen-256color", 256)),
        ({"TERM": "__init__"}, Profile("screen", 8)),
        ({}, Profile("screen", 8)),
    ],
)
def test_detection(env, profile):
    assert detect(env) == profile


def test_a_dumb_terminal_is_refused():
    with pytest.raises(BadInput, match="dumb"):
        detect({"TERM": "dumb"})


def test_the_process_has_no_say_in_a_clients_terminal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    terminal = capabilities.__wrapped__("xterm-256color")
    assert (terminal.move(1, 2), terminal.number_of_colors) == ("\x1b[2;3H", 256)


def luminance(colour):
    linear = [(part / 255) ** 2.2 for part in hex_to_rgb(colour.rgb)]
    return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", [name for name in THEMES if name != "mono"])
def test_a_theme_has_every_ink_and_each_stands_out(name):
    theme = load_theme(name)
    assert theme.keys() >= {*BACKGROUNDS, *HUES}
    for ink, colour in theme.items():
        if ink not in UNLIT:
            assert colour.ansi != theme["floor"].ansi, ink
        if ink not in UNLIT and colour.rgb:
            darker, lighter = sorted(map(luminance, (colour, theme["floor"])))
            assert lighter / darker > 2.4, ink


def test_blessed_compiles_no_patterns_for_us():
    assert "caps_compiled" in vars(blessed.Terminal(force_styling=None))
    assert "caps_compiled" not in vars(capabilities("xterm"))
