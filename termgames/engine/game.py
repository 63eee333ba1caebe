"""What every game's rules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Self, TypeVar

from termgames.engine.dice import Dice
from termgames.engine.inputs import Actions, Inputs, by_seat, unknown_action

Pilot = Callable[[], Actions]
Status = Literal["playing", "won", "over"]
T = TypeVar("T")


class Setup(NamedTuple):
    """All that decides a game besides its inputs."""

    game: str
    mode: str
    seed: int
    options: dict[str, Any]
    tuning: dict[str, int]
    rules: int = 1  # which revision of the mode's rules
    seats: int = 0  # of a round in a shared room


class Game(ABC):
    """Rules with no I/O and no clock: the same seed and inputs always give the same game."""

    actions: Actions
    tick_rate: int
    seats = 1  # how many inputs a tick takes
    lives_lost = 0  # a tick that raises this, or ends the game, waits for keys on their way
    setup: Setup  # which the catalog fills in

    def __init__(self, seed: int) -> None:
        self.seed, self.dice = seed, Dice(seed)
        self.ticks = 0
        self.score = 0
        self.status: Status = "playing"

    @abstractmethod
    def tick(self, inputs: Inputs) -> None:
        """Apply the rules once. `ticks` already counts this tick."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """This game's own part of the snapshot."""

    def advance(self, inputs: Inputs) -> None:
        """Run one tick, unless the game has ended."""
        if self.status == "playing":
            self.ticks += 1
            self.tick(inputs)

    def step(self, *presses: str, held: Iterable[str] = ()) -> None:
        """`advance` for bots, with the presses that arrived and the actions that are held down."""
        held = (held,) if isinstance(held, str) else tuple(held)
        try:
            inputs = by_seat(presses, held, self.actions, self.seats)
        except TypeError:  # a list, say, which cannot be looked up
            odd = next(action for action in presses + held if not isinstance(action, str))
            raise unknown_action(odd, self.actions) from None
        self.advance(inputs)

    def snapshot(self) -> dict[str, Any]:
        """The state as plain JSON data."""
        return {"score": self.score, "status": self.status, "ticks": self.ticks, **self.state()}

    def clone(self) -> Self:
        """An equal and separate game. To be quicker, override it and start from `shallow_clone`."""
        from copy import deepcopy

        return deepcopy(self)

    def shallow_clone(self) -> Self:
        """A clone that still shares its lists, sets and other objects, but not its dice."""
        twin = shallow_copy(self)
        twin.dice = self.dice.clone()
        return twin

    @property
    def seconds(self) -> float:
        """How long it has been played for."""
        return self.ticks / self.tick_rate

    @property
    def winner(self) -> int | None:
        """The seat that has won a game of several."""
        return None

    def ranking(self) -> list[int]:
        """The seats that are in play, best first."""
        return sorted(range(self.seats), key=lambda seat: -self.final_score(seat))

    @property
    def mark(self) -> int:
        """How far it got, such as a height, for a view that marks people's best runs."""
        return 0

    def score_of(self, seat: int) -> int:
        """The score that a seat's player sees."""
        return self.score

    def final_score(self, seat: int) -> int:
        """The score that would be recorded for a seat, were it left now."""
        return self.score_of(seat)


class SharedGame(Game):
    """A game that a room on a server can play in rounds."""

    @abstractmethod
    def share(self, seats: int) -> None:
        """Before the first tick: become a round for so many, which will end by itself."""

    def join(self, seat: int) -> None:
        """Someone has taken a seat: in the first tick, or later if the room is `drop_in`."""

    def leave(self, seat: int) -> None: ...


def shallow_copy(thing: T) -> T:
    """As `copy.copy` for a plain object, in a quarter of the time."""
    twin = object.__new__(type(thing))
    twin.__dict__ = thing.__dict__.copy()
    return twin
