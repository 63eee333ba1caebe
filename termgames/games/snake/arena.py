"""The arena: up to eight snakes on one board. Bots take the seats that people do not."""

from typing import Any, NamedTuple

from termgames.engine.game import Actions, SharedGame
from termgames.games.snake.board import Board, opposite
from termgames.games.snake.core import Snake, SnakeGame

SEATS = 8
WIDTH, HEIGHT = 31, 20  # leaves room for the ranking in 80x24
_SPAWN_TRIES = 6  # a tick


class ArenaTuning(NamedTuple):
    fruit_points: int = 1
    fruit: int = 6
    max_food: int = 30  # past this, the dead leave nothing
    cells_a_morsel: int = 2  # of a dead snake
    crowd: int = 5  # bots make the number of snakes up to this
    lives: int = 3  # for the one player of a local game
    respawn_ticks: int = 20
    safe_distance: int = 6  # from a new snake to any other head, and clear ahead of it
    bot_sight: int = 12  # free cells that a bot wants beyond a move


class Arena(SnakeGame, SharedGame):
    """The edges connect. Alone, the player has seat 0 and three lives; a shared one never ends."""

    tuning: ArenaTuning

    def __init__(self, seed: int, tuning: ArenaTuning, *, fps: int) -> None:
        self.people = {0: "You"}  # names, by seat
        self.arrivals = 0  # and departures
        self.is_shared = False
        self.lives = tuning.lives
        self.due = [0] * SEATS  # the tick from which each seat may have a new snake
        self.born = [0] * SEATS
        self.best = [0] * SEATS  # the best life of whoever has each seat
        self._goals = [0] * SEATS
        super().__init__(seed, tuning, Board(WIDTH, HEIGHT, True), fps, tuning.fruit, SEATS)

    def place_snakes(self) -> None:
        super().place_snakes()
        self._respawn()

    def share(self) -> None:
        self.is_shared = True
        self.leave(0)

    def join(self, name: str) -> int | None:
        """Seat a person, if there is room. A bot gives way if there would be a crowd."""
        seat = next((seat for seat in range(SEATS) if seat not in self.people), None)
        if seat is not None:
            self.people[seat] = name
            self._clear(seat)
            self._respawn()
        return seat

    def leave(self, seat: int) -> None:
        del self.people[seat]
        self._clear(seat)

    def score_of(self, seat: int) -> int:
        return self.snakes[seat].score

    def best_of(self, seat: int) -> int:
        return self.best[seat]

    def _clear(self, seat: int) -> None:
        self._remove(self.snakes[seat])
        self.due[seat] = self.best[seat] = 0
        self.snakes[seat].crashed = False
        self.arrivals += 1

    def is_playing(self, seat: int) -> bool:
        """People take the lowest seats, and so the seats of bots first."""
        return seat < self.tuning.crowd or seat in self.people

    def tick(self, presses: Actions, held: Actions) -> None:
        for snake in self.snakes[: self.tuning.crowd]:
            if snake.body and snake.seat not in self.people:
                snake.turns = [self.choose(snake)]
        super().tick(presses, held)
        if self.status == "playing":
            self._respawn()

    def choose(self, snake: Snake) -> int:
        """A bot's move: toward food, where there is room, and out of other heads' way."""
        board, owners, head = self.board, self.owners, snake.body[0]
        if self._goals[snake.seat] not in self.food and self.food:
            self._goals[snake.seat] = min(sorted(self.food), key=lambda f: board.distance(head, f))
        goal = self._goals[snake.seat]
        options: list[tuple[int, int, int, int]] = []
        for way in (snake.heading, (snake.heading + 1) % 4, (snake.heading + 3) % 4):
            if not owners[cell := board.moves[way][head]]:
                options.append((board.distance(cell, goal), len(options), way, cell))
        best, most = snake.heading, -1
        for _, _, way, cell in sorted(options):
            room = self._room(cell, snake)
            if room >= self.tuning.bot_sight:
                return way
            if room > most:
                best, most = way, room
        return best

    def _room(self, start: int, snake: Snake) -> int:
        """How many free cells lie beyond a move, as far as a bot looks. Half, beside a rival."""
        owners, sight = self.owners, self.tuning.bot_sight
        beside = [other for moves in self.board.moves if (other := owners[moves[start]])]
        if len(beside) == 1:
            return sight  # only its own head is near: open ground
        seen = [start]
        for cell in seen:
            for moves in self.board.moves:
                if not owners[moves[cell]] and moves[cell] not in seen:
                    seen.append(moves[cell])
            if len(seen) >= sight:
                break
        rivals = (other for other in beside if other is not snake)
        is_contested = any(self.board.distance(other.body[0], start) == 1 for other in rivals)
        return min(len(seen), sight) // (2 if is_contested else 1)

    def reward(self, snake: Snake, cell: int, points: int) -> None:
        snake.score += points
        self.best[snake.seat] = max(self.best[snake.seat], snake.score)
        if snake.seat == 0 and not self.is_shared:
            self.score += points
            self.last_meal = (self.ticks, cell, points)

    def crash(self, snakes: list[Snake]) -> None:
        if self.snakes[0] in snakes and not self.is_shared:
            self.lives -= 1
            if not self.lives:
                self.status = "over"
                return
        for snake in snakes:
            self._remove(snake)
            self.due[snake.seat] = self.ticks + self.tuning.respawn_ticks

    def fill_up(self) -> None:
        """Someone will crash."""

    def _remove(self, snake: Snake) -> None:
        remains = list(snake.body)
        for cell in remains:
            self.vacate(cell)
        snake.body.clear()
        snake.score = 0
        aimed_at = [other.target for other in self.snakes if other.body]
        for cell in remains[1 :: self.tuning.cells_a_morsel]:
            if len(self.food) < self.tuning.max_food and cell not in aimed_at:
                self.add_fruit(cell)

    def _respawn(self) -> None:
        for snake in self.snakes:
            if (
                not snake.body
                and self.ticks >= self.due[snake.seat]
                and self.is_playing(snake.seat)
            ):
                for _ in range(_SPAWN_TRIES):
                    head, heading = self.dice.below(self.board.area), self.dice.below(4)
                    if self._is_safe(head, heading):
                        self.spawn(snake, head, heading)
                        self.born[snake.seat] = self.ticks
                        break

    def _is_safe(self, head: int, heading: int) -> bool:
        board, safe = self.board, self.tuning.safe_distance
        cell = head
        for _ in range(2):
            cell = board.moves[opposite(heading)][cell]
        for step in range(3 + safe):
            if self.owners[cell] or (step < 3 and cell in self.food):
                return False
            cell = board.moves[heading][cell]
        return all(
            board.distance(head, other.body[0]) >= safe for other in self.snakes if other.body
        )

    def state(self) -> dict[str, Any]:
        scores = [snake.score for snake in self.snakes]
        return {**super().state(), "scores": scores, "lives": self.lives}
