"""A hunting ground: square tiles, some of them obstacles, and the paths between the rest."""

from collections.abc import Collection
from functools import lru_cache

from termgames.api import Dice
from termgames.games.chase.hero import BOX, HEIGHT, PIXEL, WIDTH

TILE = 60 * PIXEL
ACROSS, DOWN = WIDTH // TILE, HEIGHT // TILE
MARGIN = (TILE - BOX) // 2
Tiles = tuple[int, ...]


def tile_at(x: int, y: int) -> int:
    """The tile under the middle of a box."""
    return (y + BOX // 2) // TILE * ACROSS + (x + BOX // 2) // TILE


def middle_of(tile: int) -> tuple[int, int]:
    """Where a box stands to be in the middle of a tile."""
    return tile % ACROSS * TILE + MARGIN, tile // ACROSS * TILE + MARGIN


def tiles_apart(tile: int, other: int) -> int:
    return abs(tile % ACROSS - other % ACROSS) + abs(tile // ACROSS - other // ACROSS)


class Field:
    """It never changes, so clones of a game share it."""

    def __init__(self, dice: Dice, obstacles: int, keep_clear: Tiles) -> None:
        """Obstacles touch neither each other nor the edge, so there is a way round every one."""
        self.blocked: frozenset[int] = frozenset()
        crowded = {tile for kept in keep_clear for tile in _around(kept)}
        for _ in range(obstacles * 4):
            x, y = dice.between(1, ACROSS - 2), dice.between(1, DOWN - 2)
            far_x, far_y = dice.pick(
                ((x, y), (min(x + 1, ACROSS - 2), y), (x, min(y + 1, DOWN - 2)))
            )
            obstacle = {y * ACROSS + x, far_y * ACROSS + far_x}
            if obstacles and not obstacle & crowded:
                obstacles -= 1
                self.blocked |= obstacle
                crowded.update(*map(_around, obstacle))
        self.exits = {
            tile: [other for other in _beside(tile) if other not in self.blocked]
            for tile in range(ACROSS * DOWN)
            if tile not in self.blocked
        }

    def steps_from(self, starts: Tiles) -> dict[int, int]:
        """The length of the real path to each open tile, from the nearest start."""
        return _steps_from(self, starts)

    def search_from(self, starts: Tiles, avoiding: Collection[int] = ()) -> dict[int, int]:
        steps, queue = dict.fromkeys(starts, 0), list(starts)
        for tile in queue:
            for other in self.exits[tile]:
                if other not in steps and other not in avoiding:
                    steps[other] = steps[tile] + 1
                    queue.append(other)
        return steps

    def is_clear(self, x: int, y: int) -> bool:
        left, right = x // TILE, (x + BOX - 1) // TILE
        top, bottom = y // TILE * ACROSS, (y + BOX - 1) // TILE * ACROSS
        return self.blocked.isdisjoint((top + left, top + right, bottom + left, bottom + right))


_steps_from = lru_cache(maxsize=1024)(Field.search_from)


def _beside(tile: int) -> list[int]:
    y, x = divmod(tile, ACROSS)
    places = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    return [y * ACROSS + x for x, y in places if 0 <= x < ACROSS and 0 <= y < DOWN]


def _around(tile: int) -> set[int]:
    return {tile + down * ACROSS + across for down in (-1, 0, 1) for across in (-1, 0, 1)}
