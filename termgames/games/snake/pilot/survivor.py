"""For any board: go for fruit when there is a way back to the tail after it, and else stall."""

from collections.abc import Collection

from termgames.games.snake.core import Snake, SnakeGame


class Survivor:
    def __init__(self, game: SnakeGame, snake: Snake) -> None:
        self._game, self._snake = game, snake
        self._rivals = [other for other in game.snakes if other is not snake]
        self._plan: list[int] = []  # last step first
        self._stalls = 0

    def next_cell(self) -> int:
        game, body = self._game, list(self._snake.body)
        if self._rivals or not self._plan:
            self._plan = self._route(body, game.food)[0]
            fed = (self._plan + body)[: len(body) + 1]
            # With a step to spare, since the next fruit may appear on the only way out.
            if self._plan and not self._way_out([*fed, fed[-1]])[0]:
                self._plan = []
        if self._plan:
            return self._plan.pop()

        def safety(cell: int) -> tuple[bool, bool, int]:
            moved = [cell, *(body if cell in game.food else body[:-1])]
            way_out, room = self._way_out(moved)
            # The long way round, mostly: always taking it could repeat for ever.
            length = len(way_out) * (1 if self._stalls % 7 else -1)
            return bool(way_out), cell not in contested, length if way_out else room

        self._stalls += 1
        contested = self._contested()
        neighbours = game.board.neighbours(body[0])
        free = [cell for cell in neighbours if cell == body[-1] or not game.occupants[cell]]
        return max(free, key=safety, default=neighbours[0])

    def _contested(self) -> set[int]:
        neighbours = self._game.board.neighbours
        return {cell for rival in self._rivals for cell in neighbours(rival.body[0])}

    def _way_out(self, body: list[int]) -> tuple[list[int], int]:
        """A snake that can reach a cell which it has left can follow itself for ever."""
        return self._route(body, set(body[1:]), self._game.food)

    def _route(
        self, body: list[int], goals: Collection[int], avoided: Collection[int] = ()
    ) -> tuple[list[int], int]:
        """The shortest way to a goal, last step first, and how many cells the search reached."""
        free_at = {cell: time for time, cell in enumerate(reversed(body), 1)}
        for rival in self._rivals:
            free_at |= {cell: len(rival.body) + 1 - place for place, cell in enumerate(rival.body)}
        free_at |= {cell: max(2, free_at.get(cell, 0)) for cell in self._contested()}
        blocked = set(avoided).difference(body)
        came_from, queue = {body[0]: body[0]}, [(body[0], 1)]
        for cell, time in queue:
            for to in self._game.board.neighbours(cell):
                if to in came_from or to in blocked or free_at.get(to, 0) > time:
                    continue
                came_from[to] = cell
                if to in goals:
                    plan = [to]
                    while came_from[plan[-1]] != body[0]:
                        plan.append(came_from[plan[-1]])
                    return plan, len(queue)
                queue.append((to, time + 1))
        return [], len(queue)
