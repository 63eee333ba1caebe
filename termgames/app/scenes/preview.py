"""The menu's live preview: an autopilot, in a small rectangle."""

from termgames.api.camera import Camera
from termgames.api.view import Moment
from termgames.app.room import PilotRoom
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.terminal.canvas import PAGE, Canvas

FRAME_RATE = 15
MARGIN = (8, 3)  # the camera moves when the action comes this near the edge


class Preview:
    def __init__(self, game: str, mode: str, rectangle: Canvas, blocks: bool) -> None:
        self.shows, self._rectangle, self._blocks = (game, mode, blocks), rectangle, blocks
        self._mode = catalog.find(game, mode)[1]
        self.room = PilotRoom(Match(catalog.new_game(game, mode, **self._mode.preview)), FRAME_RATE)
        self._camera = Camera(-1000, -1000)
        self._make_view()

    def _make_view(self) -> None:
        """The view may need more than the rectangle, and its border need not show."""
        game, space = self.room.match.game, (self._rectangle.width + 2, self._rectangle.height + 2)
        view = self._mode.view(game)
        self._view = view(game, Canvas(*view.measure(game, space, self._blocks)), self._blocks)

    def paint(self) -> None:
        if self._view.is_outdated():
            self._make_view()
        frame, rectangle = self._view.draw(Moment()), self._rectangle
        cells, columns = frame.flatten(), rectangle.width
        sizes = (frame.width, frame.height), (columns, rectangle.height)
        self._camera.follow(self._view.focus(), *sizes, MARGIN)
        left, top = self._camera.cell(0, 0)
        for row in range(rectangle.height):
            line, start = [PAGE] * columns, (row - top) * frame.width
            if 0 <= row - top < frame.height:
                seen = cells[start + max(-left, 0) : start + min(columns - left, frame.width)]
                line[max(left, 0) : max(left, 0) + len(seen)] = seen
            at = rectangle.index(0, row)
            if rectangle.cells[at : at + columns] != line:
                rectangle.stamp(at, enumerate(line))
