"""The title screen's picture, at any size."""

from collections.abc import Sequence
from typing import NamedTuple

from termgames.api.bitmap import Bitmap
from termgames.app.decoration import logo, sheet, small_logo, stars
from termgames.app.widgets import Hints, Line, box, hint_line
from termgames.terminal.canvas import PAGE, Canvas, Size, solid
from termgames.terminal.text import clip, fit, width

COMPACT_BELOW = (68, 19)  # a window that is smaller either way has no logo and no frames
NAME_COLUMNS = 8  # a longer name widens the list


class Item(NamedTuple):
    name: str
    detail: str  # such as a game's mode
    icon: tuple[str, str, str]  # a sheet's module and file, and the picture's name


class MenuPage:
    def __init__(self, size: Size, blocks: bool, names: Sequence[str]) -> None:
        (columns, rows), items = size, len(names)
        extra = self._extra = max(0, max(map(len, names)) - NAME_COLUMNS)
        self.made_for, self.blocks = (size, blocks), blocks
        canvas = self.canvas = Canvas(columns, rows)
        self._is_compact = columns < COMPACT_BELOW[0] or rows < COMPACT_BELOW[1]
        self._first = 0  # of the items that are in view
        if self._is_compact:
            small_logo(canvas, 1, 0, gap=0)
            self._list = canvas.region(0, 1, 14 + extra, rows - 4)
            self.preview = canvas.region(15 + extra, 1, columns - 15 - extra, rows - 5)
            self._status = canvas.region(15 + extra, rows - 4, columns - 15 - extra, 1)
            self._step = 2 if 2 * items <= self._list.height else 1
            return
        stars(canvas)
        top = self._draw_logo() + (rows >= 24) + (rows >= 45)
        height, margin = rows - 1 - top - (rows >= 45), 1 + (columns - 68) // 30
        has_icons = blocks and columns >= 110 and height >= 28
        self._step = (
            max(4, min((height - 1) // items, 6)) if has_icons else 1 + (2 * items < height)
        )
        self._list = canvas.region(margin, top, (32 if has_icons else 21) + extra, height - 1)
        left = margin + self._list.width + 1 + has_icons
        self._panel = canvas.region(left, top, columns - left - margin, height)
        self._panel.fill(0, 0, self._panel.width, height, PAGE)
        self.preview = self._panel.region(1, 1, self._panel.width - 2, height - 3)
        self._status = self._panel.region(1, height - 2, self._panel.width - 2, 1)

    def _draw_logo(self) -> int:
        """Returns the row after it."""
        canvas = self.canvas
        if not self.blocks:
            canvas.centre(1, "  T E R M G A M E S  ", "page", "green")
            return 3
        scale = min((canvas.width - 2) // 72, canvas.height // 22)
        picture, top = logo(7 * scale or 5), canvas.height // 30
        x, rows = (canvas.width - picture.width) // 2, (picture.height + 1) // 2
        canvas.fill(x - 1, top, picture.width + 2, rows, PAGE)
        picture.draw(canvas, x, 2 * top)
        return top + rows

    def show_items(self, items: Sequence[Item], selected: int, has_corner: bool) -> None:
        area, step = self._list, self._step
        room = max(1, (area.height + (step > 1) - (has_corner and not self._is_compact)) // step)
        self._first = max(0, selected - room + 1, min(self._first, selected, len(items) - room))
        area.fill(0, 0, area.width, area.height, PAGE)
        for number, item in enumerate(items[self._first : self._first + room], self._first):
            self._show_item(item, (number - self._first) * step, number, number == selected)
        if self._first:
            area.text(area.width - 1, 0, "▲", "dim")
        if self._first + room < len(items):
            area.text(area.width - 1, min(room * step, area.height) - 1, "▼", "dim")

    def show_footer(self, footer: str, corner: str) -> None:
        canvas, area = self.canvas, self._list
        if self._is_compact:
            line = f"{clip(footer, canvas.width - 14 - len(corner))}  {corner}".rstrip()
            canvas.text(11, 0, " " * (canvas.width - 12 - width(line)) + line, "dim", "page")
        else:
            x, y = area.origin % area.stride, area.origin // area.stride + area.height
            canvas.text(x, y, fit(f" {footer}", area.width), "dim", "page")
            canvas.text(
                x, y - 1, fit(f" {corner}", area.width - 1) if corner else "", "teal", "page"
            )

    def _show_item(self, item: Item, y: int, number: int, is_selected: bool) -> None:
        area, digit = self._list, str(number + 1) if number < 9 else " "
        ink, x = "yellow" if is_selected else "text", 0
        rows = 1 if self._step < 4 else 3 if self._step == 4 else 4
        if is_selected:
            area.fill(0, y, area.width - 1, rows, solid("shade"))
        if rows > 1:
            icon: Bitmap = sheet(*item.icon[:2]).get(item.icon[2], 2 * rows)
            icon.draw(area, 1, 2 * y)
            x, y = icon.width + 2, y + (rows - 2) // 2 + (rows == 3 and not item.detail)
            area.text(x + 4, y + 1, clip(item.detail, area.width - x - 5), "dim")
        elif not self._is_compact:
            area.text(13 + self._extra, y, clip(item.detail, area.width - 14 - self._extra), "dim")
        area.text(x, y, "▶" if is_selected else " ", ink)
        area.text(x + 2, y, digit, ink if is_selected else "dim")
        area.text(x + 4, y, item.name.capitalize(), ink)

    def show_status(self, parts: Sequence[Line]) -> None:
        """Under the preview. Where it is too narrow, parts drop out from the right."""
        area = self._status
        while len(parts) > 1 and sum(width(text) + 2 for text, _ in parts) - 2 > area.width:
            parts = parts[:-1]
        area.fill(0, 0, area.width, 1, PAGE)
        x = max(0, area.width + 2 - sum(width(text) + 2 for text, _ in parts)) // 2
        for text, ink in parts:
            x = area.text(x, 0, text, ink) + 2

    def show_choices(self, tabs: Sequence[Line], chosen: int, about: str, hints: Hints) -> None:
        """`tabs` are what left and right choose from, each with a mark to go before it."""
        canvas = self.canvas
        if self._is_compact:
            surface = canvas.region(0, canvas.height - 3, canvas.width, 2)
            surface.fill(0, 0, surface.width, 2, PAGE)
        else:
            surface = self._panel
            box(surface, 0, 0, surface.width, surface.height, "wall", None)
        room = surface.width - 2 * (not self._is_compact)
        shown = list(enumerate(tabs))
        while len(shown) > 1 and sum(len(name) + 2 for _, (name, _) in shown) > room:
            shown = shown[:-1] if shown[-1][0] - chosen > chosen - shown[0][0] else shown[1:]
        x = (surface.width - sum(len(name) + 2 for _, (name, _) in shown)) // 2
        for number, (name, mark) in shown:
            inks = ("page", "yellow") if number == chosen else ("dim", "page")
            x = surface.text(x, 0, f"{mark or ' '}{name} ", *inks)
        line = f" {about} " if len(about) + 2 <= room else clip(about, room)
        surface.centre(surface.height - 1, line, "text", "page")
        hint_line(canvas, hints)
