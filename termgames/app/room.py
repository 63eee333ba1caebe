"""A room runs a match in real time."""

from collections import deque

from termgames.engine.clock import Clock
from termgames.engine.inputs import by_seat
from termgames.engine.match import Match
from termgames.engine.run import MAX_INPUTS, MAX_TICKS
from termgames.games import catalog

FAST_FRAME_RATE = 30  # when a game is sped up
SLOWEST = 0.25
MAX_REWIND = 0.4  # seconds by which a late key may be put back
REMEMBERED_SECONDS = 2


class Room:
    """This one plays what its match has recorded, and so serves a replay as it is."""

    def __init__(
        self, match: Match, frame_rate: int, last_tick: int = MAX_TICKS, inputs: int = MAX_INPUTS
    ) -> None:
        """The match ends at `last_tick` or with so many `inputs`, if its game has not."""
        self.match, self.frame_rate = match, frame_rate
        self._last_tick, self._most_inputs = last_tick, inputs
        self.speed = 1.0
        self.clock: Clock | None = None
        self.tick = match.game.ticks  # by the clock: the match may be waiting at an earlier one
        self._times: deque[float] = deque()  # at which the latest ticks were due

    @property
    def deadline(self) -> float | None:
        return self.clock.deadline if self.clock else None

    @property
    def is_over(self) -> bool:
        game = self.match.game
        is_full = game.ticks >= self._last_tick or self.match.recorded >= self._most_inputs
        return is_full or game.status != "playing"

    def start(self, now: float) -> None:
        game = self.match.game
        frame_rate = min(self.frame_rate, FAST_FRAME_RATE) if self.speed > 1 else self.frame_rate
        self.clock = Clock(now, game.tick_rate * self.speed, frame_rate)
        self.tick, self._times = game.ticks, deque(maxlen=REMEMBERED_SECONDS * game.tick_rate + 32)

    def stop(self) -> None:
        self.clock = None

    def change_speed(self, factor: float, max_tick_rate: int, now: float) -> None:
        speed = self.speed * factor
        if speed >= SLOWEST and (factor < 1 or speed * self.match.game.tick_rate <= max_tick_rate):
            self.speed = speed
        if self.clock:
            self.start(now)

    def advance(self, now: float) -> None:
        if clock := self.clock:
            for due in clock.ticks(now):
                self.tick += self.tick < self._last_tick
                self._times.append(due)
                self.step()
                clock.tick_rate = self.match.game.tick_rate * self.speed
                if self.is_over:
                    self.stop()
                    return

    def step(self) -> None:
        self.match.play_to(self.tick)

    def fraction(self, now: float) -> float:
        """Of the way through the match's present tick."""
        if not self.clock:
            return 0.5
        return self.clock.fraction(now) if self.match.game.ticks == self.tick else 1.0

    def tick_at(self, time: float) -> int:
        """The last tick that was due by a recent time."""
        tick = self.tick
        for due in reversed(self._times):
            if due <= time:
                break
            tick -= 1
        return tick

    def time_of(self, tick: int) -> float:
        return self._times[max(tick - self.tick - 1, -len(self._times))]


class PilotRoom(Room):
    def __init__(self, match: Match, frame_rate: int) -> None:
        super().__init__(match, frame_rate, 2**32 - 2, 2**32)  # its run is never stored
        self._pilot = catalog.autopilot(match.game)

    def step(self) -> None:
        if presses := self._pilot():
            game = self.match.game
            for seat, given in enumerate(by_seat(presses, (), game.actions, game.seats)):
                self.match.send(seat, given)
        super().step()
