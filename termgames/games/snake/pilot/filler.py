"""Fills a board without ever losing: the shortest way to each fruit that keeps to the streets."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from termgames.games.snake.pilot.streets import Step, Streets

# A step costs 10. A little more for these keeps the body compact, and the open space in one piece.
STEP_COST, OPEN_SIDE_COST, NEW_ROUNDABOUT_COST = 10, 1, 2
NEVER = -(10**9)


class Filler:
    def __init__(self, streets: Streets, body: Sequence[int], food: Collection[int]) -> None:
        """`body` and `food` are the game's own, which change as it is played."""
        self._streets, self._body, self._food = streets, body, food
        self._now = 0  # in steps
        self._reached = [NEVER] * streets.area  # when the head was last on each cell
        self._last_on: dict[int | None, int] = {}  # the latest cell on each roundabout
        self._cells_of = [0] * (streets.area + 1)  # each roundabout's cells, as bits
        for cell, roundabouts in streets.roundabouts.items():
            for roundabout in roundabouts:
                self._cells_of[roundabout] |= 1 << cell
        for cell in reversed(body):
            self._visit(cell)
        self._plan: list[int] = []  # last step first
        self._goals: Collection[int] = ()
        self._lost_since = self._now

    def _visit(self, cell: int) -> None:
        self._now += 1
        self._reached[cell] = self._now
        for roundabout in self._streets.roundabouts[cell]:
            self._last_on[roundabout] = cell

    def next_cell(self) -> int:
        if self._goals != self._food:
            self._goals, self._lost_since = set(self._food), self._now
            self._distances = self._streets.distances_to(self._goals)
        self._plan = self._plan or self._search()
        cell = self._plan.pop() if self._plan else self._wait()
        self._visit(cell)
        return cell

    def _search(self) -> list[int]:
        """A* through time: the tail moves on as the head does.

        The rule need only hold when the fruit is eaten. Until then nothing can take us by
        surprise, so a step may break it against any part of the body that will be gone by then.
        """
        steps, beside, distances = self._streets.steps, self._streets.beside, self._distances
        reached, last_on, cells_of = self._reached, self._last_on, self._cells_of
        head, gone = self._body[0], self._now - len(self._body)
        # Each entry: its estimate, cost so far, steps so far, cell, last cell, and path as bits.
        frontier = [(0, 0, 0, head, head, 1 << head)]
        came_from: dict[int, int] = {}
        while frontier:
            _, cost, time, cell, previous, path = heappop(frontier)
            if cell in came_from:
                continue
            came_from[cell] = previous
            if not distances[cell]:
                plan = [cell]
                while came_from[plan[-1]] != head:
                    plan.append(came_from[plan[-1]])
                return plan
            time += 1
            for to, joins, after in steps[cell]:
                if to in came_from or reached[to] > gone + time:
                    continue
                price = cost + STEP_COST
                if joins is not None:
                    if path & cells_of[joins]:
                        if not path >> after & 1:
                            continue
                    elif (last := last_on.get(joins)) is None or (
                        reached[last] < gone + time + distances[to]
                    ):
                        price += NEW_ROUNDABOUT_COST
                    elif last != after:
                        continue
                for other in beside[to]:
                    if reached[other] <= gone + time and not path >> other & 1:
                        price += OPEN_SIDE_COST
                estimate = price + STEP_COST * distances[to]
                heappush(frontier, (estimate, price, time, to, cell, path | 1 << to))
        return []

    def _wait(self) -> int:
        """With no way to the fruit yet, coil beside the newest part of the body."""
        streets, reached, head = self._streets, self._reached, self._body[0]
        gone = self._now - len(self._body)
        # Waiting could go round in circles. After a while the tail is taken to stand still, and
        # then steps that obey the rule make a whole tour, which must come to the fruit.
        gone = min(gone, self._lost_since + 2 * streets.area - len(self._body))

        def is_allowed(step: Step) -> bool:
            last = self._last_on.get(step.joins)
            obeys = last is None or last == step.after or reached[last] <= gone
            return obeys and reached[step.to] <= gone + 1

        def snugness(step: Step) -> int:
            return max(reached[other] for other in streets.beside[step.to] if other != head)

        return max(filter(is_allowed, streets.steps[head]), key=snugness).to
