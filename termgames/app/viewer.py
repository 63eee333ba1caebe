"""The screen of a game that a script steps, with no session or room."""

from termgames.api.view import Moment
from termgames.app.game_screen import ScreenCache, ending
from termgames.app.widgets import pill
from termgames.engine.game import Game
from termgames.engine.match import Match
from termgames.terminal.canvas import Frame, Size


class Viewer:
    def __init__(self) -> None:
        self._screens = ScreenCache()
        self._match: Match | None = None  # never played: a screen finds its game there

    def draw(self, game: Game, window: Size, blocks: bool, seat: int = 0) -> Frame:
        """The frame is larger than a window that is too small."""
        if not self._match or self._match.game is not game:
            self._match = Match(game)
        screen = self._screens.get(self._match, window, blocks)
        names = tuple(f"P{each + 1}" for each in range(game.setup.seats))
        frame = screen.draw(Moment(seat), "", (), names)
        if game.status != "playing":
            pill(frame, ending(game))
        return frame
