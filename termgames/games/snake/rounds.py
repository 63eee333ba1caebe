"""Snake in several rounds or lives, with a rest between them."""

from typing import Protocol

from termgames.games.snake.board import Board
from termgames.games.snake.core import SnakeGame, Tuning


class RoundsTuning(Tuning, Protocol):
    @property
    def rest_tenths(self) -> int: ...


class Rounds(SnakeGame):
    """A game of several rounds. It rests on how one ended, and again on how the next begins."""

    tuning: RoundsTuning
    next_board: Board | None = None

    def rest(self, then: Board | None = None) -> None:
        self.hold = max(1, self.tick_rate * self.tuning.rest_tenths // 10)
        self.next_board = then

    def carry_on(self) -> None:
        if self.next_board:
            self.begin(self.next_board)
            self.rest()
