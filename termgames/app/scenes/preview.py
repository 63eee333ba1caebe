"""The menu's live preview: an autopilot, seen through a small window."""

from termgames.app.room import Room
from termgames.app.stage import make_view
from termgames.games import catalog
from termgames.terminal.canvas import PAGE, Canvas

FRAME_RATE = 15
MARGIN = (8, 3)  # the window moves when the action comes this near its edge


class Preview:
    def __init__(self, game: str, mode: str, columns: int, rows: int, blocks: bool) -> None:
        self.shows = (game, mode, blocks)
        self._window = (columns, rows)
        played = catalog.new_game(game, mode, **catalog.find(game, mode)[1].preview)
        pilot = catalog.autopilot(played)
        self.room = Room(played, FRAME_RATE, lambda: played.step(*pilot()))
        # A view leaves rows for the score, the hints and a border, which need not be shown.
        self._view = make_view(played, (columns + 2, rows + 4), blocks)
        self._corner = [-1000, -1000]

    def paint(self, canvas: Canvas, left: int, top: int) -> None:
        frame = self._view.draw()
        cells, (columns, rows) = frame.flatten(), self._window
        focus_x, focus_y = self._view.focus()
        x = self._follow(0, focus_x, frame.width)
        y = self._follow(1, focus_y - 1, frame.height - 2)
        for row in range(rows):
            line = [PAGE] * columns
            if 0 <= y + row < frame.height - 2:
                start = (y + row + 1) * frame.width
                seen = cells[start + max(x, 0) : start + min(x + columns, frame.width)]
                line[max(-x, 0) : max(-x, 0) + len(seen)] = seen
            at = (top + row) * canvas.width + left
            if canvas.cells[at : at + columns] != line:
                canvas.stamp(at, enumerate(line))

    def _follow(self, axis: int, focus: int, length: int) -> int:
        """It moves in jumps: a window that slid would repaint everything on every frame."""
        window = self._window[axis]
        if length <= window + 2:
            return (length - window) // 2
        if not MARGIN[axis] <= focus - self._corner[axis] < window - MARGIN[axis]:
            self._corner[axis] = max(0, min(focus - window // 2, length - window))
        return self._corner[axis]
