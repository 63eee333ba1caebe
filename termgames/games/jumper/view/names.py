"""Players' names, where there is little room and figures pass over them."""

from collections.abc import Iterable
from functools import lru_cache

from termgames.api import PAGE, Canvas, Cell, Frame, by_column, clip, solid, width


@lru_cache(maxsize=256)
def shortened(name: str, columns: int) -> str:
    """A name that is too long loses its later words first, but keeps a guest's number."""
    if width(name) <= columns:
        return name
    words = name.split(" ")
    number = words[-1][1 - columns :] if words[1:] and words[-1].isdecimal() else ""
    return clip(words[0], columns - width(number)) + number


@lru_cache(maxsize=1024)
def cells_of(text: str, columns: int, ink: str, on: str) -> list[Cell]:
    line = Canvas(columns, 1, solid(on))
    line.text(0, 0, text, ink)
    return line.cells


def mend(frame: Frame, names: tuple[str, ...], places: Iterable[int]) -> None:
    """Blank each wide letter that a picture in `places` has half covered: half cannot show."""
    if not (wide := _wide_glyphs(names)):
        return
    cells, first, last = frame.flatten(), frame.origin, frame.index(0, frame.height) - 1
    for at in {at for place in places for at in (place - 1, place) if first <= at < last}:
        is_wide, is_rest_next = cells[at][0] in wide, not cells[at + 1][0]
        if is_wide != is_rest_next:
            frame.over[at + is_rest_next] = PAGE


@lru_cache(maxsize=256)
def _wide_glyphs(names: tuple[str, ...]) -> set[str]:
    return {glyph for name in names for glyph in by_column(name) if width(glyph) == 2}
