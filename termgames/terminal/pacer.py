"""Keeps the picture current on a slow link.

Buffers between us and the terminal take megabytes before a write blocks. So the output carries
status queries, whose answers show how far the terminal has read, and frames are skipped while it
is behind. A terminal that never answers is never held back.
"""

from collections import deque
from typing import NamedTuple

from termgames.terminal.latency import NEAR, Latency

QUERY = b"\x1b[5n"
MIN_GAP, MAX_GAP = 200, 1000  # bytes between queries: close on a slow link, far on a good one
WINDOW = 150  # unanswered bytes that are allowed on top of the gap
WINDOW_PER_SECOND = 3000  # more such bytes for each second of round trip
GROWTH = 1.5  # or this many times the bytes that the link has carried at once with no queue
MAX_RATE = 100_000  # at most, for each second beyond a near link: the link may suddenly slow
LATE = 0.1  # an answer this many seconds over the round trip shows a queue
TOO_LATE = 0.35  # an answer this overdue stops frames, however few bytes are unanswered
ASK_AGAIN = 3.0  # seconds until an answer is taken to be lost
REMEASURE = 2.0  # seconds of late answers, after which the link itself may have become longer


class _Query(NamedTuple):
    sent: int  # bytes before it, in all
    time: float
    ahead: int  # of those, the bytes that were not known to have been read


class Pacer:
    def __init__(self) -> None:
        self.round_trip: float | None = None  # with no queue
        self.latency = Latency()
        self._late_since: float | None = None
        self._is_measuring = False  # the oldest query went out with nothing ahead of it
        self.retry_at: float | None = None  # set while frames are held back
        self.asked_at = 0.0  # most recently
        self._gap = MIN_GAP
        self._sent = self._read = self._last_asked = self._carried = 0
        self._asked: deque[_Query] = deque(maxlen=64)

    def ask(self, now: float) -> bytes:
        self._asked.append(_Query(self._sent, now, self._sent - self._read))
        self.latency.asked(now)
        self._last_asked, self.asked_at = self._sent, now
        return QUERY

    def count(self, sent: int, now: float) -> bytes:
        """Count a frame's bytes. Returns a query to follow it, if one is due."""
        self._sent += sent
        if self._sent - self._last_asked >= self._gap and self.round_trip is not None:
            return self.ask(now)
        return b""

    def answered(self, now: float) -> None:
        if not self._asked:
            return
        self._read, asked_at, ahead = self._asked.popleft()
        self.latency.answered(now)
        took = now - asked_at
        if self.round_trip is None or took < self.round_trip or self._is_measuring:
            self.round_trip, self._is_measuring = took, False
        is_late = took > self.round_trip + LATE
        self._late_since = (self._late_since or now) if is_late else None
        self._carried = self._carried // 2 if is_late else max(self._carried, ahead)
        self._gap = MIN_GAP if is_late else min(self._gap * 2, MAX_GAP)

    def is_clear(self, now: float) -> bool:
        """Whether to send a frame now."""
        if self._asked and self.round_trip is not None:
            window = self._gap + WINDOW + WINDOW_PER_SECOND * self.round_trip
            window = max(window, min(GROWTH * self._carried, MAX_RATE * (self.round_trip - NEAR)))
            waited = now - self._asked[0].time
            is_full = self._sent - self._read > window or waited > self.round_trip + TOO_LATE
            if is_full or self._is_stale(now):
                self.retry_at = self.retry_at or now + ASK_AGAIN
                return False
        self.retry_at = None
        return True

    def remeasure(self, now: float) -> bytes:
        """A query to go before a frame, once `is_clear` has let the queue empty for it."""
        if self._late_since is None or self._asked or not self._is_stale(now):
            return b""
        self._late_since, self._is_measuring = None, True
        return self.ask(now)

    def _is_stale(self, now: float) -> bool:
        return self._late_since is not None and now - self._late_since >= REMEASURE

    def retry(self, now: float) -> bytes:
        """An extra query, whose answer counts in place of one that was lost."""
        if self.retry_at is None or now < self.retry_at:
            return b""
        self.retry_at = now + ASK_AGAIN
        return QUERY

    @property
    def has_queue(self) -> bool:
        return self._late_since is not None

    @property
    def unanswered(self) -> int:
        return len(self._asked)
