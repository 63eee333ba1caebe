"""The bitmaps of figures and effects. They are made once, and shared by every view."""

import math
from functools import lru_cache

from termgames.api import Bitmap, lettering
from termgames.games.chase.view.painter import BURST_TICKS, Look
from termgames.games.chase.view.picture import Picture, enlarged, frames, sheet

SPARKS = 10
_SIDES, _CORNERS = ((1, 0), (0, 1), (2, 1), (1, 2)), ((0, 0), (2, 0), (0, 2), (2, 2))


@lru_cache(maxsize=512)
def figure(look: Look, size: int, zoom: int) -> Bitmap:
    """It has a margin of one pixel, for a halo."""
    is_ghost = look.name == "ghost"
    art = frames(sheet("figures").get("hero" if is_ghost else look.name, size))[look.pose]
    if is_ghost:
        art = _faded(art, look.ink)
    if look.name == "hero":
        art = art.recoloured({"cyan": look.ink})
    if look.flash:
        art = _silhouette(art, look.flash, but="page")
    if look.sunk:
        art = Bitmap(art.pixels[: art.height - art.width * look.sunk // 4])
    return enlarged(_outlined(art.mirrored if look.is_mirrored else art, look.halo), zoom)


def _silhouette(art: Bitmap, ink: str, but: str = "") -> Bitmap:
    return Bitmap([own if own in (None, but) else ink for own in row] for row in art.pixels)


def _faded(art: Bitmap, ink: str) -> Bitmap:
    """In two shades of one ink, with holes for eyes."""
    inks = {None: None, "page": None, "light orange": ink}
    return Bitmap([inks.get(own, f"dark {ink}") for own in row] for row in art.pixels)


def _outlined(art: Bitmap, ink: str, offsets: tuple[tuple[int, int], ...] = _SIDES) -> Bitmap:
    picture = Picture(art.width + 2, art.height + 2)
    if ink:
        outline = _silhouette(art, ink)
        for x, y in offsets:
            picture.paste(x, y, outline)
    picture.paste(1, 1, art)
    return picture.bitmap()


@lru_cache(maxsize=128)
def words(text: str, ink: str, scale: int, zoom: int) -> Bitmap:
    return enlarged(_outlined(lettering(text.upper(), ink, scale), "page", _SIDES + _CORNERS), zoom)


@lru_cache(maxsize=32)
def badge(label: str, ink: str, zoom: int) -> Bitmap:
    """A gauge's label, on a dark plate."""
    is_star = label == "*"
    mark = frames(sheet("figures").get("star", 7))[0] if is_star else lettering(label, ink)
    picture = Picture(mark.width + 2, 7, "page")
    picture.paste(1, (picture.height - mark.height) // 2, mark)
    return picture.bitmap(zoom)


@lru_cache(maxsize=64)
def line(length: int, ink: str, zoom: int) -> Bitmap:
    return Picture(length, 1, ink).bitmap(zoom)


@lru_cache(maxsize=128)
def burst(age: int, ink: str, size: int, zoom: int) -> Bitmap:
    """Sparks that fly out, slow down and shrink."""
    done = (age + 1) / BURST_TICKS
    radius = size * (0.5 + 0.9 * (1 - (1 - done) ** 2))
    side = 2 if size >= 7 and done < 0.7 else 1
    middle = math.ceil(radius) + 1
    picture = Picture(2 * middle + 1, 2 * middle + 1)
    count = SPARKS if size > 5 else SPARKS - 4
    for spark in range(count):
        angle, far = math.tau * (spark + 0.3) / count, radius * (0.7 if spark % 2 else 1)
        x, y = middle + round(far * math.cos(angle)), middle + round(far * math.sin(angle))
        picture.fill(x, y, side, side, "bright" if spark % 2 and size > 5 else ink)
    return picture.bitmap(zoom)


@lru_cache(maxsize=32)
def hole(size: int, zoom: int) -> Bitmap:
    width, height = size + 4 if size > 5 else size + 2, size // 3 + 2
    picture = Picture(width, height)
    picture.fill(2, 0, width - 4, height, "brown")
    picture.fill(0, 1, width, height - 2, "brown")
    picture.fill(2 if size > 5 else 1, 1, width - (4 if size > 5 else 2), height - 2, "page")
    return picture.bitmap(zoom)


@lru_cache(maxsize=128)
def bar(parts: tuple[tuple[int, str], ...], height: int, zoom: int) -> Bitmap:
    """`parts` are lengths and inks, from the left. It has a dark pixel more at each end."""
    picture = Picture(sum(length for length, _ in parts) + 2, height, "page")
    x, frame = 1, height > 2
    for length, ink in parts:
        picture.fill(x, frame, length, height - 2 * frame, ink)
        if height > 3 and " " not in ink and ink != "shade":
            picture.fill(x, 1, length, 1, f"light {ink}")
        x += length
    return picture.bitmap(zoom)


@lru_cache(maxsize=8)
def edge(width: int, height: int, ink: str, zoom: int) -> Bitmap:
    """A line just outside a rectangle."""
    picture = Picture(width + 2, height + 2, ink)
    picture.fill(1, 1, width, height, None)
    return picture.bitmap(zoom)
