"""What all of a server's sessions share: the lobby, the disk, and one event loop."""

import asyncio
from collections import Counter
from itertools import count
from time import monotonic, process_time
from typing import TypeVar

from asyncssh import SSHServerConnection

from termgames.app.commands import build_parser
from termgames.app.lobby import Lobby
from termgames.app.session import Unsaved
from termgames.app.shared_room import SharedRoom
from termgames.engine.errors import Failure
from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.loop import CRASHED, ConsoleLoop
from termgames.hosts.ssh.scheduler import Scheduler, log
from termgames.storage.store import GUEST, Job, Request, Store
from termgames.storage.worker import StorageWorker

T = TypeVar("T")
LOAD_SECONDS = 60


class Server:
    def __init__(self, store: Store, limits: Limits, advertised: str = "") -> None:
        """`advertised` is the HOST[:PORT] by which players reach it, if not its own."""
        self.advertised = advertised
        self.limits, self.scheduler = limits, Scheduler(self._on_room_crash)
        self.loop = self.scheduler.loop
        self.worker = StorageWorker(store, lambda: self.loop.call_soon_threadsafe(self._deliver))
        self.lobby = Lobby(self.scheduler.run_room, limits.inputs)
        self.parser = build_parser(remote=True)
        self.connections: set[SSHServerConnection] = set()
        self.addresses: Counter[str] = Counter()  # of the open connections
        self.sessions: set[asyncio.Task[None]] = set()
        self.players: dict[ConsoleLoop, None] = {}
        self.unsaved: Unsaved = {}
        self.guest_numbers = count(1)
        self.is_closing = False
        self._load_timer: asyncio.TimerHandle | None = None
        self._load_since = (0.0, 0.0)  # on the clock, and on the CPU

    async def ask(self, job: Job[T]) -> T:
        """Have a job done on the disk."""
        result: asyncio.Future[T] = self.loop.create_future()
        self.worker.submit(Request(job, result.set_result, result.set_exception))
        return await asyncio.shield(result)

    def _deliver(self) -> None:
        while self.worker.warnings:
            log.warning("%s", self.worker.warnings.popleft())
        self.worker.deliver()

    def make_room(self, owner: str) -> None:
        """Raises Failure if another player cannot come in."""
        if self.is_closing:
            raise Failure("the arcade is closing.")
        if len(self.players) >= self.limits.players:
            # Someone who has dropped must not be kept out by their own dead connection.
            own = [each for each in self.players if each.session.services.owner == owner != GUEST]
            if not own:
                raise Failure(
                    f"the arcade is full ({self.limits.players} players). Try again soon!"
                )
            own[0].end("Your place has gone to your newer connection.")
            self.remove(own[0])

    def add(self, player: ConsoleLoop) -> None:
        self.players[player] = self.lobby.players[player.session.presence] = None
        if not self._load_timer:
            self._time_load()

    def remove(self, player: ConsoleLoop) -> None:
        self.players.pop(player, None)
        self.lobby.remove(player.session.presence, monotonic())

    def _on_room_crash(self, room: SharedRoom) -> None:
        for player in self.players:
            if (activity := player.session.presence.activity) and activity.room is room:
                player.end(CRASHED)

    def _time_load(self) -> None:
        self._load_since = monotonic(), process_time()
        self._load_timer = self.loop.call_later(LOAD_SECONDS, self.log_load)

    def log_load(self) -> None:
        """An empty server sets no timer, and so sleeps."""
        if not self._load_timer:
            return
        self._load_timer.cancel()
        self._load_timer = None
        lateness = sorted(self.scheduler.lateness.elements()) or [0]
        self.scheduler.lateness.clear()
        log.info(
            "load: %d players, %d rooms, %.1f%% of a core, 99%% of ticks within %d ms",
            len(self.players),
            len(self.lobby.rooms),
            100 * (process_time() - self._load_since[1]) / (monotonic() - self._load_since[0]),
            lateness[len(lateness) * 99 // 100],
        )
        if self.players:
            self._time_load()
