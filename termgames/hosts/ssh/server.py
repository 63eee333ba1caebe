"""What all of a process's sessions share: the lobby, the database, and one event loop."""

import asyncio
from collections.abc import Awaitable
from time import monotonic, process_time

from asyncssh import SSHKey, SSHServerConnection

from termgames.app.commands import build_parser
from termgames.app.lobby import Lobby
from termgames.app.session import Unsaved
from termgames.app.shared_room import SharedRoom
from termgames.engine.errors import Failure
from termgames.games import plugins
from termgames.hosts.ssh.files import watch_members, watch_motd
from termgames.hosts.ssh.limits import PLAYERS_A_PROCESS
from termgames.hosts.ssh.link import Pipe
from termgames.hosts.ssh.loop import CRASHED, ConsoleLoop
from termgames.hosts.ssh.metrics import Status
from termgames.hosts.ssh.options import Options
from termgames.hosts.ssh.scheduler import Scheduler, log
from termgames.hosts.ssh.sync import Sync
from termgames.hosts.ssh.visitor import Visitor
from termgames.storage.cluster import Node
from termgames.storage.sql import open_store
from termgames.storage.worker import StorageWorker

LOAD_SECONDS = 60


class Server:
    def __init__(self, options: Options, host_key: SSHKey, node_id: str) -> None:
        self.options, self.limits, self.host_key = options, options.limits, host_key
        keys, motd = options.authorized_keys, options.motd
        self.members = None if keys is None else watch_members(keys)
        self.motd = None if motd is None else watch_motd(motd)
        self.scheduler = Scheduler(self._on_room_crash)
        self.loop = self.scheduler.loop
        store = open_store(options.place, server=True, quota=self.limits.quota)
        self.worker = StorageWorker(store, lambda: self.loop.call_soon_threadsafe(self._deliver))
        self.lobby = Lobby(self.scheduler.run_room, self.limits.inputs)
        self.sync = Sync(Node(node_id, ""), self.lobby, self.worker)
        self.ask, self.lobby.challenges.post = self.sync.ask, self.sync.post
        self.parser = build_parser(remote=True)
        plugins.tell = log.warning  # of those that fail from now on
        self.connections: set[SSHServerConnection] = set()
        self.sessions: set[asyncio.Future[None]] = set()
        self.players: dict[ConsoleLoop, Visitor] = {}
        self.pipes: dict[Pipe, Visitor] = {}
        self.member_keys: dict[str, SSHKey] = {}  # by the id of a visitor who came in here
        self.unsaved: Unsaved = {}
        self.is_closing = False
        self.admitting = asyncio.Lock()  # so that two newcomers never take the same last place
        self.joins = self.refusals = 0
        self._load_timer: asyncio.TimerHandle | None = None
        self._load_since = (0.0, 0.0)  # on the clock, and on the CPU

    def spawn(self, session: Awaitable[None]) -> asyncio.Future[None]:
        self.sessions.add(task := asyncio.ensure_future(session))
        task.add_done_callback(self.sessions.discard)
        return task

    def _deliver(self) -> None:
        while self.worker.warnings:
            log.warning("%s", self.worker.warnings.popleft())
        self.worker.deliver()

    def note_refusal(self, address: str, reason: object) -> None:
        self.refusals += 1
        log.info("refused %s: %s", address, reason)

    def check_open(self, visitor: Visitor) -> None:
        """Raises Failure if the visitor may not come in at all."""
        if self.is_closing:
            raise Failure("the arcade is closing.")
        if reason := self.sync.refusal(visitor):
            raise Failure(reason)

    async def make_room(self, visitor: Visitor, is_returning: bool) -> None:
        """Raises Failure if another player cannot come in. Hold `admitting` until `add`."""
        census, limits = await self.sync.arrive(visitor), self.limits
        self.sync.wake()
        self.check_open(visitor)
        most = limits.players or PLAYERS_A_PROCESS * (census.nodes + 1)
        near = sum(each.network == visitor.network for each in self.players.values())
        refusal = "the arcade is too busy for another player." * self.scheduler.load.is_full
        if visitor.is_new and near + census.from_network >= limits.per_address:
            refusal = f"one address may have {limits.per_address} connections at once."
        elif visitor.is_new and len(self.players) + census.players >= most:
            refusal = f"the arcade is full ({most} players)."
        if refusal and not is_returning:
            # Someone who has dropped must not be kept out by their own dead connection.
            own = [each for each in self.players if each.session.services.owner == visitor.owner]
            if not (own and visitor.key):
                raise Failure(f"{refusal} Try again soon!")
            own[0].end("Your place has gone to your newer connection.")
            self.remove(own[0])

    def add(self, player: ConsoleLoop, visitor: Visitor) -> None:
        self.players[player], self.lobby.players[player.session.presence] = visitor, None
        self.sync.add(visitor)
        self.joins += visitor.is_new
        if not self._load_timer:
            self._time_load()

    def remove(self, player: ConsoleLoop) -> None:
        if visitor := self.players.pop(player, None):
            self.lobby.remove(player.session.presence, monotonic())
            self.sync.remove(visitor)

    def _on_room_crash(self, room: SharedRoom) -> None:
        for player in self.players:
            if (activity := player.session.presence.activity) and activity.room is room:
                player.end(CRASHED)

    def status(self) -> Status:
        load = self.scheduler.load
        return Status(
            players=len(self.players),
            piped=len(self.pipes),
            connections=len(self.connections),
            rooms=len(self.lobby.rooms),
            load_level=load.level,
            busy=load.is_full,
            lateness_seconds=load.lateness,
            database_up=self.sync.is_up,
            unstored_writes=self.worker.unstored,
            cpu_seconds=process_time(),
            joins=self.joins,
            refusals=self.refusals,
        )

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
