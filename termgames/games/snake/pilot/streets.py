"""A board as one-way streets, on which a snake can always go on to fill every cell.

Rows flow right and left by turns, and columns down and up. That makes roundabouts: the 2x2 blocks,
the 2x2 squares between them, and the rim. Each cell is on two, and each step stays on one of them
and joins the other anew. A tour of every cell is then the outline of a spanning tree of the blocks,
as in twanvl/snake, and a body is part of some tour exactly when it obeys one rule:

    it joins a roundabout that it is already on only at the cell after the one where it last left.

Any other step would fence cells off. A body that obeys the rule always has a step that obeys it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from termgames.games.snake.board import Board

RIM = 0


class Step(NamedTuple):
    to: int
    joins: int | None  # a roundabout; None where the rim gives no choice
    after: int  # the cell before `to` on that roundabout


class Streets:
    def __init__(self, board: Board, columns: range, rows: range, sense: int) -> None:
        """`sense` is 1 for blocks that turn clockwise, and -1 for the other way."""
        self.area = board.area
        places = {y * board.width + x: (x - columns[0], y - rows[0]) for y in rows for x in columns}
        across, down = len(columns), len(rows)
        self.roundabouts: dict[int, tuple[int, int]] = {}  # each cell's block, and its other one
        self.sources: dict[int, list[int]] = {cell: [] for cell in places}
        for cell, (x, y) in places.items():
            on_rim = x in (0, across - 1) or y in (0, down - 1)
            square = RIM if on_rim else 1 + (y - 1 | 1) * across + (x - 1 | 1)
            self.roundabouts[cell] = (1 + (y & ~1) * across + (x & ~1), square)
            right, lower = -sense if y % 2 else sense, sense if x % 2 else -sense
            if 0 <= x + right < across:
                self.sources[cell + right].append(cell)
            if 0 <= y + lower < down:
                self.sources[cell + lower * board.width].append(cell)

        self.steps: dict[int, list[Step]] = {cell: [] for cell in places}
        for cell, sources in self.sources.items():
            for source, other in zip(sources, sources[::-1], strict=True):
                joined = set(self.roundabouts[cell]) - set(self.roundabouts[source])
                self.steps[source].append(Step(cell, joined.pop() if joined else None, other))
        self.beside = {cell: board.neighbours(cell) for cell in places}

    def fits(self, body: Sequence[int]) -> bool:
        """Whether a body, head first, obeys the rule."""
        last_on: dict[int | None, int] = {}
        previous = None
        for cell in reversed(body):
            if previous is not None:
                step = next((step for step in self.steps[previous] if step.to == cell), None)
                if not step or last_on.get(step.joins, step.after) != step.after:
                    return False
            elif cell not in self.steps:
                return False
            last_on |= dict.fromkeys(self.roundabouts[cell], previous := cell)
        return True

    def distances_to(self, goals: Iterable[int]) -> list[int]:
        """From each cell to the nearest goal, were the streets empty."""
        distances, queue = [-1] * self.area, list(goals)
        for cell in queue:
            distances[cell] = 0
        for cell in queue:
            for source in self.sources[cell]:
                if distances[source] < 0:
                    distances[source] = distances[cell] + 1
                    queue.append(source)
        return distances


def street_plans(board: Board) -> list[Streets]:
    """Both ways to lay streets; or none, unless the open cells are a rectangle with even sides."""
    (left, top), (right, bottom) = board.xy(board.fruit_cells[0]), board.xy(board.fruit_cells[-1])
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    is_rectangle = list(board.fruit_cells) == [y * board.width + x for y in rows for x in columns]
    if not is_rectangle or len(columns) % 2 or len(rows) % 2 or min(len(columns), len(rows)) < 4:
        return []
    return [Streets(board, columns, rows, sense) for sense in (1, -1)]
