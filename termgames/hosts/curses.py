"""The same frames, painted by curses. It holds no game logic."""

import locale
import os
import sys
from contextlib import suppress

from termgames.engine.errors import Failure
from termgames.hosts.console import Console
from termgames.terminal.canvas import PAGE, Cell, Frame
from termgames.terminal.palette import LIT, palette_for
from termgames.terminal.profile import Profile
from termgames.terminal.screen import Screen
from termgames.terminal.text import has_unsure_width, width

try:
    import curses
except ImportError:
    raise Failure(
        "this Python has no curses. Use `--backend blessed`, in a terminal that has VT support,"
        " such as Windows Terminal."
    ) from None

# A Windows console that needs curses understands no sequences, so none are sent to it.
HAS_VT = sys.platform != "win32"
MOST_COLOURS = 256 if HAS_VT else 16  # past 16, PDCurses sends sequences itself
BYTES_A_CELL = 8  # a guess for the pacer, since curses does not say what it sent


class CursesConsole(Console):
    owns_screen = False
    _screen: Screen | None = None

    def open(self, now: float) -> bytes:
        if HAS_VT:
            self._prepare_ncurses()
        self._window = curses.initscr()
        curses.raw()
        curses.noecho()
        self._window.idlok(True)
        self._window.leaveok(True)
        with suppress(curses.error):
            curses.curs_set(0)
        if curses.has_colors():
            curses.start_color()
            with suppress(curses.error):
                curses.use_default_colors()
        self._window.refresh()
        opening = super().open(now)
        return opening if HAS_VT else b""

    def _prepare_ncurses(self) -> None:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        for kind in (os.environ.get("TERM", ""), self.link.profile.kind, "xterm"):
            with suppress(curses.error):
                curses.setupterm(kind, 1)
                os.environ["TERM"] = kind
                return

    def close(self, now: float) -> bytes:
        with suppress(curses.error):
            curses.endwin()
        closing = super().close(now)
        return closing if HAS_VT else b""

    def start_painting(self, profile: Profile, theme: str) -> None:
        colours = min(profile.colours, curses.COLORS, MOST_COLOURS) if curses.has_colors() else 0
        self._palette = palette_for(profile._replace(colours=colours), theme)
        self._looks: dict[Cell, tuple[str, int]] = {}
        self._unsure_glyphs: set[str] = set()
        self._pairs: dict[object, int] = {}
        self._screen = None
        if min(self.size) > 0:
            curses.resize_term(self.size[1], self.size[0])
        self._window.clear()

    def paint(self, frame: Frame, now: float) -> bytes:
        before, sent = len(self._pairs), self._paint(frame, now)
        if before < len(self._pairs) == _most_pairs():
            # Most pairs belong to what has left the screen, so start again.
            self._pairs, self._looks, self._screen = {}, {}, None
            sent += self._paint(frame, now)
        return sent

    def _paint(self, frame: Frame, now: float) -> bytes:
        window, screen = self._window, self._screen
        if not screen or screen.canvas_size != (frame.width, frame.height):
            screen = self._screen = Screen(self.size, (frame.width, frame.height))
            self._unsure_rows: set[int] = set()  # which are painted a cell at a time
            for y in range(self.size[1]):
                with suppress(curses.error):
                    window.addstr(y, 0, " " * self.size[0], self._look(PAGE)[1])
        changes = screen.changes(frame)
        for index in sorted(changes):
            y, x = divmod(index, frame.width)
            y, x, cell = screen.top + y, screen.left + x, screen.shown[index]
            glyph, style = self._looks.get(cell) or self._look(cell)
            if glyph in self._unsure_glyphs:
                self._unsure_rows.add(y)
                self._paint_alone(y, x, " " * width(glyph), style)
            if y in self._unsure_rows:
                self._paint_alone(y, x, glyph, style)
                continue
            try:
                window.addstr(y, x, glyph, style)
            except curses.error:
                continue  # curses complains of the last cell, which it draws all the same
        window.refresh()
        for y in list(self._unsure_rows):
            row = screen.shown[(y - screen.top) * frame.width :][: frame.width]
            if not any(has_unsure_width(cell[0]) for cell in row):
                self._unsure_rows.remove(y)
        return self.link.pacer.count(len(changes) * BYTES_A_CELL, now)

    def _paint_alone(self, y: int, x: int, glyph: str, style: int) -> None:
        """Send one glyph and go to column 0, so that a wrong width cannot shift other cells."""
        with suppress(curses.error):
            self._window.addstr(y, x, glyph, style)
        self._window.leaveok(False)
        self._window.move(y, 0)
        self._window.refresh()
        self._window.leaveok(True)

    def _look(self, cell: Cell) -> tuple[str, int]:
        glyph, front, back = self._palette.look(cell)
        if not self._palette.has_colour:
            style = curses.A_REVERSE if back == LIT else curses.A_NORMAL
        else:
            assert isinstance(front, int) and isinstance(back, int)
            if (front, back) not in self._pairs and len(self._pairs) < _most_pairs():
                self._pairs[front, back] = len(self._pairs) + 1
                curses.init_pair(len(self._pairs), _native(front), _native(back))
            style = curses.color_pair(self._pairs.get((front, back), 0))
        if has_unsure_width(glyph):
            self._unsure_glyphs.add(glyph)
        self._looks[cell] = glyph, style
        return glyph, style


def _most_pairs() -> int:
    """Pair 0 is fixed, and `color_pair` has eight bits for the number."""
    return min(curses.COLOR_PAIRS, 256) - 1


def _native(colour: int) -> int:
    """PDCurses numbers the first sixteen colours with red and blue the other way round."""
    names = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
    return (
        colour if colour > 15 else int(getattr(curses, f"COLOR_{names[colour % 8]}")) | colour & 8
    )
