"""In a room, a turn that arrives late is put where its player saw the head.

The board cannot go back for one player, so only that snake is moved, and only where nobody else
loses by it. Any other late turn is an ordinary one.
"""

from collections import deque

from termgames.api import Input, Inputs
from termgames.games.snake.board import BLOCKED, opposite
from termgames.games.snake.core import WAYS, Snake, SnakeGame

REACTION_STEPS = 3  # a snake never appears this near ahead of a rival, on top of the rival's lag


def put_back(game: SnakeGame, snake: Snake, given: Input) -> Input:
    """Make what turns can be made in the past, and return the input that is left for now."""
    if not given.presses:
        return given
    presses, snake.lag = given.presses, given.lag
    while presses and snake.body and not snake.turns:
        way = WAYS.get(presses[0])
        if way is not None and (way - snake.heading) % 2 and not _turn(game, snake, way):
            break
        presses = presses[1:]
    return given._replace(presses=() if snake.waited else presses)


def start_waiting(game: SnakeGame, crashed: list[Snake]) -> None:
    """Let those wait who may. A snake that was run into can no longer be put back."""
    for snake in crashed:
        snake.waited = int(_may_wait(game, snake))
        if snake.target != BLOCKED and (hit := game.occupants[snake.target]):
            other = game.snakes[hit - 1]
            other.settled = other.settled if other is snake else max(other.settled, other.steps)


def is_overdue(game: SnakeGame, snake: Snake, inputs: Inputs) -> bool:
    """Whether a snake has waited in vain. It gives way to any other, as if it had died in time."""
    aimed_at = (
        game.board.moves[other.facing(given.presses)][other.body[0]]
        for other, given in zip(game.snakes, inputs, strict=True)
        if other.body and not other.waited
    )
    return snake.waited > snake.lag or any(cell in snake.body for cell in aimed_at)


def _may_wait(game: SnakeGame, snake: Snake) -> bool:
    """Whether a snake that has just crashed may wait for a turn that is on its way.

    Not if another's result hangs on it; and not if it was cut off by a move that its player had
    yet to see, since only someone who feigns lag could answer that.
    """
    rivals = [other for other in game.snakes if other.body and other is not snake]
    aimed_at = {other.target for other in rivals} - {BLOCKED}
    if not snake.lag or not aimed_at.isdisjoint([snake.target, *snake.body]):
        return False
    return all(snake.target not in list(other.body)[: snake.lag] for other in rivals)


def _turn(game: SnakeGame, snake: Snake, way: int) -> bool:
    moves, body = game.board.moves, snake.body
    undone = min(snake.lag - snake.waited, snake.steps - snake.settled)
    if undone < 0 or not undone + snake.waited:
        return False
    path = [body[0]]
    for _ in range(undone):
        path[0] = moves[opposite(snake.heading)][path[0]]
    for _ in range(undone + snake.waited):
        path.append(moves[way][path[-1]])
    del path[0]
    if BLOCKED in path or len(set(path)) < len(path) or any(game.occupants[c] for c in path):
        return False
    if not _ahead_of_rivals(game, snake).isdisjoint([*path, moves[way][path[-1]]]):
        return False

    for cell in body:
        game.vacate(cell)
    meals = [cell for cell in path if cell in game.food]
    for cell in meals:
        game.food.remove(cell)
        game.vacate(cell)
        game.eat(snake, cell)
    snake.body = deque([*reversed(path), *list(body)[undone:]][: len(body)])
    for cell in snake.body:
        game.occupy(cell, snake)
    game.put_out_fruit()
    snake.steps += snake.waited
    snake.settled = snake.steps if meals else snake.steps - len(path) + 1
    snake.heading, snake.crashed, snake.waited = way, False, 0
    snake.growth += len(meals)
    return True


def _ahead_of_rivals(game: SnakeGame, snake: Snake) -> set[int]:
    cells = set()
    for other in game.snakes:
        if other.body and other is not snake:
            cell = other.body[0]
            for _ in range(other.lag + REACTION_STEPS):
                if (cell := game.board.moves[other.heading][cell]) == BLOCKED:
                    break
                cells.add(cell)
    return cells
