"""How large a board's cells are in some space, and where the board lies."""

from typing import NamedTuple

from termgames.api import Size
from termgames.games.snake.board import Board

SMALLEST = (40, 10)  # for the cards
WIDE_ENOUGH = 80  # for the score line in full
LARGEST_DRAWN = 8  # pixels a cell: above this, the art for half the size is doubled
_PIXEL_SIZES = (16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1)
_TEXT_SIZES = (12, 10, 8, 6, 4, 2, 1)


class Layout(NamedTuple):
    size: int  # of a cell, in columns
    dots: int  # a cell's height in half rows. Only the smallest text is not square
    left: int  # the column of the board's first cell
    top: int  # and its row
    columns: int
    rows: int
    panel: int = 0  # the width of what stands to the right of the board and its edge

    @property
    def edge(self) -> int:
        """The thickness of the board's edge in columns, where there is room for it."""
        return min(self.size, self.left)


def _fitted(board: Board, space: Size, blocks: bool, has_panel: bool) -> tuple[Layout, Size]:
    """The largest layout that fits, or else the smallest; and the least space that it needs."""
    for size in _PIXEL_SIZES if blocks else _TEXT_SIZES:
        dots = size if blocks else max(size, 2)
        columns, rows = board.width * size, -(-board.height * dots // 2)
        # A lower edge is not worth halving the board for. The tallest nSnake levels fit 24 rows
        # only with no edge at all, and they bring their own.
        edges = 1 if size == 2 else 0 if board.is_level and dots != size else 2
        panel = has_panel * (13 if size == 1 else 16)
        needs = max(columns + 2 + panel, SMALLEST[0]), max(rows + edges, SMALLEST[1])
        if needs[0] <= space[0] and needs[1] <= space[1]:
            break
    if has_panel and blocks:
        panel = max(panel, min(space[0] - columns - 2 * size, 16 + 3 * size))
    left, top = (space[0] - columns - panel) // 2, (space[1] - rows + 1) // 2
    return Layout(size, dots, left, top, columns, rows, panel), needs


def lay_out(board: Board, space: Size, blocks: bool, has_panel: bool) -> Layout:
    return _fitted(board, space, blocks, has_panel)[0]


def measure(board: Board, space: Size, blocks: bool, has_panel: bool) -> Size:
    """Scenery fills the space. Text has none, so it takes only what the board needs."""
    layout, needs = _fitted(board, space, blocks, has_panel)
    if not blocks:
        space = min(space[0], WIDE_ENOUGH), min(space[1], layout.rows + 2)
    return max(space[0], needs[0]), max(space[1], needs[1])
