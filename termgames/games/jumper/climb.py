"""The climb: up the tower, ahead of the lava."""

from typing import Any

from termgames.api import Input, Inputs
from termgames.games.jumper.body import BODY_WIDTH, SIDES, TICK_RATE, Body, Jumper
from termgames.games.jumper.tower import STOREY, WIDTH, ClimbTuning, Platform, Tower

TOEHOLD = 5  # pixels of the body that must be over a platform
WARNING_TICKS = 2 * TICK_RATE  # before the lava speeds up
# How far the feet are above the lowest height in view: at rest, at least and at most.
RESTING, LOWEST, HIGHEST = 144, 108, 276
IN_VIEW = 8 * STOREY + STOREY // 2  # above that height: the picture, and what hangs into it


class Climber(Body):
    """One seat's climb. Each has its own coins and cracks, so none gets in another's way."""

    def __init__(self, tuning: ClimbTuning, tower: Tower) -> None:
        super().__init__(tuning, WIDTH)
        self.tuning, self.tower = tuning, tower
        self.footing = tower.at(0)
        self.is_drifting = self.is_burnt = False
        self.ticks = self.highest = self.coins = self.bonus = 0
        self.lit_at = -1000  # the tick in which the lava last set it alight
        self.last_spring = (-1000, 0)  # its tick and storey
        self.taken = 0  # a bit for each storey whose coin is gone
        self.cracked: dict[int, int] = {}  # when crumbling storeys were last stepped on
        self.in_view_from = -RESTING  # no rule reads it: it is here so that every view agrees
        self._seen_to = 0  # as of its last fall, since only a fall lowers the view
        self._lava = -tuning.lava_start * 1000
        self._grace = 0
        self._may_step_off = True
        self._kept = (-1000, "jump")  # the tick and action of a press that came too early

    @property
    def lava(self) -> int:
        return self._lava // 1000

    @property
    def burning(self) -> int:
        """Ticks until the flames go out."""
        return max(0, self.lit_at + self.tuning.burn_ticks - self.ticks)

    @property
    def is_surge_due(self) -> bool:
        """Whether the lava is about to speed up."""
        period = self.tuning.surge_ticks
        return period > 0 and -self.ticks % period in range(1, WARNING_TICKS + 1)

    def has_coin(self, platform: Platform) -> bool:
        return platform.has_coin and not self.taken >> platform.storey & 1

    def is_solid(self, platform: Platform) -> bool:
        if platform.storey not in self.cracked:
            return True
        since = self.ticks - self.cracked[platform.storey] - self.tuning.crumble_ticks
        return not 0 <= since < self.tuning.rebuild_ticks

    @property
    def in_view_to(self) -> int:
        """A snapshot shows four storeys up, even while the picture is catching up."""
        return max(self.in_view_from + IN_VIEW, self.height + 4 * STOREY)

    @property
    def seen_to(self) -> int:
        return max(self._seen_to, self.in_view_to)

    def crumbles_in(self, platform: Platform) -> int | None:
        """The ticks until stones that have been stepped on give way."""
        left = self.cracked.get(platform.storey, -1000) + self.tuning.crumble_ticks - self.ticks
        return left if left > 0 else None

    def pose(self) -> dict[str, Any]:
        return {
            **super().pose(),
            "drifting": self.is_drifting and self.phase != "ground",
            "highest": self.highest,
            "burning": self.burning,
            "alive": not self.is_burnt,
        }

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
        self._take_coin((self.height + 6) // STOREY)
        if tuning.headroom:
            self._take_coin((self.height + 6) // STOREY + 1)
        self._raise_lava()
        if self.height * 1000 < self._lava:
            self._meet_lava()
        self._move_view()

    def _raise_lava(self) -> None:
        self._lava += self.tuning.lava_rise(self.ticks)

    def _move_view(self) -> None:
        """It drifts up, so that the way ahead shows, and never lets the climber out of sight."""
        bottom = self.in_view_from
        if (behind := min(self.height, self.highest) - RESTING - bottom) > 0:
            bottom += min(behind, 2 + behind // 8)
        self.in_view_from = max(self.height - HIGHEST, min(bottom, self.height - LOWEST))

    def _take_coin(self, storey: int) -> None:
        near = self.tower.at(storey)
        if near and near.has_coin and self.touches(*near.coin) and self.has_coin(near):
            self.taken |= 1 << storey
            self.coins += 1
            self.collect(self.ticks, near.coin, self.tuning.coin_points)

    def _meet_lava(self) -> None:
        """It kills only after a warning: a time alight, or a time standing as it rose."""
        if not self.burning:
            self.lit_at = self.ticks
        warned = min(self.lit_at, self.last_flight)
        self.is_burnt = self.ticks - warned >= self.tuning.safe_ticks
        if not self.is_burnt:
            self.land(self.lava + 1)
            self.footing, self.is_drifting, self.combo = None, False, 0
            self._bounce()

    def _bounce(self) -> None:
        self.jump()
        self.speed = self.tuning.spring_speed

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
                self.last_step = self.ticks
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
        if self.speed < 0:
            self._seen_to = self.seen_to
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
        self._count_skips(platform)
        if platform.height > self.highest:
            self.highest = platform.height
            prizes = self.coins * tuning.coin_points + self.bonus
            self.score = self.highest // tuning.pixels_a_point + prizes
            self._lava = max(self._lava, (self.highest - tuning.lava_leash) * 1000)
        if platform.kind == "spring":
            self.last_spring = (self.ticks, platform.storey)
            self._bounce()
            return
        self.footing = platform
        since = self.ticks - self.cracked.get(platform.storey, -1000)
        if platform.kind == "crumbling" and since > tuning.crumble_ticks:
            self.cracked = self.cracked | {platform.storey: self.ticks}

    def _count_skips(self, platform: Platform) -> None:
        """A fall ends the combo, and so does a single storey, unless it is onto a spring."""
        tuning, gain = self.tuning, platform.height - self.highest
        if gain < 0 or (gain == STOREY and platform.kind != "spring"):
            self.combo = 0
        elif tuning.max_combo and (
            skipped := self.tower.between(self.highest + 1, platform.height - 1)
        ):
            self.combo = min(self.combo + 1, tuning.max_combo)
            points = len(skipped) * tuning.skip_points * self.combo
            self.bonus += points
            self.collect(self.ticks, (self.x + BODY_WIDTH // 2, self.height + 18), points)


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

    @property
    def mark(self) -> int:
        return self.bodies[0].highest

    def reseed(self) -> None:
        seen = max(climber.seen_to for climber in self.bodies)
        self.tower = self.tower.redrawn_above(seen, self.seed)
        for climber in self.bodies:
            climber.tower = self.tower

    def seat_state(self, seat: int) -> dict[str, Any]:
        climber = self.bodies[seat]
        platforms = self.tower.between(climber.in_view_from - STOREY, climber.in_view_to)
        return {
            **super().seat_state(seat),
            "coins": climber.coins,
            "lava": climber.lava,
            "surge_due": climber.is_surge_due,
            "platforms": [_described(p, climber) for p in platforms if climber.is_solid(p)],
            "crumbled": [_described(p, climber) for p in platforms if not climber.is_solid(p)],
        }


def _described(platform: Platform, climber: Climber) -> dict[str, Any]:
    left = platform.left_at(climber.ticks)
    return {
        "x": left,
        "height": platform.height,
        "width": platform.width,
        "kind": platform.kind,
        "speed": left - platform.left_at(climber.ticks - 1),
        "track": [platform.x, platform.x + platform.travel + platform.width],
        "coin": list(platform.coin) if climber.has_coin(platform) else None,
        "crumbles_in": climber.crumbles_in(platform),
    }
