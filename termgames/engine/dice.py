"""Seeded chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """It uses `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        self._source = Random(seed)
        self._is_shared = False

    def below(self, limit: int) -> int:
        if self._is_shared:
            state, self._is_shared = self._source.getstate(), False
            self._source = Random.__new__(Random)  # without the cost of seeding
            self._source.setstate(state)
        return int(self._source.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def clone(self) -> "Dice":
        """Copy on write: the generator's state is large, and most clones never roll."""
        twin = Dice.__new__(Dice)
        twin._source = self._source
        twin._is_shared = self._is_shared = True
        return twin
