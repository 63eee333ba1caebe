"""The field and the hero's run, which both modes share.

Positions are the top left corners of boxes, in thirtieths of a pixel. A tick is a thirtieth of a
second, so a speed in pixels a second is also the exact whole number of units in a tick.
"""

from functools import lru_cache
from typing import Any

from termgames.engine.game import Actions, Game

TICK_RATE = 30
PIXEL = TICK_RATE
BOX = 32 * PIXEL
WIDTH, HEIGHT = 780 * PIXEL, 420 * PIXEL
MAX_X, MAX_Y = WIDTH - BOX, HEIGHT - BOX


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


class Chase(Game):
    tick_rate = TICK_RATE

    def __init__(self, seed: int, seconds: int) -> None:
        super().__init__(seed)
        self.x, self.y = MAX_X // 2, MAX_Y // 2
        self.last_tick = seconds * TICK_RATE
        self.last_catch = (-1000, 0, 0, 0)  # its tick, x, y and points

    def state(self) -> dict[str, Any]:
        left = max(0, self.last_tick - self.ticks) / TICK_RATE
        return {"hero": pixels(self.x, self.y), "seconds_left": left}
