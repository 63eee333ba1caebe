"""How the arena's bots steer."""

from typing import NamedTuple, Protocol

from termgames.api import Dice
from termgames.games.snake.board import Board
from termgames.games.snake.core import Snake


class Mind(NamedTuple):
    goal: int = 0  # a cell with food
    sees_goal: int = 0  # from this tick
    wakes: int = 0  # the tick at which a lapse ends


class Tuning(Protocol):
    @property
    def bot_sight(self) -> int: ...
    @property
    def bot_reaction(self) -> int: ...
    @property
    def bot_attention(self) -> int: ...
    @property
    def bot_berth(self) -> int: ...
    @property
    def bot_patience(self) -> int: ...


class World(Protocol):
    """What a bot needs of the arena."""

    board: Board
    dice: Dice
    ticks: int
    snakes: list[Snake]
    food: set[int]
    occupants: bytearray
    people: frozenset[int]
    born: list[int]
    minds: list[Mind]

    @property
    def tuning(self) -> Tuning: ...
    def strength(self, seat: int) -> int: ...


def flawless(world: World, snake: Snake) -> int:
    """Toward food, where there is room, and out of other heads' way."""
    board, head = world.board, snake.body[0]
    if world.minds[snake.seat].goal not in world.food and world.food:
        nearest = min(sorted(world.food), key=lambda food: board.distance(head, food))
        world.minds[snake.seat] = Mind(nearest)
    goal = world.minds[snake.seat].goal
    options = [(way, cell) for way, cell in _moves(board, snake) if not world.occupants[cell]]
    options.sort(key=lambda option: board.distance(option[1], goal))
    return _first_with_room(world, snake, options, world.tuning.bot_sight)


def humanlike(world: World, snake: Snake) -> int:
    """It is late to see things, has lapses, and keeps out of people's way."""
    board, tuning, strength = world.board, world.tuning, world.strength(snake.seat)
    reaction, mind = tuning.bot_reaction + 2 - strength, world.minds[snake.seat]
    berths = _berths(world, snake, strength)
    if mind.goal not in world.food and world.food:
        mind = Mind(_pick_food(world, snake), world.ticks + reaction, mind.wakes)
    if not world.dice.below(max(1, tuning.bot_attention * strength // 2)):
        mind = mind._replace(wakes=world.ticks + reaction)
    world.minds[snake.seat] = mind
    # Just after a turn it may be late with the next. Were it always, it would circle its food.
    is_late = snake.steps - snake.settled < reaction - 2 and world.dice.below(3) > 0
    is_aiming = world.ticks >= mind.sees_goal and not is_late

    def cost(option: tuple[int, int]) -> tuple[int, int]:
        cell = option[1]
        crowding = sum(max(0, berth - board.distance(cell, each)) for each, berth in berths)
        return crowding, board.distance(cell, mind.goal) if is_aiming else 0

    options = _moves(board, snake)
    if world.ticks < mind.wakes and not cost(options[0])[0]:
        return snake.heading
    if _is_unseen(world, snake, options[0][1], reaction):
        return snake.heading
    options = sorted((option for option in options if not world.occupants[option[1]]), key=cost)
    return _first_with_room(world, snake, options, tuning.bot_sight * strength // 3)


def _moves(board: Board, snake: Snake) -> list[tuple[int, int]]:
    """Each way that it can go and the cell there, with straight on first."""
    ways = snake.heading, (snake.heading + 1) % 4, (snake.heading + 3) % 4
    return [(way, board.moves[way][snake.body[0]]) for way in ways]


def _berths(world: World, snake: Snake, strength: int) -> list[tuple[int, int]]:
    """Where each near head is going, and how many steps the bot would keep from there."""
    board, berths = world.board, []
    for other in world.snakes:
        if other.body and other is not snake:
            moves = board.moves[other.heading]
            cell, berth = moves[other.body[0]], min(strength, 2)
            if _is_spared(world, other):
                cell, berth = moves[cell], world.tuning.bot_berth
            if board.distance(snake.body[0], cell) <= berth:
                berths.append((cell, berth))
    return berths


def _is_spared(world: World, snake: Snake) -> bool:
    """Bots make way for a person, but not for one who has stopped eating, and could idle on."""
    if snake.seat not in world.people or not snake.body:
        return False
    hunger = snake.steps - snake.meals[-1] if snake.meals else world.ticks - world.born[snake.seat]
    return hunger < world.tuning.bot_patience


def _pick_food(world: World, snake: Snake) -> int:
    """The nearest, of those that no other bot is after and no person is much nearer to."""
    distance, head = world.board.distance, snake.body[0]
    people = [other.body[0] for other in world.snakes if _is_spared(world, other)]
    bots = (other for other in world.snakes if other.body and other.seat not in world.people)
    wanted = {world.minds[other.seat].goal for other in bots}

    def cost(food: int) -> tuple[bool, int, int]:
        steps = distance(head, food)
        is_taken = food in wanted or any(2 * distance(each, food) < steps for each in people)
        return is_taken, steps, food

    return min(world.food, key=cost)


def _is_unseen(world: World, snake: Snake, cell: int, reaction: int) -> bool:
    """Whether a rival is on a cell by a turn that is too fresh to have been seen."""
    if world.occupants[cell] in (0, snake.seat + 1):
        return False
    rival = world.snakes[world.occupants[cell] - 1]
    since = rival.steps - rival.settled
    return since < reaction - 2 and rival.body.index(cell) <= since


def _first_with_room(world: World, snake: Snake, options: list[tuple[int, int]], sight: int) -> int:
    best, most = snake.heading, -1
    for way, cell in options:
        room = _room(world, cell, snake, sight)
        if room >= sight:
            return way
        if room > most:
            best, most = way, room
    return best


def _room(world: World, start: int, snake: Snake, sight: int) -> int:
    """How many free cells lie beyond a move, as far as a bot looks. Half, beside a rival."""
    board, occupants = world.board, world.occupants
    beside = [other for moves in board.moves if (other := occupants[moves[start]])]
    if len(beside) == 1:
        return sight  # only its own head is near: open ground
    seen = [start]
    for cell in seen:
        for moves in board.moves:
            if not occupants[moves[cell]] and moves[cell] not in seen:
                seen.append(moves[cell])
        if len(seen) >= sight:
            break
    rivals = (world.snakes[other - 1] for other in beside if other - 1 != snake.seat)
    is_contested = any(board.distance(other.body[0], start) == 1 for other in rivals)
    return min(len(seen), sight) // (2 if is_contested else 1)
