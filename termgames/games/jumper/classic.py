"""The classic jumper: a minute of collecting coins on level ground."""

from typing import Any, NamedTuple

from termgames.engine.game import Actions
from termgames.games.jumper.body import SIDES, TICK_RATE, Jumper

WORLD_WIDTH = 780
# A single jump reaches 64 and the body 28 more, so the last two need the double jump.
COIN_HEIGHTS = (5, 35, 55, 75, 115, 135)
HIGH = 100


class ClassicTuning(NamedTuple):
    jump_speed: int = 15
    gravity: int = 2
    stride: int = 10
    seconds: int = 60
    coins: int = 4
    high_points: int = 3


class Classic(Jumper):
    def __init__(self, seed: int, tuning: ClassicTuning) -> None:
        super().__init__(seed, tuning, WORLD_WIDTH)
        self.tuning = tuning
        self.last_tick = tuning.seconds * TICK_RATE
        self.coins: list[tuple[int, int]] = []
        for _ in range(tuning.coins):
            self._add_coin()

    def tick(self, presses: Actions, held: Actions) -> None:
        if held and not presses and self.phase == "ground":
            presses = tuple(action for action in held if action in SIDES)[-1:]
        for action in presses:
            if action in SIDES:
                self.facing = SIDES[action]
                self.x += self.facing * self.tuning.stride
            elif action != "down":
                self.jump()
        if is_airborne := self.phase != "ground":
            self.fly()
        self.meet_walls()
        if is_airborne:
            if self.height <= 0:
                self.land(0)
            self.trail.append((self.ticks, self.x, self.height))

        for coin in self.coins:
            if self.touches(*coin):
                points = self.tuning.high_points if coin[1] > HIGH else 1
                self.score += points
                self.last_prize = (self.ticks, *coin, points)
                self.coins.remove(coin)
                self._add_coin()
                break
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _add_coin(self) -> None:
        """Away from the jumper and from other coins, and always with one high up."""
        taken = [self.x + 20, *(x for x, _ in self.coins)]
        places = range(40, WORLD_WIDTH - 30, 10)
        clear = [x for x in places if all(abs(x - other) > 60 for other in taken)]
        has_high = any(height > HIGH for _, height in self.coins)
        height = self.dice.pick(COIN_HEIGHTS if has_high else COIN_HEIGHTS[-2:])
        self.coins.append((self.dice.pick(clear or places), height))

    def state(self) -> dict[str, Any]:
        return {**super().state(), "coins": [list(coin) for coin in self.coins]}
