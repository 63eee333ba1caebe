"""What every game's view has in common."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from termgames.engine.game import Actions, Game
from termgames.terminal.canvas import Canvas, Frame, Size

G = TypeVar("G", bound=Game)
AFTERGLOW_FRAMES = 8  # drawn after a game ends and before its card, for a closing effect


class View(ABC, Generic[G]):
    """Draws one game for one size of window. It reads the game and never changes it.

    Scenery goes on `canvas`, which is kept from frame to frame, so only what changes is drawn
    again. Whatever moves goes on a new `Frame` over it. Any number of ticks may pass between two
    frames, and a view may be made in the middle of a game. The canvas's first and last rows are
    left for the score line and the hints.
    """

    canvas: Canvas
    needs: Size = (80, 24)  # the smallest window that it can be played in
    help: tuple[str, ...] = ()  # in place of its mode's

    def __init__(self, game: G, size: Size, blocks: bool) -> None:
        """`blocks` says that half blocks in two colours can be shown: Unicode, and colour."""
        self.game, self.size, self.blocks = game, size, blocks

    @abstractmethod
    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        """The picture now, as seen from a seat.

        `pending` holds the presses that the next tick will get. `afterglow` counts up to
        AFTERGLOW_FRAMES once the game has ended.
        """

    @abstractmethod
    def focus(self) -> tuple[int, int]:
        """Where the action is on the canvas, for a preview that shows only a part."""

    def status(self) -> str:
        """What the score line says after the score, in at most 36 columns."""
        return ""

    def verdict(self) -> str:
        """One line about how the game ended, for its card."""
        return ""
