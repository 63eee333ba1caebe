"""The menu's live preview: an autopilot, in a rectangle.

On a server, a mode's preview is played once for everyone. It is drawn once for each size of window,
and encoded once for each kind of terminal.
"""

from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from termgames.api.camera import Camera
from termgames.api.view import Moment
from termgames.app.room import PilotRoom
from termgames.app.trial import check_cells
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.terminal.canvas import PAGE, Canvas, Frame
from termgames.terminal.screen import Screen

FRAME_RATE = 15
ENDING_SECONDS = 1  # for which a game that has ended stays
LONGEST_SECONDS = 300  # of one game, since its record grows for as long as anyone looks
BROKEN = "This game is broken"


class Preview:
    def __init__(self, game: str, mode: str, is_shared: bool) -> None:
        self.shows, self.mode, self.is_shared = (game, mode), catalog.find(game, mode)[1], is_shared
        self._pictures: WeakValueDictionary[Hashable, Picture] = WeakValueDictionary()
        self._deadline = 0.0
        self.plugin = catalog.PLUGINS.get(game)
        self.guarded(self._restart)

    def guarded(self, action: Callable[[], None]) -> bool:
        """Returns whether it worked. A plugin that fails is run no more, and the menu goes on."""
        if not self.plugin:
            action()
        elif not self.plugin.problem:
            with self.plugin.guard():
                action()
        return not (self.plugin and self.plugin.problem)

    def _restart(self) -> None:
        options = catalog.read_files(self.shows[0], dict(self.mode.preview))
        setup = catalog.make_setup(*self.shows, None, options)
        self.room = PilotRoom(Match(catalog.start(setup)), FRAME_RATE)

    def advance(self, now: float) -> float:
        """Any of its viewers may call this. Returns when it next changes."""
        if now >= self._deadline:
            self._deadline = now + ENDING_SECONDS
            self.guarded(lambda: self._play(now))
        return self._deadline

    def _play(self, now: float) -> None:
        game = self.room.match.game
        if self.room.is_over or game.ticks > LONGEST_SECONDS * game.tick_rate:
            self._restart()
        if not self.room.clock:
            self.room.start(now)
        self.room.advance(now)
        self._deadline = self.room.deadline or self._deadline

    def picture(self, rectangle: Canvas, blocks: bool, is_plain: bool) -> "Picture":
        """It is kept for as long as a viewer holds it."""
        place = rectangle.origin, rectangle.width, rectangle.height
        key = rectangle.whole.width, rectangle.whole.height, place, blocks, is_plain
        if not (picture := self._pictures.get(key)):
            picture = self._pictures[key] = Picture(self, rectangle, blocks, is_plain)
        return picture


class Picture:
    """A preview in its rectangle, on a page that is otherwise blank."""

    def __init__(self, preview: Preview, place: Canvas, blocks: bool, is_plain: bool) -> None:
        self._preview, self._blocks, self._is_plain = preview, blocks, is_plain
        self._page = Canvas(place.whole.width, place.whole.height)
        self._page.encoded = {} if preview.is_shared else None
        top, left = divmod(place.origin, place.stride)
        self._place = left, top, place.width, place.height
        self._rectangle = self._page.region(*self._place)
        self._drawn: object = None
        preview.guarded(self._make_view)

    def _make_view(self) -> None:
        """A view that needs more than the rectangle draws aside, and a camera shows a part."""
        game, (left, top, *space) = self._preview.room.match.game, self._place
        view = self._preview.mode.view(game)
        columns, rows = view.measure(game, (space[0], space[1]), self._blocks)
        self._camera: Camera | None = None
        if columns <= space[0] and rows <= space[1]:
            size = self._page.width, self._page.height
            corner = left + (space[0] - columns) // 2, top + (space[1] - rows) // 2
            canvas, self._screen = Canvas(*size).region(*corner, columns, rows), Screen(size, size)
        else:
            canvas, self._camera = Canvas(columns, rows), Camera(-1000, -1000)
        self._rectangle.fill(0, 0, space[0], space[1], PAGE)
        self._view = view(game, canvas, self._blocks)

    def show(self, rectangle: Canvas, version: int | None) -> int:
        """Paint a viewer's rectangle, which may have an earlier version. Returns the new one."""
        page = self._page
        if not self._preview.guarded(self._draw) and self._drawn != BROKEN:
            self._drawn = BROKEN
            self._rectangle.fill(0, 0, rectangle.width, rectangle.height, PAGE)
            self._rectangle.centre(rectangle.height // 2, BROKEN, "dim")
        page.commit()
        if version == page.version - 1:
            rectangle.whole.follow(page)
        elif version != page.version:
            for y in range(rectangle.height):
                rectangle.put_row(y, self._rectangle.row(y))
        return page.version

    def _draw(self) -> None:
        game = self._preview.room.match.game
        if self._drawn == (drawn := (game, game.ticks)):
            return
        self._drawn = drawn
        if self._view.game is not game or self._view.is_outdated():
            self._make_view()
        frame, rectangle = self._view.draw(Moment(is_plain=self._is_plain)), self._rectangle
        if self._preview.plugin:
            check_cells(frame.flatten())
        if self._camera:
            sizes = (frame.width, frame.height), (rectangle.width, rectangle.height)
            margin = rectangle.width // 6, rectangle.height // 5
            self._camera.follow(self._view.focus(), *sizes, margin)
            _copy(frame, rectangle, *self._camera.cell(0, 0))
        else:
            changes = self._screen.changes(Frame(frame.canvas.whole, frame.over))
            self._page.stamp(0, [(index, self._screen.shown[index]) for index in changes])


def _copy(frame: Frame, rectangle: Canvas, left: int, top: int) -> None:
    cells, columns = frame.flatten(), rectangle.width
    for row in range(rectangle.height):
        line, start = [PAGE] * columns, (row - top) * frame.width
        if 0 <= row - top < frame.height:
            seen = cells[start + max(-left, 0) : start + min(columns - left, frame.width)]
            line[max(left, 0) : max(left, 0) + len(seen)] = seen
        rectangle.put_row(row, line)
