"""Snake for a learner: planes of zeros and ones, each the size of the board."""

from typing import Any

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from termgames.api import DIRECTIONS, IDLE, Encoding, Input, Inputs
from termgames.games.snake.board import Board
from termgames.games.snake.core import SnakeGame
from termgames.games.snake.maze import MAZE_SIZE, Maze
from termgames.games.snake.modes import Arcade

# Every mode has the planes up to WALLS. The rest are for rivals, or for the arcade.
BODY, HEAD, NECK, TAIL, FOOD, WALLS, RIVALS, RIVAL_HEADS = range(8)
BONUS = WALLS + 1
_BYTE = np.dtype(np.uint8)


class SnakeEncoding(Encoding[SnakeGame]):
    """It sets bytes and makes an array of them last, which is quicker than NumPy on so few."""

    actions = tuple(Input((way,)) for way in DIRECTIONS)
    bounds = 0, 1
    planes = WALLS + 1

    def __init__(self, game: SnakeGame) -> None:
        self.patience = 2 * game.board.area  # a tour of the whole board finds any fruit
        self._lay_out(game.board)

    def _lay_out(self, board: Board) -> None:
        self._board, self._shape = board, (self.planes, board.height, board.width)
        self._starts = tuple(plane * board.area for plane in (HEAD, NECK, TAIL, FOOD))
        planes = bytearray(self.planes * board.area)
        for cell in board.walls:
            planes[WALLS * board.area + cell] = 1
        self._after_body = planes[board.area :]

    def observe(self, game: SnakeGame, seat: int) -> NDArray[Any]:
        if game.board is not self._board:
            self._lay_out(game.board)
        planes, body = game.occupants + self._after_body, game.snakes[seat].body
        head, neck, tail, food = self._starts
        if body:
            planes[head + body[0]] = planes[tail + body[-1]] = 1
            if len(body) > 1:
                planes[neck + body[1]] = 1
        for cell in game.food:
            planes[food + cell] = 1
        return ndarray(self._shape, _BYTE, planes)

    def advance(self, game: SnakeGame, inputs: Inputs) -> None:
        """A rest is skipped: turns would queue up unseen, and then come late."""
        game.advance(inputs)
        while game.hold and game.status == "playing":
            game.advance([IDLE] * game.seats)


class RivalsEncoding(SnakeEncoding):
    planes = RIVAL_HEADS + 1

    def observe(self, game: SnakeGame, seat: int) -> NDArray[Any]:
        planes = super().observe(game, seat)
        is_own = planes[BODY] == seat + 1  # so far it holds each cell's occupant
        planes[RIVALS], planes[BODY] = (planes[BODY] > 0) & ~is_own, is_own
        for snake in game.snakes:
            if snake.body and snake.seat != seat:
                planes[RIVAL_HEADS].flat[snake.body[0]] = 1
        return planes


class ArcadeEncoding(SnakeEncoding):
    planes = BONUS + 1

    def observe(self, game: SnakeGame, seat: int) -> NDArray[Any]:
        planes = super().observe(game, seat)
        if isinstance(game, Arcade) and game.bonus is not None:
            planes[BONUS].flat[game.bonus] = 1
        return planes


class MazeEncoding(SnakeEncoding):
    """A player's own first level may be another size. The smaller boards are padded with wall."""

    def __init__(self, game: SnakeGame) -> None:
        super().__init__(game)
        self._size = max(game.board.height, MAZE_SIZE[1]), max(game.board.width, MAZE_SIZE[0])
        self.patience = 2 * self._size[0] * self._size[1]

    def observe(self, game: SnakeGame, seat: int) -> NDArray[Any]:
        planes = np.zeros((self.planes, *self._size), _BYTE)
        planes[WALLS] = 1
        planes[:, : game.board.height, : game.board.width] = super().observe(game, seat)
        return planes


def encoding_for(game: SnakeGame) -> SnakeEncoding:
    if len(game.snakes) > 1:
        return RivalsEncoding(game)
    if isinstance(game, Maze):
        return MazeEncoding(game)
    return ArcadeEncoding(game) if isinstance(game, Arcade) else SnakeEncoding(game)
