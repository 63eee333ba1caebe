"""The difference between a frame and what a window already shows."""

from collections.abc import Iterable

from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Size, scroll_cells

_HALVES = frozenset("▀▄")


class Screen:
    """What was last sent to one window. The canvas is centred in it, on blank page."""

    def __init__(self, size: Size, canvas_size: Size) -> None:
        self.size, self.canvas_size = size, canvas_size
        self.left = (size[0] - canvas_size[0]) // 2
        self.top = (size[1] - canvas_size[1]) // 2
        self.shown = [PAGE] * (canvas_size[0] * canvas_size[1])
        self._canvas: Canvas | None = None
        self._version = self._scrolled = 0
        self._covered: Iterable[int] = ()

    def is_one_behind(self, canvas: Canvas) -> bool:
        return canvas is self._canvas and canvas.version == self._version + 1

    def catch_up(self, painted: list[tuple[slice, list[Cell]]]) -> None:
        """Take the canvas's next version as shown, from the cells that another encoder painted."""
        shown = self.shown
        for place, cells in painted:
            shown[place] = cells
        self._version += 1

    def scroll(self, canvas: Canvas) -> int:
        """Follow the canvas's scrolling, and return how many rows down the window must go."""
        top, bottom, total = canvas.scrolled
        down, self._scrolled = total - self._scrolled, total
        if canvas is not self._canvas or not 0 < abs(down) < bottom - top:
            return 0
        scroll_cells(self.shown, canvas.width, top, bottom, down)
        self._canvas = None
        return down

    def changes(self, frame: Frame) -> list[int]:
        """Take the frame as shown, and return the cells to paint for that, in order."""
        canvas, over, shown = frame.canvas, frame.over, self.shown
        canvas.commit()
        behind = canvas.version - self._version
        if canvas is self._canvas and behind <= 1:
            cells, replaced = canvas.cells, {}
            for index in {*over, *self._covered, *(canvas.changed if behind else ())}:
                cell = over.get(index) or cells[index]
                if shown[index] != cell:
                    replaced[index], shown[index] = shown[index], cell
        else:
            self.shown = frame.flatten()
            replaced = _differences(shown, self.shown, canvas.width or 1)
        self._canvas, self._version, self._covered = canvas, canvas.version, over
        return to_paint(replaced, self.shown, canvas.width)


def to_paint(replaced: dict[int, Cell], cells: list[Cell], width: int) -> list[int]:
    """The cells that were replaced, in order, and any like them that a half block spilled into.

    In xterm a half block can be a pixel too wide, so a moving sprite would leave lines.
    """
    spills = [
        index + 1
        for index, old in replaced.items()
        if old[0] in _HALVES and (index + 1) % width and cells[index + 1] == cells[index]
    ]
    return sorted({*replaced, *spills} if spills else replaced)


def _differences(old: list[Cell], new: list[Cell], width: int) -> dict[int, Cell]:
    return {
        index: old[index]
        for start in range(0, len(new), width)
        if old[start : start + width] != new[start : start + width]
        for index in range(start, start + width)
        if old[index] != new[index]
    }
