"""What the views ask of pixel art and character art alike.

An `x` and a `y` are the top left corner of a box, in the units of the rules.
"""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from termgames.api import Canvas, Frame, Size

BURST_TICKS, POPUP_TICKS = 10, 21
Side = Literal["left", "right"]


class Look(NamedTuple):
    """How a figure appears in one frame."""

    name: str
    ink: str
    pose: int = 0  # a frame of its strip in figures.txt
    is_mirrored: bool = False
    flash: str = ""  # an ink that covers all of it
    halo: str = ""  # an ink round it
    sunk: int = 0  # the quarters of it that are still underground


class Scene(NamedTuple):
    """All that decides the scenery."""

    place: int  # any number: the places repeat
    blocked: frozenset[int] = frozenset()
    has_ring: bool = False  # round the centre


class Painter(ABC):
    def __init__(self, canvas: Canvas, reach: int) -> None:
        """Figures are sized to meet when their centres are about `reach` apart."""
        self.canvas = canvas

    @staticmethod
    @abstractmethod
    def measure(space: Size) -> Size: ...

    @abstractmethod
    def cell(self, x: int, y: int) -> tuple[int, int]:
        """The cell under the middle of a box."""

    @abstractmethod
    def rows_beside(self, x: int, y: int) -> tuple[int, int]:
        """The nearest rows above and below a figure that it does not cover."""

    @abstractmethod
    def stride(self, x: int, y: int) -> int:
        """0 and 1 by turns along a path. It changes only as a figure moves, to save a redraw."""

    @abstractmethod
    def scenery(self, scene: Scene) -> None:
        """Paint the whole canvas."""

    @abstractmethod
    def time_bar(self, share: float, ink: str, change: float, change_ink: str) -> None:
        """On the canvas. `change` is the share just lost, or if negative the share just gained."""

    @abstractmethod
    def gauge(self, side: Side, label: str, share: float, ink: str) -> None:
        """A small bar on the canvas, beside the time bar. With a `share` of 0 it goes."""

    @abstractmethod
    def figure(self, frame: Frame, x: int, y: int, look: Look) -> None: ...

    @abstractmethod
    def remark(self, frame: Frame, x: int, y: int, mark: str, ink: str) -> None:
        """One character over a figure's head."""

    @abstractmethod
    def burst(self, frame: Frame, x: int, y: int, age: int, ink: str) -> None:
        """`age` is under BURST_TICKS."""

    @abstractmethod
    def popup(self, frame: Frame, x: int, y: int, age: int, text: str, ink: str) -> None:
        """`age` is under POPUP_TICKS."""

    @abstractmethod
    def headline(self, frame: Frame, text: str, ink: str) -> None:
        """Words for a player whose eyes are on the field."""

    def hole(self, frame: Frame, x: int, y: int) -> None:
        """In the ground, for a monster to come out of."""

    def underline(self, frame: Frame, x: int, y: int, share: float, ink: str) -> None:
        """A small bar under a figure."""

    def alarm(self, frame: Frame, ink: str) -> None:
        """Light up the field's edge."""
