"""Snake's modes on one board: classic, wrap and arcade."""

from typing import Any, NamedTuple

from termgames.api import Inputs
from termgames.games.snake.board import Board, open_board
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.duel import Duel
from termgames.games.snake.level import Level, to_board
from termgames.games.snake.rounds import Rounds


class ClassicTuning(NamedTuple):
    fruit_points: int = 1
    rounds_to_win: int = 3  # in a duel
    rest_tenths: int = 15  # of a second: after a round, and again before the next


class ArcadeTuning(NamedTuple):
    fruit_points: int = 10
    bonus_points: int = 50
    fruit_a_stage: int = 6
    fruit_a_bonus: int = 4
    spare_steps: int = 8  # beyond the shortest way, in which the next fruit keeps a combo
    bonus_spare_steps: int = 22
    max_combo: int = 5
    max_speed_up: int = 16  # steps a second
    spare_lives: int = 0
    stages_a_life: int = 0  # that are lost with it
    rest_tenths: int = 0  # of a second: after a crash, and again before the next life


def _board(size: list[int], level: Level | None, wrap: bool) -> Board:
    return to_board(level, wrap) if level else open_board(size[0], size[1], wrap)


def classic(
    seed: int,
    tuning: ClassicTuning,
    *,
    fps: int,
    size: list[int],
    level: Level | None,
    fruit: int,
    players: int,
    wrap: bool = False,
) -> SnakeGame:
    rules = Duel if players > 1 else SnakeGame
    return rules(seed, tuning, _board(size, level, wrap), fps, fruit, players)


def wrapping(seed: int, tuning: ClassicTuning, **options: Any) -> SnakeGame:
    return classic(seed, tuning, wrap=True, **options)


class Quickening(Rounds):
    """A game of several lives, whose speed changes."""

    _microseconds = 0
    lives: int

    @property
    def seconds(self) -> float:
        return self._microseconds / 10**6

    def tick(self, inputs: Inputs) -> None:
        self._microseconds += 10**6 // self.tick_rate
        super().tick(inputs)

    def crash(self, snakes: list[Snake]) -> None:
        self.lives, self.lives_lost = self.lives - 1, self.lives_lost + 1
        if self.lives:
            self.rest(then=self.board)
        else:
            self.status = "over"

    def state(self) -> dict[str, Any]:
        return {**super().state(), "lives": self.lives}


class Arcade(Quickening):
    """Faster by stages, with a bonus fruit that does not stay and a combo for quick eating."""

    tuning: ArcadeTuning

    def __init__(
        self,
        seed: int,
        tuning: ArcadeTuning,
        *,
        fps: int,
        size: list[int],
        level: Level | None,
        fruit: int,
    ) -> None:
        self._first_rate, self.lives = fps, 1 + tuning.spare_lives
        self.eaten = self._progress = self.combo_ends = self.bonus_ends = 0
        self.stage = self.combo = 1
        self.bonus: int | None = None
        super().__init__(seed, tuning, _board(size, level, wrap=False), fps, fruit)

    def tick(self, inputs: Inputs) -> None:
        super().tick(inputs)
        if self.ticks >= self.combo_ends:
            self.combo = 1
        if self.bonus is not None and self.ticks >= self.bonus_ends:
            self.food.remove(self.bonus)
            self.vacate(self.bonus)
            self._end_bonus()
            self.put_out_fruit()

    def eat(self, snake: Snake, cell: int) -> None:
        tuning = self.tuning
        if self.ticks <= self.combo_ends:
            self.combo = min(self.combo + 1, tuning.max_combo)
        if cell == self.bonus:
            self.reward(snake, cell, tuning.bonus_points * self.combo)
            self._end_bonus()
        else:
            self.reward(snake, cell, tuning.fruit_points * self.combo)
            self.eaten += 1
            self._advance_by(1)
            if self.bonus is None and not self.eaten % tuning.fruit_a_bonus:
                self._offer_bonus(cell)
        self.put_out_fruit()
        nearest = min((self.board.distance(cell, fruit) for fruit in self.food), default=0)
        self.combo_ends = self.ticks + nearest + tuning.spare_steps

    def carry_on(self) -> None:
        if self.next_board:  # a new life
            if self.bonus is not None:
                self._end_bonus()
            self.combo, self.combo_ends = 1, 0
            self._advance_by(-self.tuning.stages_a_life * self.tuning.fruit_a_stage)
        super().carry_on()

    def _advance_by(self, fruit: int) -> None:
        self._progress = max(0, self._progress + fruit)
        self.stage = 1 + self._progress // self.tuning.fruit_a_stage
        self.tick_rate = self._first_rate + min(self.stage - 1, self.tuning.max_speed_up)

    def _offer_bonus(self, head: int) -> None:
        self.bonus = self.add_fruit()
        if self.bonus is not None:
            self.fruit += 1
            steps = self.board.distance(head, self.bonus) + self.tuning.bonus_spare_steps
            self.bonus_ends = self.ticks + steps

    def _end_bonus(self) -> None:
        self.bonus = None
        self.fruit -= 1

    def state(self) -> dict[str, Any]:
        return {
            **super().state(),
            "stage": self.stage,
            "combo": self.combo,
            "bonus": None if self.bonus is None else self.board.xy(self.bonus),
            "bonus_ticks": 0 if self.bonus is None else self.bonus_ends - self.ticks,
        }
