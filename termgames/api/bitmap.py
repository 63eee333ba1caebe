"""Pixel art. A pixel is a dot: one column wide and half a row tall, and so about square."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from termgames.terminal.canvas import Cell, Surface, halves

Pixels = Iterable[Iterable[str | None]]  # rows of inks; None is see-through
_Part = tuple[int, int, int, int]  # left, top, right and bottom
_MAX_CUTS = 32  # kept of one bitmap: a server meets windows of every width
_cell = cache(halves)  # so that bitmaps share their cells


class _Cells(NamedTuple):
    """A bitmap as cells, by their offsets from its top left one."""

    whole: list[tuple[int, Cell]]
    tops: list[tuple[int, str]]  # whose bottom halves are see-through
    bottoms: list[tuple[int, str]]


class Bitmap:
    """It never changes. Make the variants that you need once, and drawing them is quick."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = tuple(map(tuple, pixels))
        self.width, self.height = len(self.pixels[0]) if self.pixels else 0, len(self.pixels)
        self._cells: dict[tuple[int, int, _Part | None], _Cells] = {}

    @cached_property
    def mirrored(self) -> "Bitmap":
        return Bitmap(row[::-1] for row in self.pixels)

    @cached_property
    def turned(self) -> "Bitmap":
        """A quarter turn clockwise."""
        return Bitmap(zip(*self.pixels[::-1], strict=True))

    def recoloured(self, inks: Mapping[str, str]) -> "Bitmap":
        """`{"green": "red"}` turns light green to light red too."""

        def swap(ink: str) -> str:
            shade, space, base = ink.rpartition(" ")
            return inks.get(ink) or shade + space + inks.get(base, base)

        return Bitmap([ink and swap(ink) for ink in row] for row in self.pixels)

    def resized(self, width: int, height: int) -> "Bitmap":
        """By the nearest pixel, which is crisp only for whole multiples."""
        columns = [(2 * x + 1) * self.width // (2 * width) for x in range(width)]
        rows = (self.pixels[(2 * y + 1) * self.height // (2 * height)] for y in range(height))
        return Bitmap([row[x] for x in columns] for row in rows)

    def draw(self, surface: Surface, x: int, y: int) -> None:
        """With its top left pixel at column `x` and dot `y`."""
        right, bottom, part = surface.width - x, 2 * surface.height - y, None
        if x < 0 or y < 0 or right < self.width or bottom < self.height:
            left, top = max(0, -x), max(0, -y)
            right, bottom = min(right, self.width), min(bottom, self.height)
            if right <= left or bottom <= top:
                return
            x, y, part = x + left, y + top, (left, top, right, bottom)
        key = surface.stride, y & 1, part
        whole, tops, bottoms = self._cells.get(key) or self._cut(*key)
        index = surface.origin + (y >> 1) * surface.stride + x
        if whole:
            surface.stamp(index, whole)
        if tops or bottoms:
            surface.stamp_halves(index, tops, bottoms)

    def _cut(self, stride: int, is_odd: int, part: _Part | None) -> _Cells:
        if len(self._cells) >= _MAX_CUTS:
            self._cells.clear()
        left, top, right, bottom = part or (0, 0, self.width, self.height)
        seen = (row[left:right] for row in self.pixels[top:bottom])
        cells = self._cells[stride, is_odd, part] = _to_cells(seen, stride, is_odd)
        return cells


def _to_cells(pixels: Pixels, stride: int, is_odd: int) -> _Cells:
    cells, rows = _Cells([], [], []), [tuple(row) for row in pixels]
    blank = (None,) * len(rows[0]) if rows else ()
    rows = [*[blank] * is_odd, *rows, blank]
    for row, pair in enumerate(zip(rows[::2], rows[1::2], strict=False)):
        for offset, (top, bottom) in enumerate(zip(*pair, strict=True), row * stride):
            if top and bottom:
                cells.whole.append((offset, _cell(top, bottom)))
            elif top:
                cells.tops.append((offset, top))
            elif bottom:
                cells.bottoms.append((offset, bottom))
    return cells
