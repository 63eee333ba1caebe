"""The rival for someone who is alone in a duel's room."""

from termgames.api import DIRECTIONS, Dice, Input
from termgames.games.snake.board import BLOCKED
from termgames.games.snake.core import SnakeGame

REACTION = 4  # ticks before it sees new fruit, and the length of a lapse
ATTENTION = 60  # mean ticks between lapses
SIGHT = 8  # free cells that it wants beyond a move
BERTH = 3  # steps that it keeps from where the rival is going


class DuelBot:
    """It goes for the fruit, sees only small dead ends, and now and then looks away."""

    def __init__(self, game: SnakeGame, seat: int) -> None:
        self._game, self._snake = game, game.snakes[seat]
        self._dice = Dice(game.seed + seat + 1)  # not the game's, which a replay must find unused
        self._goal, self._sees_goal, self._wakes = BLOCKED, 0, 0

    def __call__(self) -> Input:
        game, snake = self._game, self._snake
        if game.hold or snake.crashed:
            return Input()
        if self._goal not in game.food and game.food:
            self._goal = min(sorted(game.food), key=lambda c: game.board.distance(snake.body[0], c))
            self._sees_goal = game.ticks + REACTION + self._dice.below(REACTION)
        if not self._dice.below(ATTENTION):
            self._wakes = game.ticks + REACTION
        if game.ticks < self._wakes:
            return Input()
        way = min(((snake.heading + turn) % 4 for turn in (0, 1, 3)), key=self._cost)
        return Input() if way == snake.heading else Input((DIRECTIONS[way],))

    def _cost(self, way: int) -> tuple[int, int, int]:
        game, board = self._game, self._game.board
        cell = board.moves[way][self._snake.body[0]]
        steps = board.distance(cell, self._goal) if game.ticks >= self._sees_goal else 0
        return -self._room(cell), self._crowding(cell), steps

    def _crowding(self, cell: int) -> int:
        """It sees a rival's moves at once, so to cut one off would be more than a person could."""
        board, rival = self._game.board, self._game.snakes[1 - self._snake.seat]
        path = [rival.body[0]]
        for _ in range(min(REACTION + rival.lag, board.clear_run(path[0], rival.heading))):
            path.append(board.moves[rival.heading][path[-1]])
        return max(0, BERTH - min(board.distance(cell, each) for each in path))

    def _room(self, start: int) -> int:
        game = self._game
        seen = [] if start == BLOCKED or game.occupants[start] else [start]
        for cell in seen:
            beside = game.board.neighbours(cell)
            seen += [each for each in beside if not game.occupants[each] and each not in seen]
            if len(seen) >= SIGHT:
                return SIGHT
        return len(seen)
