"""When a late key moves a figure, it glides to its new place over a few frames."""

from termgames.engine.game import Game

MAX_TICKS = 4  # between two frames of one stretch of play: more is a seek


class Easing:
    KEPT = 0.5  # of the way that is left, each tick

    def __init__(self, reach: int) -> None:
        """A figure that is moved further than `reach`, in the game's units, just appears."""
        self._reach = reach
        self._game: Game | None = None
        self._ticks, self._shown, self._error = 0, (0, 0), (0.0, 0.0)

    def place(self, game: Game, x: int, y: int) -> tuple[int, int]:
        """Where to draw a figure that the rules have at (x, y). Call it once a frame."""
        passed, self._ticks = game.ticks - self._ticks, game.ticks
        if not 0 <= passed <= MAX_TICKS or game.status != "playing":
            self._error = (0, 0)
        elif game is not self._game and self._game:  # the match has gone back and forward again
            error = self._shown[0] - x, self._shown[1] - y
            self._error = error if max(map(abs, error)) <= self._reach else (0, 0)
        if self._error != (0, 0):
            kept = self.KEPT**passed
            self._error = self._error[0] * kept, self._error[1] * kept
            if max(map(abs, self._error)) * 50 < self._reach:
                self._error = (0, 0)
            x, y = x + int(self._error[0]), y + int(self._error[1])
        self._game, self._shown = game, (x, y)
        return x, y
