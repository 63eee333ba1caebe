"""A game's view, between the score line and the line of hints."""

from collections.abc import Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from termgames.api.view import Moment, View
from termgames.app.widgets import Hints, hint_line
from termgames.engine.game import Game
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.terminal.canvas import Canvas, Cell, Frame, Size
from termgames.terminal.text import clip, width


def measure(game: Game, window: Size, blocks: bool) -> Size:
    """How much of a window the screen takes. That is more than all of one that is too small."""
    view = catalog.mode_of(game.setup).view(game)
    columns, rows = view.measure(game, (window[0], window[1] - 2), blocks)
    return columns, rows + 2


class GameScreen:
    def __init__(self, match: Match, window: Size, blocks: bool) -> None:
        self.match, game = match, match.game
        self.needs = measure(game, (0, 0), blocks)
        canvas = self.canvas = Canvas(*measure(game, window, blocks))
        rectangle = canvas.region(0, 1, canvas.width, canvas.height - 2)
        self.view: View[Any] = catalog.mode_of(game.setup).view(game)(game, rectangle, blocks)
        self._headline: tuple[int | None, str, str] | None = None
        self._hints: Hints | None = None
        self._score_at = 0

    def draw(self, moment: Moment, note: str, hints: Hints, names: tuple[str, ...] = ()) -> Frame:
        """`note` follows the score, as the best one does."""
        view, game = self.view, self.match.game
        view.game, view.seat, view.names = game, moment.seat, names or self.match.players
        view.is_onlooker = moment.is_onlooker
        over, score = view.draw(moment).over, game.score_of(moment.seat)
        # In a shared game the canvas serves every seat, so a seat's own score lies over it.
        headline = (None if game.setup.seats else score, note, view.status())
        if headline != self._headline:
            self._headline = headline
            self._draw_headline(*headline)
        if hints != self._hints:
            self._hints = hints
            hint_line(self.canvas, hints)
        if game.setup.seats:
            for x, digit in enumerate(str(score), self._score_at):
                over[x] = (digit, "bright", "page")
        return Frame(self.canvas, over)

    def _draw_headline(self, score: int | None, note: str, status: str) -> None:
        line = Canvas(self.canvas.width, 1)
        end = line.width - 1 - width(status)
        cells, self._score_at, x = _score_line(
            line.width, self.match.game.setup.game, score, note, end
        )
        line.cells[:] = cells
        if x <= end:
            line.text(end, 0, status, "text", "page")
        self.canvas.put_row(0, line.cells)


@lru_cache(maxsize=1024)
def _score_line(
    columns: int, game: str, score: int | None, note: str, end: int
) -> tuple[list[Cell], int, int]:
    """All but the status, which changes more often; and where the score and the note start."""
    line, x = Canvas(columns, 1), 1
    if columns >= 60:
        x = line.text(x, 0, game.upper(), "green", "page") + 3
    score_at = line.text(x, 0, "Score", "dim", "page") + 1
    x = line.text(score_at, 0, f"{'' if score is None else score:<3}", "bright", "page") + 2
    line.text(x, 0, clip(note, end - x - 1), "dim", "page")
    return line.cells, score_at, x


class ScreenCache:
    """Keeps a viewer's screen until the match, the window or the level changes."""

    def __init__(self) -> None:
        self._screen: GameScreen | None = None
        self._made_for: object = None
        self._shared: MutableMapping[Hashable, GameScreen] | None = None
        self._variant: Hashable = None

    def share(self, screens: MutableMapping[Hashable, GameScreen], variant: Hashable) -> None:
        """Viewers with the same `variant` and size get one screen, which is encoded once."""
        if variant != self._variant:
            self._shared, self._variant, self._screen = screens, variant, None

    def get(self, match: Match, window: Size, blocks: bool) -> GameScreen:
        if (screen := self._screen) and self._made_for == (match, window, blocks):
            screen.view.game = match.game
            if not screen.view.is_outdated():
                return screen
        key = (measure(match.game, window, blocks), blocks, self._variant)
        screen = None if self._shared is None else self._shared.get(key)
        if not screen or screen.match is not match or screen.view.is_outdated():
            screen = GameScreen(match, window, blocks)
            if self._shared is not None and screen.view.is_shareable:
                self._shared[key], screen.canvas.encoded = screen, {}
        self._screen, self._made_for = screen, (match, window, blocks)
        return screen


def ending(game: Game, player: str = "") -> str:
    """How a game ended, in two words. `player` is whose game it was, if not the viewer's."""
    if game.status != "won":
        return "Game over"
    return f"{clip(player, 16)} wins" if player else "You win"
