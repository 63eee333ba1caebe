"""A room for the players of one terminal, which makes up for that terminal's lag.

A key counts at the tick that its player was looking at: the match goes back, takes it, and runs
forward again. A crash waits one tick short until no key that could avert it is on its way.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from termgames.app.room import MAX_REWIND, Room
from termgames.engine.inputs import Input
from termgames.engine.match import Match
from termgames.engine.run import MAX_TICKS
from termgames.storage.settings import Lag
from termgames.terminal.latency import Latency

GRACE = 0.08  # seconds after a fatal tick, and at most one tick, in which a key still averts it
POLL = 0.02  # seconds between looks for an answer that is overdue
AHEAD_TICKS = 5  # later ones are seldom reached before a key


class Crash(NamedTuple):
    tick: int
    time: float
    grace: float


class SoloRoom(Room):
    def __init__(
        self, match: Match, frame_rate: int, inputs: int, latency: Callable[[], Latency], lag: Lag
    ) -> None:
        super().__init__(match, frame_rate, MAX_TICKS, inputs)
        self._latency, self._lag = latency, lag
        self.crash: Crash | None = None  # that is not final yet
        self._final = self._last_key = 0  # no crash, and no key, may be undone up to these ticks
        self._now = 0.0

    @property
    def latency(self) -> Latency:
        return self._latency()

    @property
    def deadline(self) -> float | None:
        if not self.clock:
            return None
        due = min(self.clock.deadline, self.latency.down_at or self.clock.deadline)
        if crash := self.crash:
            final_at = crash.time + crash.grace + self._now - self._seen(self._now)
            return min(due, final_at if final_at > self._now else self._now + POLL)
        return due

    def start(self, now: float) -> None:
        super().start(now)
        self._final = self._last_key = self.tick

    def stop(self) -> None:
        super().stop()
        self.crash = None

    def advance(self, now: float) -> None:
        self._now = now
        super().advance(now)
        self.settle(now)

    def settle(self, now: float) -> None:
        """Make a crash final if its player has seen it, and no key that came with it averted it."""
        while (crash := self.crash) and self._seen(now) >= crash.time + crash.grace - 1e-6:
            if self.latency.is_tracked and self.latency.confirmed < crash.time - 1e-6:
                break
            self.accept_crash()

    def step(self) -> None:
        match = self.match
        while not self.crash and match.game.ticks < self.tick and match.game.status == "playing":
            game, lives_lost = match.game, match.game.lives_lost
            match.play_to(game.ticks + 1)
            if (game.status == "over" or game.lives_lost > lives_lost) and game.ticks > self._final:
                grace = 0 if self._lag == "off" else min(GRACE, 1 / game.tick_rate)
                self.crash = Crash(game.ticks, self.time_of(game.ticks), grace)
                match.seek(game.ticks - 1)
                self.latency.ask_soon()

    def send(self, seat: int, given: Input, now: float) -> None:
        if self.frame_rate < self.match.game.tick_rate:
            self.advance(now - 0.001)  # the ticks that were waiting for the next frame
        seen = max(self._seen(now), now - MAX_REWIND)
        while (crash := self.crash) and seen >= crash.time + crash.grace:
            self.accept_crash()
        if self.is_over:
            return
        earliest = max(self.tick_at(seen), self._final, self._last_key)
        self._last_key, self.crash = min(earliest, self.match.game.ticks), None
        self.match.seek(self._last_key)
        self.match.send(seat, given)
        self.step()

    def look_ahead(self, is_done: Callable[[], bool]) -> Iterator[float]:
        """Play the next few ticks, short of any crash, and go back. Yields each one's end."""
        assert self.clock and not self.crash
        match, due = self.match, self.clock.deadline
        game, lives_lost = match.game, match.game.lives_lost
        try:
            while game.ticks < self.tick + AHEAD_TICKS and game.tick_rate <= self.frame_rate:
                match.play_to(game.ticks + 1)
                if self.is_over or game.lives_lost > lives_lost or is_done():
                    return
                due += 1 / game.tick_rate
                yield due
        finally:
            match.seek(self.tick)

    def accept_crash(self) -> None:
        if self.crash:
            self._final, self.crash = self.crash.tick, None
            self.step()

    def drop_unseen(self, now: float) -> None:
        """The link is down: stop, at the last tick that its player may have seen."""
        tick = max(self.tick_at(self.latency.seen(now)), self._final, 1)  # 1: it has begun
        if tick < self.match.game.ticks:
            self.match.rewind(tick)
        self.stop()

    def _seen(self, now: float) -> float:
        if isinstance(self._lag, int):
            return now - self._lag / 1000
        return self.latency.seen(now) if self._lag == "auto" and self.latency.times_keys else now
