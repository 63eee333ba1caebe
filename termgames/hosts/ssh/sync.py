"""Keeps a process and the arcade's database in step: who is where, the bans, and notices."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time
from typing import TypeVar

from termgames.app.lobby import Lobby
from termgames.app.shared_room import SharedRoom
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.visitor import Visitor
from termgames.storage.bans import Bans
from termgames.storage.cluster import SILENT_SECONDS, Census, News, Node, Notice, Online, Report
from termgames.storage.store import Job, Request, StorageError, Store
from termgames.storage.worker import StorageWorker

T = TypeVar("T")
POLL_SECONDS = 0.5
REST_SECONDS = 0.001  # for each player, before it can be woken: a step looks at them all
REPORT_SECONDS = 2  # at the longest, so that the others know that this process is running
MOST_LISTED = 100  # of the other processes' players


def room_key(kind: str, name: str) -> str:
    return f"{kind}: {name}"


def seat_key(kind: str, identity: str) -> str:
    """For a seat that a public room keeps for a player who has dropped."""
    return f"{kind}, seat of {identity}"


class Sync:
    def __init__(self, node: Node, lobby: Lobby, worker: StorageWorker) -> None:
        self.node, self._lobby, self._worker = node, lobby, worker
        self.on_notice: Callable[[Notice], None] = lambda notice: None
        self.on_poll: Callable[[], None] = lambda: None
        self._bans = Bans()  # as last read, for when the database is down
        self.is_up = True
        self.visitors: dict[str, Visitor] = {}  # who play in this process, by id
        self._listed: dict[str, Online] = {}  # as the database has them
        self._rooms: set[str] = set()
        self._reported_at: float | None = None
        self._heard: set[int] | None = None  # the ids of the recent notices
        self._heard_at = float("-inf")
        self._outbox: deque[Notice] = deque()
        self._woken, self._waiting = asyncio.Event(), list[Callable[[], object]]()

    async def ask(self, job: Job[T]) -> T:
        """Have a job done on the storage thread."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._worker.submit(Request(job, result.set_result, result.set_exception))
        return await asyncio.shield(result)

    def wake(self, then: Callable[[], object] = lambda: None) -> None:
        """Get in step now, and then call back."""
        self._waiting.append(then)
        self._woken.set()

    def post(self, notice: Notice) -> None:
        if self.node.link:
            self._outbox.append(notice._replace(node=self.node.id))
            self.wake()

    async def run(self) -> None:
        """Until it is cancelled. An empty process that has no others sleeps until it is woken."""
        while True:
            self._woken.clear()
            waiting, self._waiting = self._waiting, []
            await self.step()
            self.on_poll()
            for then in waiting:
                then()
            is_idle = self.is_up and not (self.node.link or self.visitors or self._listed)
            rest = min(POLL_SECONDS, len(self.visitors) * REST_SECONDS)
            await asyncio.sleep(rest)
            with suppress(TimeoutError):
                async with asyncio.timeout(None if is_idle else POLL_SECONDS - rest):
                    await self._woken.wait()

    async def step(self) -> None:
        rows, rooms, now = self._rows(), self._open_rooms(), monotonic()
        changed = [row for key, row in rows.items() if row != self._listed.get(key)]
        report = Report(len(rows), changed, self._listed.keys() - rows.keys(), rooms)
        is_due = self._reported_at is None or now - self._reported_at >= REPORT_SECONDS
        is_due |= bool(changed or report.gone or rooms != self._rooms)
        notices = [self._outbox.popleft() for _ in range(len(self._outbox))]

        def job(store: Store) -> tuple[News, list[Online]]:
            cluster = store.cluster
            news = cluster.report(self.node, report) if is_due else cluster.news(self.node)
            for notice in notices:  # after the report, which claims a challenge's room
                cluster.post(notice)
            return news, cluster.online(MOST_LISTED, self.node.id) if news.others and rows else []

        try:
            news, self._lobby.elsewhere = await self.ask(job)
            if is_due:
                self._listed |= rows
                for gone in report.gone:
                    self._listed.pop(gone, None)
                self._rooms, self._reported_at = rooms, now
            if not news.is_known and not (is_due and len(changed) == len(rows)):
                self._listed, self._reported_at = {}, None
            await self._take(news)
        except StorageError as error:
            self._note_state(error)
        else:
            self._note_state(None)

    async def catch_up(self) -> None:
        """Before a login, so that it meets the bans as they are and no notice from before it."""
        with suppress(StorageError):
            news, self._bans = await self.ask(
                lambda store: (store.cluster.news(self.node), store.moderation.bans())
            )
            await self._take(news)

    def refusal(self, visitor: Visitor) -> str:
        """What to tell someone who is banned, or ""."""
        ban = self._bans.find(visitor.key, visitor.address, time())
        return ban.message if ban else ""

    async def arrive(self, visitor: Visitor) -> Census:
        """List a player, and count those in the other processes. Follow it with `add` or `wake`."""
        row, players = self._row(visitor), len(self.visitors) + 1
        try:
            census = await self.ask(lambda store: store.cluster.arrive(self.node, row, players))
        except StorageError:
            return Census(0, 0, 0)
        self._listed[visitor.id], self._lobby.others = row, census.players
        return census

    def add(self, visitor: Visitor) -> None:
        self.visitors[visitor.id] = visitor
        self.wake()

    def remove(self, visitor: Visitor) -> None:
        self.visitors.pop(visitor.id, None)
        self.wake()

    async def _take(self, news: News) -> None:
        self._lobby.others = news.others
        heard = news.notices.keys() if self._heard is None else self._heard
        fresh = [notice for key, notice in news.notices.items() if key not in heard]
        if monotonic() - self._heard_at > SILENT_SECONDS:  # a notice may have come and gone
            fresh.append(Notice("bans"))
        self._heard, self._heard_at = set(news.notices), monotonic()
        if any(notice.kind == "bans" for notice in fresh):
            self._bans = await self.ask(lambda store: store.moderation.bans())
        for notice in fresh:
            if notice.node != self.node.id:
                self.on_notice(notice)

    def _note_state(self, error: StorageError | None) -> None:
        if error and self.is_up:
            log.warning("the database: %s. Games go on, and their scores wait", error)
        elif not error and not self.is_up:
            log.info("the database is back")
        self.is_up = not error

    def _row(self, visitor: Visitor, listed: Online | None = None) -> Online:
        listed = listed or Online(visitor.id, visitor.owner, visitor.identity, visitor.name)
        return listed._replace(
            node=self.node.id, address=visitor.address, network=visitor.network, since=visitor.since
        )

    def _rows(self) -> dict[str, Online]:
        return {
            player.id: self._row(self.visitors[player.id], player.listed())
            for player in self._lobby.players
        }

    def _open_rooms(self) -> set[str]:
        def keys(room: SharedRoom) -> list[str]:
            if room.config.room:
                return [room_key(room.kind, room.config.room)]
            return [seat_key(room.kind, each.identity) for each in room.members if not each.client]

        return {key for room in self._lobby.rooms for key in keys(room) if self.node.link}
