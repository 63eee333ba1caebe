"""Turns for the players' loops and ticks for the shared rooms, and how late those are."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from itertools import count

from termgames.app.shared_room import SharedRoom

log = logging.getLogger("termgames")
# Rooms tick in batches, since waking from sleep costs more than a room's tick. Each batch comes
# this far through a tick after the last: steps of the golden ratio stay evenly spread however many
# there are, so the loop never writes to everyone at once.
ROOMS_A_BATCH, STAGGER = 8, 0.618


class Scheduler:
    def __init__(self, on_crash: Callable[[SharedRoom], None]) -> None:
        self.loop, self._on_crash = asyncio.get_running_loop(), on_crash
        self.lateness: Counter[int] = Counter()  # of ticks, in ms
        self._woken: dict[Callable[[], None], None] = {}
        self._batches: dict[SharedRoom, int] = {}

    def wake(self, turn: Callable[[], None]) -> None:
        """Call it soon, and once. One callback of the event loop serves all that are woken."""
        if not self._woken:
            self.loop.call_soon(self._serve_woken)
        self._woken[turn] = None

    def _serve_woken(self) -> None:
        woken, self._woken = self._woken, {}
        for turn in woken:
            turn()

    def note_lateness(self, seconds: float) -> None:
        self.lateness[int(seconds * 1000) + 1] += 1

    def run_room(self, room: SharedRoom) -> None:
        batches = Counter(self._batches.values())
        batch = self._batches[room] = next(n for n in count() if batches[n] < ROOMS_A_BATCH)
        room.offset = batch * STAGGER / room.match.game.tick_rate
        self._await_tick(room)

    def _await_tick(self, room: SharedRoom) -> None:
        if room.deadline is None:
            del self._batches[room]
        else:
            self.loop.call_at(room.deadline, self._tick, room)

    def _tick(self, room: SharedRoom) -> None:
        now = self.loop.time()
        try:
            if room.deadline is not None:
                self.note_lateness(now - room.deadline)
                room.advance(now)
        except Exception:
            log.exception("a room crashed")
            self._on_crash(room)
            room.close()
        self._await_tick(room)
