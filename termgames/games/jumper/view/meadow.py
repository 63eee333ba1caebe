"""The classic jumper's scenery: a meadow at sunset, with the tower far off."""

from functools import lru_cache

from termgames.api import Canvas, Cell, Dice, Size, Sprite
from termgames.games.jumper.view import landscape
from termgames.games.jumper.view.painting import Painting

MOON = Sprite(" .-'|(   | `-.")
CLOUD = Sprite("   .--.      | (______)__) ")
PEAKS = Sprite("    /\\       |   /  \\  /\\  |  /    \\/  \\ ")
SUNSET = ("faint blue", "faint purple", "dark blue", "dark pink", "dark red", "light orange")


@lru_cache(maxsize=8)
def meadow(size: Size, left: int, width: int, ground: int, blocks: bool) -> list[list[Cell]]:
    """The field is `width` columns from `left`, and `ground` is the dot of its grass."""
    if not blocks:
        return _in_characters(size, left, width, ground // 2)
    picture, dice = Painting(size[0], 2 * size[1]), Dice(7)
    unit = width / 39
    horizon = ground - unit * 9.5  # all play is below it, against dark inks
    _sky(picture, dice, horizon, unit, left + width * 0.3)
    snow = ("light pink", "light blue")
    tall = min(unit * 6.5, horizon * 0.6)
    landscape.mountains(picture, dice, horizon + unit, tall, ("wall", "dark wall"), snow)
    _far_tower(picture, left + width * 0.8, horizon, unit)
    landscape.mountains(picture, dice, horizon + unit * 2, unit * 3, ("faint blue",) * 2, ())
    picture.rect(0, horizon + unit * 2, picture.width, picture.height, "faint blue")
    landscape.mountains(picture, dice, ground - unit * 3, unit * 4.5, ("floor",) * 2, ())
    # Most play is over `floor` and `page`, which take half the bytes of the faint inks.
    for inks, low, high in ((("page",), 40, 65), (("faint teal",), 25, 50)):
        x = 0.0
        while x < picture.width:
            landscape.pine(picture, int(x) + 0.5, ground, unit * dice.between(low, high) / 10, inks)
            x += max(3, unit * dice.between(12, 50) / 10)
    _ground(picture, dice, ground, unit)
    post = max(1, round(unit * 0.6))
    for x in (left - post, left + width):
        _pillar(picture, x, post, ground, unit)
    return picture.cells()


def _sky(sky: Painting, dice: Dice, horizon: float, unit: float, sun: float) -> None:
    sky.rect(0, 0, sky.width, sky.height, SUNSET[-1])
    sky.bands(0, horizon, SUNSET)
    landscape.stars(sky, dice, max(1, horizon * 0.4))
    sky.disc(sun, horizon - unit * 3, unit * 3.2, "light orange")
    sky.disc(sun, horizon - unit * 3, unit * 2.7, "light yellow")
    for across, down in ((0.1, 0.3), (0.55, 0.36), (0.95, 0.22)):
        landscape.cloud(sky, sky.width * across, horizon * down, unit, "dark pink", "light orange")


def _far_tower(land: Painting, x: float, foot: float, unit: float) -> None:
    half, top = max(1, round(unit * 0.7)), max(unit * 3, foot - unit * 8)
    x = round(x)
    land.rect(x - half, top, 2 * half + 1, land.height, "faint blue")
    land.peak(x + 0.5, top - half * 3 + 1, half * 3, 0.5, ("dark wall", "faint wall"))
    for storey in range(3):
        land.rect(x, top + unit * (0.8 + 2 * storey), 1, max(1, unit / 2), "orange")


def _ground(land: Painting, dice: Dice, ground: int, unit: float) -> None:
    land.bands(ground, land.height, ("dark orange", "faint orange", "faint brown"))
    turf = max(1, round(unit * 0.6))
    for _ in range(land.width // 6):
        x, y = dice.below(land.width), dice.between(ground + turf, land.height)
        land.disc(x, y + 0.5, unit * dice.between(15, 35) / 100, "dark brown", 1.7)
    land.rect(0, ground, land.width, turf, "dark lime")
    land.line(0, land.width, ground, "lime" if turf > 1 else "green")
    for x in range(0, land.width, 2):
        land.rect(x, ground + turf, 2, dice.below(turf + 1), "dark teal")
        if turf > 1 and not dice.below(7):
            land.rect(x, ground - 1, 1, 1, "dark teal")
            land.dot(x, ground - 2, dice.pick(("dark teal", "dark teal", "dark pink", "dark blue")))


def _pillar(land: Painting, x: int, width: int, ground: int, unit: float) -> None:
    """It turns the jumper round, so it is taller than two jumps."""
    top = ground - round(unit * 9)
    land.rect(x, top, width, ground - top, "light wall")
    land.rect(x + (width + 1) // 2, top, width // 2, ground - top, "dim")
    for y in range(top + 2, ground, max(3, round(unit))):
        land.line(x, x + width, y, "wall")


def _in_characters(size: Size, left: int, width: int, ground: int) -> list[list[Cell]]:
    canvas, dice = Canvas(*size), Dice(7)
    horizon = ground - width // 8
    for _ in range(size[0] // 3):
        canvas.text(dice.below(size[0]), dice.below(max(1, horizon - 3)), ".", "wall")
    MOON.draw(canvas, size[0] * 5 // 6, 1, "text")
    canvas.fill(0, horizon - 1, size[0], 1, ("_", "wall", "page"))
    for x in range(5, size[0] - 20, 31):
        CLOUD.draw(canvas, x, dice.below(max(1, horizon - 5)), "dim")
        PEAKS.draw(canvas, x + dice.below(12), horizon - 3, "wall")
    canvas.fill(0, ground, size[0], 1, ("=", "green", "page"))
    for _ in range(size[0] // 2):
        canvas.text(dice.below(size[0]), dice.between(ground + 1, size[1]), ".", "brown")
    for x in (left - 1, left + width):
        canvas.fill(x, horizon, 1, ground - horizon, ("#", "wall", "page"))
    return [canvas.cells[start : start + size[0]] for start in range(0, len(canvas.cells), size[0])]
