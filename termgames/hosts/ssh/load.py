"""How loaded a server is, and so what it does without. This is the policy alone: it has no clock.

The level rises within a second, and falls slowly: shedding lowers the load that it is judged by.
"""

from enum import IntEnum

# The share of the time in which a turn is running or waiting. It is by the clock and not the
# CPU's, so a core that other programs take counts as well.
HIGH_UTILISATION = 0.8
LOW_UTILISATION = 0.5  # below this, turns are late for some reason that shedding cannot mend
HIGH_LATENESS, LOW_LATENESS = 0.025, 0.010  # seconds, on average
REVIEWS_TO_RISE = 3  # in a row, so that one stall or one burst changes nothing
CALM_SECONDS = 3  # before the level falls
SMALLER_CROWD = 0.8  # of the largest since the server became busy
FEWEST_TO_FILL = 20  # so that a handful of greedy players cannot lock others out
# While that crowd stays, full pictures are tried again after a wait that doubles.
FIRST_RETRY, LAST_RETRY = 20, 600  # seconds


class Level(IntEnum):
    NORMAL = 0
    BUSY = 1  # previews stand still, and games have no decoration
    FULL = 2  # and frames are being lost, so newcomers are turned away


class Load:
    def __init__(self) -> None:
        self.level = Level.NORMAL
        self.utilisation = self.lateness = 0.0  # at the last review
        self._strained_reviews = self._crowd = 0
        self._calm_since = self._relaxed_at = float("-inf")
        self._retry_after = FIRST_RETRY

    @property
    def is_full(self) -> bool:
        """Whether a newcomer must be turned away."""
        return self.level is Level.FULL

    def review(self, now: float, utilisation: float, lateness: float, players: int) -> None:
        """Take the measurements of the time since the last review."""
        self.utilisation, self.lateness = utilisation, lateness
        self._strained_reviews = self._strained_reviews + 1 if self._is_strained(players) else 0
        self._crowd = max(self._crowd, players)
        if not self._is_calm():
            self._calm_since = now
        if not players:
            self.level, self._strained_reviews = Level.NORMAL, 0
        elif self._strained_reviews >= REVIEWS_TO_RISE:
            self._rise(now, players)
        elif self.level and now - self._calm_since >= self._calm_needed(players):
            self.level, self._relaxed_at = Level(self.level - 1), now
            self._calm_since = now

    def _is_strained(self, players: int) -> bool:
        is_late = self.lateness > HIGH_LATENESS and self.utilisation > LOW_UTILISATION
        if self.level is Level.NORMAL:
            return is_late or self.utilisation > HIGH_UTILISATION
        return is_late and self.level is Level.BUSY and players >= FEWEST_TO_FILL

    def _is_calm(self) -> bool:
        return self.utilisation < LOW_UTILISATION or (self.is_full and self.lateness < LOW_LATENESS)

    def _calm_needed(self, players: int) -> float:
        has_crowd_left = players < SMALLER_CROWD * self._crowd
        return CALM_SECONDS if self.is_full or has_crowd_left else self._retry_after

    def _rise(self, now: float, players: int) -> None:
        if self.level is Level.NORMAL:
            is_relapse = now - self._relaxed_at < FIRST_RETRY
            doubled = min(2 * self._retry_after, LAST_RETRY)
            self._crowd, self._retry_after = players, doubled if is_relapse else FIRST_RETRY
        self.level, self._strained_reviews, self._calm_since = Level(self.level + 1), 0, now
