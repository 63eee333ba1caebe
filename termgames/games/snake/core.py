"""Snake's rules, for one snake or several. The modes change what eating and crashing lead to."""

from collections import deque
from typing import Any

from termgames.engine.game import ACTIONS, DIRECTIONS, Actions, Game, seated
from termgames.games.snake.board import BLOCKED, DOWN, LEFT, RIGHT, UP, Board, opposite

START_LENGTH = 3
MAX_TURNS = 3  # queued
REMEMBERED_CHANGES = 256
TAKEN = -1  # in place of a cell's place in the list of free ones, where None is for barren cells


class Snake:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.body: deque[int] = deque()  # head first
        self.heading = RIGHT
        self.turns: list[int] = []
        self.target = BLOCKED  # the cell that its last step aimed at
        self.steps = 0
        self.score = 0
        self.crashed = False

    def queue(self, turns: list[int], direction: int) -> None:
        """Add a turn. Reversals and repeats are dropped, so a held key builds no backlog."""
        if len(turns) < MAX_TURNS and (direction - (turns[-1] if turns else self.heading)) % 2:
            turns.append(direction)


class SnakeGame(Game):
    def __init__(
        self, seed: int, tuning: Any, board: Board, fps: int, fruit: int, seats: int = 1
    ) -> None:
        super().__init__(seed)
        self.tuning, self.tick_rate, self.fruit = tuning, fps, fruit
        self.snakes = [Snake(seat) for seat in range(seats)]
        self.steering = {
            seated(name, snake.seat): (snake, direction)
            for snake in self.snakes
            for direction, name in enumerate(DIRECTIONS)
        }
        self.actions = dict.fromkeys((*ACTIONS, *self.steering))
        self.hold = 0  # ticks for which nothing moves, as between rounds
        self.last_meal = (-1000, 0, 0)  # its tick, cell and points
        # The latest cells to change and how many ever have, so that a view need not compare all.
        self.changed: deque[int] = deque(maxlen=REMEMBERED_CHANGES)
        self.changes = 0
        self.begin(board)

    def begin(self, board: Board) -> None:
        """Start afresh on a board."""
        self.board = board
        self.food: set[int] = set()
        self.owners: list[Snake | None] = [None] * board.area
        self.laid = [0] * board.area  # the step of its owner that reached each cell
        self.links = bytearray(board.area)  # a bit for each direction in which the body goes on
        # Free cells, and each one's place in that list: fruit costs the same on a full board.
        self._free = list(board.fertile)
        self._place: list[int | None] = [None] * board.area
        for place, cell in enumerate(self._free):
            self._place[cell] = place
        self.place_snakes()
        self.put_out_fruit()

    def place_snakes(self) -> None:
        self.spawn(self.snakes[0], self.board.start, None if self.board.is_level else RIGHT)

    def spawn(self, snake: Snake, head: int, heading: int | None = None) -> None:
        """Lay a new snake, by default facing the most open space, its body as straight as fits."""
        board = self.board
        if heading is None:
            heading = max((RIGHT, LEFT, DOWN, UP), key=lambda way: board.clear_run(head, way))
        snake.body, snake.heading, snake.turns, snake.crashed = deque(), heading, [], False
        cell, back, ahead = head, opposite(heading), board.moves[heading][head]
        self.links[head] = 0
        while True:
            snake.body.append(cell)
            self.occupy(cell, snake)
            self.laid[cell] = snake.steps + 1 - len(snake.body)
            ways = [
                way
                for way in (back, (back + 1) % 4, (back + 3) % 4)
                if (behind := board.moves[way][cell]) not in (BLOCKED, ahead)
                and not self.owners[behind]
            ]
            if len(snake.body) == START_LENGTH or not ways:
                return
            back = ways[0]
            self.links[cell] |= 1 << back
            cell = board.moves[back][cell]
            self.links[cell] = 1 << opposite(back)

    def tick(self, presses: Actions, held: Actions) -> None:
        for action in presses + held:
            if action in self.steering:
                snake, direction = self.steering[action]
                snake.queue(snake.turns, direction)
        if self.hold:
            self.hold -= 1
            if not self.hold:
                self.carry_on()
            return

        # Moves are simultaneous: all aim, then all are judged, then all move.
        moves, owners, food = self.board.moves, self.owners, self.food
        moving = [snake for snake in self.snakes if snake.body]
        aimed_at = []
        for snake in moving:
            if snake.turns:
                snake.heading = snake.turns.pop(0)
            snake.target = moves[snake.heading][snake.body[0]]
            aimed_at.append(snake.target)
        crashed = []
        for snake in moving:
            target = snake.target
            if (
                target == BLOCKED
                or aimed_at.count(target) > 1
                # A tail moves on in time, unless its snake is eating.
                or (
                    (other := owners[target]) and (target != other.body[-1] or other.target in food)
                )
            ):
                snake.crashed = True
                crashed.append(snake)
        if crashed:
            self.crash(crashed)
            if self.hold or self.status != "playing":
                return
            moving = [snake for snake in moving if not snake.crashed]
        self._move(moving)

    def _move(self, snakes: list[Snake]) -> None:
        food, eaters = self.food, []
        for snake in snakes:
            if snake.target in food:
                eaters.append(snake)
            else:
                self.vacate(snake.body.pop())
        for snake in snakes:
            if snake.body:
                self.links[snake.body[0]] |= 1 << snake.heading
                self.touch(snake.body[0])
            snake.steps += 1
            snake.body.appendleft(snake.target)
            self.occupy(snake.target, snake)
            self.laid[snake.target] = snake.steps
            self.links[snake.target] = 1 << opposite(snake.heading)
        for snake in eaters:
            food.remove(snake.target)
            self.eat(snake, snake.target)
        if eaters:
            self.put_out_fruit()
            if not food:
                self.fill_up()

    def occupy(self, cell: int, owner: Snake | None = None) -> None:
        """Take a cell for a snake, or for fruit."""
        self.owners[cell] = owner
        self.changed.append(cell)
        self.changes += 1
        place = self._place[cell]
        if place is not None and place != TAKEN:
            last = self._free.pop()
            if last != cell:
                self._free[place], self._place[last] = last, place
            self._place[cell] = TAKEN

    def vacate(self, cell: int) -> None:
        self.owners[cell] = None
        self.changed.append(cell)
        self.changes += 1
        if self._place[cell] == TAKEN:
            self._place[cell] = len(self._free)
            self._free.append(cell)

    def touch(self, cell: int) -> None:
        self.changed.append(cell)
        self.changes += 1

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

    def facing(self, snake: Snake, pending: Actions) -> int:
        """The way that a snake will next step, once these presses are in."""
        turns = snake.turns.copy()
        for action in pending:
            steered, direction = self.steering.get(action, (None, 0))
            if steered is snake:
                snake.queue(turns, direction)
        return turns[0] if turns else snake.heading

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
        xy = self.board.xy
        bodies = [[xy(cell) for cell in snake.body] for snake in self.snakes]
        return {
            "size": [self.board.width, self.board.height],
            "walls": [xy(cell) for cell in sorted(self.board.walls)],
            "food": [xy(cell) for cell in sorted(self.food)],
            "body": bodies[0],
            "heading": DIRECTIONS[self.snakes[0].heading],
            "rivals": bodies[1:],
        }
