"""Who plays whom, from which seat. On each seed, every bot has every seat equally often."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from termgames.engine.dice import Dice

DRAWS = 30  # of the bots' order for each seed, from which the evenest is kept
Seating = tuple[int, ...]  # a bot's number for each seat


def game_count(bots: int, seats: int, seeds: range) -> int:
    return len(seeds) * bots * (bots - 1 if seats == 2 else 1)


def schedule(bots: int, seats: int, seeds: range) -> Iterator[tuple[int, Seating]]:
    """Games of the same bots come together, so that their processes can be kept."""
    if seats == 1:
        yield from ((seed, (bot,)) for bot in range(bots) for seed in seeds)
    elif seats == 2:
        for pair in combinations(range(bots), 2):
            yield from ((seed, seating) for seed in seeds for seating in (pair, pair[::-1]))
    else:
        yield from _rotations(bots, seats, seeds)


def _rotations(bots: int, seats: int, seeds: range) -> Iterator[tuple[int, Seating]]:
    """For each seed the bots stand in a circle, and each run of neighbours plays once."""
    dice, met = Dice(seeds[0]), Counter[tuple[int, int]]()

    def draw() -> list[Seating]:
        left = list(range(bots))
        circle = [left.pop(dice.below(len(left))) for _ in range(bots)] * 2
        return [tuple(circle[first : first + seats]) for first in range(bots)]

    def meetings(games: list[Seating]) -> Counter[tuple[int, int]]:
        return Counter(pair for game in games for pair in combinations(sorted(game), 2))

    def unevenness(games: list[Seating]) -> int:
        return sum(met[pair] * count for pair, count in meetings(games).items())

    for seed in seeds:
        games = min((draw() for _ in range(DRAWS)), key=unevenness)
        met.update(meetings(games))
        yield from ((seed, game) for game in games)
