"""Sprites and effects that the games share."""

from termgames.terminal.canvas import Cell, Frame, Surface, solid

BURST_AGES = 8
_RAYS = ((2, 0), (-2, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Sprite:
    """A figure of characters in one ink. `|` parts its rows, and spaces are see-through."""

    def __init__(self, art: str) -> None:
        self._marks = [
            (x, y, glyph)
            for y, row in enumerate(art.split("|"))
            for x, glyph in enumerate(row)
            if glyph != " "
        ]

    def draw(self, surface: Surface, left: int, top: int, ink: str) -> None:
        for x, y, glyph in self._marks:
            x, y = x + left, y + top
            if 0 <= x < surface.width and 0 <= y < surface.height:
                surface.put(x, y, (glyph, ink, surface.get(x, y)[2]))


def burst(frame: Frame, x: int, y: int, age: int, ink: str) -> None:
    """Sparks that fly out from a point and die away, over BURST_AGES."""
    if 0 <= age < BURST_AGES:
        stage = age * 3 // BURST_AGES
        for across, down in _RAYS:
            reach = stage + 1 if down else stage + 2
            frame.text(x + across * reach, y + down * reach, "*+·"[stage], ink)


def popup(frame: Frame, x: int, y: int, age: int, text: str, ink: str) -> None:
    """A word that rises from a point, over BURST_AGES."""
    if 0 <= age < BURST_AGES:
        left = max(1, min(x - len(text) // 2, frame.width - 1 - len(text)))
        frame.text(left, max(0, y - 1 - age * 2 // BURST_AGES), text, ink)


def banner(frame: Frame, text: str) -> None:
    frame.centre(0, f"  {text}  ", "page", "text")


def wall(blocks: bool) -> Cell:
    return solid("wall") if blocks else ("▒", "wall", "floor")


def clock(ticks: int, tick_rate: int) -> str:
    seconds = -(-ticks // tick_rate)
    return f"{seconds // 60}:{seconds % 60:02}"
