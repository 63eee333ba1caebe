"""The fixed-timestep clock."""

from collections.abc import Iterator

# Time lost to a longer stall is dropped, not caught up. This is under one step of Snake at its
# usual speed, so a snake never runs into a wall unseen.
MAX_STALL = 0.09
# Allows for rounding: a tick that is due a microsecond after its frame would wait for the next.
SLACK = 1e-6


class Clock:
    """Turns elapsed time into ticks of a fixed length. Deadlines are absolute, so none drifts.

    A tick's length is the delta-time modifier: rules move things by speed x 1/tick_rate, however
    often frames are drawn.
    """

    def __init__(self, now: float, tick_rate: float, fps: float) -> None:
        self.tick_rate = tick_rate
        self.catches_up = False  # in the next call of `ticks`, however late that is
        self._frame_length = 1 / fps
        self._next_tick = self._next_frame = self.deadline = now

    def fraction(self, now: float) -> float:
        """How far it is from the last tick to the next, from 0 to 1."""
        return max(0.0, min(1 - (self._next_tick - now) * self.tick_rate, 1.0))

    def next_part(self, now: float, rate: int) -> float | None:
        """When to draw again before the next tick, for about `rate` even frames a second."""
        parts = round(rate / self.tick_rate)
        part = int(self.fraction(now + SLACK) * parts) + 1
        return self._next_tick - (1 - part / parts) / self.tick_rate if part < parts else None

    def ticks(self, now: float) -> Iterator[float]:
        """Yield the time of each tick that is due. `tick_rate` may change between them."""
        now += SLACK
        if now - self.deadline > MAX_STALL and not self.catches_up:
            self._next_tick += now - self.deadline - SLACK
        self.catches_up = False
        while self._next_tick <= now:
            yield self._next_tick
            self._next_tick += 1 / self.tick_rate
        if self.deadline <= now:
            self._next_frame += self._frame_length
            if self._next_frame < now:
                self._next_frame = now - SLACK + self._frame_length
        self.deadline = max(self._next_tick, self._next_frame)
