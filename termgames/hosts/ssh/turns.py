"""The order in which waiting turns are given, so that a crowd does not hold a cheap game up.

Rooms and the cheapest games go first. The rest share what is left by fair queueing: each waits in
proportion to what its turn costs. So the expensive lose frames first, and nobody is starved.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf

PRIORITY_SHARE = 0.3  # of the capacity, for the games that go first
LEAST_CAPACITY = 0.2
CHEAP_SECONDS = 0.001  # turns that cost less all wait alike
FIRST_FRAME_SECONDS = 0.003  # a guess, until a turn has been timed


class Job:
    """Something that takes turns. `turn` is given the time."""

    def __init__(self, turn: Callable[[float], None], is_room: bool = False) -> None:
        self.turn: Callable[[float], None] | None = turn  # until it is removed
        # The CPU time of a usual turn, and the share of a core that one for each tick of its game
        # takes. A room's tick is not weighed, since it cannot be put off.
        self.cost, self.demand = (0.0, 0.0) if is_room else (FIRST_FRAME_SECONDS, inf)
        self.is_untried = False  # its game has had only a first frame, so it may be a cheap one
        self.due: float | None = None
        self.is_queued, self.queued_at = False, 0.0
        self._costs: deque[float] = deque(maxlen=5)

    def note_cost(self, seconds: float, tick_rate: float) -> None:
        """`tick_rate` is that of its game, or 0 outside one. The median ignores a rare repaint."""
        self.is_untried = bool(tick_rate) and self.demand == inf
        if self.is_untried:
            self._costs.clear()
        self._costs.append(seconds)
        self.cost = sorted(self._costs)[(len(self._costs) - 1) // 2]
        self.demand = self.cost * tick_rate if tick_rate else inf


class TurnQueue:
    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Job, float]] = []
        self._order = count()  # breaks ties
        self._virtual_time = 0.0  # the place in the queue that has been reached
        self._priority_demand = PRIORITY_SHARE  # a job that needs less goes first
        self.capacity = 1.0  # the share of a core that turns get while some are waiting
        self._served: set[Job] = set()  # since `share_out`
        self._spent = 0.0  # on their turns

    def __len__(self) -> int:
        return len(self._heap)

    def push(self, job: Job, now: float, due: float) -> None:
        """Unless it is waiting already. Places below 0 go first, and the cheapest among them."""
        if not job.is_queued:
            goes_first = job.demand < self._priority_demand or job.is_untried
            fair_place = self._virtual_time + max(job.cost, CHEAP_SECONDS)
            place = min(job.demand, 1) - 1 if goes_first else fair_place
            job.is_queued, job.queued_at = True, now
            heappush(self._heap, (place, next(self._order), job, due))

    def pop(self) -> tuple[Job, float]:
        """The next job, and when it was due."""
        place, _, job, due = heappop(self._heap)
        self._virtual_time, job.is_queued = max(place, self._virtual_time), False
        self._served.add(job)
        self._spent += job.cost
        return job, due

    def share_out(self, seconds: float) -> None:
        """Settle who goes first: of the jobs that have lately wanted turns, all that fit.

        Their turns took `seconds` by the clock, with whatever else had the core meanwhile.
        """
        measured = min(max(self._spent / (seconds or 1), LEAST_CAPACITY), 1)
        self.capacity, self._spent = (self.capacity + measured) / 2, 0
        jobs, self._served = self._served.union(job for _, _, job, _ in self._heap), set()
        left, dearest = PRIORITY_SHARE * self.capacity, 0.0
        for demand in sorted(job.demand for job in jobs):
            if demand > left:
                break
            left, dearest = left - demand, demand
        self._priority_demand = max(dearest, left)
