"""A Windows console. It cannot wait on keys and on a thread at once, so it polls."""

import atexit
import msvcrt
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Self

from jinxed import win32

from termgames.terminal.canvas import Size
from termgames.terminal.profile import quiet_terminal

assert sys.platform == "win32"

HUNG_UP = 1
POLL_SECONDS = 0.05
# By virtual key, for a console that does not spell them as a terminal does.
ARROWS = {0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B"}


@cache
def default_backend() -> str:
    """Turn VT on and try it, since a console may accept the mode and still print sequences."""
    try:
        screen = msvcrt.get_osfhandle(1)
        atexit.register(win32.set_console_mode, screen, win32.get_console_mode(screen))
        win32.enable_vt_mode(screen)
    except OSError:
        return "curses"
    os.write(1, b"\r\x1b[m")
    if not win32.get_csbi(screen).dwCursorPosition.X:
        return "blessed"
    os.write(1, b"\r   \r")
    return "curses"


def environment() -> dict[str, str]:
    # The fonts of a console without VT lack most of the block characters.
    plain = {"LC_ALL": "C"} if default_backend() == "curses" else {}
    return {"TERM": "vtwin10", **os.environ, **plain}


class Tty:
    def __init__(self) -> None:
        self.events: list[str | int] = []  # a name, such as `resize`, or a fatal signal
        default_backend()  # which turns VT on
        self._terminal = quiet_terminal(force_styling=None)
        self._input = win32.ConsoleInput(0)
        self._size = self.size()

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, lambda number, _: self.events.append(int(number)))
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
        }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    @contextmanager
    def raw(self) -> Iterator[None]:
        """A line feed must keep its column, as it does on a raw POSIX terminal."""
        screen = msvcrt.get_osfhandle(1)
        with self._terminal.raw(), ExitStack() as undo:
            if default_backend() == "blessed":
                mode = win32.get_console_mode(screen)
                undo.callback(win32.set_console_mode, screen, mode)
                win32.set_console_mode(screen, mode | win32.DISABLE_NEWLINE_AUTO_RETURN)
            yield

    def size(self) -> Size:
        return self._terminal.width or 80, self._terminal.height or 24

    def post(self, event: str) -> None:
        """Add an event, from any thread. `read` returns soon anyway."""
        self.events.append(event)

    def read(self, timeout: float | None) -> bytes:
        """It reads events, because blessed's `getch` would block on Shift until the next key."""
        typed = ""
        self._input.wait(POLL_SECONDS if timeout is None else min(timeout, POLL_SECONDS))
        while self._input.peek():
            event = self._input.read()
            if event.EventType == win32.KEY_EVENT and (key := event.Event.KeyEvent).bKeyDown:
                typed += ARROWS.get(key.wVirtualKeyCode) or key.uChar.strip("\0")
        if (size := self.size()) != self._size:
            self._size = size
            self.events.append("resize")
        return typed.encode(errors="ignore")

    def write(self, data: bytes) -> None:
        assert sys.__stdout__  # `sys.stdout` holds back what a game prints
        sys.__stdout__.buffer.write(data)
        sys.__stdout__.buffer.flush()

    def suspend(self) -> None:
        """Windows has no job control."""
