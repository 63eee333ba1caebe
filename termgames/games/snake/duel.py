"""The duel: two snakes, on one keyboard or in a room on a server."""

from typing import Any, Protocol

from termgames.api import BadInput, Inputs, SharedGame
from termgames.games.snake import late_turns
from termgames.games.snake.board import LEFT, RIGHT
from termgames.games.snake.core import Snake
from termgames.games.snake.rounds import Rounds, RoundsTuning

# In a room, where a duel has to end whatever its players do.
ROUND_SECONDS = 40  # after which the longer snake takes the round
MAX_ROUNDS = 7
ROUND_POINTS = 100


class DuelTuning(RoundsTuning, Protocol):
    @property
    def rounds_to_win(self) -> int: ...


class Duel(Rounds, SharedGame):
    """First to three rounds. A round in which both crash is a draw."""

    tuning: DuelTuning
    seats = 2
    wins: tuple[int, ...] = (0, 0)
    rounds = 0  # that have ended
    round_winner: int | None = None  # of the last
    round_ticks = 0
    is_shared = False
    quitter: int | None = None
    _doomed: frozenset[int] = frozenset()  # seats whose crash no late turn can undo

    def share(self, seats: int) -> None:
        self.is_shared = True

    def leave(self, seat: int) -> None:
        self.quitter = seat

    @property
    def ticks_left(self) -> int:
        """Of a round in a room."""
        return max(0, ROUND_SECONDS * self.tick_rate - self.round_ticks)

    @property
    def winner(self) -> int | None:
        scores = (self.score_of(0), self.score_of(1)) if self.is_shared else self.wins
        is_decided = self.status != "playing" and scores[0] != scores[1]
        return scores.index(max(scores)) if is_decided else None

    def ranking(self) -> list[int]:
        return sorted(range(2), key=lambda seat: (-self.wins[seat], -self.score_of(seat)))

    def score_of(self, seat: int) -> int:
        """In a room, fruit only breaks a tie in rounds."""
        if not self.is_shared:
            return self.score
        return ROUND_POINTS * self.wins[seat] + min(self.snakes[seat].score, ROUND_POINTS - 1)

    def place_snakes(self) -> None:
        board, (first, second) = self.board, self.snakes
        self.round_ticks = 0
        if board.is_level:
            self.spawn(first, board.start)
            free = [cell for cell in board.fruit_cells if not self.occupants[cell]]
            if not free:
                raise BadInput("this level has no room for a second snake")
            mirrored = board.area - 1 - board.start
            self.spawn(second, min(free, key=lambda cell: board.distance(cell, mirrored)))
        else:
            x, y = max(2, board.width // 5), board.height // 2
            self.spawn(first, y * board.width + x, RIGHT)
            self.spawn(second, y * board.width - 1 - x, LEFT)

    def tick(self, inputs: Inputs) -> None:
        if self.quitter is not None:
            self._forfeit(self.quitter)
        elif self.is_shared and not self.next_board:
            self._tick_in_room(inputs)
        else:
            super().tick(inputs)
        self.score = self.score_of(0)

    def _tick_in_room(self, inputs: Inputs) -> None:
        self.round_ticks += not self.hold
        inputs = [
            given if snake.seat in self._doomed else late_turns.put_back(self, snake, given)
            for snake, given in zip(self.snakes, inputs, strict=True)
        ]
        for snake in self.snakes:
            if snake.waited:
                if late_turns.is_overdue(self, snake, inputs):
                    self._doomed |= {snake.seat}
                snake.waited += 1
        rounds = self.rounds
        self._judge_crashes()
        if self.rounds == rounds:
            super().tick(inputs)
        if self.rounds == rounds and not (self.ticks_left or any(s.waited for s in self.snakes)):
            lengths = [len(snake.body) + snake.growth for snake in self.snakes]
            self._end_round([s for s in self.snakes if lengths[s.seat] == min(lengths)])

    def crash(self, snakes: list[Snake]) -> None:
        if not self.is_shared:
            self._end_round(snakes)
            return
        late_turns.start_waiting(self, snakes)
        self._doomed |= {snake.seat for snake in snakes if not snake.waited}
        for snake in snakes:
            snake.waited = 1  # even a doomed one, as its rival's crash may be as early
        self._judge_crashes()

    def _judge_crashes(self) -> None:
        """The earliest crash loses the round, once no turn that is on its way can undo it."""
        longest = max(snake.waited for snake in self.snakes)
        first = [snake for snake in self.snakes if snake.waited == longest]
        if longest and all(snake.seat in self._doomed for snake in first):
            for snake in self.snakes:
                snake.crashed, snake.waited = snake in first, 0
            self._doomed = frozenset()
            self._end_round(first)

    def _end_round(self, losers: list[Snake]) -> None:
        self.lives_lost, self.rounds = self.lives_lost + 1, self.rounds + 1
        self.wins = tuple(self.wins[snake.seat] + (snake not in losers) for snake in self.snakes)
        self.round_winner = 1 - losers[0].seat if len(losers) == 1 else None
        is_last = self.is_shared and self.rounds == MAX_ROUNDS
        if is_last or max(self.wins) >= self.tuning.rounds_to_win:
            self.status = "over"
        else:
            self.rest(then=self.board)

    def _forfeit(self, seat: int) -> None:
        most = self.tuning.rounds_to_win
        self.wins = (self.wins[0], most) if seat == 0 else (most, self.wins[1])
        self.status = "over"

    def fill_up(self) -> None:
        """The round goes on until someone crashes."""

    def state(self) -> dict[str, Any]:
        rounds = {"wins": list(self.wins), "rounds": self.rounds, "round_winner": self.round_winner}
        room = {"ticks_left": self.ticks_left} if self.is_shared else {}
        return {**super().state(), **rounds, **room}
