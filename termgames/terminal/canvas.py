"""Pictures made of character cells. Colours are inks, named in `theme.INKS`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import Any

from termgames.terminal.text import by_column

Size = tuple[int, int]  # columns, rows
# A glyph, its ink and the ink behind it. The right half of a wide glyph is the empty string.
Cell = tuple[str, str, str]
Halves = Iterable[tuple[int, str]]  # offsets and inks


def solid(ink: str) -> Cell:
    return (" ", ink, ink)


def halves(top: str, bottom: str) -> Cell:
    """A cell as two square dots, one above the other."""
    return (" " if top == bottom else "▀", top, bottom)


@lru_cache(maxsize=4096)
def _written(glyph: str, ink: str, paper: str) -> Cell:
    """Cells that are alike are one object: quick to compare, and no work for the collector."""
    return (glyph, paper if glyph == " " else ink, paper)


@lru_cache(maxsize=1024)
def _line(text: str, ink: str, paper: str) -> list[tuple[int, Cell]]:
    return [(x, _written(glyph, ink, paper)) for x, glyph in enumerate(by_column(text))]


PAGE = solid("page")


class Surface(ABC):
    """A rectangle to draw on. Whatever falls outside it is left out."""

    width: int
    height: int
    origin: int  # the index of its top left cell in the whole picture
    stride: int  # the whole picture's width

    @abstractmethod
    def get(self, x: int, y: int) -> Cell:
        """The cell at a place that is on the surface."""

    @abstractmethod
    def put(self, x: int, y: int, cell: Cell) -> None: ...

    @abstractmethod
    def stamp(self, index: int, cells: Iterable[tuple[int, Cell]]) -> None:
        """Put cells at offsets from an index. For speed, it does not check that they fit."""

    @abstractmethod
    def stamp_halves(self, index: int, tops: Halves, bottoms: Halves) -> None:
        """As `stamp`, for inks that each cover half of a cell."""

    def index(self, x: int, y: int) -> int:
        return self.origin + y * self.stride + x

    def text(self, x: int, y: int, text: str, ink: str = "text", on: str | None = None) -> int:
        """Write on the ink `on`, or on what is there already. Returns the column after it."""
        glyphs = by_column(text)
        first, end = max(0, -x), min(len(glyphs), self.width - x)
        # An edge may cut a wide glyph in two, and half of one cannot show.
        first += first < end and not glyphs[first]
        end -= first < end < len(glyphs) and not glyphs[end]
        if 0 <= y < self.height and first < end:
            self._split_wide(x + first, y)
            self._split_wide(x + end, y)
            if on:
                cells = _line(text, ink, on)[first:end]
            else:
                cells = [
                    (at, _written(glyphs[at], ink, self.get(x + at, y)[2]))
                    for at in range(first, end)
                ]
            self.stamp(self.index(x, y), cells)
        return x + len(glyphs)

    def centre(self, y: int, text: str, ink: str = "text", on: str | None = None) -> None:
        self.text((self.width - len(by_column(text))) // 2, y, text, ink, on)

    def fill(self, x: int, y: int, columns: int, rows: int, cell: Cell) -> None:
        cells = [(column, cell) for column in range(max(x, 0), min(x + columns, self.width))]
        for row in range(max(y, 0), min(y + rows, self.height)):
            self._split_wide(x, row)
            self._split_wide(x + columns, row)
            self.stamp(self.index(0, row), cells)

    def dot(self, x: int, y: int, ink: str) -> None:
        """Colour half a cell. Here `y` counts half rows, so dots are square."""
        row, lower = divmod(y, 2)
        if 0 <= x < self.width and 0 <= row < self.height:
            glyph, front, paper = self.get(x, row)
            top = front if glyph == "▀" else paper
            self.put(x, row, halves(top, ink) if lower else halves(ink, paper))

    def _split_wide(self, x: int, y: int) -> None:
        """Blank a wide glyph that straddles the left edge of cell x: half of one cannot show."""
        if 0 < x < self.width and not (cell := self.get(x, y))[0]:
            self.put(x - 1, y, solid(cell[2]))
            self.put(x, y, solid(cell[2]))


class Canvas(Surface):
    """A picture that is kept between frames, and knows which of its cells have changed."""

    def __init__(self, width: int, height: int, cell: Cell = PAGE) -> None:
        self.width, self.height, self.origin, self.stride = width, height, 0, width
        self.cells = [cell] * (width * height)
        self.version = 0  # which each `commit` of some changes raises
        self.changed: Iterable[int] = ()  # cells that differ from the last version, if scrolled
        self.scrolled = (0, 0, 0)  # a band's first row, the row after it, and its total way down
        # A dict where several players see this canvas: the bytes of `changed`, by kind of terminal.
        self.encoded: dict[Hashable, Any] | None = None
        self._dirty: set[int] = set()
        self._whole: Canvas | None = None

    @property
    def whole(self) -> "Canvas":
        """The canvas that this is a region of, or itself."""
        return self._whole or self

    def region(self, x: int, y: int, columns: int, rows: int) -> "Canvas":
        """A rectangle of this canvas to draw on, with (0, 0) at its top left."""
        region = Canvas(0, 0)
        region.width, region.height = columns, rows
        region.origin, region.stride = self.index(x, y), self.stride
        region.cells, region._dirty, region._whole = self.cells, self._dirty, self.whole
        return region

    def get(self, x: int, y: int) -> Cell:
        return self.cells[self.origin + y * self.stride + x]

    def put(self, x: int, y: int, cell: Cell) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            index = self.origin + y * self.stride + x
            if self.cells[index] != cell:
                self.cells[index] = cell
                self._dirty.add(index)

    def stamp(self, index: int, cells: Iterable[tuple[int, Cell]]) -> None:
        own, dirty = self.cells, self._dirty
        for offset, cell in cells:
            if own[at := index + offset] != cell:
                own[at] = cell
                dirty.add(at)

    def row(self, y: int) -> list[Cell]:
        return self.cells[self.index(0, y) : self.index(self.width, y)]

    def put_row(self, y: int, cells: list[Cell]) -> None:
        start = self.index(0, y)
        end = start + self.width
        if (old := self.cells[start:end]) != cells:
            self._dirty.update(compress(range(start, end), map(ne, old, cells)))
            self.cells[start:end] = cells

    def stamp_halves(self, index: int, tops: Halves, bottoms: Halves) -> None:
        frame = Frame(self)
        frame.stamp_halves(index, tops, bottoms)
        self.stamp(0, frame.over.items())

    def scroll(self, down: int) -> None:
        """Move the picture down (up, if negative), leaving blank page behind."""
        if self.width == self.stride:  # whole rows, which the terminal can move for us
            top, whole = self.origin // self.stride, self.whole
            gap = scroll_cells(self.cells, self.stride, top, top + self.height, down)
            whole.scrolled = (top, top + self.height, whole.scrolled[2] + down)
            self._dirty.update(range(len(self.cells)) if self._dirty else gap)  # those have moved
            return
        rows = [self.row(y) for y in range(self.height)]
        for y in range(self.height):
            self.put_row(y, rows[y - down] if 0 <= y - down < self.height else [PAGE] * self.width)

    def follow(self, other: "Canvas") -> None:
        """Make another canvas's latest changes here too, and share their encoding if that is all.

        The two are of one size, and were alike in and around the cells that changed.
        """
        cells, new = self.cells, other.cells
        for index in other.changed:
            cells[index] = new[index]
        if self._dirty:
            self._dirty.update(other.changed)
        else:
            self.version += 1
            self.changed, self.encoded = other.changed, other.encoded

    def commit(self) -> None:
        """Make what has been drawn since the last call a new version."""
        if self._dirty:
            self.version += 1
            self.changed = tuple(self._dirty)
            self._dirty.clear()
            if self.encoded is not None:
                self.encoded = {}  # the old one may be another canvas's


class Frame(Surface):
    """A canvas, and whatever lies over it for this one frame: sprites, effects and cards."""

    def __init__(self, canvas: Canvas, over: dict[int, Cell] | None = None) -> None:
        self.canvas, self.width, self.height = canvas, canvas.width, canvas.height
        self.origin, self.stride = canvas.origin, canvas.stride
        self.over = {} if over is None else over  # by index

    def get(self, x: int, y: int) -> Cell:
        index = self.origin + y * self.stride + x
        return self.over.get(index) or self.canvas.cells[index]

    def put(self, x: int, y: int, cell: Cell) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.over[self.origin + y * self.stride + x] = cell

    def stamp(self, index: int, cells: Iterable[tuple[int, Cell]]) -> None:
        over = self.over
        for offset, cell in cells:
            over[index + offset] = cell

    def stamp_halves(self, index: int, tops: Halves, bottoms: Halves) -> None:
        over, cells = self.over, self.canvas.cells
        for offset, top in tops:
            bottom = (over.get(at := index + offset) or cells[at])[2]
            over[at] = (" " if top == bottom else "▀", top, bottom)
        for offset, bottom in bottoms:
            under = over.get(at := index + offset) or cells[at]
            top = under[1 if under[0] == "▀" else 2]
            over[at] = (" " if top == bottom else "▀", top, bottom)

    def uncover(self, x: int, y: int, columns: int, rows: int) -> None:
        """Let the canvas show again in a rectangle."""
        for row in range(y, y + rows):
            for index in range(self.index(x, row), self.index(x + columns, row)):
                self.over.pop(index, None)

    def flatten(self) -> list[Cell]:
        """The whole picture's cells."""
        cells = self.canvas.cells.copy()
        for index, cell in self.over.items():
            cells[index] = cell
        return cells


def scroll_cells(cells: list[Cell], width: int, top: int, bottom: int, down: int) -> range:
    """Shift a band of rows in place. Returns the gap behind it, which is blank page."""
    start, end = top * width, bottom * width
    count = min(abs(down) * width, end - start)
    lost, gap = (end - count, start) if down > 0 else (start, end - count)
    del cells[lost : lost + count]
    cells[gap:gap] = [PAGE] * count
    return range(gap, gap + count)
