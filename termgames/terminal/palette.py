"""How a cell looks on one terminal in one theme: its real glyph and its real colours."""

import unicodedata
from functools import cache

from blessed.colorspace import RGB_256TABLE, hex_to_rgb

from termgames.terminal.canvas import Cell
from termgames.terminal.profile import TRUECOLOUR, Charset, Profile, capabilities
from termgames.terminal.text import width
from termgames.terminal.theme import UNLIT, Colour, colour_of, load_theme

# A palette index, or red, green and blue. With no colour, DARK and LIT are the terminal's own.
Shade = int | tuple[int, int, int]
DARK, LIT = -1, -2

_ASCII_SUBSTITUTES = {
    "#": "█▓▒■▆▇▉▊",
    ":": "░⠛⣤",
    "-": "─━╌┄╺╸–—",
    "=": "═≡",
    "|": "│┃║▌▐▏▕╎",
    "+": "┌┐└┘╭╮╰╯├┤┬┴┼✦✧",
    "_": "▁▂▃▄",
    '"': "▀▔",
    ".": "·˙▖▗…",
    "'": "▘▝",
    "o": "•○◦°▪",
    "@": "●◉",
    "*": "★◆◇♥",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "<": "←◀◂‹",
    ">": "→▶▸›",
    "~": "≈",
    "x": "×",
    "/": "╱",
    "\\": "╲",
}
ASCII_FOR = {glyph: char for char, glyphs in _ASCII_SUBSTITUTES.items() for glyph in glyphs}


# PuTTY's usual fonts have no quadrants, so each becomes the nearest half block.
_WITHOUT_QUADRANTS = dict(zip("▘▝▛▜▖▗▙▟▚▞", "▀▀▀▀▄▄▄▄▄▄", strict=True))


class Shades(dict[str, Shade]):
    """Each ink's colour on one terminal, worked out when it is first used."""

    def __init__(self, theme: dict[str, Colour], depth: int) -> None:
        self._theme, self._depth = theme, depth

    def __missing__(self, ink: str) -> Shade:
        self[ink] = shade = self._shade(ink) if self._theme else DARK if ink in UNLIT else LIT
        return shade

    def _shade(self, ink: str) -> Shade:
        colour = colour_of(ink, self._theme)
        if self._depth < 16:
            return 7 if colour.ansi == 8 else colour.ansi % 8  # grey must not turn black
        if self._depth < 256 or not colour.rgb:
            return colour.ansi
        rgb = hex_to_rgb(colour.rgb)
        if rgb in _FIXED_COLOURS:
            return _FIXED_COLOURS[rgb]
        # True colour takes twice the bytes, so a sprite's shading does without it.
        if self._depth == TRUECOLOUR and (ink in self._theme or ink in UNLIT):
            return rgb
        return int(capabilities("xterm-256color").rgb_downconvert(*rgb))


class Palette:
    def __init__(self, profile: Profile, theme: str) -> None:
        self._profile = profile
        colours = load_theme(theme) if profile.colours else {}
        self.has_colour = bool(colours)
        self.blocks = self.has_colour and profile.charset == "unicode"
        self.shades = Shades(colours, profile.colours)

    def look(self, cell: Cell) -> tuple[str, Shade, Shade]:
        glyph, ink, paper = cell
        front, back = self.shades[ink], self.shades[paper]
        if self._profile.kind.startswith("putty"):
            glyph = _WITHOUT_QUADRANTS.get(glyph, glyph)
        # In many fonts the upper block stops short of the cell's top, and leaves a line there.
        if glyph == "▀" and (self.blocks or ink in UNLIT):
            glyph, front, back = "▄", back, front
        elif front == back and glyph not in " ▀▄█" and not (ink in UNLIT and paper in UNLIT):
            # Too few colours to tell these inks apart, and the glyph must still be read.
            front = self.shades["text" if back == self.shades["page"] else "page"]
        if front == back and glyph:
            return " " * width(glyph), front, back
        if glyph == "█" and self._profile.charset != "unicode":
            return " ", front, front
        return spell(glyph, self._profile.charset), front, back


# The first 16 are left out, because people change them.
_FIXED_COLOURS = {tuple(rgb): index for index, rgb in enumerate(RGB_256TABLE) if index >= 16}
palette_for = cache(Palette)


def spell(glyph: str, charset: Charset) -> str:
    """A glyph as this terminal can show it, in as many columns."""
    if charset == "unicode" or glyph.isascii():
        return glyph
    if glyph in ASCII_FOR:
        return ASCII_FOR[glyph]
    if charset == "narrow" and unicodedata.east_asian_width(glyph[0]) != "A":
        return glyph
    letter = unicodedata.normalize("NFD", glyph)[0]
    return letter.ljust(width(glyph)) if letter.isascii() else "?" * width(glyph)
