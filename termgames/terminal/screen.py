"""The difference between a frame and what a window already shows."""

from collections.abc import Iterable
from itertools import compress
from operator import ne

from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Size, scroll_cells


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
        return self._is_in_step(canvas) and canvas.version == self._version + 1

    def _is_in_step(self, canvas: Canvas) -> bool:
        return canvas is self._canvas and canvas.scrolled[2] == self._scrolled

    def catch_up(self, painted: list[tuple[slice, list[Cell]]]) -> None:
        """Take the canvas's next version as shown, from the cells that another encoder painted."""
        shown = self.shown
        for place, cells in painted:
            shown[place] = cells
        self._version += 1

    def scroll(self, canvas: Canvas) -> int:
        """Follow the canvas's scrolling, and return how many rows down the window must go."""
        top, bottom, total = canvas.scrolled
        down = total - self._scrolled
        if canvas is not self._canvas or not 0 < abs(down) < bottom - top:
            return 0
        scroll_cells(self.shown, canvas.width, top, bottom, down)
        shift, band = down * canvas.width, range(top * canvas.width, bottom * canvas.width)
        moved = [index + shift for index in self._covered if index + shift in band]
        self._covered, self._scrolled = (*self._covered, *moved), total
        return down

    def changes(self, frame: Frame) -> dict[int, Cell]:
        """Take the frame as shown, and return the cells that it replaces, by index."""
        canvas, over, shown = frame.canvas, frame.over, self.shown
        canvas.commit()
        cells, behind = canvas.cells, canvas.version - self._version
        if behind <= 1 and self._is_in_step(canvas):
            stale = (*self._covered, *canvas.changed) if behind else self._covered
        else:
            stale = _differences(shown, cells, canvas.width or 1)
            self._canvas, self._scrolled = canvas, canvas.scrolled[2]
        replaced = {}
        for index, cell in over.items():
            if shown[index] != cell:
                replaced[index], shown[index] = shown[index], cell
        for index in stale:
            if index not in over and shown[index] != cells[index]:
                replaced[index], shown[index] = shown[index], cells[index]
        self._version, self._covered = canvas.version, over
        return replaced


def _differences(old: list[Cell], new: list[Cell], width: int) -> list[int]:
    indices: list[int] = []
    for start in range(0, len(new), width):
        end = start + width
        if (before := old[start:end]) != (after := new[start:end]):
            indices += compress(range(start, end), map(ne, before, after))
    return indices
