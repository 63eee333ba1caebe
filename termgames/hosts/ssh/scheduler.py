"""Turns for the players' loops and ticks for the shared rooms, and how late those are."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf

from termgames.app.room import Room
from termgames.app.shared_room import SharedRoom
from termgames.hosts.ssh.garbage import Collector
from termgames.hosts.ssh.load import Level, Load
from termgames.hosts.ssh.turns import Job, TurnQueue

log = logging.getLogger("termgames")
SLICE_SECONDS = 0.002  # of turns, between looks at the sockets
REVIEW_SECONDS = 0.25
HELD_SECONDS = 0.02  # in the queue, after which a turn's lateness is the crowd's doing
MAX_BATCH_SECONDS = 5  # of ticks at once: a longer wait is a stall, whatever its cause
# Seconds between logins. Each takes a key exchange and a first frame, which cannot be split up.
LOGIN_GAPS = {Level.NORMAL: 0.02, Level.BUSY: 0.04, Level.SKIPPING: 0.1, Level.FULL: 0.1}
# Rooms tick in batches, since waking from sleep costs more than a room's tick. Each batch comes
# this far through a tick after the last: steps of the golden ratio stay evenly spread however many
# there are, so the loop never writes to everyone at once.
ROOMS_A_BATCH, STAGGER = 8, 0.618
_LEVEL_NEWS = {
    Level.NORMAL: "pictures are whole again",
    Level.BUSY: "no previews or decoration",
    Level.SKIPPING: "no previews or decoration, and fewer frames",
    Level.FULL: "newcomers are turned away",
}


def keep_speed(room: Room, now: float) -> None:
    """Have a game play the ticks that it is late for, and not drop them."""
    if clock := room.clock:
        clock.catches_up |= 0 < now - clock.deadline < MAX_BATCH_SECONDS


class Scheduler:
    def __init__(self, on_crash: Callable[[SharedRoom], None]) -> None:
        self.loop, self._on_crash = asyncio.get_running_loop(), on_crash
        self.load = Load()
        self.lateness: Counter[int] = Counter()  # of turns, in ms
        self._players: set[Job] = set()
        self._batches: dict[SharedRoom, int] = {}
        self._order = count()  # breaks ties between timers
        self._timers: list[tuple[float, int, Job]] = []  # outdated ones too
        self._queue = TurnQueue()
        self._handle: asyncio.Handle | None = None
        self._runs_at = inf  # when `_run` is next called
        self._logins, self._collector = asyncio.Lock(), Collector(self.loop.time())
        self._left_waiting_at = inf  # when the last slice ended, if that was with turns to give
        # Since the last review.
        self._reviewed_at = self.loop.time()
        self._worked = self._waited = self._turns = 0.0

    def add(self, player: Job) -> None:
        """It also gets a turn whenever the level of load changes."""
        self._players.add(player)
        self.wake(player)

    def remove(self, job: Job) -> None:
        self._players.discard(job)
        job.turn = job.due = None
        self._run_by(-inf)  # to drop its timer

    def wake(self, job: Job) -> None:
        """Give it one turn, as soon as its place in the queue allows."""
        now = self.loop.time()
        self._queue.push(job, now, now)
        if self._runs_at != -inf:
            self._run_by(-inf)

    def wake_at(self, job: Job, due: float | None) -> None:
        """In place of any time that was given before."""
        if due != job.due:
            job.due = due
            if due is not None:
                heappush(self._timers, (due, next(self._order), job))
                self._run_by(due)

    async def pace_login(self) -> None:
        """Returns when the next connection may start its key exchange."""
        await self._logins.acquire()
        level = self.load.level
        gap = LOGIN_GAPS[level] / (self._queue.capacity if level else 1)
        self.loop.call_later(gap, self._logins.release)
        self._collector.arrivals += 1
        self._collector.collect(self.loop.time(), len(self._players))

    def has_held_up(self, job: Job, now: float) -> bool:
        """In a job's turn: whether any lateness is a crowd's doing, and not a stall."""
        return bool(self.load.level) or now - job.queued_at > HELD_SECONDS

    def run_room(self, room: SharedRoom) -> None:
        def tick(now: float) -> None:
            try:
                if room.deadline is not None:
                    if self.has_held_up(job, now):
                        keep_speed(room, now)
                    room.advance(now)
            except (Exception, SystemExit):  # a plugin may call `exit`
                log.exception("a room crashed")
                self._on_crash(room)
                room.close()
            if room.deadline is None:
                del self._batches[room]
                self.remove(job)
            self.wake_at(job, room.deadline)

        batches = Counter(self._batches.values())
        batch = self._batches[room] = next(n for n in count() if batches[n] < ROOMS_A_BATCH)
        room.offset = batch * STAGGER / room.match.game.tick_rate
        job = Job(tick, is_room=True)
        self.wake_at(job, room.deadline)

    def _run_by(self, time: float) -> None:
        """One callback of the event loop serves every job. At minus infinity means at once."""
        if time < self._runs_at:
            if self._handle:
                self._handle.cancel()
            self._runs_at, loop = time, self.loop
            is_now = time == -inf
            self._handle = loop.call_soon(self._run) if is_now else loop.call_at(time, self._run)

    def _run(self) -> None:
        """Give turns for one slice. A timer that falls due meanwhile is seen after any turn."""
        timers, queue, clock = self._timers, self._queue, self.loop.time
        self._handle, self._runs_at = None, -inf  # so that no turn sets another callback
        began = now = clock()
        try:
            while True:
                while timers and (timers[0][0] <= now or timers[0][0] != timers[0][2].due):
                    due, _, job = heappop(timers)
                    if due == job.due:
                        job.due = None
                        queue.push(job, now, due)
                if not queue or now - began > SLICE_SECONDS:
                    break
                job, due = queue.pop()
                if job.turn:
                    self._waited, self._turns = self._waited + now - due, self._turns + 1
                    self.lateness[int((now - due) * 1000) + 1] += 1
                    job.turn(now)
                    now = clock()
            self._worked += now - min(began, self._left_waiting_at)
            self._left_waiting_at = now if queue else inf
            if now - self._reviewed_at >= REVIEW_SECONDS:
                self._review(now)
        finally:
            self._runs_at = inf
            review_at = self._reviewed_at + REVIEW_SECONDS if self.load.level else inf
            self._run_by(-inf if queue else min(timers[0][0] if timers else inf, review_at))

    def _review(self, now: float) -> None:
        load, before = self.load, self.load.level
        utilisation = self._worked / (now - self._reviewed_at)
        load.review(now, utilisation, self._waited / (self._turns or 1), len(self._players))
        self._queue.share_out(self._worked)
        self._reviewed_at, self._worked, self._waited, self._turns = now, 0, 0, 0
        if load.level is not before:
            news = load.level.name.lower(), _LEVEL_NEWS[load.level], len(self._players)
            log.warning("the load level is %s: %s. Players: %d", *news)
            if Level.NORMAL in (before, load.level):
                for player in self._players:
                    self.wake(player)
        self._collector.collect(now, len(self._players))
