"""What the tower keeps on its canvas: scenery, fixed platforms, the lava and its glow.

The canvas scrolls, so the terminal moves all this, and only rows that look different are painted.
A level is a row of cells, counted up from the floor.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import ne

from termgames.api import Canvas, Cell, Frame, clip, width
from termgames.games.jumper.tower import STOREY, WIDTH, Tower
from termgames.games.jumper.view import lava
from termgames.games.jumper.view.names import mend
from termgames.games.jumper.view.platforms import AT_REST, draw_platform
from termgames.games.jumper.view.scenery import Layout, layout_of, scenery_row
from termgames.games.jumper.view.zones import SECTION

MARKED = 5  # storeys between marks of the height
OWN_MARK = "You"
WAVE = "~^~~~-~~"
SUNK = -1
Row = tuple[Cell, ...]
Crest = tuple[int, int]  # the dot at which the lava's waves start, from a row's top; their phase
Look = tuple[int, Crest | None]  # a level's glow, or SUNK; and any waves that cross it


class Backdrop:
    def __init__(self, canvas: Canvas, tower: Tower, metre: int, blocks: bool) -> None:
        self._canvas, self._tower, self._metre, self._blocks = canvas, tower, metre, blocks
        self._layout = layout_of(canvas.width, canvas.height)
        self._shown: tuple[int, int, int] | None = None
        self._looks: dict[int, Look] = {}
        self._rows: dict[tuple[int, int], Row] = {}  # without waves, by level and glow
        self._marks: tuple[tuple[str, int], ...] = ()
        self.names: tuple[str, ...] = ()  # in the marks
        self.margin: list[tuple[int, Cell]] = []  # columns, and what covers the scenery there

    def mark(self, marks: tuple[tuple[str, int], ...]) -> None:
        """Names, and the heights of the platforms that they reached."""
        if marks != self._marks:
            self._marks, self.names = marks, tuple(name for name, _ in marks)
            self._shown, self._looks, self._rows = None, {}, {}

    def show(self, bottom: int, lava_pixel: int, phase: int) -> None:
        """With the level `bottom` in the last row, and the lava so many pixels above the floor."""
        if (bottom, lava_pixel, phase) == self._shown:
            return
        if self._shown and bottom != self._shown[0]:
            self._canvas.scroll(bottom - self._shown[0])
        self._shown, before = (bottom, lava_pixel, phase), self._looks
        layout, levels = self._layout, range(bottom + self._canvas.height - 1, bottom - 1, -1)
        looks = _looks_of(layout, lava_pixel - 2 * bottom, phase, self._blocks)
        self._looks = dict(zip(levels, looks, strict=True))
        for level in compress(levels, map(ne, looks, map(before.get, levels))):
            glow, crest = self._looks[level]
            row = self._rows.get((level, glow)) or self._furnished(level, glow)
            if crest:
                row = _with_waves(layout, row, crest, self.names, self._blocks)
            self._canvas.put_row(levels[0] - level, list(row))

    def _furnished(self, level: int, glow: int) -> Row:
        row = _canvas_of(_lit_row(self._layout, level, glow, self._blocks))
        if glow != SUNK:
            self._furnish(row, level)
        row.stamp(0, self.margin)
        if len(self._rows) > self._layout.rows:
            self._rows.clear()
        cells = self._rows[level, glow] = _mended(row, self.names)
        return cells

    def _furnish(self, row: Canvas, level: int) -> None:
        """Add the part of a platform that lies in this level, or of the rail that one moves on."""
        layout = self._layout
        height = level * SECTION // layout.rows
        for storey in range(max(0, height // STOREY), height // STOREY + 2):
            dot = 2 * level + 2 - layout.pixels(storey * STOREY)
            if storey and not storey % MARKED and dot in (2, 3):
                row.text(layout.left + 1, 0, f"{storey * STOREY // self._metre} m", "dim")
            if names := [name for name, mark in self._marks if mark == storey * STOREY]:
                self._draw_mark(row, names, storey * STOREY, dot)
            if not (platform := self._tower.at(storey)):
                continue
            left = layout.left + layout.pixels(platform.x)
            if platform.kind == "plain":
                draw_platform(row, layout, platform, (left, dot), AT_REST, self._blocks)
            elif platform.travel and self._blocks and layout.rows > 16 and -1 <= dot < 1:
                for x in range(left, left + layout.pixels(platform.width + platform.travel)):
                    row.dot(x, dot + 1, "dark wall")

    def _draw_mark(self, row: Canvas, names: list[str], height: int, dot: int) -> None:
        """A dotted line at `dot`, with its label in the row above."""
        layout, ink = self._layout, "cyan" if OWN_MARK in names else "pink"
        if self._blocks and dot in (0, 1):
            for x in range(0, layout.inside, 2):
                row.dot(layout.left + x, dot, f"dark {ink}")
        elif not self._blocks and dot in (-1, 0):
            row.text(layout.left, 0, ("- " * layout.inside)[: layout.inside], ink)
        elif dot in ((2, 3) if self._blocks else (1, 2)):
            who = ", ".join("Your best" if name == OWN_MARK else name for name in names)
            label = f" {clip(who, layout.inside - 16)} {height // self._metre} m "
            above = self._tower.between(height + 1, height + 2 * STOREY)[0]
            is_right = above.coin[0] < WIDTH // 2  # where that platform will not cover it
            row.text(layout.left + is_right * (layout.inside - width(label)), 0, label, ink, "page")


def _canvas_of(cells: Sequence[Cell]) -> Canvas:
    row = Canvas(len(cells), 1)
    row.cells[:] = cells
    return row


def _mended(row: Canvas, names: tuple[str, ...]) -> Row:
    frame = Frame(row)
    mend(frame, names, range(row.width))
    return tuple(frame.flatten())


@lru_cache(maxsize=1024)
def _looks_of(layout: Layout, pixel: int, phase: int, blocks: bool) -> list[Look]:
    """From the first row to the last, with the lava so many pixels above the foot of that."""
    top, rise = (pixel - 1) // 2, lava.swell(layout)
    crest = range((pixel - 3 * rise) // 2, (pixel + rise + 1) // 2) if blocks else (top,)
    mild, warm, hot = (top + layout.pixels(reach) // 2 for reach in lava.GLOW_REACH)
    return [
        (
            SUNK if level < top else (level <= hot) + (level <= warm) + (level <= mild),
            (2 * level + 2 - pixel - rise, phase) if level in crest else None,
        )
        for level in reversed(range(layout.rows))
    ]


@lru_cache(maxsize=1024)
def _with_waves(
    layout: Layout, cells: Row, crest: Crest, names: tuple[str, ...], blocks: bool
) -> Row:
    """Racers see the same rows, and so do all climbers where there is no platform."""
    row, (top, phase) = _canvas_of(cells), crest
    if blocks:
        lava.surface(layout, phase).draw(row, layout.left, top)
    else:
        row.text(layout.left, 0, (WAVE * layout.columns)[phase:][: layout.inside], "yellow", "page")
    return _mended(row, names)


@lru_cache(maxsize=1024)
def _lit_row(layout: Layout, level: int, glow: int, blocks: bool) -> list[Cell]:
    """Scenery in the lava's light, or under it. It is the same for every seed."""
    row = _canvas_of(scenery_row(layout, level, blocks))
    cells, left, right = row.cells, layout.left, layout.left + layout.inside
    strength = 3 if glow == SUNK else glow
    if glow and blocks:
        cells[left:right] = [lava.lit(cell, strength, False) for cell in cells[left:right]]
        for x in (*range(left - layout.wall, left), *range(right, right + layout.wall)):
            cells[x] = lava.lit(cells[x], strength, True)
    elif glow:
        for x in (left - 1, right):
            row.text(x, 0, " !!%"[strength], "red")
    if glow == SUNK and blocks:
        cells[left:right] = lava.depths(layout)[level % layout.rows]
    elif glow == SUNK:
        row.text(left, 0, "%" * layout.inside, "red", "page")
    return cells
