"""The whole program in terminals that lack something, or that measure text in their own way."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from termgames.storage import places
from tests.support import TERMGAMES, need
from tests.support.tmux import Tmux
from tests.support.tty import Tty

backends = pytest.mark.parametrize("backend", ["blessed", "curses"])
NAME = "हिन्दी สวัสดี"  # ten columns


@backends
def test_quitting_in_gnu_screen_leaves_a_blank_screen(backend):
    shell = ("sh", "-c", '"$@"; echo over; read line', "-", *TERMGAMES, "snake")
    screen = (need("screen"), "-c", "/dev/null", "-q", *shell, "--backend", backend)
    with tempfile.TemporaryDirectory() as sockets, Tty(*screen, env={"SCREENDIR": sockets}) as tty:
        try:
            tty.sees("Move to start", "quit").send("q").sees("over")
            assert tty.text.split() == ["over"]
        finally:
            tty.send("\x03\r").exit_status()


@backends
def test_a_terminal_of_unknown_size_is_taken_for_80x24(backend):
    unsized = ("sh", "-c", 'stty rows 0 cols 0; exec "$@"', "-")
    with Tty(*unsized, *TERMGAMES, "--backend", backend) as tty:
        assert "quit" in tty.sees("Snake", "quit").terminal.lines[23]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("utf8_mode", ["0", "1"])
@pytest.mark.parametrize(
    "locale", [{"LC_CTYPE": "C.UTF-8"}, {"LC_CTYPE": "UTF-8"}, {"LC_CTYPE": "C"}, {}]
)
def test_the_players_own_lc_ctype_counts(utf8_mode, locale):
    program = "from termgames.hosts import posix; print(posix.environment().get('LC_CTYPE', ''))"
    env = {"PYTHONUTF8": utf8_mode, **locale}
    found = subprocess.check_output([sys.executable, "-c", program], env=env, text=True)
    assert found.strip() == locale.get("LC_CTYPE", "")


def test_curses_keeps_its_colours_through_more_pairs_than_it_has():
    with Tty(*TERMGAMES, "jumper", "--autopilot", "--seed", "1", "--backend", "curses") as tty:
        tty.sees("Score").send("++++")
        tty.until(lambda: re.search(r"Score \d{4}", tty.text))
        rows = tty.send("p").sees("Paused", "continue").terminal.screen.buffer
        assert not [x for y in range(2, 23) for x in range(79) if rows[y][x].bg == "default"]


@pytest.fixture
def marked_name():
    (path := Path(places.config_file())).parent.mkdir(parents=True)
    path.write_text(f'name = "{NAME}!"', encoding="utf-8")


@backends
@pytest.mark.parametrize("kitty", [False, True])
def test_marks_leave_the_columns_straight(backend, kitty, marked_name):
    with Tty(*TERMGAMES, "--backend", backend, kitty=kitty) as tty:
        y = next(y for y, line in enumerate(tty.sees("!").terminal.lines) if "You are" in line)
        shown = tty.terminal  # a frame is painted colour by colour, and may come in parts
        tty.until(lambda: {"╰", "╯"} <= set(shown.lines[y]) and shown.lines[y - 1].count("│") == 2)
        rows = tty.terminal.screen.buffer
        above, cells = ([rows[row][x].data.strip() for x in range(80)] for row in (y - 1, y))
    name = ["हि", "", "न्", "दी", "", "", "ส", "วั", "ส", "ดี", "!"]
    assert cells[cells.index("हि") :][:11] == name
    assert cells.index("╰") == above.index("│")


@backends
def test_tmux_shows_a_name_with_its_marks(backend, marked_name):
    with Tmux(*TERMGAMES, "--backend", backend) as tmux:
        tmux.sees(f"You are {NAME}!")
