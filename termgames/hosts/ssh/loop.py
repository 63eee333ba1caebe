"""The loop round one remote player's console. It takes short turns, so that nobody else waits.

A turn is a plain callback, which costs less than resuming a task for every frame.
"""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from time import monotonic, thread_time
from typing import TypeVarTuple

from termgames.app.session import Session
from termgames.hosts.console import Console
from termgames.hosts.ssh.limits import Limits, TokenBucket
from termgames.hosts.ssh.load import Level
from termgames.hosts.ssh.scheduler import Scheduler, keep_speed, log
from termgames.hosts.ssh.terminal import SshTerminal, absorb_nothing
from termgames.hosts.ssh.turns import Job
from termgames.storage.store import AnyRequest, Request, StorageError
from termgames.storage.worker import StorageWorker
from termgames.terminal.profile import Profile

Ts = TypeVarTuple("Ts")
# Any key may start a game. So a turn reads a few bytes at a time, and stops when it has run long.
BYTES_AT_ONCE, READING_SECONDS = 4, 0.001
PERSONS_BYTES = 64  # with more than these unread, a game does not go first however cheap it is
NOTICE_SECONDS = 4
# What a player's share of the CPU is divided by.
SHARE_DIVISORS = {Level.NORMAL: 1, Level.BUSY: 2, Level.SKIPPING: 4, Level.FULL: 4}
# While frames are skipped, a game of more ticks a second than this has no two within FRAME_GAP.
FAST_TICK_RATE, FRAME_GAP = 15, 0.05
HUNG_UP = 129
CRASHED = "Sorry, something went wrong on the server."
FLOODED = "Sorry, that was more input than a player can send."
SLOWED = "Slowed down: this needs more than one player's share of the server"
BUSY = "The server is busy, so pictures are plainer."


class ConsoleLoop:
    session: Session  # which is made with this loop's `submit`

    def __init__(
        self, terminal: SshTerminal, limits: Limits, scheduler: Scheduler, worker: StorageWorker
    ) -> None:
        self._terminal, self._limits = terminal, limits
        self._scheduler, self._worker = scheduler, worker
        self._cpu = TokenBucket(limits.cpu_share, limits.cpu_burst)
        self._job = Job(self._turn)
        self._notice_ends = self._skips_until = 0.0
        self._waiting: set[object] = set()  # requests that the disk has not tried yet
        self.unsaved: dict[Hashable, object] = {}  # writes that it has not done, by their keys
        self._changed = asyncio.Event()
        self._message: str | None = None  # once it has ended

    def submit(self, request: AnyRequest) -> None:
        def deliver(callback: Callable[[], object]) -> None:
            self._waiting.discard(ticket)
            self.session.now = monotonic()
            self._guarded(callback)

        def succeeded(callback: Callable[[], object]) -> None:
            if self.unsaved.get(request.key) is ticket:
                del self.unsaved[request.key]
            deliver(callback)

        def failed(error: Exception) -> None:
            if isinstance(error, StorageError):
                log.warning("the database: %s", error)
            deliver(partial(request.otherwise, error))

        self._waiting.add(ticket := object())
        if request.retries:
            self.unsaved[request.key] = ticket
        self._worker.submit(Request(request.run, succeeded, failed, request.retries, request.key))

    async def run(self, profile: Profile) -> str:
        """Play to the session's end, and restore the terminal. Returns what to tell the player."""
        terminal, session, idle = self._terminal, self.session, self._limits.idle_seconds
        console = self._console = Console(session, profile, (0, 0), True, terminal.ping)
        terminal.on_change = session.wake = partial(self._scheduler.wake, self._job)
        terminal.absorb = console.link.absorb
        terminal.write(console.open(monotonic()))
        if self._message is None:
            self._scheduler.add(self._job)
        while self._message is None:
            await self.changes(session.last_active + idle)
            if monotonic() >= session.last_active + idle:
                self.end(f"No key for {idle / 60:g} minutes, so your place is free again. Bye!")
        terminal.on_change = session.wake = self._changed.set
        terminal.absorb = absorb_nothing
        terminal.write(console.close(monotonic()))
        # Answers that are still due would be typed into the player's shell.
        while True:
            console.link.receive(terminal.unread[-1024:], monotonic())
            terminal.unread = b""
            is_silent = terminal.is_flooded or terminal.input_has_ended or not terminal.is_open
            is_settled = is_silent or not console.link.pacer.unanswered
            if is_settled or not await self.changes(console.link.settles_by):
                return self._message

    async def changes(self, until: float) -> bool:
        """Wait for the session to end, and after that for any news. Returns false on timeout."""
        self._changed.clear()
        try:
            async with asyncio.timeout_at(until):
                return await self._changed.wait()
        except TimeoutError:
            return False

    def end(self, message: str, status: int = 1) -> None:
        """Save what is in progress, and have `run` return."""
        if self._message is None:
            session, self._message = self.session, message
            self._scheduler.remove(self._job)
            self._changed.set()
            session.now = monotonic()
            while session.exit_status is None or session.scenes:
                self._guarded(session.close, status)

    def _guarded(self, action: Callable[[*Ts], object], *arguments: *Ts) -> None:
        """A crash ends this one session."""
        try:
            action(*arguments)
        except (Exception, SystemExit):  # a plugin may call `exit`
            log.exception("the session of %s crashed", self.session.name)
            self.end(CRASHED)

    def _turn(self, now: float) -> None:
        terminal, session = self._terminal, self.session
        if not terminal.is_open:
            self.end("", HUNG_UP)
        elif terminal.is_flooded:
            self.end(FLOODED)
        elif self._cpu.clear_at > now and not session.is_live:
            session.notify(SLOWED)
            self._scheduler.wake_at(self._job, self._cpu.clear_at)
        else:
            self._guarded(self._play, now)

    def _play(self, now: float) -> None:
        console, terminal, session = self._console, self._terminal, self.session
        before = thread_time()  # not the clock: a busy machine is no player's fault
        if terminal.size != console.size:
            console.resize(terminal.size)
            limit = "This server draws in {}x{} at most".format(*self._limits.window)
            session.notify(limit if terminal.is_oversized else session.notice.replace(limit, ""))
        if self._scheduler.load.level or session.is_server_busy:
            self._follow_load(now)
        if is_held_up := self._scheduler.has_held_up(self._job, now):
            self._keep_speed(now)
        if terminal.unread:
            self._read(now + READING_SECONDS)
            if is_held_up:
                self._keep_speed(now)  # a key may have played some of the ticks
        # A game that is being played loses frames to the CPU limit, and never time.
        if data := console.pump(now, terminal.is_blocked or now < self._held_until):
            terminal.write(data)
        self._charge(thread_time() - before, now)
        if terminal.unread and self._can_read and self._cpu.clear_at <= now:
            session.wake()
        if session.exit_status is not None:
            self.end("" if session.notice in (SLOWED, BUSY) else session.notice)
        elif terminal.input_has_ended and not terminal.unread:
            self.end("", HUNG_UP)
        else:
            self._scheduler.wake_at(self._job, self._next_turn(now))

    def _charge(self, cost: float, now: float) -> None:
        level, activity = self._scheduler.load.level, self.session.presence.activity
        self._cpu.spend(cost * SHARE_DIVISORS[level], now)
        if len(self._terminal.unread) > PERSONS_BYTES:
            self._job.note_cost(cost, 0)
        elif self._console.drawn_at == now:
            tick_rate = activity.room.match.game.tick_rate if activity else 0
            self._job.note_cost(cost, tick_rate)
            if level >= Level.SKIPPING and tick_rate > FAST_TICK_RATE:
                self._skips_until = now + FRAME_GAP

    def _next_turn(self, now: float) -> float | None:
        due = self._console.deadline
        if now < self._held_until and (self.session.is_stale or self._terminal.unread):
            due = min(due or inf, self._held_until + FRAME_GAP)  # in case no tick comes first
        if self.session.notice == BUSY:
            due = min(due or inf, self._notice_ends)
        return due

    def _keep_speed(self, now: float) -> None:
        if (activity := self.session.presence.activity) and self.session.is_live:
            keep_speed(activity.room, now)

    @property
    def _held_until(self) -> float:
        """No frame is drawn before this."""
        return max(self._skips_until, self._cpu.clear_at)

    @property
    def _can_read(self) -> bool:
        return len(self._waiting) < self._limits.jobs

    def _read(self, until: float) -> None:
        """Input counts from when it came, so that a wait for a turn is not taken for lag."""
        terminal, time = self._terminal, max(self._terminal.received_at, self.session.now)
        while terminal.unread and self._can_read:
            # Left alone until a later turn, a sequence's ESC would be taken for the Esc key.
            end = BYTES_AT_ONCE + terminal.unread.startswith(b"\x1b", BYTES_AT_ONCE - 1)
            data, terminal.unread = terminal.unread[:end], terminal.unread[end:]
            self._console.feed(data, time)
            if terminal.unread and monotonic() > until:
                return

    def _follow_load(self, now: float) -> None:
        session, is_busy = self.session, bool(self._scheduler.load.level)
        if is_busy != session.is_server_busy:
            session.is_server_busy, session.is_stale = is_busy, True
            self._notice_ends = now + NOTICE_SECONDS * is_busy
            session.notify(session.notice or BUSY)
        if session.notice == BUSY and now >= self._notice_ends:
            session.notify("")
