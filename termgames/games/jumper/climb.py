"""The climb: up the tower, ahead of the lava."""

from typing import Any

from termgames.api import Input, Inputs
from termgames.games.jumper.body import BODY_WIDTH, SIDES, TICK_RATE, Body, Jumper
from termgames.games.jumper.tower import STOREY, WIDTH, ClimbTuning, Platform, Tower

TOEHOLD = 5  # pixels of the body that must be over a platform


class Climber(Body):
    """One seat's climb. Each has its own coins, cracks and lava, so none gets in another's way."""

    def __init__(self, tuning: ClimbTuning, tower: Tower) -> None:
        super().__init__(tuning, WIDTH)
        self.tuning, self.tower = tuning, tower
        self.footing = tower.at(0)
        self.is_drifting = self.is_burnt = False
        self.ticks = self.highest = self.coins = 0
        self.taken = 0  # a bit for each storey whose coin is gone
        self.cracked: dict[int, int] = {}  # when crumbling storeys were last stepped on
        self._lava = -tuning.lava_start * 1000
        self._grace = 0
        self._may_step_off = True
        self._kept = (-1000, "jump")  # the tick and action of a press that came too early

    @property
    def lava(self) -> int:
        return self._lava // 1000

    def has_coin(self, platform: Platform) -> bool:
        return platform.has_coin and not self.taken >> platform.storey & 1

    def is_solid(self, platform: Platform) -> bool:
        if platform.storey not in self.cracked:
            return True
        since = self.ticks - self.cracked[platform.storey] - self.tuning.crumble_ticks
        return not 0 <= since < self.tuning.rebuild_ticks

    def tick(self, given: Input) -> None:
        self.ticks += 1
        tuning, presses = self.tuning, given.presses
        side = SIDES.get(given.held[-1], 0) if given.held else 0
        if self.phase == "ground" and self.ticks - self._kept[0] <= tuning.buffer_ticks + 1:
            presses, self._kept = (self._kept[1], *presses), (-1000, "jump")
        for action in presses:
            if action in SIDES:
                side = self.facing = SIDES[action]
                self.is_drifting = self._may_step_off = True
            elif action == "down":
                side, self.is_drifting = 0, False
            elif self.jump():
                self.is_drifting, self.footing = action == "jump", None
            else:
                self._kept = (self.ticks, action)
        if self.phase == "ground":
            self._walk(side)
        else:
            self._soar()

        near = self.tower.at((self.height + 6) // STOREY)
        if near and self.has_coin(near) and self.touches(*near.coin):
            self.taken |= 1 << near.storey
            self.coins += 1
            self.collect(self.ticks, near.coin, tuning.coin_points)
        self._lava += tuning.lava_speed + tuning.lava_gain * self.ticks // (60 * TICK_RATE)
        self.is_burnt = self.height * 1000 < self._lava

    def _walk(self, side: int) -> None:
        footing = self.footing
        if footing and footing.travel:
            self.x += footing.left_at(self.ticks) - footing.left_at(self.ticks - 1)
        if side:
            self.facing = side
            step = side * self.tuning.walk
            # With presses alone a direction stays on through a jump. It must not carry the
            # jumper off the far end of the platform that it has just reached.
            if self._may_step_off or not footing or self._is_over(footing, self.x + step * 3):
                self.x += step
        self.x = max(0, min(self.x, self.max_x))
        if footing:
            if not (self._is_over(footing, self.x) and self.is_solid(footing)):
                self.footing, self._grace = None, self.tuning.grace_ticks
        else:
            self._grace -= 1
            if self._grace <= 0:
                self.signal("fall")
                self.is_drifting = False

    def _soar(self) -> None:
        before = self.height
        self.fly(self.is_drifting)
        self.speed = max(self.speed, -self.tuning.max_fall)
        self.meet_walls()
        if self.height < before:
            below = self.tower.at(before // STOREY)
            if below and self.height <= below.height and self._is_over(below, self.x):
                self._land_on(below)
        self.leave_trail(self.ticks)

    def _is_over(self, platform: Platform, x: int) -> bool:
        return TOEHOLD - BODY_WIDTH <= x - platform.left_at(self.ticks) <= platform.width - TOEHOLD

    def _land_on(self, platform: Platform) -> None:
        if not self.is_solid(platform):
            return
        tuning = self.tuning
        self.land(platform.height)
        self.is_drifting = self._may_step_off = False
        if platform.height > self.highest:
            self.highest = platform.height
            self.score = self.highest // tuning.pixels_a_point + self.coins * tuning.coin_points
            self._lava = max(self._lava, (self.highest - tuning.lava_leash) * 1000)
        if platform.kind == "spring":
            self.jump()
            self.speed = tuning.spring_speed
            return
        self.footing = platform
        since = self.ticks - self.cracked.get(platform.storey, -1000)
        if platform.kind == "crumbling" and since > tuning.crumble_ticks:
            self.cracked = self.cracked | {platform.storey: self.ticks}


class Climb(Jumper[Climber]):
    def __init__(self, seed: int, tuning: ClimbTuning, players: int = 1) -> None:
        self.tuning, self.tower = tuning, Tower(seed, tuning)
        super().__init__(seed, [Climber(tuning, self.tower) for _ in range(players)])

    def tick(self, inputs: Inputs) -> None:
        is_over = True
        for seat, climber in enumerate(self.bodies):
            if not climber.is_burnt:
                climber.tick(inputs[seat])
                is_over &= climber.is_burnt
        self.score = self.bodies[0].score
        if is_over:
            self.status = "over"

    def state(self) -> dict[str, Any]:
        climber = self.bodies[0]
        platforms = [
            {"x": p.left_at(self.ticks), "height": p.height, "width": p.width, "kind": p.kind}
            for p in self.tower.between(climber.height - 2 * STOREY, climber.height + 4 * STOREY)
            if climber.is_solid(p)
        ]
        progress = {"lava": climber.lava, "coins": climber.coins, "platforms": platforms}
        return {**super().state(), **progress}
