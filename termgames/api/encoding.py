"""A game as a learner meets it: numbered actions, and an array to look at."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from termgames.engine.game import Game
from termgames.engine.inputs import Input, Inputs

if TYPE_CHECKING:
    from numpy.typing import NDArray

G = TypeVar("G", bound=Game)
PATIENCE_SECONDS = 120


class Encoding(ABC, Generic[G]):
    """One is made for each environment, from a new game, and serves all its episodes."""

    actions: Sequence[Input]
    bounds: tuple[float, float] = -1, 1  # of every number in an observation

    def __init__(self, game: G) -> None:
        # The ticks without a point, after which a solo episode is cut short.
        self.patience = PATIENCE_SECONDS * game.tick_rate

    @abstractmethod
    def observe(self, game: G, seat: int) -> "NDArray[Any]":
        """A new array, always of the same shape and type."""

    def advance(self, game: G, inputs: Inputs) -> None:
        """Take one step of the environment."""
        game.advance(inputs)

    def is_out(self, game: G, seat: int) -> bool:
        """Whether a round is over for a seat, while the others play on."""
        return False
