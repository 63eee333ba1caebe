"""A POSIX terminal: its modes, its size, its signals, and sleep until something happens."""

import os
import select
import signal
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from termgames.terminal.canvas import Size
from termgames.terminal.profile import quiet_terminal

assert sys.platform != "win32"

HUNG_UP = 128 + signal.SIGHUP
_EVENTS: dict[int, str | int] = {
    signal.SIGWINCH: "resize",
    signal.SIGTSTP: "suspend",
    **{
        fatal: int(fatal)
        for fatal in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    },
}


def default_backend() -> str:
    return "blessed"


def environment() -> dict[str, str]:
    env = {"LANG": "C", **os.environ}
    # Python overwrites LC_CTYPE if the locale is C or is not installed (PEP 538). Linux keeps
    # the player's own value.
    if "LC_CTYPE" in env:
        with suppress(OSError), open("/proc/self/environ", encoding="latin-1") as file:
            original = dict(entry.partition("=")[::2] for entry in file.read().split("\0"))
            env["LC_CTYPE"] = original.get("LC_CTYPE", "")
    return env


class Tty:
    def __init__(self) -> None:
        self.events: list[str | int] = []  # a name, such as `resize`, or a fatal signal
        self._terminal = quiet_terminal(force_styling=None)  # this way it asks nothing

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            self._woken, self._waker = os.pipe()
            undo.callback(os.close, self._woken)
            undo.callback(os.close, self._waker)
            os.set_blocking(self._waker, False)
            undo.callback(
                signal.set_wakeup_fd, signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
            )
            for number in _EVENTS:
                undo.callback(signal.signal, number, signal.signal(number, self._on_signal))
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def _on_signal(self, number: int, _: object) -> None:
        self.events.append(_EVENTS[number])

    @contextmanager
    def raw(self) -> Iterator[None]:
        try:
            with self._terminal.raw():
                yield
        except termios.error as error:  # the terminal has gone, and its modes with it
            raise EOFError from error

    def size(self) -> Size:
        """A side of 0 is unknown, as on a serial line."""
        return self._terminal.width or 80, self._terminal.height or 24

    def post(self, event: str) -> None:
        """Add an event and end any `read`, from any thread."""
        self.events.append(event)
        with suppress(BlockingIOError):
            os.write(self._waker, b"\0")

    def read(self, timeout: float | None) -> bytes:
        """Sleep until there is input, an event or the timeout. Raises EOFError on a hangup."""
        ready = select.select((0, self._woken), (), (), timeout)[0]
        if not ready:
            return b""
        if self._woken in ready:
            os.read(self._woken, 4096)
        if 0 not in ready:
            return b""
        with suppress(OSError):
            if data := os.read(0, 1024):
                return data
        raise EOFError

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(1, data) :]
        except OSError as error:
            raise EOFError from error

    def suspend(self) -> None:
        """Stop until `fg`. With no job control, as under `ssh -t`, the signal is ignored."""
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._on_signal)
