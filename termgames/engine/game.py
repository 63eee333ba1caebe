"""What every game's rules have in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Literal, TypeVar

from termgames.engine.errors import BadInput, quote

Actions = tuple[str, ...]
Pilot = Callable[[], Actions]
Status = Literal["playing", "won", "over"]
T = TypeVar("T")
# Every game takes these, and ignores those that it has no use for.
DIRECTIONS = ("up", "right", "down", "left")
ACTIONS = (*DIRECTIONS, "jump")


class Dice:
    """Seeded chance, through `random()` alone: the one sequence that Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._source = random.Random(seed)

    def below(self, limit: int) -> int:
        return int(self._source.random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]


class Game(ABC):
    """Rules with no I/O and no clock: the same seed and inputs always give the same game."""

    actions: Collection[str] = ACTIONS
    tick_rate: int
    origin: tuple[str, str]  # the names of its game and mode in the catalog

    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        self.ticks = 0
        self.score = 0
        self.status: Status = "playing"

    def step(self, *presses: str, held: Iterable[str] = ()) -> None:
        """Run one tick, with the presses that arrived during it and the actions held down."""
        held = (held,) if isinstance(held, str) else tuple(held)
        self.check(presses + held)
        if self.status == "playing":
            self.ticks += 1
            self.tick(presses, held)

    def check(self, actions: Actions) -> None:
        for action in actions:
            if not isinstance(action, str) or action not in self.actions:
                raise BadInput(f"unknown action {quote(action)}: use {', '.join(self.actions)}")

    @property
    def seconds(self) -> float:
        """How long it has been played for."""
        return self.ticks / self.tick_rate

    def snapshot(self) -> dict[str, Any]:
        """The state as plain JSON data."""
        return {"score": self.score, "status": self.status, "ticks": self.ticks, **self.state()}

    @abstractmethod
    def tick(self, presses: Actions, held: Actions) -> None:
        """Apply the rules once. `ticks` already counts this tick."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """This game's own part of the snapshot."""


class SharedGame(Game):
    """A game that people can join and leave while it runs."""

    @abstractmethod
    def share(self) -> None:
        """Empty its seats, and let it run without end."""

    @abstractmethod
    def join(self, name: str) -> int | None:
        """Give someone a seat, if one is free."""

    @abstractmethod
    def leave(self, seat: int) -> None: ...

    @abstractmethod
    def score_of(self, seat: int) -> int: ...

    @abstractmethod
    def best_of(self, seat: int) -> int:
        """The best score that this seat's player has had."""


def seated(action: str, seat: int) -> str:
    """The name of an action taken from a seat: `up` from the first, `up:1` from the next."""
    return f"{action}:{seat}" if seat else action
