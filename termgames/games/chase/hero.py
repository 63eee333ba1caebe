"""The field and the hero's run, which both modes share.

Positions are the top left corners of boxes, in thirtieths of a pixel. A tick is a thirtieth of a
second, so a speed in pixels a second is also the exact whole number of units in a tick.
"""

from functools import lru_cache
from typing import Any, NamedTuple, Self

from termgames.api import BUTTONS, Actions, Game, shallow_copy

TICK_RATE = 30
PIXEL = TICK_RATE
BOX = 32 * PIXEL
WIDTH, HEIGHT = 780 * PIXEL, 420 * PIXEL
MAX_X, MAX_Y = WIDTH - BOX, HEIGHT - BOX
LONG_AGO = -1000  # the tick of what has not happened


@lru_cache(maxsize=512)
def velocity(actions: Actions, speed: int) -> tuple[int, int]:
    """A diagonal is no faster than a straight line."""
    across = ("right" in actions) - ("left" in actions)
    down = ("down" in actions) - ("up" in actions)
    if across and down:
        speed = speed * 7071 // 10000
    return across * speed, down * speed


def pixels(x: int, y: int) -> list[float]:
    return [x / PIXEL, y / PIXEL]


class Catch(NamedTuple):
    tick: int = LONG_AGO
    x: int = 0
    y: int = 0
    points: int = 0


class Hero:
    def __init__(self) -> None:
        self.x, self.y = MAX_X // 2, MAX_Y // 2
        self.score = self.combo = 0
        self.last_catch, self.last_bite = Catch(), LONG_AGO
        self.is_present, self.scored_at = True, 0
        # In a round: the directions that are held, and where it was before each recent tick.
        self.held: Actions = ()
        self.trail: tuple[tuple[int, int], ...] = ()
        # No rule reads these: its velocity when it last ran, that tick, and what it last caught.
        self.heading, self.last_run, self.last_prey = (0, 1), LONG_AGO, "slime"
        self.last_shift = (LONG_AGO, 0, 0)  # when a late key moved it, and the way back from there
        self.last_loss = 0  # the points that a bite took

    def facing(self) -> list[int]:
        return [(along > 0) - (along < 0) for along in self.heading]

    def touches(self, x: int, y: int) -> bool:
        return -BOX <= x - self.x <= BOX and -BOX <= y - self.y <= BOX


class Chase(Game):
    actions = BUTTONS  # `jump` is the key that stops, and does nothing else
    tick_rate = TICK_RATE

    def __init__(self, seed: int, seconds: int, players: int) -> None:
        super().__init__(seed)
        self.seats, self.heroes = players, [Hero() for _ in range(players)]
        self.last_tick = seconds * TICK_RATE

    def copy(self) -> Self:
        twin = self.shallow_clone()
        twin.heroes = [shallow_copy(hero) for hero in self.heroes]
        return twin

    def reward(self, hero: Hero, x: int, y: int, points: int) -> None:
        self.add_points(hero, points)
        hero.last_catch = Catch(self.ticks, x, y, points)

    def add_points(self, hero: Hero, points: int) -> None:
        if points:
            hero.score += points
            hero.scored_at, self.score = self.ticks, self.heroes[0].score

    def score_of(self, seat: int) -> int:
        return self.heroes[seat].score

    def state(self) -> dict[str, Any]:
        left = max(0, self.last_tick - self.ticks) / TICK_RATE
        return {"size": [WIDTH // PIXEL, HEIGHT // PIXEL], "seconds_left": left}

    def seat_state(self, seat: int) -> dict[str, Any]:
        hero = self.heroes[seat]
        return {"hero": pixels(hero.x, hero.y), "facing": hero.facing()}
