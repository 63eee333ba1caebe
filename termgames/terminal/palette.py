"""How a cell looks on one terminal in one theme: its real glyph and its real colours."""

import unicodedata
from functools import cache

from blessed.colorspace import RGB_256TABLE, hex_to_rgb

from termgames.terminal.canvas import Cell
from termgames.terminal.profile import TRUECOLOUR, Charset, Profile, capabilities
from termgames.terminal.text import width
from termgames.terminal.theme import INKS, UNLIT, Colour, load_theme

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


class Palette:
    def __init__(self, profile: Profile, theme: str) -> None:
        self._profile = profile
        colours = load_theme(theme) if profile.colours else {}
        self.has_colour = bool(colours)
        self.blocks = self.has_colour and profile.charset == "unicode"
        self.shades: dict[str, Shade] = {
            ink: self._shade(colours[ink]) if colours else DARK if ink in UNLIT else LIT
            for ink in INKS
        }

    def look(self, cell: Cell) -> tuple[str, Shade, Shade]:
        glyph, ink, paper = cell
        front, back = self.shades[ink], self.shades[paper]
        if glyph == "▀" and ink in UNLIT:
            glyph, front, back = "▄", back, front  # the lit half is the shape
        elif front == back and glyph not in " ▀▄█" and not (ink in UNLIT and paper in UNLIT):
            # Too few colours to tell these inks apart, and the glyph must still be read.
            front = self.shades["text" if back == self.shades["page"] else "page"]
        if front == back and glyph:
            return " " * width(glyph), front, back
        if glyph == "█" and self._profile.charset != "unicode":
            return " ", front, front
        return spell(glyph, self._profile.charset), front, back

    def _shade(self, colour: Colour) -> Shade:
        depth = self._profile.colours
        if depth < 16:
            return 7 if colour.ansi == 8 else colour.ansi % 8  # grey must not turn black
        if depth < 256 or not colour.rgb:
            return colour.ansi
        rgb = hex_to_rgb(colour.rgb)
        if rgb in _FIXED_COLOURS:
            return _FIXED_COLOURS[rgb]
        if depth == TRUECOLOUR:
            return rgb
        return int(capabilities("xterm-256color").rgb_downconvert(*rgb))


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
