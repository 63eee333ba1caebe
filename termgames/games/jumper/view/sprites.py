"""The pictures in `sprites.txt`, at the size that a scale calls for."""

from functools import cache, lru_cache

from termgames.api.bitmap import Bitmap
from termgames.api.sheet import Sheet

LARGEST, NEXT_LARGEST = 11, 8


@cache
def _sheet() -> Sheet:
    return Sheet(__file__, "sprites.txt")


@lru_cache(maxsize=512)
def sprite(name: str, size: int) -> Bitmap:
    """`size` is the width of the hero's body in pixels."""
    if size < 2 * NEXT_LARGEST - 1:
        return _sheet().get(name, size)
    drawn = min(LARGEST, NEXT_LARGEST, key=lambda each: (size + 1) % each)
    picture, times = _sheet().get(name, drawn), (size + 1) // drawn
    return picture.resized(picture.width * times, picture.height * times)
