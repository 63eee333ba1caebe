"""How cells look to the eye, which is the same for a glyph and its negative in swapped colours."""

from pyte import graphics

from termgames.terminal.canvas import PAGE
from termgames.terminal.palette import DARK, LIT

# The quarters that each block covers: top left, top right, bottom left, bottom right.
_QUARTERS = dict(zip(" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", (f"{bits:04b}" for bits in range(16)), strict=True))
_NAMES = [*(graphics.FG_ANSI[30 + n] for n in range(8)), *graphics.FG_AIXTERM.values()]


def _look(glyph, front, back):
    if glyph in _QUARTERS:
        return tuple(front if bit == "1" else back for bit in _QUARTERS[glyph])
    return (glyph, front, back) if glyph else ()


def _colour(name, default):
    name = name.replace("bfight", "bright")  # pyte's misspelling
    if name in _NAMES:
        return graphics.FG_BG_256[_NAMES.index(name)]
    return default if name == "default" else name


def _shade(shade):
    if isinstance(shade, tuple):
        return bytes(shade).hex()
    return shade if shade < 0 else graphics.FG_BG_256[shade]


def shown(screen):
    looks = {}
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            colours = [_colour(char.fg, LIT), _colour(char.bg, DARK)]
            looks[x, y] = _look(char.data, *colours[:: -1 if char.reverse else 1])
    return looks


def drawn(frame, palette, screen):
    """How a frame should look, centred on a screen."""
    left, top = (screen.columns - frame.width) // 2, (screen.lines - frame.height) // 2
    looks, spill = {}, ""
    for y in range(screen.lines):
        for x in range(screen.columns):
            is_inside = 0 <= x - left < frame.width and 0 <= y - top < frame.height
            glyph, front, back = palette.look(frame.get(x - left, y - top) if is_inside else PAGE)
            if glyph:
                colours = _shade(front), _shade(back)
            glyph, spill = glyph or spill, ""
            if glyph.isascii():
                glyph, spill = glyph[:1], glyph[1:]  # a wide glyph's substitute is two characters
            looks[x, y] = _look(glyph, *colours)
    return looks
