"""A player of Snake: the nearest fruit by the fewest turns, and not into a dead end that shows."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from termgames.engine.inputs import DIRECTIONS, Input
from termgames.games.snake.board import BLOCKED
from tests.benchmarks.models.person import Person


@dataclass
class Figure:
    body: deque  # empty while there is nothing to steer
    heading: int
    eaten: set = field(default_factory=set)


class SnakePlayer(Person):
    """It has the first seat."""

    def setting(self, game):
        return game.board, bool(game.snakes[0].body), bool(game.hold)

    def figure(self, sight):
        snake = sight.game.snakes[0]
        return Figure(deque(() if sight.game.hold else snake.body), snake.heading)

    def pose(self, figure):
        return figure.heading

    def imagine(self, figure, given):
        game, body = self.sight.game, figure.body
        if given and (DIRECTIONS.index(given.presses[0]) - figure.heading) % 2:
            figure.heading = DIRECTIONS.index(given.presses[0])
        if body and (cell := game.board.moves[figure.heading][body[0]]) != BLOCKED:
            body.appendleft(cell)
            figure.eaten.add(cell) if cell in game.food else body.pop()

    def decide(self, figure, ahead):
        if not figure.body:
            return None
        game, head, heading = self.sight.game, figure.body[0], figure.heading
        board, taken = game.board, {BLOCKED, *figure.body, *_rivals(game, ahead)}
        fruit = sorted(game.food - figure.eaten)
        star = getattr(game, "bonus", None)
        nearest = min(fruit, key=lambda cell: board.distance(head, cell), default=None)
        goal = star if star in fruit else nearest

        def cost(way):
            cell = board.moves[way][head]
            steps = 0 if goal is None else _steps(board, cell, goal)
            return steps, board.moves[way][cell] in taken, way != heading

        ways = [heading, (heading + 1) % 4, (heading + 3) % 4]
        ways = sorted((way for way in ways if board.moves[way][head] not in taken), key=cost)
        enough = min(self.skill.foresight, len(figure.body))
        best, most = heading, 0
        for way in ways:
            if most < enough and (room := _room(board, way, head, taken, enough)) > most:
                best, most = way, room
        return None if best == heading else Input((DIRECTIONS[best],))


def _rivals(game, ahead):
    """Their cells, and those that they will reach if they go straight on."""
    for rival in game.snakes[1:]:
        if rival.body:
            yield from rival.body
            cell = rival.body[0]
            for _ in range(ahead + 1):
                yield (cell := game.board.moves[rival.heading][cell])


def _room(board, way, head, taken, enough):
    """How many free cells lie one way, up to enough."""
    cells = [board.moves[way][head]]
    seen = set(cells)
    for cell in cells:
        for moves in board.moves:
            if (beside := moves[cell]) not in taken and beside not in seen:
                seen.add(beside)
                cells.append(beside)
        if len(cells) >= enough:
            return enough
    return len(cells)


def _steps(board, cell, goal):
    """Round the walls, but as if no snake were in the way."""
    if not board.walls:
        return board.distance(cell, goal)
    return _steps_to(board, goal).get(cell, board.area)


@lru_cache(maxsize=8)
def _steps_to(board, goal):
    steps, cells = {goal: 0}, [goal]
    for cell in cells:
        for beside in board.neighbours(cell):
            if beside not in steps:
                steps[beside] = steps[cell] + 1
                cells.append(beside)
    return steps
