"""Pictures made of character cells. Colours are inks, named in `theme.INKS`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any

from termgames.terminal.text import by_column

Size = tuple[int, int]  # columns, rows
# A glyph, its ink and the ink behind it. The right half of a wide glyph is the empty string.
Cell = tuple[str, str, str]


def solid(ink: str) -> Cell:
    return (" ", ink, ink)


def halves(top: str, bottom: str) -> Cell:
    """A cell as two square dots, one above the other."""
    return solid(top) if top == bottom else ("▀", top, bottom)


PAGE = solid("page")


class Surface(ABC):
    """Something to draw on. Whatever falls outside it is left out."""

    width: int
    height: int

    @abstractmethod
    def get(self, x: int, y: int) -> Cell:
        """The cell at a place that is on the surface."""

    @abstractmethod
    def put(self, x: int, y: int, cell: Cell) -> None: ...

    @abstractmethod
    def stamp(self, origin: int, cells: Iterable[tuple[int, Cell]]) -> None:
        """Put cells at offsets from an index. It is quick, because it trusts them to fit."""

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
            cells = []
            for at in range(first, end):
                paper = on or self.get(x + at, y)[2]
                cells.append((glyphs[at], paper if glyphs[at] == " " else ink, paper))
            self.stamp(y * self.width + x + first, enumerate(cells))
        return x + len(glyphs)

    def centre(self, y: int, text: str, ink: str = "text", on: str | None = None) -> None:
        self.text((self.width - len(by_column(text))) // 2, y, text, ink, on)

    def fill(self, x: int, y: int, columns: int, rows: int, cell: Cell) -> None:
        cells = [(column, cell) for column in range(max(x, 0), min(x + columns, self.width))]
        for row in range(max(y, 0), min(y + rows, self.height)):
            self._split_wide(x, row)
            self._split_wide(x + columns, row)
            self.stamp(row * self.width, cells)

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
        self.width, self.height = width, height
        self.cells = [cell] * (width * height)
        self.version = 0
        self.changed: Iterable[int] = ()  # by the last version
        self.scrolled = (0, 0, 0)  # ever: the first row, the row after the last, and how far down
        # Set to a dict where many people watch: the last version's bytes, by kind of terminal.
        self.encoded: dict[Hashable, Any] | None = None
        self._dirty: set[int] = set()

    def get(self, x: int, y: int) -> Cell:
        return self.cells[y * self.width + x]

    def put(self, x: int, y: int, cell: Cell) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            index = y * self.width + x
            if self.cells[index] != cell:
                self.cells[index] = cell
                self._dirty.add(index)

    def stamp(self, origin: int, cells: Iterable[tuple[int, Cell]]) -> None:
        for offset, cell in cells:
            if self.cells[index := origin + offset] != cell:
                self.cells[index] = cell
                self._dirty.add(index)

    def scroll(self, top: int, bottom: int, down: int) -> None:
        """Move rows `top` to `bottom - 1` down (up, if negative), as a terminal can cheaply."""
        scroll_cells(self.cells, self.width, top, bottom, down)
        self.scrolled = (top, bottom, self.scrolled[2] + down)
        self._dirty.update(range(top * self.width, bottom * self.width))

    def commit(self) -> None:
        """Make what has been drawn since the last call a new version."""
        if self._dirty:
            self.version += 1
            self.changed, self._dirty = self._dirty, set()
            if self.encoded:
                self.encoded.clear()


class Frame(Surface):
    """A canvas, and whatever lies over it for this one frame: sprites, effects and cards."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.width, self.height = canvas, canvas.width, canvas.height
        self.over: dict[int, Cell] = {}

    def get(self, x: int, y: int) -> Cell:
        index = y * self.width + x
        return self.over.get(index) or self.canvas.cells[index]

    def put(self, x: int, y: int, cell: Cell) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.over[y * self.width + x] = cell

    def stamp(self, origin: int, cells: Iterable[tuple[int, Cell]]) -> None:
        for offset, cell in cells:
            self.over[origin + offset] = cell

    def flatten(self) -> list[Cell]:
        cells = self.canvas.cells.copy()
        for index, cell in self.over.items():
            cells[index] = cell
        return cells

    def lines(self) -> list[str]:
        """The glyphs alone, a string a row."""
        glyphs = [cell[0] for cell in self.flatten()]
        return ["".join(glyphs[y * self.width : (y + 1) * self.width]) for y in range(self.height)]


def scroll_cells(cells: list[Cell], width: int, top: int, bottom: int, down: int) -> None:
    """Shift a band of rows in place, leaving blank page behind."""
    band = cells[top * width : bottom * width]
    gap = [PAGE] * min(abs(down) * width, len(band))
    kept = len(band) - len(gap)
    cells[top * width : bottom * width] = gap + band[:kept] if down > 0 else band[len(gap) :] + gap
