"""Frames to bytes: only what changed, in an order that saves changes of colour."""

from itertools import groupby

from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Size
from termgames.terminal.escape_codes import EscapeCodes
from termgames.terminal.screen import Screen, to_paint

MIN_ERASED = 12  # fewer blanks than this are shorter written out
_NEAR = 6  # bytes: no absolute move is shorter
_UNKNOWN = -1000  # a row or column so far off that the next move is absolute

Span = tuple[int, int, list[Cell]]  # x, y, and adjacent cells of one row


class Encoder:
    """Paints one window. Make a new one after a resize, or to repaint everything."""

    def __init__(self, codes: EscapeCodes, size: Size) -> None:
        self._codes, self._size = codes, size
        self._screen: Screen | None = None
        self._pen = codes.unknown_pen
        self._x = self._y = _UNKNOWN
        self._out: list[bytes] = []

    def encode(self, frame: Frame) -> bytes:
        """The bytes that turn the last frame into this one, which must fit the window."""
        canvas, screen = frame.canvas, self._screen
        canvas.commit()
        if screen is None or screen.canvas_size != (canvas.width, canvas.height):
            screen = self._screen = Screen(self._size, (canvas.width, canvas.height))
            self._blank_rows(0, self._size[1])
        if canvas.encoded is not None and screen.is_one_behind(canvas):
            self._share(canvas, screen)
        elif canvas.scrolled[1] and (down := screen.scroll(canvas)):
            self._scroll(screen.top + canvas.scrolled[0], screen.top + canvas.scrolled[1], down)
        if changes := screen.changes(frame):
            self._paint(_spans(changes, screen.shown, screen))
        data = b"".join(self._out)
        self._out.clear()
        return data

    def _share(self, canvas: Canvas, screen: Screen) -> None:
        """Send a canvas's changes, which are encoded once for each kind and size of terminal."""
        assert canvas.encoded is not None
        key = (self._codes, self._size)
        if key not in canvas.encoded:
            self._pen, self._x, self._y = self._codes.unknown_pen, _UNKNOWN, _UNKNOWN
            replaced = {index: screen.shown[index] for index in canvas.changed}
            spans = _spans(to_paint(replaced, canvas.cells, canvas.width), canvas.cells, screen)
            painted = []
            for x, y, cells in spans:
                start = (y - screen.top) * canvas.width + x - screen.left
                painted.append((slice(start, start + len(cells)), cells))
            self._paint(spans)
            canvas.encoded[key] = b"".join(self._out), painted, self._pen, self._x, self._y
        data, painted, self._pen, self._x, self._y = canvas.encoded[key]
        self._out[:] = [data]
        screen.catch_up(painted)

    def _paint(self, spans: list[Span]) -> None:
        """Spans that need the same change of colour go together, and first those that need none."""
        pen = self._pen
        if len(spans) > 1:
            spans.sort(key=lambda span: pen[span[2][len(span[2]) // 2]][2])
        for x, y, cells in spans:
            if len(cells) < MIN_ERASED or not self._codes.erase_cells:
                self._print(x, y, cells)
            else:
                self._print_or_erase(x, y, cells)

    def _print_or_erase(self, x: int, y: int, cells: list[Cell]) -> None:
        start = end = 0
        for cell, same in groupby(cells):
            count = len(list(same))
            end += count
            if cell[0] == " " and count >= MIN_ERASED and self._codes.eraser(self._pen, cell):
                if start < end - count:
                    self._print(x + start, y, cells[start : end - count])
                self._erase(x + end - count, y, cell, self._codes.erase_cells % count)
                start = end
        if start < end:
            self._print(x + start, y, cells[start:])

    def _print(self, x: int, y: int, cells: list[Cell]) -> None:
        self._move(x, y)
        pen, out = self._pen, self._out
        for cell in cells:
            data, pen, _ = pen[cell]
            out.append(data)
        self._pen, self._x = pen, x + len(cells)
        if self._x >= self._size[0]:
            self._x = _UNKNOWN  # terminals disagree on where the last column leaves the cursor

    def _erase(self, x: int, y: int, blank: Cell, sequence: bytes) -> None:
        self._move(x, y)
        eraser = self._codes.eraser(self._pen, blank)
        assert eraser
        change, self._pen = eraser
        self._out += change, sequence

    def _move(self, x: int, y: int) -> None:
        right, down = x - self._x, y - self._y
        if right or down:
            is_near = -100 < right < 100 and -10 < down < 10
            move = self._codes.move_by(right, down) if is_near else b""
            if not 0 < len(move) <= _NEAR:
                absolute = self._codes.move_to % (y + 1, x + 1)
                move = move if 0 < len(move) < len(absolute) else absolute
            self._out.append(move)
            self._x, self._y = x, y

    def _blank_rows(self, top: int, bottom: int) -> None:
        for y in range(top, bottom):
            if self._codes.erases:
                self._erase(0, y, PAGE, self._codes.erase_line)
            else:
                self._print(0, y, [PAGE] * self._size[0])

    def _scroll(self, top: int, bottom: int, down: int) -> None:
        codes = self._codes
        self._out += (
            codes.scroll_region % (top + 1, bottom),
            codes.move_to % (top + 1 if down > 0 else bottom, 1),
            codes.scroll_down * down if down > 0 else b"\n" * -down,
            codes.scroll_region % (1, self._size[1]),
        )
        self._x = self._y = 0  # setting the region sends the cursor home
        self._blank_rows(*((top, top + down) if down > 0 else (bottom + down, bottom)))


def _spans(changes: list[int], cells: list[Cell], screen: Screen) -> list[Span]:
    width = screen.canvas_size[0]
    ranges = []
    start = end = changes[0]
    for index in changes:
        if index != end or not index % width:
            # One blank is shorter than a move over it.
            is_bridged = index == end + 1 and index % width > 1 and cells[end][0] == " "
            if start < end and not (is_bridged and cells[end][2] == cells[end - 1][2]):
                ranges.append((start, end))
                start = index
        end = index + 1
    ranges.append((start, end))
    spans = []
    for start, end in ranges:
        # A wide glyph is painted whole.
        if not cells[start][0]:
            start -= 1
        if end % width and not cells[end][0]:
            end += 1
        spans.append((start % width + screen.left, start // width + screen.top, cells[start:end]))
    return spans
