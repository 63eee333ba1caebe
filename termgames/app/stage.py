"""A game's view, between the score line and the line of hints."""

from typing import Any

from termgames.app.widgets import Hints, hint_line
from termgames.engine.game import Actions, Game, SharedGame
from termgames.games import catalog
from termgames.games.view import View
from termgames.terminal.canvas import PAGE, Canvas, Frame, Size
from termgames.terminal.text import clip, width


def make_view(game: Game, size: Size, blocks: bool) -> View[Any]:
    listing, mode = catalog.find(*game.origin)
    view: View[Any] = listing.load(mode.view)(game, size, blocks)
    return view


class Stage:
    def __init__(self, game: Game, size: Size, blocks: bool, has_seats: bool = False) -> None:
        """With `has_seats`, the score that is shown depends on who is looking."""
        self.game, self.view = game, make_view(game, size, blocks)
        self._shared = game if has_seats and isinstance(game, SharedGame) else None
        self._headline: tuple[Canvas, int | None, str, str] | None = None
        self._footer: tuple[Canvas, Hints] | None = None
        self._score_at = 0

    def draw(
        self, note: str, hints: Hints, pending: Actions = (), afterglow: int = 0, seat: int = 0
    ) -> Frame:
        """`note` follows the score, as the best one does."""
        frame = self.view.draw(pending, afterglow, seat)
        canvas = frame.canvas
        headline = (canvas, None if self._shared else self.game.score, note, self.view.status())
        if headline != self._headline:
            self._headline = headline
            self._draw_headline(*headline)
        if (canvas, hints) != self._footer:
            self._footer = canvas, hints
            hint_line(canvas, hints)
        if self._shared:
            for x, digit in enumerate(str(self._shared.score_of(seat)), self._score_at):
                frame.over[x] = (digit, "bright", "page")
        return frame

    def _draw_headline(self, canvas: Canvas, score: int | None, note: str, status: str) -> None:
        line, x = Canvas(canvas.width, 1, PAGE), 1
        end = canvas.width - 1 - width(status)
        if canvas.width >= 60:
            x = line.text(x, 0, self.game.origin[0].upper(), "green") + 3
        x = self._score_at = line.text(x, 0, "Score", "dim") + 1
        x = line.text(x, 0, f"{'' if score is None else score:<3}", "bright") + 2
        line.text(x, 0, clip(note, end - x - 1), "dim")
        if x <= end:
            line.text(end, 0, status, "text")
        canvas.stamp(0, enumerate(line.cells))
