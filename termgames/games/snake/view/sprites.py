"""The pictures in `sprites.txt`, coloured, turned and enlarged."""

from functools import cache, lru_cache

from termgames.api import Bitmap, Sheet
from termgames.games.snake.board import RIGHT
from termgames.games.snake.view.layout import LARGEST_DRAWN
from termgames.games.snake.view.pieces import Piece

_FRUIT_NAMES = ("apple", "orange", "cherries", "apple", "strawberry")  # by variety


@cache
def sheet() -> Sheet:
    return Sheet(__file__, "sprites.txt")


def zoom_for(size: int) -> int:
    return 2 if size > LARGEST_DRAWN else 1


def zoomed(picture: Bitmap, zoom: int) -> Bitmap:
    return picture.resized(picture.width * zoom, picture.height * zoom) if zoom > 1 else picture


def facing(picture: Bitmap, way: int) -> Bitmap:
    """Of a picture that was drawn facing right."""
    for _ in range((way - RIGHT) % 4):
        picture = picture.turned
    return picture


@lru_cache(maxsize=128)
def fruit(piece: Piece, size: int) -> tuple[Bitmap, Bitmap]:
    """The part on its own cell, and its leaves, which reach up into the cell above."""
    zoom = zoom_for(size)
    name = "star" if piece.kind == "star" else _FRUIT_NAMES[piece.beat]
    picture = sheet().get(name if size > 3 or name == "star" else "apple", size // zoom)
    picture = zoomed(picture.recoloured({"red": piece.skin.ink}), zoom)
    spare = size - picture.width
    rows = [(None,) * (spare // 2) + row + (None,) * (spare - spare // 2) for row in picture.pixels]
    rows = [(None,) * size] * (2 * size - len(rows)) + rows
    return Bitmap(rows[size:]), Bitmap(rows[:size])
