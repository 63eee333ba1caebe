"""Where a snake can go. A cell is one number, `y * width + x`."""

from array import array
from collections.abc import Iterable
from functools import lru_cache

UP, RIGHT, DOWN, LEFT = range(4)  # as in DIRECTIONS
BLOCKED = -1
NO_FRUIT = -2
MIN_SIDE, MAX_SIDE = 4, 200


def opposite(direction: int) -> int:
    return direction ^ 2


class Board:
    """It never changes, so games share it."""

    def __init__(
        self,
        width: int,
        height: int,
        wrap: bool = False,
        walls: Iterable[int] = (),
        start: int | None = None,
        name: str = "",
    ) -> None:
        self.width, self.height, self.wrap, self.name = width, height, wrap, name
        self.walls = frozenset(walls)
        self.area = area = width * height
        self.start = height // 2 * width + width // 2 if start is None else start
        self.is_level = start is not None

        # moves[direction][cell] is the next cell that way, or BLOCKED.
        up, right, down, left = (list(range(step, area + step)) for step in (-width, 1, width, -1))
        up[:width] = range(area - width, area) if wrap else [BLOCKED] * width
        down[-width:] = range(width) if wrap else [BLOCKED] * width
        left[::width] = range(width - 1, area, width) if wrap else [BLOCKED] * height
        right[width - 1 :: width] = range(0, area, width) if wrap else [BLOCKED] * height
        self.moves = (up, right, down, left)
        if self.walls:
            for moves in self.moves:
                moves[:] = [BLOCKED if cell in self.walls else cell for cell in moves]

        # Where fruit may appear; and for each cell, its place in that list or NO_FRUIT.
        self.fruit_cells = array("i", self._widest_circuit() if self.walls else range(area))
        self.fruit_index = array("i", [NO_FRUIT]) * area
        for index, cell in enumerate(self.fruit_cells):
            self.fruit_index[cell] = index

    def xy(self, cell: int) -> list[int]:
        return [cell % self.width, cell // self.width]

    def distance(self, cell: int, other: int) -> int:
        """The steps between two cells, were nothing in the way."""
        width = self.width
        across, down = abs(cell % width - other % width), abs(cell // width - other // width)
        if self.wrap:
            return min(across, width - across) + min(down, self.height - down)
        return across + down

    def neighbours(self, cell: int) -> list[int]:
        return [moves[cell] for moves in self.moves if moves[cell] != BLOCKED]

    def way_to(self, cell: int, neighbour: int) -> int:
        up, right, down, _ = self.moves
        return (up[cell], right[cell], down[cell], neighbour).index(neighbour)

    def clear_run(self, cell: int, direction: int) -> int:
        """How many steps lie straight ahead before a wall, or before coming round again."""
        moves, steps = self.moves[direction], 0
        ahead = moves[cell]
        while ahead not in (BLOCKED, cell):
            ahead, steps = moves[ahead], steps + 1
        return steps

    def _widest_circuit(self) -> list[int]:
        """The most cells, within reach of the start, that have two separate ways between any two.

        A snake cannot back out the way that it came, so fruit anywhere else could be a trap.
        This is Hopcroft and Tarjan's search for biconnected components, without recursion.
        """
        depth, lowest = {self.start: 0}, {self.start: 0}
        path = [(self.start, iter(self.neighbours(self.start)), 0)]
        unsorted: list[int] = []
        widest: list[int] = []
        while path:
            cell, onward, first = path[-1]
            if (neighbour := next(onward, None)) is None:
                path.pop()
                if not path:
                    break
                parent = path[-1][0]
                lowest[parent] = min(lowest[parent], lowest[cell])
                if lowest[cell] >= depth[parent]:
                    widest = max(widest, [parent, *unsorted[first:]], key=len)
                    del unsorted[first:]
            elif neighbour in depth:
                lowest[cell] = min(lowest[cell], depth[neighbour])
            else:
                depth[neighbour] = lowest[neighbour] = len(path)
                path.append((neighbour, iter(self.neighbours(neighbour)), len(unsorted)))
                unsorted.append(neighbour)
        return sorted(widest) if len(widest) > 2 else []


@lru_cache(maxsize=8)
def open_board(width: int, height: int, wrap: bool) -> Board:
    return Board(width, height, wrap)
