"""The arena's ranking, beside the board."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from termgames.api import PAGE, Canvas, Frame, fit
from termgames.games.snake.board import LEFT, RIGHT
from termgames.games.snake.view.gliding import head
from termgames.games.snake.view.layout import Layout
from termgames.games.snake.view.pieces import Skin
from termgames.games.snake.view.tube import WHOLE, tube_for

NEWS = 3  # lines
_PORTRAIT_ROWS = 4  # a place: three for the snake, and one for its name


class Entry(NamedTuple):
    seat: int
    name: str
    score: int
    is_person: bool
    stars: int  # a bot's strength, or 0
    meals: int  # in this life
    kills: int


class Ranking:
    def __init__(self, canvas: Canvas, layout: Layout, blocks: bool, skins: Sequence[Skin]) -> None:
        left = layout.left + layout.columns + (layout.edge if blocks else 1)
        width = min(layout.panel, canvas.width - left)
        top = max(0, layout.top - (layout.size + 1) // 2 if blocks else layout.top - 1)
        height = min(canvas.height - top, layout.rows + 2 * (layout.top - top))
        self._panel = panel = canvas.region(left, top, width, height)
        self._skins, self._size, self._blocks = skins, layout.size, blocks
        self._first = 2 if layout.size == 1 else 3
        self._shown: Sequence[Entry] = ()
        self._marks: dict[int, int] = {}  # by seat: the cell before its place
        self._pitch, self._lit = 0, -1
        panel.fill(0, 0, width, height, PAGE)
        panel.centre(self._first - 2, "Ranking", "yellow")
        if layout.size > 1:
            self._rule(self._first - 1)

    def show(self, entries: Sequence[Entry]) -> None:
        """Paints only the places that have changed."""
        panel, shown = self._panel, self._shown
        if len(entries) != len(shown):
            panel.fill(0, self._first, panel.width, panel.height, PAGE)
            most = _PORTRAIT_ROWS + 1 + self._size // 5 if self._size > 2 and self._blocks else 2
            self._pitch = max(1, min((panel.height - self._first) // max(len(entries), 1), most))
            shown = ()
        for place, entry in enumerate(entries):
            if not shown or entry != shown[place]:
                row = Canvas(panel.width, self._pitch)
                self._paint(row, entry)
                for y in range(row.height):
                    cells = row.cells[y * row.width : (y + 1) * row.width]
                    panel.stamp(panel.index(0, self._top(place) + y), enumerate(cells))
        self._shown = entries
        self._marks = {each.seat: panel.index(0, self._top(at)) for at, each in enumerate(entries)}

    def show_time(self, share: float) -> None:
        """The rule under the title shrinks with the share of the round that is left."""
        lit = ceil(share * (self._panel.width - 2))
        if lit != self._lit:
            self._lit = lit
            self._rule(self._first - 1)
            self._panel.text(1, self._first - 1, "━" * lit, "yellow")

    def mark(self, frame: Frame, seat: int) -> None:
        """Point at the viewer's own place."""
        if index := self._marks.get(seat):
            frame.over[index] = ("▶", "yellow", "page")

    def tell(self, lines: Sequence[str]) -> None:
        """Under the places, as many as there is room for."""
        panel, top = self._panel, self._top(len(self._shown))
        if self._size > 2 and top + 1 < panel.height:
            self._rule(top)
            for y, line in enumerate([*lines, *[""] * NEWS][:NEWS], top + 1):
                panel.text(1, y, fit(line, panel.width - 2), "dim", "page")

    def _rule(self, y: int) -> None:
        self._panel.text(1, y, "─" * (self._panel.width - 2), "dark wall")

    def _top(self, place: int) -> int:
        return self._first + place * self._pitch

    def _paint(self, row: Canvas, entry: Entry) -> None:
        skin, ink = self._skins[entry.seat], "bright" if entry.is_person else "dim"
        margin = self._size > 1
        if row.height >= _PORTRAIT_ROWS:
            x = 2
            self._portrait(row, skin, entry.meals)
        elif self._size == 1 and self._blocks:
            x = 2
            row.text(1, 0, "▌", skin.ink)
        else:
            x = 1 + (self._size > 1)
            x = row.text(1, 0, skin.marks[:x], "floor", skin.bands[0]) + (self._size > 1)
        end = row.width - 3 - margin
        row.text(x, 0, fit(entry.name, end - x), ink)
        row.text(end, 0, f"{min(entry.score, 999):>3}", "text")
        kills = f" {entry.kills} kill{'s' * (entry.kills > 1)}" if entry.kills else ""
        if kills and 1 < row.height < _PORTRAIT_ROWS:
            row.text(x - 1, 1, kills, "red")
        if row.width >= 20 and kills and row.height >= _PORTRAIT_ROWS:
            row.text(end - 1 - len(kills), 0, kills, "red")
        elif row.width >= 20 and entry.stars:
            row.text(end - 4, 0, "★" * entry.stars, "dark yellow")

    def _portrait(self, row: Canvas, skin: Skin, meals: int) -> None:
        """The snake itself, longer for more meals."""
        tube = tube_for(4 if self._size < 5 or row.height < 5 else 5)
        cells = min(3 + meals // 4, (row.width - 3) // tube.side)
        for at in range(cells - 1):
            tip = -tube.side // 2 - at * tube.side if at < 2 else -WHOLE
            tube.length(skin, LEFT, RIGHT, at, tip).draw(row, 2 + at * tube.side, 3)
        picture, left, top = head(tube, skin, "head", RIGHT, "")
        picture.draw(row, 2 + (cells - 1) * tube.side + left, 3 + top)
