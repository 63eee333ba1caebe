"""The pictures in `sprites.txt`, at the size that a scale calls for."""

from functools import cache, lru_cache

from termgames.api import Bitmap, Sheet, lettering

LARGEST, NEXT_LARGEST = 11, 8
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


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


def outlined(picture: Bitmap) -> Bitmap:
    """A pixel larger on every side, so that it shows against any scenery."""
    inked = {
        (x, y): ink for y, row in enumerate(picture.pixels) for x, ink in enumerate(row) if ink
    }
    edge = {(x + across, y + down): "page" for x, y in inked for across, down in _SIDES}
    inks = edge | inked
    return Bitmap(
        [inks.get((x, y)) for x in range(-1, picture.width + 1)]
        for y in range(-1, picture.height + 1)
    )


@lru_cache(maxsize=128)
def word(text: str, ink: str, scale: int) -> Bitmap:
    return outlined(lettering(text, ink, max(1, scale)))
