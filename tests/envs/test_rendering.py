import io
import os
import re
import signal
import sys

import gymnasium
import pytest

from termgames.envs import parallel_env
from tests.support.emulator import Emulator
from tests.support.tty import Tty

WATCH = """
import gymnasium, termgames.envs
env = gymnasium.make("termgames/Chase-v0", render_mode="human")
for episode in range(2):
    print("episode", episode)
    env.reset(seed=1)
    for _ in range({steps}):
        env.step(3)
print("done")
"""


def shown(text):
    terminal = Emulator((80, 25))
    terminal.feed(text.replace("\n", "\r\n").encode())
    assert terminal.is_restored
    return terminal


def test_ansi_is_the_real_picture_in_colour():
    env = parallel_env("chase", render_mode="ansi")
    env.reset(seed=1)
    first = shown(env.render())
    assert all(word in first.text for word in ("CHASE", "Score 0", "Wave 1", "P2", "▄"))
    assert len({cell.bg for row in first.screen.buffer.values() for cell in row.values()}) > 5
    for _ in range(30):
        env.step({"player_0": 3})
    assert "1:29" in shown(env.render()).text


def test_the_end_is_shown():
    env = gymnasium.make("termgames/Snake-v0", render_mode="ansi", size=(4, 4))
    env.reset()
    while not env.step(0)[2]:
        assert "Game over" not in env.render()
    assert "Game over" in shown(env.render()).text


def test_human_in_a_file_gives_one_picture_after_another(capsys):
    env = gymnasium.make("termgames/Snake-v0", render_mode="human")
    env.reset()
    env.step(0)
    assert capsys.readouterr().out.count("Score") == 2


@pytest.mark.slow
def test_human_draws_in_place_and_keeps_what_is_printed():
    with Tty(sys.executable, "-c", WATCH.format(steps=3), size=(60, 70)) as tty:
        assert tty.exit_status() == 0 and tty.is_restored
        words = re.findall(r"episode \d|Score|done", tty.text)
        assert words == ["episode 0", "Score", "episode 1", "Score", "done"]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "text"), [((80, 24), "Score"), ((10, 4), "too small")])
def test_human_leaves_the_terminal_sound_after_ctrl_c(size, text):
    with Tty(sys.executable, "-c", WATCH.format(steps=500), size=size) as tty:
        tty.sees(text).process.send_signal(signal.SIGINT)
        assert tty.exit_status() != 0 and tty.is_restored


@pytest.mark.parametrize("cut", ["\x1b", "\x1b[", "\x1b[38;"])
def test_ctrl_c_in_the_middle_of_an_escape_code_leaves_no_colour(cut, monkeypatch):
    class Interrupted(io.StringIO):
        def write(self, text):
            if self.tell():
                return super().write(text)
            super().write(text[: text.index(cut, 2000) + len(cut)])
            raise KeyboardInterrupt

        def isatty(self):
            return True

        def fileno(self):
            return 1

    env = gymnasium.make("termgames/Chase-v0", render_mode="human")
    monkeypatch.setattr(sys, "stdout", output := Interrupted())
    monkeypatch.setattr(os, "get_terminal_size", lambda _: (80, 24))
    with pytest.raises(KeyboardInterrupt):
        env.reset(seed=1)
    assert "Score" in shown(output.getvalue()).text
