"""Frames to bytes: only what changed, with the shortest moves and changes of colour."""

from typing import Self

from termgames.engine.game import shallow_copy
from termgames.terminal.canvas import PAGE, Canvas, Frame, Size
from termgames.terminal.escape_codes import EscapeCodes
from termgames.terminal.screen import Screen
from termgames.terminal.spans import Span, spans_of

# Of so few spans, those that need no change of colour go first. Among more, the moves cost more.
MOST_SORTED = 4
_NEAR = 6  # bytes: no absolute move is shorter
_UNKNOWN = -1000  # a row or column so far off that the next move is absolute


class Encoder:
    """Paints one window. Make a new one after a resize, or to repaint everything."""

    def __init__(self, codes: EscapeCodes, size: Size) -> None:
        self._codes, self._size = codes, size
        self._screen: Screen | None = None
        self._pen = codes.unknown_pen
        self._x = self._y = _UNKNOWN
        self._out: list[bytes] = []

    def copy(self) -> Self:
        """One that goes on from the same picture, and leaves this one as it is."""
        twin = shallow_copy(self)
        if self._screen:
            twin._screen = shallow_copy(self._screen)
            twin._screen.shown = self._screen.shown.copy()
        return twin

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
        if replaced := screen.changes(frame):
            self._paint(spans_of(replaced, screen.shown, screen, self._codes))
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
            spans = spans_of(replaced, canvas.cells, screen, self._codes)
            painted = []
            for x, y, cells, _ in spans:
                start = (y - screen.top) * canvas.width + x - screen.left
                painted.append((slice(start, start + len(cells)), cells))
            self._paint(spans)
            canvas.encoded[key] = b"".join(self._out), painted, self._pen, self._x, self._y
        data, painted, self._pen, self._x, self._y = canvas.encoded[key]
        self._out[:] = [data]
        screen.catch_up(painted)

    def _paint(self, spans: list[Span]) -> None:
        codes, out, columns = self._codes, self._out, self._size[0]
        pen, cursor_x, cursor_y = self._pen, self._x, self._y
        if 1 < len(spans) <= MOST_SORTED:
            first = pen
            spans.sort(key=lambda span: first[span[2][0]][1] is not first)
        for x, y, cells, erasure in spans:
            right, down = x - cursor_x, y - cursor_y
            move = codes.move_by(right, down) if -100 < right < 100 and -10 < down < 10 else None
            if move is None or len(move) > _NEAR:
                absolute = codes.move_to % (y + 1, x + 1)
                move = move if move and len(move) < len(absolute) else absolute
            out.append(move)
            if erasure:
                change, pen = codes.eraser(pen, cells[0])
                out += change, erasure
            else:
                for cell in cells:
                    data, pen = pen[cell]
                    out.append(data)
                x += len(cells)
            # Terminals disagree on where the last column leaves the cursor.
            cursor_x, cursor_y = x if x < columns else _UNKNOWN, y
        self._pen, self._x, self._y = pen, cursor_x, cursor_y

    def _blank_rows(self, top: int, bottom: int) -> None:
        row, erasure = [PAGE] * self._size[0], self._codes.erase_line if self._codes.erases else b""
        self._paint([(0, y, row, erasure) for y in range(top, bottom)])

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
