"""The tower's zones: their inks, and what is on the back wall and in the sky of each."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from termgames.api import Dice
from termgames.games.jumper.tower import STOREY
from termgames.games.jumper.view.painting import Painting

SECTION = 8 * STOREY  # the height that is in view, and that scenery is built in
SECTIONS_A_ZONE = 3


def _keep(wall: Painting, dice: Dice, side: float) -> None:
    """Each of these paints one section. `side` is how far across its largest ornament goes."""
    unit = wall.height / 24
    courses = max(3, round(unit * 1.4))
    wall.bricks(courses * 5 // 2, courses, ("faint wall",) * 4 + ("faint blue",), "floor")
    for x, hue in ((side - 0.09, "red"), (side + 0.09, "blue")):
        x, top, half = round(x * wall.width), round(unit * 4), round(unit * 1.3)
        wall.rect(x - half, top, 2 * half + 1, unit * 7, f"faint {hue}")
        wall.rect(x - half, top, 1, unit * 7, "faint yellow")
        wall.rect(x + half, top, 1, unit * 7, "faint yellow")
        wall.peak(x + 0.5, top + unit * 7 - half + 1, half, 1, ("floor",))
        wall.disc(x + 0.5, top + unit * 2.8, unit * 0.75, "dark wall")
        wall.line(x - half - 1, x + half + 2, top, "dark wall")


def _garden(wall: Painting, dice: Dice, side: float) -> None:
    unit = wall.height / 24
    courses = max(3, round(unit * 2))
    wall.bricks(courses * 2, courses, ("floor",), "page")
    vines = 12 if unit > 2 else 6
    for vine in range(vines):
        root, top = (
            wall.width * (vine + dice.below(9) / 10) / vines,
            dice.below(wall.height * 3 // 4),
        )
        length = dice.between(wall.height // 5, wall.height - top - 1)
        wall.disc(root, top + unit, unit * 1.1, "faint teal", 2.4)
        for down in range(length):
            x, y = root + unit * 0.7 * sin(down / unit / 1.3), top + down
            wall.dot(x, y, "faint lime")
            if not down % (spacing := max(3, round(unit * 1.2))):
                x += unit * 0.7 * (-1) ** (down // spacing)
                wall.disc(x, y + 0.5, unit * 0.42, dice.pick(("faint green", "faint teal")), 1.7)
                if unit > 2 and not dice.below(5):
                    wall.disc(x, y + 0.5, unit * 0.28, dice.pick(("dark pink", "dark purple")))


def _library(wall: Painting, dice: Dice, side: float) -> None:
    unit = wall.height / 24
    wall.rect(0, 0, wall.width, wall.height, "floor")
    spines = [f"faint {hue}" for hue in ("red", "blue", "teal", "purple", "yellow", "pink")]
    shelves = 8 if unit > 2 else 4
    for shelf in range(1, shelves + 1):
        y, x = shelf * wall.height // shelves, 0
        while x < wall.width:
            width, height = dice.between(2, max(3, int(unit))), unit * dice.between(12, 19) / 10
            if dice.below(5):
                wall.rect(x, y - height, width, height, dice.pick(spines))
            x += width if dice.below(9) else 4 * width
        wall.rect(0, y % wall.height, wall.width, max(1, unit / 2), "faint brown")
    for post in range(1, 4):
        wall.rect(post * wall.width // 4, 0, max(1, unit * 0.7), wall.height, "faint brown")


def _clockwork(wall: Painting, dice: Dice, side: float) -> None:
    unit = wall.height / 24
    wall.bricks(round(unit * 9), round(unit * 6), ("floor",), "page")
    pipe = wall.width * (0.5 + dice.between(-6, 6) / 100)
    wall.rect(pipe, 0, unit, wall.height, "faint teal")
    for joint in range(4):
        wall.rect(pipe - 1, unit * (2 + 6 * joint), unit + 2, unit * 0.6, "faint cyan")
    gears = (
        (side, 7, 5, "yellow"),
        (side + 0.13, 14.2, 3, "orange"),
        (side - 0.07, 19.5, 3, "dim"),
    )
    for across, down, size, hue in (*gears, (1 - side, 20.5, 2.4, "orange")):
        _gear(wall, across * wall.width, down * unit, size * unit, f"faint {hue}", int(size * 2.6))


def _gear(wall: Painting, x: float, y: float, radius: float, ink: str, teeth: int) -> None:
    for tooth in range(teeth):
        angle = 2 * pi * tooth / teeth
        wall.disc(x + radius * cos(angle), y + radius * sin(angle), radius * 1.7 / teeth, ink)
    wall.disc(x, y, radius * 0.92, ink)
    for hole in range(5):
        angle, out = 2 * pi * hole / 5, radius * 0.5
        wall.disc(x + out * cos(angle), y + out * sin(angle), radius * 0.2, "page")
    wall.disc(x, y, radius * 0.13, "dark wall")


def _ice(wall: Painting, dice: Dice, side: float) -> None:
    unit = wall.height / 24
    wall.bricks(round(unit * 7), round(unit * 4), ("faint blue", "faint wall"), "floor")
    for across, foot in ((side, 12), (side + 0.1, 24), (1 - side, 24)):
        for offset, tall in ((-2.2, 3.5), (2.3, 4.5), (0, 7)):
            x, top = across * wall.width + offset * unit, int((foot - tall) * unit)
            for y in range(top, int(foot * unit)):
                half = min(unit * 1.1, (y - top + 1) * 0.6)
                wall.line(x - half, x + half, y, "faint cyan")
                wall.line(x - half, x - half + 1, y, "dark wall")
                wall.line(x + half / 3, x + half, y, "faint teal")


def _colonnade(wall: Painting, dice: Dice, side: float) -> None:
    """Open to the sky."""
    unit, bay = wall.height / 24, wall.width / 3
    wall.bricks(max(6, round(unit * 3)), max(3, round(unit * 1.4)), ("faint purple",), "floor")
    for arch in range(3):
        x, half = bay * (arch + 0.5), bay / 2 - unit * 0.8
        wall.disc(x, unit * 1.5 + half, half, "")
        wall.rect(x - half, unit * 1.5 + half, 2 * half, wall.height, "")


class Zone(NamedTuple):
    name: str
    paint: Callable[[Painting, Dice, float], None]
    stone: tuple[str, str, str]  # the side walls: lit, plain and shaded
    ledge: tuple[str, str, str]  # a plain platform: its top, its body and its underside
    sky: str
    mark: str  # what the sky is dotted with in character art
    has_windows: bool = True


_STONE = ("light wall", "wall", "dark wall")
ZONES = (
    Zone("THE KEEP", _keep, _STONE, ("light text", "light wall", "wall"), "dark blue", "~"),
    Zone("THE GARDEN", _garden, ("light green", "dark green", "faint green"),
         ("lime", "dark lime", "dark teal"), "dark blue", "&"),
    Zone("THE LIBRARY", _library, ("light orange", "brown", "faint brown"),
         ("light purple", "purple", "dark purple"), "faint blue", "'"),
    Zone("THE CLOCKWORK", _clockwork, ("dark yellow", "dark orange", "faint orange"),
         ("light teal", "teal", "dark teal"), "faint blue", "%"),
    Zone("THE ICE HALL", _ice, ("light cyan", "dark cyan", "wall"),
         ("bright", "light blue", "dark cyan"), "page", "x"),
    Zone("THE STARS", _colonnade, ("purple", "dark purple", "faint purple"),
         ("light pink", "light purple", "dark purple"), "page", "*", has_windows=False),
)  # fmt: skip


def zone_at(height: int) -> Zone:
    """After the last zone comes the first again."""
    return ZONES[max(0, height) // SECTION // SECTIONS_A_ZONE % len(ZONES)]
