"""What all of a server's connections share: the lobby, the disk, and one event loop."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from itertools import count
from time import monotonic, process_time
from typing import TYPE_CHECKING

from termgames.app.commands import build_parser
from termgames.app.lobby import Lobby, SharedRoom
from termgames.app.session import Session
from termgames.hosts.ssh.limits import Limits
from termgames.storage.clerk import Clerk, Job, Outcome
from termgames.storage.database import Database, StorageError

if TYPE_CHECKING:
    from termgames.hosts.ssh.door import Door
    from termgames.hosts.ssh.player import Player

log = logging.getLogger("termgames")
LOAD_SECONDS = 60
CRASHED = "Sorry, something went wrong on the server."
# Rooms tick in batches, since waking from sleep costs more than a room's tick. Each batch comes
# this far through a tick after the last: steps of the golden ratio stay evenly spread however many
# there are, so the loop never writes to everyone at once.
ROOMS_A_BATCH, STAGGER = 8, 0.618


class Server:
    def __init__(self, database: Database, limits: Limits) -> None:
        self.limits, self.loop = limits, asyncio.get_running_loop()
        self.clerk = Clerk(database, lambda: self.loop.call_soon_threadsafe(self.clerk.deliver))
        self.lobby = Lobby(self._open_room)
        self.parser = build_parser(remote=True)
        self.doors: set[Door] = set()
        self.addresses: Counter[str] = Counter()  # of the open connections
        self.players: dict[Session, Player] = {}
        self.guest_numbers = count(1)
        self.is_closing = False
        self._woken: dict[Player, None] = {}
        self._batches: dict[SharedRoom, int] = {}
        self._lateness: Counter[int] = Counter()  # of ticks since the last load line, in ms
        self._load_timer: asyncio.TimerHandle | None = None
        self._load_since = (0.0, 0.0)  # on the clock, and on the CPU

    def ask(self, job: Job, then: Callable[[Outcome], None]) -> None:
        """Have a job done on the disk. The disk's troubles are the operator's to hear of."""

        def deliver(outcome: Outcome) -> None:
            if outcome.news:
                log.warning("%s", outcome.news)
            if isinstance(outcome.error, StorageError):
                log.warning("the database: %s", outcome.error)
            then(outcome)

        self.clerk.ask(job, deliver)

    def enrol(self, player: Player) -> None:
        self.players[player.session] = player
        self.lobby.sessions[player.session] = None
        if not self._load_timer:
            self._time_load()

    def release(self, player: Player) -> None:
        del self.players[player.session], self.lobby.sessions[player.session]

    def wake(self, player: Player) -> None:
        """Give a player a turn soon. One callback serves all that are woken together."""
        if not self._woken:
            self.loop.call_soon(self._serve_woken)
        self._woken[player] = None

    def _serve_woken(self) -> None:
        woken, self._woken = self._woken, {}
        for player in woken:
            player.turn()

    def note_lateness(self, seconds: float) -> None:
        self._lateness[int(seconds * 1000) + 1] += 1

    def _open_room(self, room: SharedRoom) -> None:
        tick, now = 1 / room.game.tick_rate, self.loop.time()
        batches = Counter(self._batches.values())
        batch = self._batches[room] = next(n for n in count() if batches[n] < ROOMS_A_BATCH)
        room.start(now + (batch * STAGGER * tick - now) % tick)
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
            for session, _ in list(room.seats.values()):
                self.players[session].dismiss(CRASHED)
        self._await_tick(room)

    def _time_load(self) -> None:
        self._load_since = monotonic(), process_time()
        self._load_timer = self.loop.call_later(LOAD_SECONDS, self.log_load)

    def log_load(self) -> None:
        """An empty server sets no timer, and so sleeps."""
        if not self._load_timer:
            return
        self._load_timer.cancel()
        self._load_timer = None
        lateness, self._lateness = sorted(self._lateness.elements()) or [0], Counter()
        log.info(
            "load: %d players, %d rooms, %.1f%% of a core, 99%% of ticks within %d ms",
            len(self.players),
            len(self.lobby.rooms),
            100 * (process_time() - self._load_since[1]) / (monotonic() - self._load_since[0]),
            lateness[len(lateness) * 99 // 100],
        )
        if self.players:
            self._time_load()
