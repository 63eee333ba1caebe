"""What every game's rules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Self, TypeVar

from termgames.engine.dice import Dice
from termgames.engine.history import History
from termgames.engine.inputs import Actions, Inputs, by_seat, unknown_action
from termgames.engine.options import checked, parse_seed, whole_number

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
    is_reseeded = False  # whether it comes from `clone(seed=...)`

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if own := vars(cls).get("clone"):  # a game for 0.2.0 overrides this, and takes no seed
            cls.clone = lambda self, seed=None: own(self)._with_seed(seed)  # type: ignore[method-assign]

    def __init__(self, seed: int) -> None:
        self.seed, self.dice = seed, Dice(seed)
        self.ticks = 0
        self.score = 0
        self.status: Status = "playing"
        self.input_history: History | None = None  # kept only if a script asks, for `save_replay`

    @abstractmethod
    def tick(self, inputs: Inputs) -> None:
        """Apply the rules once. `ticks` already counts this tick."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """The part of the snapshot that is the same from every seat."""

    def seat_state(self, seat: int) -> dict[str, Any]:
        """The part of the snapshot that depends on who looks."""
        return {}

    def reseed(self) -> None:
        """`seed` and `dice` are new. Draw again whatever chance has decided but not yet shown."""

    def advance(self, inputs: Inputs) -> None:
        """Run one tick, unless the game has ended."""
        if self.status == "playing":
            if self.input_history is not None:
                self.input_history = History(self.input_history, tuple(inputs))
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

    def snapshot(self, seat: int = 0) -> dict[str, Any]:
        """All that a seat's player can see, as plain JSON data."""
        seat = checked("seat", whole_number(0, self.visible_seats - 1), seat)
        snapshot = {
            "score": self.score_of(seat),
            "status": self.status,
            "ticks": self.ticks,
            "tick_rate": self.tick_rate,
            "seat": seat,
        }
        rivalry = {"winner": self.winner, "ranking": self.ranking()} if self.seats > 1 else {}
        return {**snapshot, **rivalry, **self.state(), **self.seat_state(seat)}

    def clone(self, seed: int | None = None) -> Self:
        """An equal and separate game; or, with a seed, the same position with another future."""
        return self.copy()._with_seed(seed)

    def _with_seed(self, seed: int | None) -> Self:
        if seed is not None:
            self.seed, self.is_reseeded = checked("seed", parse_seed, seed), True
            if hasattr(self, "setup"):
                self.setup = self.setup._replace(seed=self.seed)
            self.dice.reseed(self.seed)
            self.reseed()
        return self

    def copy(self) -> Self:
        """What `clone` starts from. To be quicker, override it and start from `shallow_clone`."""
        from copy import deepcopy

        return deepcopy(self)

    def shallow_clone(self) -> Self:
        """A clone that still shares its lists, sets and other objects, but not its dice."""
        twin = shallow_copy(self)
        twin.dice = self.dice.clone()
        return twin

    @property
    def visible_seats(self) -> int:
        """How many seats have a snapshot: more than `seats`, if the rules play some themselves."""
        return self.seats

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
    # The dict that Python 3.11 makes for an object slows every attribute. A plain one does not.
    thing.__dict__ = {**thing.__dict__}
    twin.__dict__ = thing.__dict__.copy()
    return twin
