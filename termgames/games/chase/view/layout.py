"""Where the field and its walls lie in a rectangle of pixels."""

from typing import NamedTuple

from termgames.api import Size
from termgames.games.chase.field import ACROSS, DOWN

LEAST = (42, 12)
ZOOM_TILE = 10  # a tile of twice this or more is drawn from smaller art, enlarged
MOST_ACROSS, MOST_DOWN = ACROSS + 5, DOWN + 4  # tiles, with the scenery outside the walls


class Layout(NamedTuple):
    """Lengths count the art's pixels, each of which is `zoom` dots square."""

    zoom: int
    width: int
    height: int
    tile: int
    left: int  # of the field
    top: int
    rim: int  # the thickness of a wall, seen from above
    face: int  # the height of the far wall's front

    @property
    def right(self) -> int:
        return self.left + ACROSS * self.tile

    @property
    def bottom(self) -> int:
        return self.top + DOWN * self.tile


def measure(space: Size) -> Size:
    columns, rows = max(space[0], LEAST[0]), max(space[1], LEAST[1])
    tile = _tile_for(columns, rows)
    return min(columns, MOST_ACROSS * tile), min(rows, MOST_DOWN * tile // 2)


def lay_out(columns: int, rows: int) -> Layout:
    tile = _tile_for(columns, rows)
    zoom = max(1, tile // ZOOM_TILE)
    width, height, tile = -(-columns // zoom), -(-2 * rows // zoom), tile // zoom
    spare = 2 * rows // zoom - DOWN * tile
    left = (width - ACROSS * tile) // 2
    rim = min((tile + 1) // 3, (spare - 1) // 2, left)
    face = min(tile // 2 + 1, spare - 2 * rim)
    top = rim + face + (spare - 2 * rim - face + 1) // 2
    return Layout(zoom, width, height, tile, left, top, rim, face)


def _tile_for(columns: int, rows: int) -> int:
    """The walls need half a tile more across, and nearly a whole one down."""
    return min(2 * columns // (2 * ACROSS + 1), 20 * rows // (10 * DOWN + 9))
