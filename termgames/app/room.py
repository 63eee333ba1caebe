"""Rooms advance games. Scenes only look, and send actions."""

from collections.abc import Callable

from termgames.engine.clock import Clock
from termgames.engine.game import Game

FAST_FRAME_RATE = 30  # when a game is sped up
SLOWEST = 0.25


class Room:
    def __init__(self, game: Game, frame_rate: int, step: Callable[[], None]) -> None:
        """`step` runs one tick, with input from a player, a pilot or a recording."""
        self.game, self.frame_rate, self._step = game, frame_rate, step
        self.speed = 1.0
        self.clock: Clock | None = None

    @property
    def deadline(self) -> float | None:
        return self.clock.deadline if self.clock else None

    def start(self, now: float) -> None:
        frame_rate = min(self.frame_rate, FAST_FRAME_RATE) if self.speed > 1 else self.frame_rate
        self.clock = Clock(now, self.game.tick_rate * self.speed, frame_rate)

    def stop(self) -> None:
        self.clock = None

    def change_speed(self, factor: float, max_tick_rate: int, now: float) -> None:
        speed = self.speed * factor
        if speed >= SLOWEST and (factor < 1 or speed * self.game.tick_rate <= max_tick_rate):
            self.speed = speed
        if self.clock:
            self.start(now)

    def advance(self, now: float) -> None:
        game, clock = self.game, self.clock
        assert clock
        for _ in clock.ticks(now):
            self._step()
            clock.tick_rate = game.tick_rate * self.speed
            if game.status != "playing":
                self.stop()
                return
