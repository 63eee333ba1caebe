"""People's text, made safe to show and measured in columns."""

import unicodedata
from collections.abc import Sequence

from wcwidth import wcwidth


def plain(text: str) -> str:
    """`text` with no controls, and with only characters that take one or two columns."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    shown = (char if char.isprintable() else "?" for char in composed)
    return "".join(char for char in shown if wcwidth(char) > 0)


def width(text: str) -> int:
    """The columns that plain text takes."""
    return len(text) if text.isascii() else sum(map(wcwidth, text))


def by_column(text: str) -> Sequence[str]:
    """`text` made plain, as a glyph for each column. A wide glyph's second column is empty."""
    text = plain(text)
    return text if text.isascii() else [half for g in text for half in (g, "")[: wcwidth(g)]]


def clip(text: str, columns: int) -> str:
    """As much of `text` as fits, made plain."""
    text = plain(text)[: max(columns, 0)]
    while text and width(text) > columns:
        text = text[:-1]
    return text


def fit(text: str, columns: int) -> str:
    """`text` made plain, then cut or padded to exactly `columns`."""
    text = clip(text, columns)
    return text + " " * (columns - width(text))
