"""What every way of drawing the board has in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from termgames.api import Canvas, Surface
from termgames.games.snake.board import Board
from termgames.games.snake.view.layout import Layout
from termgames.games.snake.view.pieces import Piece
from termgames.games.snake.view.scenery import Setting


class Painter(ABC):
    def __init__(self, canvas: Canvas, board: Board, layout: Layout, setting: Setting) -> None:
        self.canvas, self.board, self.layout, self.setting = canvas, board, layout, setting
        self.paint_scenery()

    @abstractmethod
    def paint_scenery(self) -> None: ...

    @abstractmethod
    def repaint(self, cell: int, pieces: Mapping[int, Piece]) -> None:
        """Bring one cell of the canvas up to date."""

    @abstractmethod
    def draw(self, surface: Surface, cell: int, piece: Piece) -> None: ...

    @abstractmethod
    def draw_ghost(
        self, surface: Surface, cell: int, piece: Piece, pieces: Mapping[int, Piece]
    ) -> None:
        """A piece of the ghost, on a cell that has none of `pieces`."""

    @abstractmethod
    def point(self, surface: Surface, cell: int, way: int) -> None:
        """Mark the empty cell before a player's own head."""

    def dot(self, cell: int) -> tuple[int, int]:
        """The top left pixel of a cell."""
        layout, (y, x) = self.layout, divmod(cell, self.board.width)
        return layout.left + x * layout.size, 2 * layout.top + y * layout.dots

    def middle(self, cell: int) -> tuple[int, int]:
        """The column and row of a cell's middle."""
        x, y = self.dot(cell)
        return x + (self.layout.size - 1) // 2, (y + (self.layout.dots - 1) // 2) // 2
