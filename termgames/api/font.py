"""Words in pixels, for windows in which a line of text would be lost."""

from functools import cache, lru_cache

from termgames.api.bitmap import Bitmap
from termgames.api.sheet import Sheet

LETTER_HEIGHT = 5


@cache
def _font() -> Sheet:
    return Sheet(__file__, "font.txt")


@lru_cache(maxsize=256)
def lettering(text: str, ink: str, scale: int = 1, shadow: str | None = None) -> Bitmap:
    """`text` is capitals, digits, spaces and `+-x!:`. A `shadow` makes it a pixel larger."""
    letters = [_font().get("space" if char == " " else char, LETTER_HEIGHT).pixels for char in text]
    rows = [
        [mark for letter in letters for mark in (*letter[y], None)][:-1]
        for y in range(LETTER_HEIGHT)
    ]
    word = (
        Bitmap(rows)
        .recoloured({"bright": ink})
        .resized(len(rows[0]) * scale, LETTER_HEIGHT * scale)
    )
    return with_shadow(word, shadow) if shadow else word


def with_shadow(picture: Bitmap, ink: str) -> Bitmap:
    """One pixel down and to the right."""
    blank = (None,) * (picture.width + 1)
    front = [*((*row, None) for row in picture.pixels), blank]
    back = [blank, *((None, *row) for row in picture.pixels)]
    return Bitmap(
        [mark or (behind and ink) for mark, behind in zip(*rows, strict=True)]
        for rows in zip(front, back, strict=True)
    )
