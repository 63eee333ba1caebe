from collections.abc import Callable
from typing import Any, NamedTuple

from termgames.api import Actions, Input, Inputs, Pilot, SharedGame

WIDTH, HEIGHT = 24, 24


class Tuning(NamedTuple):
    stars: int = 5


class Stars(SharedGame):
    actions = ("left", "right", "down")
    tick_rate = 15

    def __init__(self, seed: int, tuning: Tuning) -> None:
        super().__init__(seed)
        self.stars_left = tuning.stars
        self.x, self.y = self.dice.below(WIDTH), 0
        self.share(1)

    def share(self, seats: int) -> None:
        self.seats, self.scores = seats, [0] * seats
        self.baskets = [WIDTH * (seat + 1) // (seats + 1) for seat in range(seats)]

    def tick(self, inputs: Inputs) -> None:
        self.y += 1
        for seat, given in enumerate(inputs):
            actions = given.presses + given.held
            step = ("right" in actions) - ("left" in actions)
            self.baskets[seat] = max(1, min(self.baskets[seat] + step, WIDTH - 2))
            if self.y == HEIGHT and abs(self.baskets[seat] - self.x) <= 1:
                self.scores[seat] += 1
        self.score = self.scores[0]
        if self.y == HEIGHT:
            self.x, self.y, self.stars_left = self.dice.below(WIDTH), 0, self.stars_left - 1
        if not self.stars_left:
            self.status = "over"

    def score_of(self, seat: int) -> int:
        return self.scores[seat]

    def state(self) -> dict[str, Any]:
        return {"star": [self.x, self.y], "baskets": list(self.baskets), "left": self.stars_left}


def toward_star(game: Stars, seat: int) -> Actions:
    gap = game.x - game.baskets[seat]
    return ("right",) if gap > 0 else ("left",) if gap < 0 else ()


def pilot(game: Stars) -> Pilot:
    return lambda: toward_star(game, 0)


def bot(game: Stars, seat: int) -> Callable[[], Input]:
    return lambda: Input(toward_star(game, seat) if game.ticks % 3 == 0 else ())
