"""The loop round one remote player's console. It takes short turns, so that nobody else waits.

A turn is a plain callback, which costs less than resuming a task for every frame.
"""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from time import monotonic, thread_time
from typing import TypeVarTuple

from termgames.app.session import Session
from termgames.hosts.console import Console
from termgames.hosts.ssh.limits import Limits, TokenBucket
from termgames.hosts.ssh.scheduler import Scheduler, log
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.storage.store import AnyRequest, Request, StorageError
from termgames.storage.worker import StorageWorker
from termgames.terminal.profile import Profile

Ts = TypeVarTuple("Ts")
BYTES_A_TURN = 64
HUNG_UP = 129
CRASHED = "Sorry, something went wrong on the server."
FLOODED = "Sorry, that was more input than a player can send."
SLOWED = "Slowed down: this needs more than one player's share of the server"


class ConsoleLoop:
    session: Session  # which is made with this loop's `submit`

    def __init__(
        self, terminal: SshTerminal, limits: Limits, scheduler: Scheduler, worker: StorageWorker
    ) -> None:
        self._terminal, self._limits = terminal, limits
        self._scheduler, self._worker = scheduler, worker
        self._cpu = TokenBucket(limits.cpu_share, limits.cpu_burst)
        self._timer: asyncio.TimerHandle | None = None
        self._due: float | None = None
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
        terminal.on_change = session.wake = partial(self._scheduler.wake, self._turn)
        terminal.write(console.open(monotonic()))
        self._turn()
        while self._message is None:
            await self.changes(session.last_active + idle)
            if monotonic() >= session.last_active + idle:
                self.end(f"No key for {idle / 60:g} minutes, so your place is free again. Bye!")
        terminal.on_change = session.wake = self._changed.set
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
            self._sleep_until(None)
            self._changed.set()
            session.now = monotonic()
            while session.exit_status is None or session.scenes:
                self._guarded(session.close, status)

    def _guarded(self, action: Callable[[*Ts], object], *arguments: *Ts) -> None:
        """A crash ends this one session."""
        try:
            action(*arguments)
        except Exception:
            log.exception("the session of %s crashed", self.session.name)
            self.end(CRASHED)

    def _turn(self) -> None:
        now, terminal, session = monotonic(), self._terminal, self.session
        if self._message is not None:
            return
        if not terminal.is_open:
            self.end("", HUNG_UP)
        elif terminal.is_flooded:
            self.end(FLOODED)
        elif self._cpu.clear_at > now and not session.is_live:
            session.notify(SLOWED)
            self._sleep_until(self._cpu.clear_at)
        else:
            before = thread_time()  # not the clock: a busy machine is no player's fault
            self._guarded(self._play, now)
            self._cpu.spend(thread_time() - before, now)

    def _play(self, now: float) -> None:
        console, terminal, session = self._console, self._terminal, self.session
        if terminal.size != console.size:
            console.resize(terminal.size)
            limit = "This server draws in {}x{} at most".format(*self._limits.window)
            session.notify(limit if terminal.is_oversized else session.notice.replace(limit, ""))
        if terminal.unread and len(self._waiting) < self._limits.jobs:
            data, terminal.unread = terminal.unread[:BYTES_A_TURN], terminal.unread[BYTES_A_TURN:]
            console.feed(data, now)
            if terminal.unread:
                session.wake()
        # A game that is being played loses frames to the CPU limit, and never time.
        if data := console.pump(now, terminal.is_blocked or self._cpu.clear_at > now):
            terminal.write(data)
        if session.exit_status is not None:
            self.end(session.notice if session.notice != SLOWED else "")
        elif terminal.input_has_ended and not terminal.unread:
            self.end("", HUNG_UP)
        elif (due := console.deadline) != self._due:
            self._sleep_until(due)

    def _sleep_until(self, due: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._due = due
        self._timer = None if due is None else self._scheduler.loop.call_at(due, self._on_time, due)

    def _on_time(self, due: float) -> None:
        self._timer = self._due = None
        self._scheduler.note_lateness(monotonic() - due)
        self._turn()
