"""Who plays whom, from which seat. On each seed, every bot has every seat equally often."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations

from termgames.engine.dice import Dice

DRAWS = 30  # of a seating for each seed, from which the evenest is kept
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
    """The bots stand in a circle. Each seed has one seating, which is turned right round it.

    So how often two bots meet depends only on how far apart they stand.
    """
    dice, met = Dice(seeds[0]), Counter[int]()  # by that distance

    def draw() -> Seating:
        left = list(range(bots))
        return tuple(left.pop(dice.below(len(left))) for _ in range(seats))

    def meetings(seating: Seating) -> Counter[int]:
        return Counter((one - other) % bots for one, other in permutations(seating, 2))

    def unevenness(seating: Seating) -> int:
        return sum(count**2 for count in (met + meetings(seating)).values())

    for seed in seeds:
        seating = min((draw() for _ in range(DRAWS)), key=unevenness)
        met.update(meetings(seating))
        yield from ((seed, tuple((bot + turn) % bots for bot in seating)) for turn in range(bots))
