"""A stored run's snake, drawn faintly on the cells that are empty."""

from collections.abc import Mapping

from termgames.api import Cell, Frame
from termgames.games.snake.board import opposite
from termgames.games.snake.core import SnakeGame
from termgames.games.snake.view.painter import Painter
from termgames.games.snake.view.pieces import GHOST, Piece

LINGER_TICKS = 10  # for which it stays after its run has ended


class GhostLayer:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._drawn_for: object = None
        self._cells: dict[int, Cell] = {}

    def cells(
        self, game: SnakeGame, ghost: SnakeGame | None, pieces: Mapping[int, Piece]
    ) -> dict[int, Cell]:
        """What lies over the canvas, which must be up to date. It is drawn once a tick."""
        if not ghost:
            return {}
        if self._drawn_for != (now := (game, game.ticks, ghost, ghost.ticks)):
            self._drawn_for, frame = now, Frame(self._painter.canvas)
            is_same_level = ghost.board.walls == game.board.walls
            if is_same_level and game.ticks - ghost.ticks <= LINGER_TICKS:
                self._draw(frame, ghost, pieces)
            self._cells = frame.over
        return self._cells.copy()

    def _draw(self, frame: Frame, ghost: SnakeGame, pieces: Mapping[int, Piece]) -> None:
        snake, way_to = ghost.snakes[0], ghost.board.way_to
        body, ahead = list(snake.body), snake.heading
        for index, cell in enumerate(body):
            is_last = index == len(body) - 1
            back = opposite(ahead) if is_last else way_to(cell, body[index + 1])
            kind = "head" if not index else "tail" if is_last else "body"
            if cell not in pieces:
                self._painter.draw_ghost(frame, cell, Piece(kind, GHOST, back, ahead), pieces)
            ahead = opposite(back)
