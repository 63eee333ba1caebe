"""The loop round one remote player's console. It takes short turns, so that nobody else waits."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from termgames.app.session import Session
from termgames.hosts.console import Console
from termgames.hosts.ssh.limits import Allowance
from termgames.hosts.ssh.server import CRASHED, Server, log
from termgames.hosts.ssh.wire import Wire
from termgames.storage.clerk import Job, Outcome
from termgames.terminal.profile import Profile

BYTES_A_TURN = 64
HUNG_UP = 129
FLOODED = "Sorry, that was more input than a player can send."
SLOWED = "Slowed down: this needs more than one player's share of the server"


class Player:
    def __init__(self, server: Server, wire: Wire) -> None:
        self._server, self._wire = server, wire
        self._cpu = Allowance(server.limits.cpu_share, server.limits.cpu_burst)
        self._timer: asyncio.TimerHandle | None = None
        self._due: float | None = None
        self._jobs = 0
        self._is_leaving = False

    def start(self, session: Session, profile: Profile) -> None:
        self.session = session
        self._console = Console(session, profile, (0, 0))
        self._server.enrol(self)
        session.wake = partial(self._server.wake, self)
        self._wire.on_change = session.wake
        self._joined = self._console.last_key = now = monotonic()
        self._wire.write(self._console.open(now))
        self._watch_idling()
        self.turn()

    def ask(self, job: Job, then: Callable[[Outcome], None]) -> None:
        def deliver(outcome: Outcome) -> None:
            self._jobs -= 1
            self._guarded(partial(then, outcome))

        self._jobs += 1
        self._server.ask(job, deliver)

    def confirm(self, then: Callable[[], None]) -> None:
        def confirmed() -> None:
            self._guarded(then)
            self.session.wake()

        self._wire.ping(confirmed)

    def _guarded(self, action: Callable[[], None]) -> None:
        """A crash ends this one visit."""
        self.session.now = monotonic()
        try:
            action()
        except Exception:
            self._crash()

    def _crash(self) -> None:
        log.exception("the session of %s crashed", self.session.name)
        self.dismiss(CRASHED)

    def turn(self) -> None:
        now = monotonic()
        if self._is_leaving:
            self._see_off(now)
        elif not self._wire.is_open:
            self.dismiss("", HUNG_UP)
        elif self._wire.is_flooded:
            self.dismiss(FLOODED)
        elif self._cpu.clear_at > now:
            self.session.notice = SLOWED
            self._sleep_until(self._cpu.clear_at)
        else:
            try:
                self._play(now)
            except Exception:
                self._crash()
            self._cpu.spend(monotonic() - now, now)

    def _play(self, now: float) -> None:
        console, wire, session = self._console, self._wire, self.session
        if wire.size != console.size:
            console.resize(wire.size)
            limit = "This server draws in {}x{} at most".format(*self._server.limits.window)
            session.notice = limit if wire.is_oversized else session.notice.replace(limit, "")
        if wire.unread and self._jobs < self._server.limits.jobs:
            data, wire.unread = wire.unread[:BYTES_A_TURN], wire.unread[BYTES_A_TURN:]
            console.feed(data, now)
            if wire.unread:
                session.wake()
        if data := console.pump(now, wire.is_blocked):
            wire.write(data)
        if session.exit_status is not None:
            self.dismiss(session.notice if session.notice != SLOWED else "")
        elif wire.input_has_ended and not wire.unread:
            self.dismiss("", HUNG_UP)
        elif (due := console.deadline) != self._due:
            self._sleep_until(due)

    def _sleep_until(self, due: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._due = due
        self._timer = None if due is None else self._server.loop.call_at(due, self._on_time, due)

    def _on_time(self, due: float) -> None:
        self._timer = self._due = None
        self._server.note_lateness(monotonic() - due)
        self.turn()

    def _watch_idling(self) -> None:
        seconds = self._server.limits.idle_seconds
        left = self._console.last_key + seconds - monotonic()
        if left > 0:
            self._idle_timer = self._server.loop.call_later(left, self._watch_idling)
        else:
            self.dismiss(f"No key for {seconds / 60:g} minutes, so your place is free again. Bye!")

    def dismiss(self, message: str, status: int = 1) -> None:
        """Save the run, restore the terminal, and end the visit."""
        if self._is_leaving:
            return
        session, now = self.session, monotonic()
        self._is_leaving, self._message, session.now = True, message, now
        self._idle_timer.cancel()
        self._server.release(self)
        while session.exit_status is None or session.scenes:
            try:
                session.close(status)
            except Exception:
                log.exception("a scene of %s crashed as it closed", session.name)
        log.info("%s left after %d s. %s", session.name, now - self._joined, message)
        self._wire.write(self._console.close(now))
        self._see_off(now)

    def _see_off(self, now: float) -> None:
        """Wait for the answers that are still due, or they would be typed into the shell."""
        link, wire = self._console.link, self._wire
        link.receive(wire.unread[-1024:], now)
        wire.unread = b""
        can_answer = wire.is_open and not (wire.is_flooded or wire.input_has_ended)
        if can_answer and link.pacer.unanswered and now < link.settles_by:
            self._sleep_until(link.settles_by)
            return
        self._sleep_until(None)
        wire.on_change = self.session.wake = lambda: None
        status = self.session.exit_status or 0
        if self._message:
            wire.complain(status, self._message)
        else:
            wire.finish(status)
