"""The ground, the walls, the obstacles and what lies outside, as pixel art."""

from functools import cache, lru_cache
from typing import NamedTuple

from termgames.api import Bitmap, Cell, Dice, halves
from termgames.games.chase.field import ACROSS, DOWN
from termgames.games.chase.view.layout import Layout, lay_out
from termgames.games.chase.view.painter import Scene
from termgames.games.chase.view.picture import Picture, frames, sheet

DETAILED = 7  # the smallest tile with room for emblems, lamps and grout


class Place(NamedTuple):
    name: str  # of its pictures in scenery.txt
    ground: tuple[str, str]  # of alternate tiles
    outside: str
    wall: tuple[str, str, str, str]  # its lit edge, top, front and mortar
    edge: str  # the lit edge of an obstacle
    grout: str = ""  # between the tiles
    has_floor: bool = False  # a pattern over the ground
    has_emblem: bool = False


PLACES = (
    Place(
        "garden", ("faint green", "faint lime"), "faint teal",
        ("light wall", "dim", "dark dim", "shade"), "dark lime", has_emblem=True,
    ),
    Place(
        "desert", ("faint orange", "faint orange"), "faint yellow",
        ("light orange", "brown", "dark orange", "faint red"), "light orange",
        has_floor=True, has_emblem=True,
    ),
    Place(
        "crypt", ("faint blue", "faint purple"), "faint wall",
        ("dim", "wall", "dark wall", "faint wall"), "light wall", grout="floor", has_emblem=True,
    ),
    Place(
        "glacier", ("faint cyan", "faint blue"), "faint text",
        ("text", "light cyan", "dark cyan", "dark blue"), "light cyan",
    ),
    Place(
        "volcano", ("faint red", "faint brown"), "floor",
        ("dark red", "dark dim", "shade", "floor"), "dim", grout="floor",
    ),
)  # fmt: skip


def cells_of(scene: Scene, columns: int, rows: int) -> list[list[Cell]]:
    """The whole scenery, by row."""
    layout, place = lay_out(columns, rows), PLACES[scene.place % len(PLACES)]
    picture = Picture(layout.width, layout.height)
    picture.rows = [list(row) for row in _backdrop(layout, place, scene.has_ring).pixels]
    for left, top, across, down in _obstacles(scene.blocked):
        x, y = layout.left + left * layout.tile, layout.top + top * layout.tile
        _obstacle(picture, place, layout.tile, x, y, across * layout.tile, down * layout.tile)
    pixels = picture.bitmap(layout.zoom).pixels
    return [list(map(_cell, pixels[2 * row][:columns], pixels[2 * row + 1])) for row in range(rows)]


_cell = cache(halves)  # so that equal cells are one object


def _art(place: Place, part: str, tile: int) -> Bitmap:
    return sheet("scenery").get(f"{place.name} {part}", tile)


@lru_cache(maxsize=16)
def _backdrop(layout: Layout, place: Place, has_ring: bool) -> Bitmap:
    """All but the obstacles."""
    picture, dice = Picture(layout.width, layout.height, place.outside), Dice(7)
    _trees(picture, layout, place, dice)
    _ground(picture, layout, place, dice)
    if has_ring:
        _ring(picture, layout)
    _walls(picture, layout, place)
    return picture.bitmap()


def _trees(picture: Picture, layout: Layout, place: Place, dice: Dice) -> None:
    trees = frames(_art(place, "tree", layout.tile))
    across, down = trees[0].width + 2, trees[0].height + 1
    first = (layout.left - layout.rim) % across - across + 1
    for row, y in enumerate(range(-down // 2, layout.height, down)):
        for x in range(first - row % 2 * (across // 2), layout.width, across):
            is_hidden = layout.left < x < layout.right - across
            if not (is_hidden and layout.top < y < layout.bottom - down) and dice.below(6):
                picture.paste(x + dice.below(2), y + dice.below(2), dice.pick(trees))


def _ground(picture: Picture, layout: Layout, place: Place, dice: Dice) -> None:
    tile, litter = layout.tile, frames(_art(place, "litter", layout.tile))
    corners = [
        (layout.left + column * tile, layout.top + row * tile, (column + row) % 2)
        for row in range(DOWN)
        for column in range(ACROSS)
    ]
    for x, y, is_odd in corners:
        picture.fill(x, y, tile, tile, place.ground[is_odd])
        if place.grout and tile >= DETAILED:
            picture.fill(x + 1, y + tile - 1, tile - 2, 1, place.grout)
            picture.fill(x + tile - 1, y + 1, 1, tile - 2, place.grout)
    if place.has_floor:
        floor = _art(place, "floor", tile)
        picture.repeat(layout.left, layout.top, ACROSS * tile, DOWN * tile, floor)
    for x, y, _ in corners:
        # In a small window a speck could pass for a monster.
        if dice.below(100) < min(33, 6 * (tile - 3)):
            scrap = dice.pick(litter)
            x, y = x + dice.below(tile - scrap.width), y + dice.below(tile - scrap.height)
            picture.paste(x, y, scrap)
    if tile >= DETAILED:  # the walls' shadow
        picture.fill(layout.left, layout.top, ACROSS * tile, 1, "floor")
        picture.fill(layout.left, layout.top, 1, DOWN * tile, "floor")


def _ring(picture: Picture, layout: Layout) -> None:
    """A round pavement, which the hero goes back to."""
    tile = layout.tile
    middle = (layout.left + layout.right - 1) / 2, (layout.top + layout.bottom - 1) / 2
    for y in range(layout.top + 2 * tile, layout.bottom - 2 * tile):
        for x in range(layout.left + 5 * tile, layout.right - 5 * tile):
            across, down = abs(x - middle[0]), abs(y - middle[1])
            inside = 1.3 * tile - (across**2 + down**2) ** 0.5
            is_star = across**0.6 + down**0.6 < (1.2 * tile) ** 0.6 and tile >= DETAILED
            if inside >= 0:
                picture.rows[y][x] = (
                    "dark wall" if inside < 1 else "faint text" if is_star else "faint wall"
                )


def _walls(picture: Picture, layout: Layout, place: Place) -> None:
    _, _, _, tile, left, top, rim, face = layout
    inks = dict(zip(("light wall", "wall", "dark wall", "faint wall"), place.wall, strict=True))
    cap, front = (
        sheet("scenery").get(f"wall {part}", tile).recoloured(inks) for part in ("top", "face")
    )
    x, y, width = left - rim, top - face - rim, ACROSS * tile + 2 * rim
    picture.repeat(left, top - face, ACROSS * tile, face, front)
    picture.repeat(x, layout.bottom + rim, width, face, front)
    for side in (x, layout.right):
        picture.repeat(side, y, rim, layout.bottom + rim - y, cap.turned)
    for end in (y, layout.bottom):
        picture.repeat(x, end, width, rim, cap)
    if rim > 2:
        picture.fill(x, y, width, 1, place.wall[0])
        picture.fill(x, y, 1, layout.bottom + rim - y, place.wall[0])
        picture.fill(layout.right, top - face, 1, DOWN * tile + face, place.wall[0])
        picture.fill(left, layout.bottom, ACROSS * tile + 1, 1, place.wall[0])
    if tile >= DETAILED and face >= (lamp := _art(place, "lamp", tile)).height:
        for column in range(1, ACROSS, 2):
            picture.paste(left + column * tile + (tile - lamp.width) // 2, top - face, lamp)


def _obstacles(blocked: frozenset[int]) -> list[tuple[int, int, int, int]]:
    """The left, top, width and height of each, in tiles. None is longer than two."""
    return [
        (tile % ACROSS, tile // ACROSS, 1 + (tile + 1 in blocked), 1 + (tile + ACROSS in blocked))
        for tile in blocked
        if tile - 1 not in blocked and tile - ACROSS not in blocked
    ]


def _obstacle(
    picture: Picture, place: Place, tile: int, x: int, y: int, width: int, height: int
) -> None:
    """It covers exactly its tiles, and only its shadow falls outside them."""
    face = (tile + 1) // 3
    if tile > 3:
        picture.fill(x + 1, y + 1, width, height, "page" if tile < DETAILED else "floor")
    picture.repeat(x, y, width, height - face, _art(place, "top", tile))
    picture.repeat(x, y + height - face, width, face, _art(place, "face", tile))
    if tile > 3:
        picture.fill(x, y, width, 1, place.edge)
    if tile >= DETAILED:
        picture.fill(x, y, 1, height - face, place.edge)
        if place.has_emblem:
            emblem = _art(place, "emblem", tile)
            left, top = (width - emblem.width + 1) // 2, (height - face - emblem.height + 1) // 2
            picture.paste(x + left, y + top, emblem)
