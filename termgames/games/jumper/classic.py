"""The classic jumper: a minute of collecting coins on level ground."""

from typing import Any, NamedTuple

from termgames.api import Input, Inputs
from termgames.games.jumper.body import SIDES, TICK_RATE, Body, Jumper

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
    headroom: int = 0  # more reach above the head. The coins hang higher by as much
    max_gems: int = 0  # of the coins, how many may be high up at once
    max_combo: int = 0  # each coin raises the combo, which multiplies it, until a jump takes none


class Classic(Jumper[Body]):
    def __init__(self, seed: int, tuning: ClassicTuning, players: int = 1) -> None:
        super().__init__(seed, [Body(tuning, WORLD_WIDTH) for _ in range(players)])
        self.tuning = tuning
        self.last_tick = tuning.seconds * TICK_RATE
        self.coins: tuple[tuple[int, int], ...] = ()
        for _ in range(tuning.coins):
            self._add_coin()

    def tick(self, inputs: Inputs) -> None:
        for body, given in zip(self.bodies, inputs, strict=True):
            self._move(body, given)
            for index, coin in enumerate(self.coins):
                if body.touches(*coin):
                    body.combo = min(body.combo + 1, self.tuning.max_combo)
                    points = self.tuning.high_points if coin[1] > HIGH else 1
                    body.collect(self.ticks, coin, points * max(1, body.combo))
                    self.coins = self.coins[:index] + self.coins[index + 1 :]
                    self._add_coin()
                    break
            if body.phase == "ground" and body.last_prize[0] < body.took_off:
                body.combo = 0
        self.score = self.bodies[0].score
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _move(self, body: Body, given: Input) -> None:
        presses = given.presses
        if given.held and not presses and body.phase == "ground":
            presses = tuple(action for action in given.held if action in SIDES)[-1:]
        for action in presses:
            if action in SIDES:
                body.facing = SIDES[action]
                body.x += body.facing * self.tuning.stride
                body.last_step = self.ticks
            elif action != "down":
                if body.phase == "ground":
                    body.took_off = self.ticks
                body.jump()
        if is_airborne := body.phase != "ground":
            body.fly()
        body.meet_walls()
        if is_airborne:
            if body.height <= 0:
                body.land(0)
            body.leave_trail(self.ticks)

    def _add_coin(self) -> None:
        """Away from the jumpers and from other coins, and always with one high up."""
        taken = [*(body.x + 20 for body in self.bodies), *(x for x, _ in self.coins)]
        places = range(40, WORLD_WIDTH - 30, 10)
        clear = [x for x in places if all(abs(x - other) > 60 for other in taken)]
        gems = sum(height > HIGH for _, height in self.coins)
        heights = COIN_HEIGHTS[:-2] if gems == self.tuning.max_gems else COIN_HEIGHTS
        height = self.dice.pick(heights if gems else COIN_HEIGHTS[-2:])
        self.coins += ((self.dice.pick(clear or places), height + self.tuning.headroom),)

    def state(self) -> dict[str, Any]:
        left = (self.last_tick - self.ticks) / TICK_RATE
        return {**super().state(), "coins": list(map(list, self.coins)), "seconds_left": left}
