"""What every game's view has in common."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from termgames.engine.game import Game
from termgames.engine.inputs import Actions, Inputs
from termgames.terminal.canvas import Canvas, Frame, Size

G = TypeVar("G", bound=Game)
OUTRO_FRAMES = 8  # drawn after a game ends and before its card, for a closing effect


class Moment(NamedTuple):
    """When a frame is drawn, and for whom."""

    seat: int = 0
    fraction: float = (
        0.5  # of the way from the last tick to the next; a half when time stands still
    )
    upcoming: Inputs = ()  # what the next tick will get, so that a key can show at once
    outro: int = 0  # frames since the game ended, up to OUTRO_FRAMES
    is_plain: bool = False  # the link is slow or the server busy, so leave out what only decorates
    is_onlooker: bool = False  # the viewer follows the seat, and is not its player

    def presses(self, seat: int) -> Actions:
        return self.upcoming[seat].presses if seat < len(self.upcoming) else ()


class View(ABC, Generic[G]):
    """Draws a game in the rectangle that it is given. It reads the game and never changes it.

    Scenery goes on `canvas`, which is kept from frame to frame, so only what changes is drawn
    again. Whatever moves goes on a new `Frame` over it. A view may be made in the middle of a game,
    any number of ticks may pass between two frames, and `game` may be replaced by an earlier clone.
    """

    help: tuple[str, ...] = ()  # in place of its mode's
    glides = False  # whether it wants frames between ticks, to use `Moment.fraction`
    draws_ahead = False  # whether ticks may be drawn early, and again: it shows the game alone
    is_shareable = False  # whether its canvas and `status` are the same for every seat and moment
    # These are set before each frame.
    seat, is_onlooker = 0, False
    names: tuple[str, ...] = ()  # of the players, by seat, where they are known
    ghost: G | None = None  # a stored run on the same seed, at the same tick or at its end
    marks: tuple[tuple[str, int], ...] = ()  # names, and the `Game.mark` of each one's best run

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        """`blocks` says that half blocks in two colours can be shown: Unicode, and colour."""
        self.game, self.canvas, self.blocks = game, canvas, blocks

    @classmethod
    @abstractmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        """The rectangle that it would fill in some space; or, if that is too small, its least."""

    @abstractmethod
    def draw(self, moment: Moment) -> Frame: ...

    @abstractmethod
    def focus(self) -> tuple[int, int]:
        """Where the action is on the canvas, for a preview that shows only a part."""

    def is_outdated(self) -> bool:
        """Whether the game needs a new view, as for a new level."""
        return False

    def status(self) -> str:
        """What the score line says after the score, in at most 36 columns."""
        return ""

    def verdict(self) -> str:
        """One line about how the game ended, for its card."""
        return ""

    def name_of(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else ""
