"""A game's picture as plain lines of output, for a script that steps the game itself.

No mode of the terminal is changed, so there is nothing to restore, however the script ends.
"""

import os
import sys
from time import monotonic, sleep

from termgames.app.viewer import Viewer
from termgames.engine.game import Game
from termgames.hosts.local import local_profile
from termgames.terminal.canvas import Size
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.profile import Profile, capabilities
from termgames.terminal.theme import THEMES

USUAL_WINDOW = 80, 24
CANCEL = "\x18"  # ends an unfinished escape code


class InlineDisplay:
    def __init__(self) -> None:
        self._viewer = Viewer()
        self._shown: Game | None = None
        self._height = 0  # of the picture above the cursor
        self._due = 0.0

    def text(self, game: Game) -> str:
        """In 256 colours, whatever the terminal."""
        return "".join(line + "\n" for line in self._lines(game, USUAL_WINDOW, Profile()))

    def show(self, game: Game) -> None:
        """Draw over this game's last picture, at its own speed. Another game goes underneath."""
        if not sys.stdout.isatty():  # a file or a notebook, which cannot draw over anything
            print(self.text(game), end="", flush=True)
            return
        profile, (columns, rows) = local_profile(), os.get_terminal_size(sys.stdout.fileno())
        columns, rows = columns or USUAL_WINDOW[0], rows or USUAL_WINDOW[1]
        term = capabilities(profile.kind)
        lines = self._lines(game, (columns, rows - 1), profile, must_fit=True)
        back = term.cuu(self._height) if game is self._shown else ""
        self._shown, self._height = game, len(lines)
        self._wait(1 / game.tick_rate)
        try:
            print(back + "\r" + "\n".join(lines), end="\n" + term.clear_eos, flush=True)
        except KeyboardInterrupt:  # which may have cut a line, or even an escape code, short
            print(CANCEL + term.normal, flush=True)
            raise

    def _wait(self, seconds: float) -> None:
        now = monotonic()
        sleep(max(0, self._due - now))
        self._due = max(self._due, now) + seconds

    def _lines(
        self, game: Game, window: Size, profile: Profile, must_fit: bool = False
    ) -> list[str]:
        codes, term = escape_codes_for(profile, THEMES[0]), capabilities(profile.kind)
        frame = self._viewer.draw(game, window, codes.palette.blocks)
        if must_fit and (frame.width > window[0] or frame.height > window[1]):
            return [f"too small: it needs {frame.width}x{frame.height + 1}"[: window[0]]]
        cells, lines = frame.flatten(), []
        for start in range(0, len(cells), frame.width):
            pen, line = codes.unknown_pen, bytearray()
            for cell in cells[start : start + frame.width]:
                data, pen = pen[cell]
                line += data
            is_short = must_fit and frame.width < window[0]
            lines.append(line.decode() + term.normal + term.clear_eol * is_short)
        return lines
