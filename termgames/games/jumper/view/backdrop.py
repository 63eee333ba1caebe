"""What the tower keeps on its canvas: scenery, fixed platforms, the lava and its glow.

The canvas scrolls, so the terminal moves all this, and only rows that look different are painted.
A level is a row of cells, counted up from the floor.
"""

from termgames.api import Canvas, Cell, clip, width
from termgames.games.jumper.tower import STOREY, WIDTH, Tower
from termgames.games.jumper.view import lava
from termgames.games.jumper.view.platforms import AT_REST, draw_platform
from termgames.games.jumper.view.scenery import Layout, scenery_row
from termgames.games.jumper.view.zones import SECTION

MARKED = 5  # storeys between marks of the height
OWN_MARK = "You"
WAVE = "~^~~~-~~"
SUNK = -1
# A level's glow, or SUNK; and where the lava's surface crosses it, that one's pixel and phase.
Look = tuple[int, tuple[int, int] | None]


class Backdrop:
    def __init__(self, canvas: Canvas, tower: Tower, metre: int, blocks: bool) -> None:
        self._canvas, self._tower, self._metre, self._blocks = canvas, tower, metre, blocks
        self._layout = Layout(canvas.width, canvas.height)
        self._shown: tuple[int, int, int] | None = None
        self._looks: dict[int, Look] = {}
        self._marks: tuple[tuple[str, int], ...] = ()
        self.margin: list[tuple[int, Cell]] = []  # columns, and what covers the scenery there

    def mark(self, marks: tuple[tuple[str, int], ...]) -> None:
        """Names, and the heights of the platforms that they reached."""
        if marks != self._marks:
            self._marks, self._shown, self._looks = marks, None, {}

    def show(self, bottom: int, lava_pixel: int, phase: int) -> None:
        """With the level `bottom` in the last row, and the lava so many pixels above the floor."""
        if (bottom, lava_pixel, phase) == self._shown:
            return
        if self._shown and bottom != self._shown[0]:
            self._canvas.scroll(bottom - self._shown[0])
        self._shown, before = (bottom, lava_pixel, phase), self._looks
        levels = range(bottom + self._canvas.height - 1, bottom - 1, -1)
        self._looks = self._looks_of(levels, lava_pixel, phase)
        for y, (level, look) in enumerate(self._looks.items()):
            if before.get(level) != look:
                self._canvas.stamp(
                    self._canvas.index(0, y), enumerate(self._row(level, look).cells)
                )

    def _looks_of(self, levels: range, pixel: int, phase: int) -> dict[int, Look]:
        layout, top = self._layout, (pixel - 1) // 2
        rise = lava.swell(layout)
        crest = range((pixel - 3 * rise) // 2, (pixel + rise + 1) // 2) if self._blocks else (top,)
        mild, warm, hot = (top + layout.pixels(reach) // 2 for reach in lava.GLOW_REACH)
        return {
            level: (
                SUNK if level < top else (level <= hot) + (level <= warm) + (level <= mild),
                (pixel, phase) if level in crest else None,
            )
            for level in levels
        }

    def _row(self, level: int, look: Look) -> Canvas:
        layout, (glow, crest) = self._layout, look
        row = Canvas(layout.columns, 1)
        row.cells = scenery_row(layout, level, self._blocks).copy()
        if glow:
            self._light(row, 3 if glow == SUNK else glow)
        if glow == SUNK:
            if self._blocks:
                row.stamp(layout.left, enumerate(lava.depths(layout)[level % layout.rows]))
            else:
                row.text(layout.left, 0, "%" * layout.inside, "red", "page")
        else:
            self._furnish(row, level)
        if crest and self._blocks:
            top = 2 * level + 2 - crest[0] - lava.swell(layout)
            lava.surface(layout, crest[1]).draw(row, layout.left, top)
        elif crest:
            waves = (WAVE * layout.columns)[crest[1] :][: layout.inside]
            row.text(layout.left, 0, waves, "yellow", "page")
        row.stamp(0, self.margin)
        return row

    def _light(self, row: Canvas, glow: int) -> None:
        layout, cells = self._layout, row.cells
        left, right = layout.left, layout.left + layout.inside
        if self._blocks:
            cells[left:right] = [lava.lit(cell, glow, False) for cell in cells[left:right]]
            for x in (*range(left - layout.wall, left), *range(right, right + layout.wall)):
                cells[x] = lava.lit(cells[x], glow, True)
        else:
            for x in (left - 1, right):
                row.text(x, 0, " !!%"[glow], "red")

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
