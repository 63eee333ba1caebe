"""Space and Enter retry a game, but not if they were only still being pressed as it ended."""

from termgames.app.controls import FIRST_REPEAT

READING_SECONDS = 1.0  # after which even someone who keeps on tapping has seen the result
TAP_SECONDS = 0.2  # presses that are closer are a key held down


class RetryGuard:
    def __init__(self) -> None:
        self.shown_at = 0.0  # when the result appeared
        self._pressed_at = 0.0

    def is_deliberate(self, now: float) -> bool:
        """Call for every press, during play too."""
        quiet, self._pressed_at = now - self._pressed_at, now
        needed = TAP_SECONDS if now - self.shown_at > READING_SECONDS else FIRST_REPEAT
        return bool(self.shown_at) and quiet > needed
