"""The monsters. Each walks from tile to tile, and thinks only when it gets there."""

from abc import ABC, abstractmethod

from termgames.api import Dice
from termgames.games.chase.field import TILE, Field, Tiles, middle_of, tiles_apart


class Monster(ABC):
    kind: str
    points: int
    pace: int  # per cent of the wave's speed

    def __init__(self, tile: int, speed: int, rest: int, arrived: int = 0) -> None:
        self.tile = self.came_from = tile
        self.x, self.y = middle_of(tile)
        self.across = self.down = 0  # a tick
        self.busy = rest  # ticks until it thinks again
        self.arrived, self.faces_left = arrived, False  # no rule reads these
        self._pause: tuple[int, int, int] | None = None  # its least, most and chosen ticks
        self._ticks_a_tile = max(1, TILE * 100 // (speed * self.pace))

    def think(self, field: Field, heroes: Tiles, dice: Dice) -> None:
        self.x, self.y = middle_of(self.tile)
        self._pause = None
        goal = self.choose(field, field.steps_from(heroes), dice)
        if goal is None:
            self.across = self.down = 0
            return
        x, y = middle_of(goal)
        self.busy = self._ticks_a_tile * tiles_apart(self.tile, goal)
        self.across, self.down = (x - self.x) // self.busy, (y - self.y) // self.busy
        self.came_from, self.tile = self.tile, goal
        if self.across:
            self.faces_left = self.across < 0

    def pause(self, least: int, most: int, dice: Dice) -> None:
        self.busy = dice.between(least, most)
        self._pause = least, most, self.busy

    def redraw_pause(self, dice: Dice) -> None:
        """Choose again how long a pause is, given how long it has lasted."""
        if self._pause:
            least, most, chosen = self._pause
            lasted = chosen - self.busy
            self.pause(max(least, lasted), most, dice)
            self.busy -= lasted

    @abstractmethod
    def choose(self, field: Field, from_hero: dict[int, int], dice: Dice) -> int | None:
        """A tile in a straight line to go to; or None, having set `busy`, to stay."""


class Slime(Monster):
    """Wanders, and dawdles."""

    kind, points, pace = "slime", 10, 55

    def choose(self, field: Field, from_hero: dict[int, int], dice: Dice) -> int | None:
        if dice.below(5) < 2:
            self.pause(15, 40, dice)
            return None
        return dice.pick([tile for tile in field.exits[self.tile] if tile != self.came_from])


class Hare(Monster):
    """Sits until the hero is near, and then takes the path that leads furthest away."""

    kind, points, pace = "hare", 20, 125
    ALARM = 3  # tiles

    def choose(self, field: Field, from_hero: dict[int, int], dice: Dice) -> int | None:
        def escape(tile: int) -> tuple[int, int, int]:
            onward = field.exits[tile]
            return from_hero[tile], max(from_hero[other] for other in onward), len(onward)

        if from_hero[self.tile] > self.ALARM:
            self.busy = 6
            return None
        return max(field.exits[self.tile], key=escape)


class Bat(Monster):
    """Rests, and then dashes down the line that takes it furthest from the hero."""

    kind, points, pace = "bat", 30, 330
    REACH = 4  # tiles

    def choose(self, field: Field, from_hero: dict[int, int], dice: Dice) -> int | None:
        if self.across or self.down:
            self.pause(35, 60, dice)
            return None
        ends = []
        for tile in field.exits[self.tile]:
            step = tile - self.tile
            for _ in range(self.REACH - 1):
                if tile + step in field.exits[tile]:
                    tile += step
            ends.append(tile)
        return max(ends, key=lambda tile: from_hero[tile] + dice.below(3))


class Skull(Monster):
    """Hunts the hero by the shortest path, or flees while it is scared."""

    kind, points, pace = "skull", 100, 70
    is_scared = False

    def choose(self, field: Field, from_hero: dict[int, int], dice: Dice) -> int | None:
        best = max if self.is_scared else min
        return best(field.exits[self.tile], key=from_hero.__getitem__)
