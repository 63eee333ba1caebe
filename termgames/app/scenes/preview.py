"""The menu's live preview: an autopilot, in a rectangle."""

from termgames.api.camera import Camera
from termgames.api.view import Moment
from termgames.app.room import PilotRoom
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame

FRAME_RATE = 15


class Preview:
    def __init__(self, game: str, mode: str) -> None:
        self.shows, self._mode = (game, mode), catalog.find(game, mode)[1]
        setup = catalog.make_setup(game, mode, None, dict(self._mode.preview))
        self.room = PilotRoom(Match(catalog.start(setup)), FRAME_RATE)
        self._made_for: object = None

    def draw(self, rectangle: Canvas, blocks: bool, is_plain: bool) -> dict[int, Cell]:
        """Paint the rectangle, and return what lies over it."""
        if self._made_for != (rectangle, blocks) or self._view.is_outdated():
            self._made_for = rectangle, blocks
            self._make_view(rectangle, blocks)
        frame = self._view.draw(Moment(is_plain=is_plain))
        if not self._camera:
            return frame.over
        sizes = (frame.width, frame.height), (rectangle.width, rectangle.height)
        self._camera.follow(
            self._view.focus(), *sizes, (rectangle.width // 6, rectangle.height // 5)
        )
        _copy(frame, rectangle, *self._camera.cell(0, 0))
        return {}

    def _make_view(self, rectangle: Canvas, blocks: bool) -> None:
        """A view that needs more than the rectangle draws aside, and a camera shows a part."""
        game, space = self.room.match.game, (rectangle.width, rectangle.height)
        view = self._mode.view(game)
        columns, rows = view.measure(game, space, blocks)
        rectangle.fill(0, 0, *space, PAGE)
        if columns <= space[0] and rows <= space[1]:
            canvas = rectangle.region(
                (space[0] - columns) // 2, (space[1] - rows) // 2, columns, rows
            )
            self._camera: Camera | None = None
        else:
            canvas, self._camera = Canvas(columns, rows), Camera(-1000, -1000)
        self._view = view(game, canvas, blocks)


def _copy(frame: Frame, rectangle: Canvas, left: int, top: int) -> None:
    cells, columns = frame.flatten(), rectangle.width
    for row in range(rectangle.height):
        line, start = [PAGE] * columns, (row - top) * frame.width
        if 0 <= row - top < frame.height:
            seen = cells[start + max(-left, 0) : start + min(columns - left, frame.width)]
            line[max(left, 0) : max(left, 0) + len(seen)] = seen
        at = rectangle.index(0, row)
        if rectangle.cells[at : at + columns] != line:
            rectangle.stamp(at, enumerate(line))
