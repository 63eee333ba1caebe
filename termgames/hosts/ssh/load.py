"""How loaded a server is, and so what it does without. This is the policy alone: it has no clock.

The level rises within a second, and falls slowly: shedding lowers the load that it is judged by.
"""

from enum import IntEnum

# The share of the time in which a turn is running or waiting. It is by the clock and not the
# CPU's, so a core that other programs take counts as well.
HIGH_UTILISATION = 0.75
ROOMY_UTILISATION = 0.65  # below this, a full server lets newcomers in again
LOW_UTILISATION = 0.5  # below this, turns are late for some reason that shedding cannot mend
HIGH_LATENESS, LOW_LATENESS = 0.025, 0.015  # seconds, on average
REVIEWS_TO_RISE = 3  # in a row, so that one stall or one burst changes nothing
FEWEST_TO_FILL = 20  # so that a handful of greedy players cannot lock others out
CALM_SECONDS = 3  # before the level falls
SMALLER_CROWD = 0.8  # of the largest since the level rose
# While that crowd stays, better pictures are tried again after a wait that doubles.
FIRST_RETRY, LAST_RETRY = 20, 600  # seconds


class Level(IntEnum):
    """Each does without what those below it do."""

    NORMAL = 0
    BUSY = 1  # previews stand still, and games have no decoration
    SKIPPING = 2  # fast games have fewer frames
    FULL = 3  # newcomers are turned away


class Load:
    def __init__(self) -> None:
        self.level = Level.NORMAL
        self.utilisation = self.lateness = 0.0  # at the last review
        self._strained_reviews = self._crowd = 0
        self._calm_since = 0.0
        self._left_at: dict[Level, float] = {}  # when each level was last left for a lower one
        self._retry_after: dict[Level, float] = {}

    @property
    def is_full(self) -> bool:
        """Whether a newcomer must be turned away."""
        return self.level is Level.FULL

    def review(self, now: float, utilisation: float, lateness: float, players: int) -> None:
        """Take the measurements of the time since the last review."""
        self.utilisation, self.lateness = utilisation, lateness
        self._strained_reviews = self._strained_reviews + 1 if self._is_strained() else 0
        self._crowd = max(self._crowd, players)
        if not self._is_calm():
            self._calm_since = now
        highest = Level.FULL if players >= FEWEST_TO_FILL else Level.SKIPPING
        if not players:
            self.level, self._strained_reviews = Level.NORMAL, 0
        elif self._strained_reviews >= REVIEWS_TO_RISE and self.level < highest:
            self._rise(now, players)
        elif self.level and now - self._calm_since >= self._calm_needed(players):
            self._left_at[self.level] = self._calm_since = now
            self.level = Level(self.level - 1)

    def _is_strained(self) -> bool:
        is_late = self.lateness > HIGH_LATENESS
        return self.utilisation > (LOW_UTILISATION if is_late else HIGH_UTILISATION)

    def _is_calm(self) -> bool:
        is_roomy = self.is_full and self.lateness < LOW_LATENESS
        return self.utilisation < (ROOMY_UTILISATION if is_roomy else LOW_UTILISATION)

    def _calm_needed(self, players: int) -> float:
        has_crowd_left = players < SMALLER_CROWD * self._crowd
        return CALM_SECONDS if self.is_full or has_crowd_left else self._retry_after[self.level]

    def _rise(self, now: float, players: int) -> None:
        level = self.level = Level(self.level + 1)
        is_relapse = level in self._left_at and now - self._left_at[level] < FIRST_RETRY
        wait = 2 * self._retry_after[level] if is_relapse else FIRST_RETRY
        self._retry_after[level] = min(wait, LAST_RETRY)
        self._strained_reviews, self._calm_since, self._crowd = 0, now, players
