"""The lava, the glow above it and its embers."""

from functools import cache, lru_cache
from math import pi, sin

from termgames.api import Bitmap, Cell, Dice, Frame, halves
from termgames.games.jumper.view.painting import Painting
from termgames.games.jumper.view.scenery import Layout
from termgames.games.jumper.view.zones import ZONES

GLOW_REACH = (126, 54, 18)  # how far above the lava each stronger glow goes
PHASES, PHASE_TICKS = 8, 6
EMBER_REACH, EMBER_TICKS, EMBER_STEP = 240, 90, 6
_STONE = {ink: shade for zone in ZONES for shade, ink in enumerate(zone.stone[:2])}


@cache
def lit(cell: Cell, glow: int, is_wall: bool) -> Cell:
    """A cell of scenery in the lava's light."""

    def warm(ink: str) -> str:
        if is_wall and ink in _STONE:
            return ("light orange", "orange", "dark orange", "dark red")[3 - glow + _STONE[ink]]
        if ink == "dark wall" and glow > 1:
            return "dark red"
        if ink in ("page", "floor"):
            return (ink, "faint red", "faint orange")[glow - 1]
        if ink.startswith("faint"):
            return ("faint red", "faint orange", "dark orange")[glow - 1]
        return ink

    glyph, front, back = cell
    return halves(warm(front), warm(back)) if glyph in " ▀" else cell


def swell(layout: Layout) -> int:
    """How many pixels the waves rise above the lava's true height."""
    return max(1, layout.rows // 20)


@lru_cache(maxsize=64)
def surface(layout: Layout, phase: int) -> Bitmap:
    """The waves, and the bright band below them."""
    rise, length = swell(layout), max(14, layout.rows * 2 // 3)
    picture = Painting(layout.inside, 4 * rise + 1)
    for x in range(picture.width):
        wave = sin(2 * pi * (x / length + phase / PHASES))
        top = round(rise * (1 - wave) / 2)
        picture.rect(x, top, 1, picture.height, "orange")
        picture.rect(x, top, 1, rise * (2.2 + 0.6 * sin(x * 9 / length)), "yellow")
        if rise > 1:
            picture.rect(x, top, 1, rise // 2, "light yellow")
    return picture.bitmap()


@lru_cache(maxsize=8)
def depths(layout: Layout) -> list[list[Cell]]:
    """Rows of the body, which repeat. They keep their place as it rises, which saves bytes."""
    picture, dice = Painting(layout.inside, 2 * layout.rows, "orange"), Dice(3)
    unit = layout.rows / 12
    for _ in range(36):
        x, y = dice.below(picture.width), dice.below(picture.height) + 0.5
        radius = unit * dice.between(5, 10) / 10
        picture.disc(x, y, radius, "red", 3)
        picture.disc(x + radius / 2, y, radius * 0.55, "dark red", 3)
    for _ in range(50):
        x, y = dice.below(picture.width), dice.below(picture.height)
        picture.line(x, x + unit * dice.between(1, 3), y, "yellow")
    return picture.cells()


def draw_embers(frame: Frame, layout: Layout, dot: int, ticks: int, blocks: bool) -> None:
    """They rise from the lava's `dot`, so more of them show as it nears."""
    count = 1 + layout.rows // 7
    for ember in range(count):
        flight, age = divmod(ticks + ember * EMBER_TICKS // count, EMBER_TICKS)
        y = dot - layout.pixels(age * EMBER_REACH // EMBER_TICKS)
        if y < 2 * frame.height:
            across = (ember * 37 + flight * 61) % 97 * (layout.inside - 2) // 97
            x = layout.left + across + age // 18 % 2
            ink = ("yellow", "orange", "red")[3 * age // EMBER_TICKS]
            if blocks:
                frame.dot(x, y, ink)
            else:
                frame.text(x, y // 2, "^", ink)
