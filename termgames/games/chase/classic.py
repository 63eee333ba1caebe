"""The classic chase: one monster, which stands still, and one minute."""

from typing import Any, NamedTuple

from termgames.api import Inputs
from termgames.games.chase.hero import BOX, MAX_X, MAX_Y, PIXEL, Chase, Hero, pixels, velocity

CLEARANCE = 3 * BOX
KINDS = ("slime", "hare", "bat")  # they take turns, and differ only in looks


class ClassicTuning(NamedTuple):
    speed: int = 256  # pixels a second
    seconds: int = 60


class Classic(Chase):
    def __init__(self, seed: int, tuning: ClassicTuning, players: int = 1) -> None:
        super().__init__(seed, tuning.seconds, players)
        self.tuning = tuning
        self._reset(self.heroes[0])

    @property
    def kind(self) -> str:
        return KINDS[sum(hero.score for hero in self.heroes) % len(KINDS)]

    def _reset(self, hero: Hero) -> None:
        x, y = hero.x, hero.y = MAX_X // 2, MAX_Y // 2
        while abs(x - hero.x) < CLEARANCE and abs(y - hero.y) < CLEARANCE:
            x, y = (self.dice.between(0, most // PIXEL) * PIXEL for most in (MAX_X, MAX_Y))
        self.monster, self.arrived = (x, y), self.ticks

    def tick(self, inputs: Inputs) -> None:
        for hero, given in zip(self.heroes, inputs, strict=True):
            across, down = velocity(given.presses + given.held, self.tuning.speed)
            if across or down:
                hero.heading, hero.last_run = (across, down), self.ticks
            hero.x = max(0, min(hero.x + across, MAX_X))
            hero.y = max(0, min(hero.y + down, MAX_Y))
            if hero.touches(*self.monster):
                hero.last_prey = self.kind
                self.reward(hero, *self.monster, 1)
                self._reset(hero)
        if self.ticks >= self.last_tick:
            self.status = "over"

    def state(self) -> dict[str, Any]:
        return {**super().state(), "monsters": [pixels(*self.monster)], "kinds": [self.kind]}
