"""A grid of pixels on which to build scenery from shapes."""

from collections.abc import Sequence
from functools import cache

from termgames.api import Bitmap, Cell, halves

_cell = cache(halves)  # so that kept scenery shares its cells


class Painting:
    """Places and sizes may be fractions, and whatever falls outside is left out."""

    def __init__(self, width: int, height: int, ink: str = "") -> None:
        """The empty ink is see-through."""
        self.width, self.height = width, height
        self.rows = [[ink] * width for _ in range(height)]

    def dot(self, x: float, y: float, ink: str) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[int(y)][int(x)] = ink

    def line(self, left: float, right: float, y: int, ink: str) -> None:
        start, end = max(0, int(left + 0.5)), min(self.width, int(right + 0.5))
        if start < end and 0 <= y < self.height:
            self.rows[y][start:end] = [ink] * (end - start)

    def rect(self, x: float, y: float, width: float, height: float, ink: str) -> None:
        start, end = max(0, int(x + 0.5)), min(self.width, int(x + width + 0.5))
        if start < end:
            run = [ink] * (end - start)
            for row in self.rows[max(0, int(y + 0.5)) : max(0, int(y + height + 0.5))]:
                row[start:end] = run

    def disc(self, x: float, y: float, radius: float, ink: str, stretch: float = 1) -> None:
        """`stretch` makes it wider than it is tall."""
        for row in range(int(y - radius), int(y + radius) + 1):
            half = max(0, radius**2 - (row + 0.5 - y) ** 2) ** 0.5 * stretch
            self.line(x - half, x + half, row, ink)

    def peak(self, x: float, top: float, height: float, slope: float, inks: Sequence[str]) -> None:
        """A triangle, with an ink for each side. It spreads by `slope` each way in each row."""
        for down in range(int(height)):
            half = 0.5 + down * slope
            self.line(x - half, x + half, int(top) + down, inks[0])
            self.line(x + half / 4, x + half, int(top) + down, inks[-1])

    def bands(self, top: float, bottom: float, inks: Sequence[str]) -> None:
        """A gradient. Stripes soften its steps, since they cost far fewer bytes than a dither."""
        step = (bottom - top) / len(inks)
        for index, ink in enumerate(inks):
            y = int(top + index * step)
            self.rect(0, y, self.width, bottom - y, ink)
            if index and step >= 4:
                self.line(0, self.width, y - 2, ink)
            if index and step >= 9:
                self.line(0, self.width, y + 1, inks[index - 1])

    def bricks(self, width: int, height: int, inks: Sequence[str], mortar: str) -> None:
        """Fill it with courses of bricks, whose inks are mixed by their places."""
        for course, top in enumerate(range(0, self.height, height)):
            row: list[str] = []
            for brick in range(self.width // width + 2):
                mixed = (brick * 7 + course * 13) ** 2 // 11 % len(inks)
                row += [*[inks[mixed]] * (width - 1), mortar]
            row = row[course % 2 * width // 2 :][: self.width]
            for y in range(top, min(top + height - 1, self.height)):
                self.rows[y] = row.copy()
            self.line(0, self.width, top + height - 1, mortar)

    def paste(self, pixels: Sequence[Sequence[str | None]], x: float, y: float) -> None:
        left = int(x)
        start = max(0, -left)
        for down, marks in enumerate(pixels, int(y)):
            if 0 <= down < self.height:
                row, place = self.rows[down], slice(left + start, max(0, left + len(marks)))
                pairs = zip(marks[start:], row[place], strict=False)
                row[place] = [mark or under for mark, under in pairs]

    def bitmap(self) -> Bitmap:
        return Bitmap([ink or None for ink in row] for row in self.rows)

    def cells(self) -> list[list[Cell]]:
        pairs = zip(self.rows[::2], self.rows[1::2], strict=True)
        return [list(map(_cell, tops, bottoms)) for tops, bottoms in pairs]
