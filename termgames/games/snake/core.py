"""Snake's rules, for one snake or several. The modes change what eating and crashing lead to."""

from collections import deque
from functools import lru_cache
from typing import Any, Protocol, Self

from termgames.api import BUTTONS, DIRECTIONS, Actions, Game, Inputs, shallow_copy
from termgames.games.snake.board import BLOCKED, DOWN, LEFT, RIGHT, UP, Board, opposite

START_LENGTH = 3
MAX_TURNS = 3  # queued
MEALS_KEPT = 4
WAYS = {name: way for way, name in enumerate(DIRECTIONS)}
TAKEN = -1  # in `_free_index`, for a cell that could have fruit but for what is on it


class Tuning(Protocol):
    @property
    def fruit_points(self) -> int: ...


@lru_cache(maxsize=1024)
def _queued(turns: tuple[int, ...], heading: int, actions: Actions) -> tuple[int, ...]:
    """A queue with more turns. Reversals and repeats are dropped, so none build up."""
    for action in actions:
        way, last = WAYS.get(action), turns[-1] if turns else heading
        if way is not None and (way - last) % 2 and len(turns) < MAX_TURNS:
            turns += (way,)
    return turns


class Snake:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.body: deque[int] = deque()  # head first
        self.heading = RIGHT
        self.turns: tuple[int, ...] = ()
        self.target = BLOCKED  # the cell that its last step aimed at
        self.steps = 0
        self.score = 0
        self.crashed = False
        # For views, which may be made at any tick.
        self.moved = -1  # the tick of its last step
        self.trail = BLOCKED  # the cell that its tail last left
        self.meals: tuple[int, ...] = ()  # the steps on which it last ate
        # For `late_turns`.
        self.lag = 0  # ticks, as of its player's last key
        self.settled = 0  # its steps up to this one stand: it turned, ate or was run into
        self.waited = 0  # ticks since a crash that is not final yet
        self.growth = 0  # steps for which its tail stays, for fruit that it ate in the past

    def clone(self) -> Self:
        twin = shallow_copy(self)
        twin.body = self.body.copy()
        return twin

    def turns_after(self, actions: Actions) -> tuple[int, ...]:
        return _queued(self.turns, self.heading, actions)

    def facing(self, presses: Actions) -> int:
        """The way that it will next step, once these presses are in."""
        return (*self.turns_after(presses), self.heading)[0]


class SnakeGame(Game):
    actions = BUTTONS  # `jump` does nothing, but starts a game like any move

    def __init__(
        self, seed: int, tuning: Tuning, board: Board, fps: int, fruit: int, snakes: int = 1
    ) -> None:
        super().__init__(seed)
        self.tuning, self.tick_rate, self.fruit = tuning, fps, fruit
        self.snakes = [Snake(seat) for seat in range(snakes)]
        self.hold = 0  # ticks for which nothing moves, as between rounds
        self.last_meal = (-1000, 0, 0)  # its tick, cell and points
        self.begin(board)

    def copy(self) -> Self:
        twin = self.shallow_clone()
        twin.snakes = [snake.clone() for snake in self.snakes]
        twin.food, twin.occupants = self.food.copy(), self.occupants[:]
        twin._free, twin._free_index = self._free[:], self._free_index[:]
        return twin

    def begin(self, board: Board) -> None:
        """Start afresh on a board."""
        self.board = board
        self.food: set[int] = set()
        self.occupants = bytearray(board.area)  # on each cell: a snake's seat plus 1, or 0
        # With a list of the free cells, placing fruit costs the same on a full board.
        self._free, self._free_index = board.fruit_cells[:], board.fruit_index[:]
        self.place_snakes()
        self.put_out_fruit()

    def place_snakes(self) -> None:
        self.spawn(self.snakes[0], self.board.start, None if self.board.is_level else RIGHT)

    def spawn(self, snake: Snake, head: int, heading: int | None = None) -> None:
        """Lay a new snake, by default facing the most open space, its body as straight as fits."""
        board = self.board
        if heading is None:
            heading = max((RIGHT, LEFT, DOWN, UP), key=lambda way: board.clear_run(head, way))
        snake.body, snake.heading, snake.turns, snake.crashed = deque(), heading, (), False
        snake.settled, snake.waited, snake.growth = snake.steps, 0, 0
        snake.trail, snake.meals = BLOCKED, ()
        cell, back, ahead = head, opposite(heading), board.moves[heading][head]
        while True:
            snake.body.append(cell)
            self.occupy(cell, snake)
            if len(snake.body) == START_LENGTH:
                return
            for way in (back, (back + 1) % 4, (back + 3) % 4):
                behind = board.moves[way][cell]
                if behind not in (BLOCKED, ahead) and not self.occupants[behind]:
                    cell, back = behind, way
                    break
            else:
                return

    def tick(self, inputs: Inputs) -> None:
        for seat, given in enumerate(inputs):
            if actions := given.presses + given.held:
                snake = self.snakes[seat]
                snake.turns = _queued(snake.turns, snake.heading, actions)
        if self.hold:
            self.hold -= 1
            if not self.hold:
                self.carry_on()
            return

        # Moves are simultaneous: all aim, then all are judged, then all move.
        moving, aimed_at, crashed = [], [], []
        for snake in self.snakes:
            if snake.body and not snake.waited:
                if snake.turns:
                    snake.heading, snake.turns = snake.turns[0], snake.turns[1:]
                    snake.settled = snake.steps + 1
                snake.target = self.board.moves[snake.heading][snake.body[0]]
                moving.append(snake)
                aimed_at.append(snake.target)
        for snake in moving:
            target = snake.target
            if (
                target == BLOCKED
                or aimed_at.count(target) > 1
                or (self.occupants[target] and not self._is_leaving(target))
            ):
                snake.crashed = True
                crashed.append(snake)
        if crashed:
            self.crash(crashed)
            if self.hold or self.status != "playing":
                return
            moving = [snake for snake in moving if not snake.crashed]
        self._move(moving)

    def _is_leaving(self, cell: int) -> bool:
        """A tail moves on in time, unless its snake is eating."""
        snake = self.snakes[self.occupants[cell] - 1]
        return cell == snake.body[-1] and snake.target not in self.food and not snake.growth

    def _move(self, snakes: list[Snake]) -> None:
        food, eaters = self.food, []
        for snake in snakes:
            if snake.target in food:
                eaters.append(snake)
                snake.settled = snake.steps + 1
                snake.meals = (*snake.meals, snake.steps + 1)[-MEALS_KEPT:]
            elif snake.growth:
                snake.growth -= 1
            else:
                snake.trail = snake.body.pop()
                self.vacate(snake.trail)
        for snake in snakes:
            snake.steps, snake.moved = snake.steps + 1, self.ticks
            snake.body.appendleft(snake.target)
            self.occupy(snake.target, snake)
        for snake in eaters:
            food.remove(snake.target)
            self.eat(snake, snake.target)
        if eaters:
            self.put_out_fruit()
            if not food:
                self.fill_up()

    def occupy(self, cell: int, snake: Snake | None = None) -> None:
        """Take a cell for a snake, or for fruit."""
        self.occupants[cell] = snake.seat + 1 if snake else 0
        if (index := self._free_index[cell]) >= 0:
            last = self._free.pop()
            if last != cell:
                self._free[index], self._free_index[last] = last, index
            self._free_index[cell] = TAKEN

    def vacate(self, cell: int) -> None:
        self.occupants[cell] = 0
        if self._free_index[cell] == TAKEN:
            self._free_index[cell] = len(self._free)
            self._free.append(cell)

    def add_fruit(self, cell: int | None = None) -> int | None:
        """Put fruit on a cell, or on any free one with equal chance. Returns where, if anywhere."""
        if cell is None and self._free:
            cell = self.dice.pick(self._free)
        if cell is not None:
            self.occupy(cell)
            self.food.add(cell)
        return cell

    def put_out_fruit(self) -> None:
        while len(self.food) < self.fruit and self._free:
            self.add_fruit()

    def reward(self, snake: Snake, cell: int, points: int) -> None:
        snake.score += points
        self.score = max(self.score, snake.score)
        self.last_meal = (self.ticks, cell, points)

    # What the modes override.

    def eat(self, snake: Snake, cell: int) -> None:
        self.reward(snake, cell, self.tuning.fruit_points)

    def crash(self, snakes: list[Snake]) -> None:
        self.status = "over"

    def fill_up(self) -> None:
        """There is no fruit, and nowhere to put any."""
        self.status = "won"

    def carry_on(self) -> None:
        """A hold has ended."""

    def state(self) -> dict[str, Any]:
        board = self.board
        return {
            "size": [board.width, board.height],
            "wrap": board.wrap,
            "walls": [board.xy(cell) for cell in sorted(board.walls)],
            "food": [board.xy(cell) for cell in sorted(self.food)],
            "resting": self.hold > 0,
        }

    def seat_state(self, seat: int) -> dict[str, Any]:
        xy, own = self.board.xy, self.snakes[seat]
        rivals = [snake for snake in self.snakes if snake is not own]
        # A snake that is off the board still has a place, so that a bot can always read its head.
        body = own.body or [self.board.start if own.target == BLOCKED else own.target]
        return {
            "alive": bool(own.body) and not own.crashed,
            "body": [xy(cell) for cell in body],
            "heading": DIRECTIONS[own.heading],
            "turns": [DIRECTIONS[way] for way in own.turns],
            "rivals": [[xy(cell) for cell in snake.body] for snake in rivals],
            "rival_headings": [DIRECTIONS[each.heading] if each.body else None for each in rivals],
        }
