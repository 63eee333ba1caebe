"""The same frames, painted by curses. It holds no game logic."""

import curses
import locale
import os
import sys
from contextlib import suppress

from termgames.app.session import Session
from termgames.hosts.console import Console
from termgames.terminal.canvas import PAGE, Cell, Frame, Size
from termgames.terminal.palette import LIT, palette_for
from termgames.terminal.profile import Profile
from termgames.terminal.screen import Screen

# A Windows console that needs curses understands no sequences, so none are sent to it.
SPEAKS_VT = sys.platform != "win32"
MOST_COLOURS = 256 if SPEAKS_VT else 16  # past 16, PDCurses sends sequences itself
BYTES_A_CELL = 8  # a guess for the pacer, since curses does not say what it sent


class CursesConsole(Console):
    owns_screen = False

    def __init__(self, session: Session, profile: Profile, size: Size) -> None:
        super().__init__(session, profile, size)
        self._screen: Screen | None = None

    def open(self, now: float) -> bytes:
        if SPEAKS_VT:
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
        greeting = super().open(now)
        return greeting if SPEAKS_VT else b""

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
        farewell = super().close(now)
        return farewell if SPEAKS_VT else b""

    def start_painting(self, profile: Profile, theme: str) -> None:
        colours = min(profile.colours, curses.COLORS, MOST_COLOURS) if curses.has_colors() else 0
        self._palette = palette_for(profile._replace(colours=colours), theme)
        self._looks: dict[Cell, tuple[str, int]] = {}
        self._pairs: dict[object, int] = {}
        self._screen = None
        if min(self.size) > 0:
            curses.resize_term(self.size[1], self.size[0])
        self._window.clear()

    def paint(self, frame: Frame, now: float) -> bytes:
        window, screen = self._window, self._screen
        if not screen or screen.canvas_size != (frame.width, frame.height):
            screen = self._screen = Screen(self.size, (frame.width, frame.height))
            for y in range(self.size[1]):
                with suppress(curses.error):
                    window.addstr(y, 0, " " * self.size[0], self._look(PAGE)[1])
        changes = screen.changes(frame)
        for index in changes:
            y, x = divmod(index, frame.width)
            cell = screen.shown[index]
            try:
                window.addstr(
                    screen.top + y, screen.left + x, *self._looks.get(cell) or self._look(cell)
                )
            except curses.error:
                continue  # curses complains of the last cell, which it draws all the same
        window.refresh()
        return self.link.pacer.count(len(changes) * BYTES_A_CELL, now)

    def _look(self, cell: Cell) -> tuple[str, int]:
        glyph, front, back = self._palette.look(cell)
        if not self._palette.has_colour:
            style = curses.A_REVERSE if back == LIT else curses.A_NORMAL
        else:
            assert isinstance(front, int) and isinstance(back, int)
            if (front, back) not in self._pairs and len(self._pairs) + 1 < min(
                curses.COLOR_PAIRS, 256
            ):
                self._pairs[front, back] = len(self._pairs) + 1
                curses.init_pair(len(self._pairs), _native(front), _native(back))
            style = curses.color_pair(self._pairs.get((front, back), 0))
        self._looks[cell] = glyph, style
        return glyph, style


def _native(colour: int) -> int:
    """PDCurses numbers the first sixteen colours with red and blue the other way round."""
    names = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
    return (
        colour if colour > 15 else int(getattr(curses, f"COLOR_{names[colour % 8]}")) | colour & 8
    )
