"""The classic chase: one monster, which stands still, and one minute."""

from typing import Any, NamedTuple

from termgames.engine.game import Actions
from termgames.games.chase.hero import BOX, MAX_X, MAX_Y, PIXEL, Chase, pixels, velocity

CLEARANCE = 3 * BOX


class ClassicTuning(NamedTuple):
    speed: int = 256  # pixels a second
    seconds: int = 60


class Classic(Chase):
    def __init__(self, seed: int, tuning: ClassicTuning) -> None:
        super().__init__(seed, tuning.seconds)
        self.tuning = tuning
        self._reset()

    def _reset(self) -> None:
        x, y = self.x, self.y = MAX_X // 2, MAX_Y // 2
        while abs(x - self.x) < CLEARANCE and abs(y - self.y) < CLEARANCE:
            x, y = (self.dice.between(0, most // PIXEL) * PIXEL for most in (MAX_X, MAX_Y))
        self.monster = (x, y)

    def tick(self, presses: Actions, held: Actions) -> None:
        across, down = velocity(presses + held, self.tuning.speed)
        self.x = max(0, min(self.x + across, MAX_X))
        self.y = max(0, min(self.y + down, MAX_Y))
        x, y = self.monster
        if abs(x - self.x) <= BOX and abs(y - self.y) <= BOX:
            self.score += 1
            self.last_catch = (self.ticks, x, y, 1)
            self._reset()
        if self.ticks >= self.last_tick:
            self.status = "over"

    def state(self) -> dict[str, Any]:
        return {**super().state(), "monsters": [pixels(*self.monster)]}
