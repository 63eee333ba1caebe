"""What is seen out of doors, from the tower and in the meadow."""

from collections.abc import Sequence
from math import sin

from termgames.api import Dice
from termgames.games.jumper.view.painting import Painting


def stars(sky: Painting, dice: Dice, bottom: float) -> None:
    for _ in range(int((sky.width * bottom) ** 0.5 / 2.4)):
        x, y = dice.below(sky.width), dice.below(int(bottom))
        sky.dot(x, y, dice.pick(("wall", "wall", "wall", "dim", "light blue", "text")))
        if sky.height > 60 and not dice.below(14):
            sky.rect(x - 1, y, 3, 1, "wall")
            sky.rect(x, y - 1, 1, 3, "wall")
            sky.dot(x, y, "bright")


def moon(sky: Painting, x: float, y: float, radius: float) -> None:
    sky.disc(x, y, radius, "light wall")
    if radius < 4:
        return
    sky.disc(x - radius / 8, y - radius / 10, radius * 0.87, "light text")
    for across, down, size in ((-0.4, -0.3, 0.2), (0.2, 0.3, 0.26), (0.25, -0.45, 0.13)):
        sky.disc(x + across * radius, y + down * radius, size * radius, "light wall")


def planet(sky: Painting, x: float, y: float, radius: float, hue: str) -> None:
    sky.disc(x, y, radius, f"faint {hue}")
    sky.disc(x - radius / 6, y - radius / 6, radius * 0.8, f"dark {hue}")
    for across in range(-int(radius * 1.9), int(radius * 1.9) + 1):
        sky.dot(x + across, y - across / 4, "dark wall")


def cloud(sky: Painting, x: float, y: float, size: float, body: str, rim: str) -> None:
    """With a flat base, lit from below."""
    picture = Painting(int(size * 8) + 1, int(size * 1.2) + 2)
    for across, radius in ((1.5, 0.55), (3.2, 1.2), (5, 0.85), (6.6, 0.45)):
        picture.disc(across * size, picture.height - 1, radius * size, body, 1.6)
    picture.line(0, picture.width, picture.height - 1, "")
    picture.line(size / 2, size * 7.6, picture.height - 1, rim)
    sky.paste(picture.rows, x - size * 4, y)


def aurora(sky: Painting, y: float, size: float) -> None:
    for x in range(sky.width):
        hem = y + size * (sin(x / size / 2.1) + sin(x / size / 5.3))
        sky.rect(x, hem - size * 3, 1, size * 3, "faint teal")
        sky.rect(x, hem - size, 1, size, "dark teal")


def mountains(
    land: Painting, dice: Dice, foot: float, height: float, inks: Sequence[str], snow: Sequence[str]
) -> None:
    """A range across the whole width. Inks are for the lit side and the shaded one."""
    x = -height / 4
    while x < land.width + height:
        tall = height * dice.between(55, 100) / 100
        land.peak(x, foot - tall, land.height, 1.15, inks)
        if snow:
            land.peak(x, foot - tall, tall / 4, 1.15, snow)
            for side, ink in ((-1, snow[0]), (1, snow[-1])):
                for down in range(int(tall / 9)):
                    middle, half = x + side * tall / 7, tall / 9 - down - 0.5
                    land.line(
                        middle - half, middle + half, int(foot - tall) + int(tall / 4) + down, ink
                    )
        x += height * dice.between(110, 170) / 100


def pine(land: Painting, x: float, foot: float, height: float, inks: Sequence[str]) -> None:
    land.rect(x - 0.5, foot - height / 2, 1, height / 2, inks[-1])
    for tier in (2, 1, 0):
        land.peak(x, foot - height * (1 - tier * 0.2), height * (0.34 + tier * 0.08), 0.55, inks)
