"""The strip beside the tower, which shows how far above the lava each racer is."""

from collections.abc import Sequence
from typing import NamedTuple

from termgames.api import PAGE, Cell, Frame, fit
from termgames.games.jumper.race import LEAD
from termgames.games.jumper.racer import Racer
from termgames.games.jumper.view.names import cells_of, shortened
from termgames.games.jumper.view.scenery import Layout

NARROWEST, WIDEST = 5, 16  # columns
NUMBERED = 12  # the least width with a height beside each name
LAVA_STEP = 24  # pixels, so that the strip is seldom drawn again
TALL = 32  # the least rows with a height below each name


class Label(NamedTuple):
    name: str
    ink: str
    on: str


class Strip:
    def __init__(self, layout: Layout, metre: int) -> None:
        room = layout.left - layout.wall
        self._width = min(max(NARROWEST, room), WIDEST, layout.left)
        self._rows, self._metre = layout.rows, metre
        self._left = max(0, room - self._width)
        self._pitch = 2 if self._width < NUMBERED and layout.rows >= TALL else 1
        self._shown: object = None
        self._cells: dict[int, Cell] = {}

    def background(self) -> list[tuple[int, Cell]]:
        """It is the same in every row, so it can scroll with the scenery for nothing."""
        return list(enumerate([("│", "wall", "page"), *[PAGE] * (self._width - 1)], self._left))

    def draw(
        self, frame: Frame, racers: Sequence[Racer], out: Sequence[int], labels: Sequence[Label]
    ) -> None:
        """The fallen are listed below the lava."""
        lava = racers[0].lava // LAVA_STEP * LAVA_STEP
        heights = [racer.landed for racer in racers]
        if (shown := (lava, heights, out, labels)) != self._shown:
            self._shown = shown
            self._cells = {
                index: cell
                for y, row in self._lines(lava, heights, out, labels).items()
                for index, cell in enumerate(row, frame.index(self._left, y))
            }
        frame.over.update(self._cells)

    def _lines(
        self, lava: int, heights: list[int], out: Sequence[int], labels: Sequence[Label]
    ) -> dict[int, list[Cell]]:
        floor, pitch = self._rows - 1 - len(out), self._pitch
        lines = {floor: self._line("~" * self._width, "yellow", "dark red")}
        for y, seat in enumerate(reversed(out), floor + 1):
            lines[y] = self._line(
                f"x {shortened(labels[seat].name, max(2, self._width - 2))}", "dim", "page"
            )
        left = sorted(set(range(len(heights))) - set(out), key=lambda seat: -heights[seat])
        span, free = max(LEAD, max(heights) - lava), 0
        for rank, seat in enumerate(left):
            wanted = floor - pitch - (heights[seat] - lava) * (floor - pitch) // span
            y = min(max(wanted, free), floor - pitch * (len(left) - rank))
            (name, ink, on), metres = labels[seat], f"{heights[seat] // self._metre} m"
            if self._width >= NUMBERED:
                name = f"{fit(name, self._width - len(metres) - 2)} {metres}"
            name = shortened(name, self._width - 1)
            lines[y], free = self._line(f">{name}", ink, on), y + pitch
            if pitch > 1:
                lines[y + 1] = self._line(f"│{metres}", "dim", "page")
        return lines

    def _line(self, text: str, ink: str, on: str) -> list[Cell]:
        return cells_of(text, self._width, ink, on)
