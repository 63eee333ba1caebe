"""Snake's autopilot. It knows the walls, the snakes and the fruit, as a player does."""

from termgames.api import DIRECTIONS, Actions, Pilot, seated
from termgames.games.snake.arena import Arena
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.pilot.filler import Filler
from termgames.games.snake.pilot.streets import street_plans
from termgames.games.snake.pilot.survivor import Survivor


def pilot(game: SnakeGame) -> Pilot:
    if isinstance(game, Arena):
        snake = game.snakes[0]
        return lambda: (DIRECTIONS[game.choose(snake)],) if snake.body else ()
    drivers = [Driver(game, snake) for snake in game.snakes]
    return lambda: sum((driver.presses() for driver in drivers), ())


class Driver:
    """Steers one snake: to fill the board where that is certain to work, and else to survive."""

    def __init__(self, game: SnakeGame, snake: Snake) -> None:
        self._game, self._snake = game, snake
        self._survey()
        self._expected: object = None

    def _survey(self) -> None:
        self._board = self._game.board
        self._plans = street_plans(self._board) if len(self._game.snakes) == 1 else []

    def presses(self) -> Actions:
        game, snake = self._game, self._snake
        if game.hold or game.status != "playing" or snake.turns:
            return ()
        board, body = game.board, snake.body
        if board is not self._board:
            self._survey()
        if (body, body[0], snake.steps) != self._expected:  # a new round, or someone else steered
            self._filler: Filler | None = None
            self._survivor = Survivor(game, snake)
        if not self._filler and (fitting := [plan for plan in self._plans if plan.fits(body)]):
            self._filler = Filler(fitting[0], body, game.food)
        cell = (self._filler or self._survivor).next_cell()
        self._expected = (body, cell, snake.steps + 1)
        way = board.way_to(body[0], cell)
        return () if way == snake.heading else (seated(DIRECTIONS[way], snake.seat),)
