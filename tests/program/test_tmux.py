import shlex

import pytest

from tests.support import TERMGAMES, need, posix_only, until
from tests.support.tmux import Tmux

pytestmark = posix_only


@pytest.mark.parametrize("backend", ["blessed", "curses"])
def test_ctrl_z_gives_the_shell_back_and_fg_counts_down(backend):
    modes = "#{alternate_on} #{cursor_flag} #{wrap_flag}"
    with Tmux(need("bash"), "--norc") as tmux:
        command = shlex.join([*TERMGAMES, "snake", "--mode", "wrap", "--backend", backend])
        tmux.keys(command, "Enter").sees("Move to start").keys("Up")
        until(lambda: "Move to start" not in tmux.text)
        assert tmux.shows(modes) == "1 0 0"
        tmux.keys("C-z").sees("Stopped")
        assert tmux.shows(modes) == "0 1 1"
        tmux.keys("echo $((6 * 7))th", "Enter").sees("42th").keys("fg", "Enter").sees("Ready")
        tmux.keys("q").sees("42th").keys("echo status $?", "Enter").sees("status 0")
        assert tmux.shows(modes) == "0 1 1"


@pytest.mark.parametrize("backend", ["blessed", "curses"])
def test_after_scrolling_tmux_shows_what_a_repaint_would(backend):
    command = ("jumper", "--autopilot", "--seed", 1, "--ascii", "--backend", backend)
    with Tmux(*TERMGAMES, *command) as tmux:
        tmux.sees("Score").keys("+", "+").sees(" 60 m").keys("p").sees("Paused", "continue")
        scrolled = tmux.text
        tmux.run("resize-window", "-x", 30, "-y", 10)
        tmux.sees("Needs 60x18").run("resize-window", "-x", 80, "-y", 24)
        assert tmux.sees("Paused", "continue").text == scrolled


def test_a_suspended_game_can_be_killed():
    with Tmux(need("bash"), "--norc") as tmux:
        tmux.keys("set -b", "Enter", shlex.join([*TERMGAMES, "snake"]), "Enter").sees("Score")
        tmux.keys("C-z").sees("Stopped").keys("kill %1", "Enter").sees("Exit 143")
