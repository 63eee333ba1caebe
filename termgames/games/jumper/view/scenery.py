"""The tower's scenery, a section at a time. It is the same for every seed, so views share it."""

from functools import lru_cache

from termgames.api import Cell, Dice, solid
from termgames.games.jumper.body import BODY_WIDTH
from termgames.games.jumper.tower import WIDTH
from termgames.games.jumper.view import landscape
from termgames.games.jumper.view.painting import Painting
from termgames.games.jumper.view.sprites import sprite, word
from termgames.games.jumper.view.zones import SECTION, SECTIONS_A_ZONE, ZONES, Zone, zone_at

CYCLE = len(ZONES) * SECTIONS_A_ZONE


class Layout:
    """Where the tower stands in a rectangle, which shows one section's height."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.inside = self.pixels(WIDTH)
        self.left = (columns - self.inside) // 2
        self.wall = max(2, rows // 9)
        self.sprite_size = (self.pixels(2 * BODY_WIDTH) + 1) // 2

    def pixels(self, distance: int) -> int:
        return distance * 2 * self.rows // SECTION


layout_of = lru_cache(maxsize=256)(Layout)  # views with one layout share its pictures


def scenery_row(layout: Layout, level: int, blocks: bool) -> list[Cell]:
    """A level is a row of cells, counted up from the floor."""
    if not blocks:
        return _character_row(layout, level)
    section, row = divmod(level, layout.rows)
    return _section(layout, (section - 1) % CYCLE + 1 if section > 0 else section)[-1 - row]


@lru_cache(maxsize=48)
def _section(layout: Layout, section: int) -> list[list[Cell]]:
    dice, zone = Dice(section + 40), zone_at(section * SECTION)
    picture = Painting(layout.columns, 2 * layout.rows, zone.sky)
    inside = Painting(layout.inside, picture.height)
    side = 0.72 if section % 2 else 0.28
    if section < 0:
        _earth(picture, dice)
        _cellar(inside)
    else:
        _sky(picture, dice, section, layout.left + layout.inside * (1 - side))
        zone.paint(inside, dice, side)
        if zone.has_windows:
            _window(inside, round(inside.width * (1 - side)))
        if zone.has_windows and layout.sprite_size >= 8:  # a smaller torch looks like a coin
            _torch(inside, layout.sprite_size, inside.width * (0.06 if side < 0.5 else 0.94))
        if not section % SECTIONS_A_ZONE and layout.rows >= 30:
            name = word(zone.name, "wall", layout.rows // 40)
            top = inside.height * 3 // 4 - name.height
            inside.paste(name.pixels, (inside.width - name.width) // 2, top)
    picture.paste(inside.rows, layout.left, 0)
    wall = _side_wall(layout, zone).rows
    picture.paste(wall, layout.left - layout.wall, 0)
    picture.paste([row[::-1] for row in wall], layout.left + layout.inside, 0)
    return picture.cells()


def _sky(sky: Painting, dice: Dice, section: int, window: float) -> None:
    """From sunset up to the stars. The best of it is placed behind the window."""
    unit, zone = sky.height / 24, section // SECTIONS_A_ZONE % len(ZONES)
    below, here = zone_at((section - 1) * SECTION).sky, zone_at(section * SECTION).sky
    if not section:
        sky.bands(0, unit * 17, (here, "dark pink", "dark red", "light orange"))
        sky.disc(window + unit, unit * 12, unit * 2, "light yellow")
        landscape.mountains(sky, dice, unit * 17, unit * 6, ("wall", "dark wall"), ())
        sky.rect(0, unit * 20, sky.width, unit * 4, "faint teal")
        for x in range(0, sky.width, max(3, int(unit * 1.6))):
            tall = unit * dice.between(5, 8)
            landscape.pine(sky, x, sky.height, tall, ("dark teal", "faint green"))
        return
    if here != below:
        sky.bands(unit * 16, sky.height, (here, below))
    landscape.stars(sky, dice, sky.height if zone > 1 else unit * 5)
    if zone == 4:
        landscape.aurora(sky, unit * 11, unit)
    elif zone == 5:
        hue = ("pink", "teal", "orange")[section % 3]
        middle = sky.width / 2 + (window - sky.width / 2) * 1.5  # of an arch
        landscape.planet(sky, middle, unit * 12, unit * (2 + section % 2), hue)
    elif zone > 1 and section % 3 != 1:
        landscape.moon(sky, window + unit, unit * 8.5, unit * 1.6)
    else:
        inks = ("dark pink", "light orange") if zone < 2 else ("dark wall", "wall")
        landscape.cloud(sky, window + unit, unit * 9, unit * 1.1, *inks)
    if zone < 4:
        inks = ("dark pink", "light pink") if zone < 2 else ("dark wall", "wall")
        for cloud in range(2 + sky.width // sky.height):
            out = dice.below(max(1, int(sky.width - unit * 38) // 2))
            x, y = sky.width - out if cloud % 2 else out, unit * dice.between(1, 20)
            landscape.cloud(sky, x, y, unit * dice.between(10, 16) / 10, *inks)


def _window(wall: Painting, x: int) -> None:
    """A hole, through which the sky shows."""
    unit = wall.height / 24
    half, spring, sill = round(unit * 2.6), round(unit * 8), round(unit * 14)
    for radius, ink in ((half + 2, "page"), (half + 1, "dark wall"), (half, "")):
        wall.disc(x + 0.5, spring, radius + 0.5, ink)
        wall.rect(x - radius, spring, 2 * radius + 1, sill - spring + radius - half, ink)
    if unit > 1.5:
        wall.rect(x, spring - half - 1, 1, sill - spring + half + 1, "dark wall")
        wall.line(x - half, x + half + 1, spring, "dark wall")


def _torch(wall: Painting, size: int, x: float) -> None:
    torch, y = sprite("torch", size), wall.height * 0.69
    wall.disc(int(x) + 0.5, y, torch.height * 1.1, "faint brown")
    wall.disc(int(x) + 0.5, y, torch.height * 0.7, "faint orange")
    wall.paste(torch.pixels, int(x) - torch.width // 2, y - torch.height // 3)


def _side_wall(layout: Layout, zone: Zone) -> Painting:
    """The left one."""
    lit, plain, shaded = zone.stone
    wall = Painting(layout.wall, 2 * layout.rows, plain)
    courses = 8 if layout.rows < 30 else 16
    for course in range(courses):
        top, bottom = course * wall.height // courses, (course + 1) * wall.height // courses
        wall.line(0, wall.width, bottom - 1, shaded)
        if wall.width > 3:
            wall.line(1, wall.width - 1, top, lit if course % 2 else plain)
            wall.rect(1 + course % 2 * (wall.width - 3), top, 1, bottom - top, shaded)
            wall.rect(0, top, course % 2, bottom - top, "")
    return wall


def _earth(earth: Painting, dice: Dice) -> None:
    earth.rect(0, 0, earth.width, earth.height, "faint wall")
    earth.bands(0, earth.height / 3, ("faint orange", "faint brown", "faint wall"))
    for _ in range(earth.width // 3):
        x, y = dice.below(earth.width), dice.below(earth.height // 2)
        earth.disc(x, y + 0.5, earth.height / 80, "dark brown", 1.6)
    earth.rect(0, 0, earth.width, max(1, earth.height // 30), "dark teal")


def _cellar(wall: Painting) -> None:
    unit, bay = wall.height / 24, wall.width / 5
    courses = max(3, round(unit))
    wall.bricks(courses * 2, courses, ("dark wall",), "faint wall")
    for arch in range(5):
        x, half = bay * (arch + 0.5), bay / 2 - unit * 0.8
        wall.disc(x, unit * 2.2 + half, half, "page")
        wall.rect(x - half, unit * 2.2 + half, 2 * half, wall.height, "page")


def _character_row(layout: Layout, level: int) -> list[Cell]:
    """Sparse, since without colour scenery looks as bold as a platform."""
    zone = zone_at(level * SECTION // layout.rows)
    row, left, right = [solid("page")] * layout.columns, layout.left, layout.left + layout.inside
    if level < 0:
        row = [(":" if level < -1 else '"', "brown", "page")] * layout.columns
        row[left:right] = [solid("page")] * layout.inside
    elif not level * 7 % 3:
        row[level * level * 37 % layout.columns] = (".", "wall", "page")
    if level >= 0:
        x = level * level * 5 % max(1, left - 2)
        row[x if level % 2 else -1 - x] = (zone.mark, zone.stone[1], "page")
    for x in (left - 2, right):
        row[x : x + 2] = [(glyph, zone.stone[1], "page") for glyph in ("[]", "][")[level % 2]]
    return row
