"""Sleeps between a local game's frames, some of which it draws before their time.

A process that wakes ten times a second finds the CPU's caches cold, and a frame then costs several
times what the one straight after it does. So the next few are drawn together, as if no key will
come, and each is only written when it is due. A key drops the rest.
"""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple, Protocol

from termgames.engine.clock import MAX_STALL
from termgames.hosts.console import Console
from termgames.terminal.encoder import Encoder

BURST = 0.15  # seconds: keys closer than this, as from one held down, would drop every frame
HEAD_START = 0.003  # seconds after a key for which the CPU is left to the terminal, to show it


class Device(Protocol):
    @property
    def events(self) -> Sequence[object]: ...
    def read(self, timeout: float | None) -> bytes: ...
    def write(self, data: bytes) -> None: ...


class EarlyFrame(NamedTuple):
    data: bytes
    encoder: Encoder  # as it is after this frame
    next_due: float


class Lookahead:
    def __init__(self, console: Console, tty: Device) -> None:
        self._console, self._tty = console, tty
        self._input_at = self._draws_from = 0.0

    def wait(self) -> bytes:
        """Sleep until the console needs a turn. Returns any input for it."""
        console, tty = self._console, self._tty
        due, shown_at = console.deadline, None
        if due is None or due <= self._draws_from or not (updates := self._look_ahead()):
            return self._read(due)
        typed = self._read(self._draws_from) if monotonic() < self._draws_from else b""
        if typed or tty.events:
            return typed
        try:
            for data, encoder, next_due in self._draw(updates):
                typed, now = self._read(due), monotonic()
                if typed or tty.events or now >= min(due + MAX_STALL, next_due):
                    return typed
                tty.write(data + console.link.pacer.count(len(data), now))
                console.encoder, shown_at, due = encoder, due, next_due
            return self._read(due)
        finally:
            if shown_at is not None:
                console.session.scenes[-1].defer_update()
                console.session.update(shown_at)

    def _look_ahead(self) -> Iterator[float] | None:
        """Only for a near terminal that is up to date: each frame for another may be held back."""
        console, session = self._console, self._console.session
        is_waiting = session.is_stale or console.link.decoder.escape_deadline
        if is_waiting or session.latency.is_tracked or not console.owns_screen:
            return None
        return session.scenes[-1].look_ahead()

    def _draw(self, updates: Iterator[float]) -> list[EarlyFrame]:
        frames, encoder, session = [], self._console.encoder, self._console.session
        for next_due in updates:
            encoder = encoder.copy()
            frames.append(EarlyFrame(encoder.encode(session.draw()), encoder, next_due))
        return frames

    def _read(self, due: float | None) -> bytes:
        """Sleep until a time, an event or input other than a routine answer."""
        tty, now = self._tty, monotonic()
        while True:
            data, now = tty.read(None if due is None else max(0, due - now)), monotonic()
            if data and not self._console.link.absorb(data, now):
                self._draws_from = now + (BURST if now - self._input_at < BURST else HEAD_START)
                self._input_at = now
                return data
            if tty.events or (due is not None and now >= due):
                return b""
