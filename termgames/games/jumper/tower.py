"""The endless tower: its platforms, made from the seed as they are needed."""

from typing import Literal, NamedTuple

from termgames.api import Dice
from termgames.games.jumper.body import TICK_RATE

WIDTH = 560
STOREY = 48  # a single jump clears one, and a double jump two
Kind = Literal["plain", "spring", "moving", "crumbling"]


class ClimbTuning(NamedTuple):
    jump_speed: int = 15
    gravity: int = 2
    stride: int = 10  # in the air
    walk: int = 6
    max_fall: int = 22
    spring_speed: int = 27
    grace_ticks: int = 3  # after stepping off a ledge, in which a jump is still from the ground
    buffer_ticks: int = 4  # before a landing, in which a press is kept
    crumble_ticks: int = 30
    rebuild_ticks: int = 60
    coin_points: int = 10
    pixels_a_point: int = 12
    lava_start: int = 120  # below the floor
    lava_speed: int = 200  # thousandths of a pixel a tick
    lava_gain: int = 270  # more of those, each minute
    lava_leash: int = 300  # it is never further than this below the highest landing
    widest: int = 200
    narrowest: int = 80
    max_gap: int = 80  # between the ends of one platform and the next
    hardest_storey: int = 260
    springs_from: int = 8
    doubles_from: int = 14
    movers_from: int = 24
    crumbling_from: int = 40
    headroom: int = 0  # more reach for coins, above the head
    skip_points: int = 0  # for each platform that is skipped, times the combo
    max_combo: int = 0
    surge_ticks: int = 0  # the lava gains its speed in steps this far apart, and not smoothly
    burn_ticks: int = 0  # the lava sets a climber alight for this long, and kills only one who is
    safe_ticks: int = 0  # at the start of those, in which it cannot kill yet
    springs: int = 0  # percent of platforms that are made so, at any height
    movers: int = 0
    crumbling: int = 0

    def lava_rise(self, tick: int) -> int:
        """In thousandths of a pixel."""
        paced = tick - tick % (self.surge_ticks or 1)
        return self.lava_speed + self.lava_gain * paced // (60 * TICK_RATE)


class Platform(NamedTuple):
    storey: int
    x: int
    width: int
    kind: Kind = "plain"
    has_coin: bool = False
    travel: int = 0  # how far right of x it goes

    @property
    def height(self) -> int:
        return self.storey * STOREY

    @property
    def coin(self) -> tuple[int, int]:
        return self.x + (self.travel + self.width) // 2, self.height + 18

    def left_at(self, tick: int) -> int:
        if not self.travel:
            return self.x
        return self.x + abs((2 * tick + 70 * self.storey) % (2 * self.travel) - self.travel)


class Tower:
    """It follows from its seed alone, so clones of a game share it."""

    def __init__(self, seed: int, tuning: ClimbTuning) -> None:
        self._dice, self._tuning = Dice(seed), tuning
        self._top = Platform(0, 0, WIDTH)
        self._storeys: list[Platform | None] = [self._top]

    def at(self, storey: int) -> Platform | None:
        while storey >= len(self._storeys):
            self._add(self._above(self._top))
        return self._storeys[storey] if storey >= 0 else None

    def between(self, lowest: int, highest: int) -> list[Platform]:
        """The platforms between two heights."""
        storeys = range(max(0, -(-lowest // STOREY)), highest // STOREY + 1)
        return [platform for storey in storeys if (platform := self.at(storey))]

    def redrawn_above(self, height: int, seed: int) -> "Tower":
        """A tower that is the same up to a height, and follows from another seed above that."""
        twin, last = Tower(seed, self._tuning), height // STOREY
        self.at(last)
        twin._storeys = self._storeys[: last + 1]
        top = next(filter(None, reversed(twin._storeys)))
        while (above := twin._above(top)).storey <= last:  # a gap that was seen stays a gap
            pass
        twin._add(above)
        return twin

    def _add(self, platform: Platform) -> None:
        self._storeys += [None] * (platform.storey - len(self._storeys))
        self._storeys.append(platform)
        self._top = platform

    def _above(self, below: Platform) -> Platform:
        dice, tuning = self._dice, self._tuning
        hardness = min(100, 100 * below.storey // tuning.hardest_storey)

        def chance(first_storey: int, percent: int) -> bool:
            return below.storey >= first_storey and dice.below(100) < percent

        kind: Kind = "plain"
        if tuning.springs and chance(0, tuning.springs):
            kind = "spring"
        elif tuning.movers and chance(0, tuning.movers):
            kind = "moving"
        elif tuning.crumbling and chance(0, tuning.crumbling):
            kind = "crumbling"
        elif chance(tuning.springs_from, 9):
            kind = "spring"
        elif chance(tuning.movers_from, 12 + hardness // 5):
            kind = "moving"
        elif chance(tuning.crumbling_from, 12 + hardness // 3):
            kind = "crumbling"
        rise = 2 if chance(tuning.doubles_from, 10 + hardness // 5) else 1
        width = tuning.widest - (tuning.widest - tuning.narrowest) * hardness // 100
        width = min(WIDTH // 2, (width + dice.between(-20, 20)) // 10 * 10)
        travel = dice.between(6, 12) * 10 if kind == "moving" else 0
        # Low down, each platform overlaps the one below. The gap opens with height.
        gap = min(tuning.max_gap, hardness * 3 - 50)
        places = [
            x
            for x in range(0, WIDTH - width - travel + 1, 10)
            if max(x + travel - below.x - below.width, below.x + below.travel - x - width) <= gap
        ]
        aside = [x for x in places if abs(x - below.x) >= 80]
        x = dice.pick(aside or places or [min(below.x, WIDTH - width - travel)])
        return Platform(below.storey + rise, x, width, kind, dice.below(3) == 0, travel)
