"""The chase in half blocks."""

import math

from termgames.api import LETTER_HEIGHT, Camera, Canvas, Cell, Frame
from termgames.games.chase.field import ACROSS, DOWN, TILE
from termgames.games.chase.hero import BOX
from termgames.games.chase.view import layout, sprites
from termgames.games.chase.view.painter import POPUP_TICKS, Look, Painter, Scene, Side
from termgames.games.chase.view.picture import frames, sheet
from termgames.games.chase.view.scenery import cells_of

LETTERED = 7  # the smallest tile, in dots, beside which text would look lost
GAUGE_TILES = 3  # at each end of the far wall, with the time bar between


class PixelPainter(Painter):
    measure = staticmethod(layout.measure)

    def __init__(self, canvas: Canvas, reach: int) -> None:
        super().__init__(canvas, reach)
        self._layout = plan = layout.lay_out(canvas.width, canvas.height)
        zoom, tile = self._zoom, self._tile = plan.zoom, plan.tile * plan.zoom
        self._left, self._top = plan.left * zoom, plan.top * zoom
        # A figure's corners are empty, so it can be a little wider than its reach.
        widest = min(math.ceil(reach * plan.tile / TILE) + 2, (6 * plan.tile + 7) // 7)
        hero = frames(sheet("figures").get("hero", widest))[0]
        self._size, self._hero_height = hero.width, hero.height * zoom
        self._camera = Camera(self._left, self._top, (tile, TILE), (tile, TILE))
        self._is_lettered = tile >= LETTERED
        wall = plan.rim + plan.face
        self._bar_height = min(wall - 1, 2 if plan.tile < 7 else 4 if plan.tile < 11 else 5)
        # It lies on the wall's top, clear of the lamps, and on whole cells if it is thin.
        top = max(0, plan.top - plan.face - self._bar_height)
        self._bar_top = top * zoom if self._bar_height > 2 else top & ~1
        self._gauge_width = (GAUGE_TILES * plan.tile - plan.tile // 5) * zoom
        self._time_bar: object = None  # what it shows now
        self._gauges: dict[Side, tuple[str, str, int]] = {}  # labels, inks and lit lengths
        self._far_wall: list[list[Cell]] = []  # to paint a gauge out with

    def _middle(self, x: int, y: int) -> tuple[int, int]:
        return self._camera.dot(x + BOX // 2, y + BOX // 2)

    def _feet(self, x: int, y: int) -> tuple[int, int]:
        """The dot just under a figure."""
        x, y = self._middle(x, y)
        return x, y + (self._size * self._zoom + 1) // 2

    def cell(self, x: int, y: int) -> tuple[int, int]:
        x, y = self._middle(x, y)
        return x, y // 2

    def rows_beside(self, x: int, y: int) -> tuple[int, int]:
        feet = self._feet(x, y)[1]
        return (feet - self._hero_height) // 2 - 1, (feet + 1) // 2

    def stride(self, x: int, y: int) -> int:
        return sum(self._middle(x, y)) // ((self._tile + 1) // 2) % 2

    def scenery(self, scene: Scene) -> None:
        canvas, self._time_bar, self._gauges = self.canvas, None, {}
        rows = cells_of(scene, canvas.width, canvas.height)
        for y, cells in enumerate(rows):
            canvas.put_row(y, cells)
        self._far_wall = rows[: self._top // 2 + 2]

    def time_bar(self, share: float, ink: str, change: float, change_ink: str) -> None:
        length = (ACROSS - 2 * GAUGE_TILES) * self._layout.tile - 2
        ends = math.ceil(length * share), math.ceil(length * (share + change))
        if self._time_bar != (ends, ink):
            self._time_bar = ends, ink
            low, high = max(0, min(ends)), min(length, max(ends))
            parts = (low, ink), (high - low, change_ink), (length - high, "shade")
            bar = sprites.bar(parts, self._bar_height, self._zoom)
            bar.draw(self.canvas, self._left + GAUGE_TILES * self._tile, self._bar_top)

    def gauge(self, side: Side, label: str, share: float, ink: str) -> None:
        if not share and side not in self._gauges:
            return
        canvas, zoom, room = self.canvas, self._zoom, self._gauge_width
        badge = sprites.badge(label, ink, zoom) if self._is_lettered else None
        used = badge.width - zoom if badge else len(label)
        length = (room - used) // zoom - 2
        lit, before = math.ceil(length * share), self._gauges.pop(side, None)
        if lit:
            self._gauges[side] = label, ink, lit
        if before == (label, ink, lit):
            return
        left = self._left + (ACROSS * self._tile - room) * (side == "right")
        if before and not (lit and before[0] == label):  # or else the new one covers it
            for y, cells in enumerate(self._far_wall):
                canvas.stamp(canvas.index(left, y), enumerate(cells[left : left + room]))
        if lit:
            bar = sprites.bar(((lit, ink), (length - lit, "shade")), self._bar_height, zoom)
            bar.draw(canvas, left + used, self._bar_top)
            if badge:
                badge.draw(canvas, left, max(0, self._bar_top - zoom))
            else:
                canvas.text(left, (self._bar_top + 1) // 2, label, ink, "page")

    def figure(self, frame: Frame, x: int, y: int, look: Look) -> None:
        sprite, (x, y) = sprites.figure(look, self._size, self._zoom), self._feet(x, y)
        sprite.draw(frame, x - sprite.width // 2, y + self._zoom - sprite.height)

    def hole(self, frame: Frame, x: int, y: int) -> None:
        hole, (x, y) = sprites.hole(self._size, self._zoom), self._feet(x, y)
        hole.draw(frame, x - hole.width // 2, y + self._zoom - hole.height)

    def underline(self, frame: Frame, x: int, y: int, share: float, ink: str) -> None:
        if self._size > 5:  # in a small window the gauge is near enough
            bar = sprites.line(math.ceil(self._size * share), ink, self._zoom)
            x, y = self._feet(x, y)
            bar.draw(frame, x - self._size * self._zoom // 2, y + self._zoom)

    def remark(self, frame: Frame, x: int, y: int, mark: str, ink: str) -> None:
        x, y = self._feet(x, y)
        x, y = x + self._size * self._zoom // 2, y - self._size * self._zoom
        if mark == "z" and self._is_lettered:
            snore = sprites.figure(Look("snore", ink), self._size, self._zoom)
            snore.draw(frame, x - self._zoom, y - snore.height)
        else:
            self._write(frame, x, y, mark, ink)

    def burst(self, frame: Frame, x: int, y: int, age: int, ink: str) -> None:
        sparks, (x, y) = sprites.burst(age | 1, ink, self._size, self._zoom), self._middle(x, y)
        sparks.draw(frame, x - sparks.width // 2, y - sparks.height // 2)

    def popup(self, frame: Frame, x: int, y: int, age: int, text: str, ink: str) -> None:
        x, y = self._middle(x, y)
        rise = (self._size // 2 + 2 + 2 * (3 * age // POPUP_TICKS)) * self._zoom
        is_near_top = y - self._size * self._zoom < self._top
        below = y + (self._size // 2 + 3 + LETTER_HEIGHT * self._is_lettered) * self._zoom + 1
        self._write(frame, x, below if is_near_top else y - rise, text, ink)

    def _write(self, frame: Frame, x: int, bottom: int, text: str, ink: str) -> None:
        """Centred on `x`, but kept on the canvas."""
        if self._is_lettered:
            words = sprites.words(text, ink, 1, self._zoom)
            left = max(0, min(x - words.width // 2, frame.width - words.width))
            words.draw(frame, left, max(0, bottom - words.height))
        else:
            left = max(0, min(x - len(text) // 2, frame.width - len(text)))
            frame.text(left, max(0, (bottom - 1) // 2), text, ink, "page")

    def headline(self, frame: Frame, text: str, ink: str) -> None:
        if self._size < 5:  # lettering would hide too much of the field
            frame.centre(frame.height - 1, f" {text} ", "page", ink)
            return
        words = sprites.words(text, ink, max(1, self._layout.tile // 5), self._zoom)
        top = self._top + self._tile - words.height  # the first row never has an obstacle
        words.draw(frame, (frame.width - words.width) // 2, top)

    def alarm(self, frame: Frame, ink: str) -> None:
        edge = sprites.edge(ACROSS * self._layout.tile, DOWN * self._layout.tile, ink, self._zoom)
        edge.draw(frame, self._left - self._zoom, self._top - self._zoom)
