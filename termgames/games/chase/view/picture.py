"""Pixels to paint on, and the strips of frames in the chase's sheets."""

from functools import cache

from termgames.api import Bitmap, Sheet

DIVIDER = "seat7"  # the ink of `|`, which the art does not use


@cache
def sheet(name: str) -> Sheet:
    return Sheet(__file__, f"{name}.txt")


@cache
def frames(strip: Bitmap) -> tuple[Bitmap, ...]:
    """A strip, cut at each column that is all divider."""
    columns = zip(*strip.pixels, strict=True)
    cuts = [x for x, column in enumerate(columns) if set(column) == {DIVIDER}]
    return tuple(
        Bitmap(row[start + 1 : end] for row in strip.pixels)
        for start, end in zip([-1, *cuts], [*cuts, strip.width], strict=True)
    )


class Picture:
    """Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int, ink: str | None = None) -> None:
        self.width, self.height = width, height
        self.rows = [[ink] * width for _ in range(height)]

    def fill(self, x: int, y: int, width: int, height: int, ink: str | None) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        if left < right:
            for row in self.rows[max(y, 0) : max(y + height, 0)]:
                row[left:right] = [ink] * (right - left)

    def paste(self, x: int, y: int, bitmap: Bitmap) -> None:
        for row, inks in enumerate(bitmap.pixels, y):
            if 0 <= row < self.height:
                for column, ink in enumerate(inks, x):
                    if ink and 0 <= column < self.width:
                        self.rows[row][column] = ink

    def repeat(self, x: int, y: int, width: int, height: int, pattern: Bitmap) -> None:
        """Cover a rectangle with a pattern, from its top left corner."""
        lines = [(row * (width // pattern.width + 1))[:width] for row in pattern.pixels]
        self.paste(x, y, Bitmap(lines[row % pattern.height] for row in range(height)))

    def bitmap(self, zoom: int = 1) -> Bitmap:
        return enlarged(Bitmap(self.rows), zoom)


def enlarged(bitmap: Bitmap, zoom: int) -> Bitmap:
    return bitmap.resized(bitmap.width * zoom, bitmap.height * zoom) if zoom > 1 else bitmap
