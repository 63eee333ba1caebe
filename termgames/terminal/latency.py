"""How far behind a terminal is, from the answers to our status queries.

An answer arrives in order with the keys. So a key that comes after one answer and before the next
was pressed while the screen showed what was sent between those two queries.
"""

from collections import deque

NEAR = 0.02  # seconds of round trip that no player notices
FAR_INTERVAL, NEAR_INTERVAL = 0.09, 0.3  # between queries during play
MEMORY = 3.0  # seconds for which a measurement counts
SILENCE = 0.5  # seconds past the round trip, after which the link counts as down
MARGIN = 0.03  # a frame is sent at most this long after its tick was due


class Latency:
    def __init__(self, times_keys: bool = True) -> None:
        """Without `times_keys`, the answers show only that the link is up."""
        self.times_keys = times_keys
        self.is_remote = False  # known to be, however near it seems
        self.round_trip: float | None = None  # the least that was measured lately
        self.confirmed = 0.0  # all that was sent by this time has arrived
        self._asked: deque[float] = deque(maxlen=64)
        self._samples: deque[tuple[float, float]] = deque()  # rising in time, and in round trip
        self._asked_at = self._heard_at = 0.0
        self.is_wanted = False

    def asked(self, now: float) -> None:
        self._asked.append(now)
        self._asked_at, self.is_wanted = now, False

    def answered(self, now: float) -> None:
        self.confirmed, self._heard_at = self._asked.popleft(), now
        samples, took = self._samples, now - self.confirmed
        while samples and samples[-1][1] >= took:
            samples.pop()
        samples.append((now, took))
        while samples[0][0] < now - MEMORY:
            samples.popleft()
        self.round_trip = samples[0][1]

    def ask_soon(self) -> None:
        self.is_wanted = self.is_tracked

    def is_query_due(self, now: float, watches_link: bool) -> bool:
        """During play. A near terminal is asked only `watches_link`, to notice a drop."""
        if self.is_wanted:
            return True
        if self._heard_at - self.confirmed > NEAR and self.times_keys:
            return now - self._asked_at >= FAR_INTERVAL
        is_idle = not self._asked and now - self._asked_at >= NEAR_INTERVAL
        return is_idle and watches_link and self.is_remote

    @property
    def is_tracked(self) -> bool:
        """Whether the terminal answers, and is at the far end of something."""
        return self.round_trip is not None and (self.is_remote or self.round_trip > NEAR)

    def seen(self, now: float) -> float:
        """When we sent what the screen showed as the input that arrives now left the terminal."""
        if not self.is_tracked:
            return now
        sent = now - (self.round_trip or 0)
        if self._asked and sent >= self._asked[0]:
            sent = self._asked[0] - MARGIN
        return max(sent, self.confirmed)

    @property
    def down_at(self) -> float | None:
        """When the link will count as down, unless an answer comes first."""
        if not self._asked or not self.is_tracked:
            return None
        return max(self._asked[0] + (self.round_trip or 0), self._heard_at) + SILENCE
