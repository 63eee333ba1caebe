"""The line that a jumper leaves in the air."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from termgames.api import Camera, Frame
from termgames.games.jumper.body import BODY_HEIGHT, BODY_WIDTH, Body

COMBO_HUES = ("lime", "yellow", "orange", "pink")  # from a combo of 2 up
FADE_TICKS = 7  # it ages in steps, which saves most of its changes of colour
MARKS = "o+."  # by age

Points = tuple[tuple[int, int, int], ...]  # as in `Body.trail`
Dot = tuple[int, int]
Halves = list[tuple[int, str]]  # offsets and inks


def combo_hue(body: Body) -> str:
    return COMBO_HUES[min(body.combo - 2, len(COMBO_HUES) - 1)]


class Trail:
    """While the camera is still, only its new end is traced."""

    def __init__(self, camera: Camera, blocks: bool) -> None:
        self._camera, self._blocks = camera, blocks
        self._traced_for: object = None
        self._era = 0  # counts the steps of fading
        self._points: Points = ()
        self._halves: tuple[Halves, Halves] = [], []  # tops and bottoms

    def draw(self, frame: Frame, body: Body, now: int, hue: str) -> None:
        """An unbroken line through the places where the body's middle was."""
        era = now // FADE_TICKS
        if not (points := _unfaded(body.trail, era)):
            return
        hue = combo_hue(body) if body.combo > 1 else hue
        inks = hue, f"dark {hue}", "wall"
        if not self._blocks:
            for age, (x, y), _ in self._strokes(points, era):
                frame.text(x, y // 2, MARKS[age], inks[age])
            return
        state, traced = (hue, self._camera.top, frame.height), self._points
        if state == self._traced_for and era == self._era + 1:
            self._era, traced = era, _unfaded(traced, era)
            self._fade(inks)
        if state != self._traced_for or era != self._era or points[: len(traced)] != traced:
            self._traced_for, self._era, self._halves, traced = state, era, ([], []), ()
        self._points = points
        if len(traced) < len(points):
            self._trace(frame, points[max(0, len(traced) - 1) :], inks)
        frame.stamp_halves(frame.origin, *self._halves)

    def _fade(self, inks: tuple[str, ...]) -> None:
        older = dict(pairwise(inks))
        for halves in self._halves:
            halves[:] = [(at, older[ink]) for at, ink in halves if ink in older]

    def _trace(self, frame: Frame, points: Points, inks: tuple[str, ...]) -> None:
        halves, width, dots, stride = self._halves, frame.width, 2 * frame.height, frame.stride
        for age, (x, y), (next_x, next_y) in self._strokes(points, self._era):
            for across, down in _steps(next_x - x, next_y - y):
                if 0 <= (column := x + across) < width and 0 <= (dot := y + down) < dots:
                    halves[dot & 1].append(((dot >> 1) * stride + column, inks[age]))

    def _strokes(self, points: Points, era: int) -> Iterator[tuple[int, Dot, Dot]]:
        """The age, the start and the end of each tick's flight."""
        dot_of, last_tick, start = self._camera.dot, -2, (0, 0)
        for tick, x, height in points:
            end = dot_of(x + BODY_WIDTH // 2, height + BODY_HEIGHT // 2)
            if tick == last_tick + 1:
                yield era - last_tick // FADE_TICKS, start, end
            last_tick, start = tick, end


def _unfaded(points: Points, era: int) -> Points:
    return points[bisect_left(points, ((era + 1 - len(MARKS)) * FADE_TICKS,)) :]


@lru_cache(maxsize=512)
def _steps(across: int, down: int) -> list[tuple[int, int]]:
    """The pixels of a line, without its last. An upright one is dotted, or it looks like a pole."""
    count = max(abs(across), abs(down)) if across else 1
    return [(round(across * step / count), round(down * step / count)) for step in range(count)]
