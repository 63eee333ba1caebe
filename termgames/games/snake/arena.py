"""The arena: up to eight snakes on one board. Bots take the seats that people do not."""

from typing import Any, NamedTuple, Self

from termgames.api import Inputs, SharedGame
from termgames.games.snake import bots, late_turns
from termgames.games.snake.board import open_board, opposite
from termgames.games.snake.core import Snake, SnakeGame

SEATS = 8
WIDTH, HEIGHT = 31, 20  # leaves room for the ranking in 80x24
ROUND_SECONDS = 120  # in a room
KILL_POINTS = 5  # in a room, for a rival that runs into one's body
_STRENGTHS = (2, 1, 2, 3, 1, 2, 1, 2)  # by seat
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
    # With no reaction time, bots are flawless. These are for a bot of middle strength.
    bot_reaction: int = 0  # ticks before it sees new fruit, or that a rival has turned
    bot_attention: int = 0  # mean ticks between lapses
    bot_berth: int = 0  # steps that it keeps from where a person's head is going
    bot_patience: int = 0  # ticks without a meal, after which a person gets no such berth


class Death(NamedTuple):
    tick: int
    cell: int
    cause: int  # the seat of the snake that it ran into, which may be its own
    is_head_on: bool

    def killer(self, victim: int) -> int | None:
        """The seat that gets the credit."""
        return None if self.is_head_on or self.cause == victim else self.cause


class Arena(SnakeGame, SharedGame):
    """The edges connect. Alone, the player has seat 0 and three lives; a room's is timed."""

    tuning: ArenaTuning

    def __init__(self, seed: int, tuning: ArenaTuning, *, fps: int) -> None:
        self.people = frozenset({0})  # their seats
        self.is_shared = False
        self.lives = tuning.lives
        self.due = [0] * SEATS  # the tick from which each seat may have a new snake
        self.born = [0] * SEATS
        self.points = [0] * SEATS  # of whoever has each seat, for fruit and kills in all lives
        self.kills = [0] * SEATS
        self.deaths: dict[int, Death] = {}  # the last of whoever has each seat
        self._crashes: dict[int, Death] = {}  # the same, but a late turn may undo one
        self.minds = [bots.Mind()] * SEATS
        super().__init__(seed, tuning, open_board(WIDTH, HEIGHT, True), fps, tuning.fruit, SEATS)

    def copy(self) -> Self:
        twin = super().copy()
        twin.due, twin.born = self.due[:], self.born[:]
        twin.points, twin.kills, twin.minds = self.points[:], self.kills[:], self.minds[:]
        twin.deaths, twin._crashes = self.deaths.copy(), self._crashes.copy()
        return twin

    def reseed(self) -> None:
        """A bot's lapse ends. The rest of its mind follows from what was on the board."""
        self.minds = [mind._replace(wakes=0) for mind in self.minds]

    @property
    def visible_seats(self) -> int:
        return SEATS

    def place_snakes(self) -> None:
        super().place_snakes()
        self._respawn()

    def share(self, seats: int) -> None:
        self.is_shared, self.seats = True, SEATS
        self.leave(0)

    def join(self, seat: int) -> None:
        """A bot gives way, if the seat is a bot's."""
        self.people |= {seat}
        self._clear(seat)
        self._respawn()

    def leave(self, seat: int) -> None:
        self.people -= {seat}
        self._clear(seat)

    def score_of(self, seat: int) -> int:
        return self.points[seat]

    def ranking(self) -> list[int]:
        """Kills break a tie."""
        seats = filter(self.is_playing, range(self.seats))
        return sorted(seats, key=lambda seat: (-self.points[seat], -self.kills[seat]))

    @property
    def winner(self) -> int | None:
        return self.ranking()[0] if self.is_shared and self.status != "playing" else None

    @property
    def ticks_left(self) -> int:
        """Of a round in a room."""
        return ROUND_SECONDS * self.tick_rate - self.ticks

    def _clear(self, seat: int) -> None:
        self._remove(self.snakes[seat])
        self.due[seat] = self.points[seat] = self.kills[seat] = 0
        self.deaths.pop(seat, None)
        self.snakes[seat].crashed, self.snakes[seat].lag = False, 0

    def is_playing(self, seat: int) -> bool:
        """People take the lowest seats, and so the seats of bots first."""
        return seat < self.tuning.crowd or seat in self.people

    def strength(self, seat: int) -> int:
        """Of a seat's bot, from 1 to 3; or 0, by rules in which all are flawless."""
        return _STRENGTHS[seat] if self.tuning.bot_reaction else 0

    def tick(self, inputs: Inputs) -> None:
        for snake in self.snakes[: self.tuning.crowd]:
            if snake.body and snake.seat not in self.people:
                steer = bots.humanlike if self.tuning.bot_reaction else bots.flawless
                snake.turns = (steer(self, snake),)
        if self.is_shared:
            inputs = self._allow_for_lag(inputs)
        super().tick(inputs)
        if self.is_shared and not self.ticks_left:
            self.status = "over"
        if self.status == "playing":
            self._respawn()
        self.score = self.points[0]

    def _allow_for_lag(self, inputs: Inputs) -> Inputs:
        inputs = [
            late_turns.put_back(self, snake, given)
            for snake, given in zip(self.snakes, inputs, strict=True)
        ]
        for snake in self.snakes:
            if snake.waited and late_turns.is_overdue(self, snake, inputs):
                self._die(snake)
            elif snake.waited:
                snake.waited += 1
        return inputs

    def choose(self, snake: Snake) -> int:
        """The move of a bot with no human failings."""
        return bots.flawless(self, snake)

    def reward(self, snake: Snake, cell: int, points: int) -> None:
        snake.score += points
        self.points[snake.seat] += points
        if snake.seat == 0 and not self.is_shared:
            self.last_meal = (self.ticks, cell, points)

    def crash(self, snakes: list[Snake]) -> None:
        for snake in snakes:
            self._crashes[snake.seat] = self._death_of(snake, snakes)
        if self.snakes[0] in snakes and not self.is_shared:
            self.lives, self.lives_lost = self.lives - 1, self.lives_lost + 1
            if not self.lives:
                self.deaths |= {snake.seat: self._crashes[snake.seat] for snake in snakes}
                self.status = "over"
                return
        late_turns.start_waiting(self, snakes)
        for snake in snakes:
            if not snake.waited:
                self._die(snake)

    def _death_of(self, snake: Snake, crashed: list[Snake]) -> Death:
        if hit := self.occupants[snake.target]:
            other = self.snakes[hit - 1]
            is_head_on = other.target == snake.body[0] and snake.target == other.body[0]
            return Death(self.ticks, snake.target, other.seat, is_head_on)
        other = next(each for each in crashed if each is not snake and each.target == snake.target)
        return Death(self.ticks, snake.target, other.seat, True)

    def _die(self, snake: Snake) -> None:
        death = self.deaths[snake.seat] = self._crashes[snake.seat]
        if self.is_shared and (killer := death.killer(snake.seat)) is not None:
            self.kills[killer] += 1
            self.points[killer] += KILL_POINTS
        self._remove(snake)
        self.due[snake.seat] = self.ticks + self.tuning.respawn_ticks

    def fill_up(self) -> None:
        """Someone will crash."""

    def _remove(self, snake: Snake) -> None:
        remains = list(snake.body)
        for cell in remains:
            self.vacate(cell)
        snake.body.clear()
        snake.score = snake.waited = 0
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
            if self.occupants[cell] or (step < 3 and cell in self.food):
                return False
            cell = board.moves[heading][cell]
        return all(
            board.distance(head, other.body[0]) >= safe for other in self.snakes if other.body
        )

    def state(self) -> dict[str, Any]:
        scores = [snake.score for snake in self.snakes]
        deaths = self.deaths
        room = {"points": self.points[:], "kills": self.kills[:], "ticks_left": self.ticks_left}
        return {
            **super().state(),
            "scores": scores,
            "lives": self.lives,
            "strengths": [
                0 if seat in self.people else self.strength(seat) for seat in range(SEATS)
            ],
            "killers": [deaths[seat].cause if seat in deaths else None for seat in range(SEATS)],
            "head_on": [seat in deaths and deaths[seat].is_head_on for seat in range(SEATS)],
            **(room if self.is_shared else {}),
        }
