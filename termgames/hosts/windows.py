"""A Windows console. It cannot wait on keys and on a thread at once, so it looks in short naps."""

import os
import signal
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Self

from termgames.terminal.canvas import Size
from termgames.terminal.profile import quiet_terminal

assert sys.platform == "win32"

HUNG_UP = 1
NAP = 0.05


def default_backend() -> str:
    from jinxed import win32

    return "blessed" if win32.get_term(1, fallback=False) == "vtwin10" else "curses"


def environment() -> dict[str, str]:
    return {"TERM": "vtwin10", **os.environ}


class Tty:
    def __init__(self, backend: str) -> None:
        self.events: list[str | int] = []  # `resize`, or the number of a fatal signal
        self._terminal = quiet_terminal(force_styling=None)
        self._uses_curses = backend == "curses"
        self._size = self.size()

    def __enter__(self) -> Self:
        if not self._uses_curses:
            default_backend()  # asking for VT support is what turns it on
        self._handlers = {
            number: signal.signal(number, lambda number, _: self.events.append(int(number)))
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
        }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def raw(self) -> AbstractContextManager[None]:
        return nullcontext() if self._uses_curses else self._terminal.raw()

    def size(self) -> Size:
        return self._terminal.width, self._terminal.height

    def wake(self) -> None:
        """The next nap is short enough."""

    def read(self, timeout: float | None) -> bytes:
        nap = NAP if timeout is None else min(timeout, NAP)
        typed = ""
        if self._uses_curses:
            from termgames.hosts.curses import read_keys

            typed = read_keys(nap)
        else:
            while self._terminal.kbhit(0 if typed else nap):
                typed += self._terminal.getch()
        if (size := self.size()) != self._size:
            self._size = size
            self.events.append("resize")
        return typed.encode(errors="ignore")

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def suspend(self) -> None:
        """Windows has no job control."""
