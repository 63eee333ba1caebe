"""A real program on a pseudo-terminal."""

import os
import re
import select
import subprocess
from contextlib import suppress

import pytest

from tests.support import DOWN, until
from tests.support.emulator import Emulator

termios = pytest.importorskip("termios")


def spawn(command, size=(80, 24), env=None, **popen):
    """Returns the process, and the terminal's two ends. A None in `env` unsets a variable."""
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, size[::-1])
    env = {name: value for name, value in {**os.environ, **(env or {})}.items() if value}
    modes = termios.tcgetattr(slave)
    process = subprocess.Popen(
        [str(word) for word in command],
        env=env,
        pass_fds=[slave],
        preexec_fn=lambda: os.login_tty(slave),
        **popen,
    )
    return process, master, slave, modes


class Tty:
    def __init__(self, *command, size=(80, 24), env=None, cwd=None, **emulator):
        self.terminal = Emulator(size, **emulator)
        self.process, self.master, self.slave, self._modes = spawn(command, size, env, cwd=cwd)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def read(self, timeout=0.02):
        ends = [] if self.master is None else [self.master]
        if not select.select(ends, [], [], timeout)[0]:
            return False
        with suppress(OSError):
            self.send(self.terminal.feed(os.read(self.master, 1 << 16)))
            return True

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def resize(self, columns, rows):
        self.terminal.screen.resize(max(rows, 1), max(columns, 1))
        termios.tcsetwinsize(self.slave, (rows, columns))
        return self

    @property
    def text(self):
        return self.terminal.text

    def until(self, condition):
        return until(condition, lambda: self.text, self.read)

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))
        return self

    def loses(self, text):
        self.until(lambda: text not in self.text)
        return self

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def is_restored(self):
        return self.terminal.is_restored and termios.tcgetattr(self.master) == self._modes


def choose(tty, row):
    """Go down a menu or a list to a row, wherever that is."""

    def chosen():
        marked = (
            re.search(r"(?:^|[ │])▶ (?:\d )? *(\w+(?: \w+)*)", line) for line in tty.terminal.lines
        )
        return next((found[1] for found in marked if found), None)

    while not (before := tty.until(chosen)).startswith(row):
        tty.send(DOWN).until(lambda: chosen() not in (None, before))
    return tty
