"""The maze campaign: the built-in levels, and then mazes made from the seed."""

from functools import cache
from typing import Any, NamedTuple

from termgames.api import Dice
from termgames.games.snake.board import Board
from termgames.games.snake.core import Snake
from termgames.games.snake.level import BUILT_IN, Level, parse_level, to_board
from termgames.games.snake.modes import Quickening

# A made maze is rooms of 4x3 cells with walls between, in a ring of open cells.
_ROOMS_ACROSS, _ROOMS_DOWN = 7, 4
_PITCH_X, _PITCH_Y = 5, 4
MAZE_SIZE = _WIDTH, _HEIGHT = 38, 20  # as the campaign's levels are
_MARGIN_X, _MARGIN_Y = 1, 1


class MazeTuning(NamedTuple):
    fruit_points: int = 10
    level_points: int = 50
    lives: int = 3
    first_quota: int = 5
    max_quota: int = 24
    levels_a_life: int = 3
    campaign_levels: int = 12
    first_extra_doors: int = 6  # in a made maze; each one after has one fewer
    least_extra_doors: int = 2
    rest_tenths: int = 12  # of a second
    max_lives: int = 0  # 0 is no limit
    levels_a_speed_up: int = 0  # of one step a second


@cache
def _campaign() -> tuple[Level, ...]:
    return tuple(map(parse_level, BUILT_IN))


class Maze(Quickening):
    tuning: MazeTuning

    def __init__(
        self, seed: int, tuning: MazeTuning, *, fps: int, level: Level | None, fruit: int
    ) -> None:
        self.lives, self.eaten, self._cleared = tuning.lives, 0, 0
        self._campaign = _campaign()[: tuning.campaign_levels]
        # A chosen level comes first. If it is one of the campaign's, the rest of that follows.
        self.level = self._campaign.index(level) + 1 if level in self._campaign else 1
        super().__init__(seed, tuning, to_board(level or self._campaign[0]), fps, fruit)

    @property
    def quota(self) -> int:
        return min(self.tuning.first_quota + self.level - 1, self.tuning.max_quota)

    def eat(self, snake: Snake, cell: int) -> None:
        super().eat(snake, cell)
        self.eaten += 1
        if self.eaten >= self.quota:
            self.fill_up()

    def fill_up(self) -> None:
        if self.hold:
            return
        snake, tuning = self.snakes[0], self.tuning
        self.reward(snake, snake.body[0], tuning.level_points)
        if not self.level % tuning.levels_a_life and self.lives != tuning.max_lives:
            self.lives += 1
        self._cleared += 1
        if tuning.levels_a_speed_up and not self._cleared % tuning.levels_a_speed_up:
            self.tick_rate += 1
        self.level, self.eaten = self.level + 1, 0
        self.rest(then=self._level_board())

    def _level_board(self) -> Board:
        made = self.level - 1 - len(self._campaign)
        if made < 0:
            return to_board(self._campaign[self.level - 1])
        doors = max(self.tuning.first_extra_doors - made, self.tuning.least_extra_doors)
        return make_maze(self.dice, doors, f"Maze {made + 1}")

    def reseed(self) -> None:
        if self.next_board not in (None, self.board):  # made when the last level was cleared
            self.next_board = self._level_board()

    def state(self) -> dict[str, Any]:
        progress = {"level": self.level, "eaten": self.eaten, "quota": self.quota}
        return {**super().state(), **progress, "level_name": self.board.name}


def make_maze(dice: Dice, extra_doors: int, name: str) -> Board:
    """Knock through enough walls to join every room (Kruskal's way), and some more for loops."""
    rooms = [(x, y) for y in range(_ROOMS_DOWN) for x in range(_ROOMS_ACROSS)]
    between = [
        ((x, y), beyond) for x, y in rooms for beyond in ((x + 1, y), (x, y + 1)) if beyond in rooms
    ]
    region = {room: number for number, room in enumerate(rooms)}
    walls: set[int] = set()
    while between:
        (x, y), beyond = between.pop(dice.below(len(between)))
        here, there = region[x, y], region[beyond]
        if here != there:
            region = {room: here if number == there else number for room, number in region.items()}
        elif extra_doors and dice.below(len(between) + 1) < extra_doors:
            extra_doors -= 1
        else:
            corner = (_MARGIN_Y + (y + 1) * _PITCH_Y) * _WIDTH + _MARGIN_X + (x + 1) * _PITCH_X
            step, length = (_WIDTH, _PITCH_Y) if beyond[0] > x else (1, _PITCH_X)
            walls.update(corner - step * along for along in range(length + 1))
    return Board(_WIDTH, _HEIGHT, False, walls, (_HEIGHT - 1) * _WIDTH + 3, name)
