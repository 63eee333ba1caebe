"""What never moves, in pixels: the ground, the walls, the edge and what grows outside it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from termgames.api import Bitmap, Cell, Size, halves
from termgames.games.snake.board import DOWN, LEFT, RIGHT, UP, Board
from termgames.games.snake.view.layout import Layout
from termgames.games.snake.view.sprites import sheet, zoom_for, zoomed

Rows = list[list[str]]
_PLANTS = ("bush", "grass", "flower", "bush", "grass", "stone", "bluebell", "grass", "toadstool")
_halves = cache(halves)  # so that equal cells are one object


class Setting(NamedTuple):
    ground: tuple[str, str]  # a checkerboard, which helps the eye to line a turn up
    stone: tuple[str, str, str]  # a wall's lit top, its face and its shadow
    moss: str


_SLATE = ("dark cyan", "wall", "dark wall")
_BRICK = ("brown", "dark orange", "faint orange")
GARDEN = Setting(("faint green", "faint teal"), _BRICK, "dark lime")
POND = Setting(("faint teal", "faint cyan"), _SLATE, "dark teal")
NEON = Setting(("faint wall", "faint purple"), ("purple", "dark purple", "faint blue"), "pink")
CASTLE = Setting(("faint dim", "faint wall"), ("light wall", "dark text", "dark wall"), "dark lime")
PIT = Setting(("faint wall", "floor"), _SLATE, "dark cyan")
DESERT = Setting(
    ("faint orange", "faint brown"), ("light yellow", "brown", "faint red"), "dark lime"
)
ICE = Setting(("faint wall", "faint blue"), ("light cyan", "dark cyan", "dark blue"), "cyan")


class Scenery(NamedTuple):
    pixels: Rows
    cells: list[list[Cell]]


def scatter(x: int, y: int) -> int:
    """A number that looks random, and is always the same for a place."""
    mixed = (x * 0x9E3779B1 ^ y * 0x85EBCA6B) & 0xFFFFFFFF
    return (mixed ^ mixed >> 15) * 0x2C1B3C6D >> 16 & 0xFFFF


@lru_cache(maxsize=12)
def scenery(
    shape: tuple[int, int, bool, frozenset[int]], layout: Layout, canvas: Size, setting: Setting
) -> Scenery:
    """`shape` is from `shape_of`, since equal boards are seldom one object."""
    width, height, wraps, walls = shape
    size, left, top = layout.size, layout.left, 2 * layout.top
    pixels = [["page"] * canvas[0] for _ in range(2 * canvas[1])]
    _plant(pixels, layout)
    _paste(pixels, _ground(width, height, size, setting), left, top)
    ring = {(x, y) for x in range(-1, width + 1) for y in (-1, height)}
    ring |= {(x, y) for x in (-1, width) for y in range(height)}
    stones = {(cell % width, cell // width) for cell in walls} | (set() if wraps else ring)
    if size > 2:
        shadow = [["floor"] * size] * zoom_for(size)
        for x, y in stones:
            if 0 <= x < width and y < height - 1:
                _paste(pixels, shadow, left + x * size, top + (y + 1) * size)
    for x, y in ring | stones:
        if (x, y) in stones:
            is_first = (x + y) % 2 == 0  # of a brick that is two cells long
            is_joined = (x + 1 if is_first else x - 1, y) in stones
            ends = not (is_joined and not is_first), not (is_joined and is_first)
            tile = _stone(size, setting, *ends, scatter(x, y) % 7)
        elif x in (-1, width) and y in (-1, height):
            tile = _stone(size, setting, True, True, 6)
        else:
            way = UP if y < 0 else DOWN if y == height else LEFT if x < 0 else RIGHT
            tile = _gateway(size, way, (x if way in (UP, DOWN) else y) % 2)
        _paste(pixels, tile, left + x * size, top + y * size)
    rows = zip(pixels[::2], pixels[1::2], strict=True)
    return Scenery(pixels, [list(map(_halves, *pair)) for pair in rows])


def shape_of(board: Board) -> tuple[int, int, bool, frozenset[int]]:
    return board.width, board.height, board.wrap, board.walls


def _paste(pixels: Rows, tile: Sequence[Sequence[str]], x: int, y: int) -> None:
    first, end = max(0, -x), min(len(tile[0]), len(pixels[0]) - x)
    for at, row in enumerate(tile, y):
        if 0 <= at < len(pixels) and first < end:
            pixels[at][x + first : x + end] = row[first:end]


def _ground(width: int, height: int, size: int, setting: Setting) -> Rows:
    if size == 2:  # plain, since a change of colour costs more than the rest of a step
        rows = [[setting.ground[1]] * 2 * width for _ in range(2 * height)]
        for y in range(2, height, 5):
            for x in range(1, width, 5):
                for row in rows[2 * y : 2 * y + 2]:
                    row[2 * x : 2 * x + 2] = [setting.ground[0]] * 2
        return rows
    side = size if size > 1 else 2
    lines = [[setting.ground[(x // side + y) % 2] for x in range(width * size)] for y in (0, 1)]
    return [lines[y // side % 2] for y in range(height * size)]


@lru_cache(maxsize=512)
def _stone(size: int, setting: Setting, starts: bool, ends: bool, wear: int) -> Rows:
    """One cell of a brick. `wear` says whether it is mossy or chipped, and where."""
    (lit, face, shadow), zoom = setting.stone, zoom_for(size)
    side = size // zoom
    if side == 1:
        return [[lit if wear == 0 else face]]
    if side == 2:
        corner = setting.moss if wear == 0 else lit if starts else face
        return [[corner, face], [face, shadow if ends else face]]
    rows = [[lit] * side, *([face] * side for _ in range(side - 2)), [shadow] * side]
    for row in rows[:-1]:
        row[0] = lit if starts and side > 4 else row[0]
        row[-1] = shadow if ends else row[-1]
    if wear == 0:
        rows[0][: side - 1] = [setting.moss] * (side - 1)
        rows[1][side // 3] = setting.moss
    elif wear < 3 and side > 3:
        rows[side // 2][wear] = lit if wear == 1 else shadow
    return [[ink for ink in row for _ in range(zoom)] for row in rows for _ in range(zoom)]


@lru_cache(maxsize=128)
def _gateway(size: int, way: int, beat: int) -> Rows:
    """One cell of an edge that wraps: a glow that fades outwards, with an arrow in every other."""

    def ink(along: int, out: int) -> str:
        if size < 3:
            return "dark cyan" if beat and not out else "faint cyan"
        aside = abs(2 * along + 1 - size) // 2
        if beat and out + aside < (size + 1) // 2:
            return "dark cyan" if out else "cyan"
        return "faint cyan" if out < size // 2 else "faint blue" if out < size - 1 else "floor"

    outwards = range(size) if way in (RIGHT, DOWN) else range(size)[::-1]
    if way in (UP, DOWN):
        return [[ink(along, out) for along in range(size)] for out in outwards]
    return [[ink(along, out) for out in outwards] for along in range(size)]


def _plant(pixels: Rows, layout: Layout) -> None:
    """Fill the margins."""
    size, zoom = layout.size, zoom_for(layout.size)
    plants = [zoomed(sheet().get(name, size // zoom), zoom) for name in _PLANTS]
    pitch, width, height = plants[0].height + 1, len(pixels[0]), len(pixels)
    across = range(layout.left - size, layout.left + layout.columns + size + layout.panel)
    down = range(2 * layout.top - size, 2 * (layout.top + layout.rows) + size)
    if max(across.start, down.start) < pitch // 2:
        return  # in a thin margin they would be specks
    for top in range(-pitch, height, pitch):
        for left in range(-pitch, width, pitch):
            chance = scatter(left, top)
            plant = plants[chance % len(plants)]
            x, y = left + chance // 16 % pitch, top + chance // 512 % (pitch // 2)
            is_beside = x + plant.width <= across.start or x >= across.stop
            is_clear = is_beside or y + plant.height <= down.start or y >= down.stop
            is_seen = 0 <= x + plant.width // 2 < width and 0 <= y + plant.height // 2 < height
            if is_clear and is_seen:
                _overlay(pixels, plant, x, y)


def _overlay(pixels: Rows, picture: Bitmap, left: int, top: int) -> None:
    for y, inks in enumerate(picture.pixels, top):
        for x, ink in enumerate(inks, left):
            if ink and 0 <= x < len(pixels[0]) and 0 <= y < len(pixels):
                pixels[y][x] = ink
