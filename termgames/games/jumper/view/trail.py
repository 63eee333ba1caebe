"""The line that a jumper leaves in the air."""

from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise

from termgames.api import Camera, Frame
from termgames.games.jumper.body import BODY_HEIGHT, BODY_WIDTH, Body

COMBO_HUES = ("lime", "yellow", "orange", "pink")  # from a combo of 2 up
FADE_TICKS = 7  # it ages in steps, which saves most of its changes of colour
MARKS = "o+."  # by age

Points = tuple[tuple[int, int, int], ...]  # as in `Body.trail`


def combo_hue(body: Body) -> str:
    return COMBO_HUES[min(body.combo - 2, len(COMBO_HUES) - 1)]


class Trail:
    """Between one step of fading and the next it only grows, so only its new end is traced."""

    def __init__(self, camera: Camera, blocks: bool) -> None:
        self._camera, self._blocks = camera, blocks
        self._traced_for: object = None
        self._points: Points = ()
        self._tops: list[tuple[int, str]] = []
        self._bottoms: list[tuple[int, str]] = []
        self._marks: list[tuple[int, int, str, str]] = []  # in place of those, without blocks

    def draw(self, frame: Frame, body: Body, now: int, hue: str) -> None:
        """An unbroken line through the places where the body's middle was."""
        era, trail = now // FADE_TICKS, body.trail
        points = trail[bisect_left(trail, ((era + 1 - len(MARKS)) * FADE_TICKS,)) :]
        if not points:
            return
        hue = combo_hue(body) if body.combo > 1 else hue
        state, traced = (era, hue, self._camera.top, frame.height), len(self._points)
        if state != self._traced_for or points[:traced] != self._points:
            self._traced_for, traced = state, 1
            self._tops, self._bottoms, self._marks = [], [], []
        self._points = points
        if traced < len(points):
            self._trace(frame, points[traced - 1 :], era, (hue, f"dark {hue}", "wall"))
        frame.stamp_halves(frame.origin, self._tops, self._bottoms)
        for mark in self._marks:
            frame.text(*mark)

    def _trace(self, frame: Frame, points: Points, era: int, inks: tuple[str, ...]) -> None:
        dot_of, halves = self._camera.dot, (self._tops, self._bottoms)
        width, dots, stride = frame.width, 2 * frame.height, frame.stride
        places = [
            (tick, dot_of(x + BODY_WIDTH // 2, height + BODY_HEIGHT // 2))
            for tick, x, height in points
        ]
        for (tick, (x, y)), (next_tick, (next_x, next_y)) in pairwise(places):
            if next_tick != tick + 1:
                continue
            age = era - tick // FADE_TICKS
            if not self._blocks:
                self._marks.append((x, y // 2, MARKS[age], inks[age]))
                continue
            for across, down in _steps(next_x - x, next_y - y):
                if 0 <= (column := x + across) < width and 0 <= (dot := y + down) < dots:
                    halves[dot & 1].append(((dot >> 1) * stride + column, inks[age]))


@lru_cache(maxsize=512)
def _steps(across: int, down: int) -> list[tuple[int, int]]:
    """The pixels of a line, without its last. An upright one is dotted, or it looks like a pole."""
    count = max(abs(across), abs(down)) if across else 1
    return [(round(across * step / count), round(down * step / count)) for step in range(count)]
