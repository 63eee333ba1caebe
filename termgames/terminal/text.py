"""People's text, made safe to show and measured in columns.

A glyph is a character with its combining marks, and takes one or two columns.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from wcwidth import wcwidth

MAX_MARKS = 4  # on one character, which is as many as curses keeps
# Marks that show nothing. Most are variation selectors, which change a width in some terminals.
_INVISIBLE_MARKS = (
    range(0x34F, 0x350), range(0x17B4, 0x17B6), range(0x180B, 0x1810), range(0xFE00, 0xFE10),
    range(0xE0100, 0xE01F0),
)  # fmt: skip


def plain(text: str) -> str:
    """`text` with `?` for controls, and with only glyphs that take one or two columns."""
    return text if text.isascii() and text.isprintable() else "".join(_glyphs(text))


def width(text: str) -> int:
    """The columns that plain text takes."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=512)
def by_column(text: str) -> Sequence[str]:
    """`text` made plain, as a glyph for each column. A wide glyph's second column is empty."""
    if text.isascii() and text.isprintable():
        return text
    return tuple(half for glyph in _glyphs(text) for half in (glyph, "")[: _glyph_width(glyph)])


def clip(text: str, columns: int) -> str:
    """As many whole glyphs of `text` as fit, made plain."""
    columns = max(columns, 0)
    if text.isascii() and text.isprintable():
        return text[:columns]
    halves = by_column(text)
    while 0 < columns < len(halves) and (not halves[columns] or is_mark(halves[columns][0])):
        columns -= 1
    return "".join(halves[:columns])


def fit(text: str, columns: int) -> str:
    """`text` made plain, then cut or padded to exactly `columns`."""
    text = clip(text, columns)
    return text + " " * (columns - width(text))


def is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def has_unsure_width(glyph: str) -> bool:
    """Whether terminals disagree on a glyph's width, as they do for marks and emoji."""
    return not glyph.isascii() and (glyph[0] > "\uffff" or is_mark(glyph[-1]))


def _glyphs(text: str) -> list[str]:
    glyphs: list[str] = []
    for char in unicodedata.normalize("NFC", "".join(map(_shown, text))):
        if not is_mark(char):
            glyphs.append(char)
        elif glyphs and len(glyphs[-1]) <= MAX_MARKS and width(glyphs[-1] + char) <= 2:
            glyphs[-1] += char
        elif glyphs and _columns(char):
            glyphs.append(char)  # a spacing mark that has no room takes the next column
    return glyphs


@lru_cache(maxsize=1024)
def _shown(char: str) -> str:
    if char in "\u200c\u200d":  # joiners
        return ""
    if unicodedata.category(char) == "Zs":
        return " "
    if not char.isprintable():
        return "?"
    if is_mark(char):
        return "" if any(ord(char) in marks for marks in _INVISIBLE_MARKS) else char
    return char if _columns(char) else ""


@lru_cache(maxsize=1024)
def _columns(char: str) -> int:
    """A spacing mark, like many Indic vowels, takes a column in xterm and tmux but not in kitty."""
    return int(unicodedata.category(char) == "Mc") if is_mark(char) else wcwidth(char)


_glyph_width = lru_cache(maxsize=1024)(width)
