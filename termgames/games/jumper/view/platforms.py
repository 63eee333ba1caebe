"""Platforms that look like what they do, in pixels and in characters."""

from functools import lru_cache

from termgames.api import Bitmap, Surface
from termgames.games.jumper.climb import Climber
from termgames.games.jumper.tower import STOREY, Kind, Platform
from termgames.games.jumper.view.painting import Painting
from termgames.games.jumper.view.scenery import Layout
from termgames.games.jumper.view.zones import zone_at

AT_REST, TOUCHED, BREAKING, GONE = range(4)
RECOIL_TICKS = 5
DOUBLE_ROWS = 32  # in a view this tall, a platform of characters has a second row


def stage_of(platform: Platform, climber: Climber) -> int:
    if platform.kind == "spring":
        tick, storey = climber.last_spring
        is_pressed = storey == platform.storey and climber.ticks - tick < RECOIL_TICKS
        return TOUCHED if is_pressed else AT_REST
    if not climber.is_solid(platform):
        return GONE
    since = climber.ticks - climber.cracked.get(platform.storey, -1000)
    if since >= climber.tuning.crumble_ticks:
        return AT_REST
    return TOUCHED if 2 * since < climber.tuning.crumble_ticks else BREAKING


def draw_platform(
    surface: Surface, layout: Layout, platform: Platform, at: tuple[int, int], stage: int,
    blocks: bool,
) -> None:  # fmt: skip
    """`at` is the column and the dot of its top left corner."""
    width, inks = layout.pixels(platform.width + 4), zone_at(platform.height).ledge
    if not platform.storey:
        width = layout.inside
    if blocks:
        depth = (layout.pixels(3 * STOREY) + 4) // 9
        _picture(platform.kind, width, depth, stage, inks).draw(surface, *at)
        return
    pattern, ink = {
        "plain": ("#", inks[1]),
        "spring": ("/\\" if stage == AT_REST else "_", "red"),
        "moving": ("=", "text"),
        "crumbling": ((":", ":.", ". ", " ")[stage], "brown"),
    }[platform.kind]
    text = (pattern * width)[:width]
    text = f"<{text[2:]}>" if platform.kind == "moving" else text
    surface.text(at[0], (at[1] + 1) // 2, text, ink)
    if layout.rows >= DOUBLE_ROWS and stage < BREAKING:
        below = {"plain": "\\" + "_" * (width - 4) + "/", "moving": "v".ljust(width - 3) + "v"}
        surface.text(at[0] + 1, (at[1] + 3) // 2, below.get(platform.kind, text[1:-1]), ink)


@lru_cache(maxsize=512)
def _picture(kind: Kind, width: int, depth: int, stage: int, inks: tuple[str, str, str]) -> Bitmap:
    picture = Painting(width, depth + 1 + depth // 2)
    if kind == "plain":
        _ledge(picture, depth, inks)
    elif kind == "spring":
        _spring(picture, depth, stage)
    elif kind == "moving":
        _lift(picture, depth)
    else:
        _rubble(picture, depth, stage)
    while len(picture.rows) > 1 and not any(picture.rows[-1]):
        picture.rows.pop()
    return picture.bitmap()


def _ledge(picture: Painting, depth: int, inks: tuple[str, str, str]) -> None:
    """A slab on brackets."""
    top, body, under = inks
    width, coat = picture.width, max(1, depth // 4)
    picture.rect(0, 0, width, coat, top if depth > 1 else body)
    picture.rect(0, coat, width, depth - 2 * coat, body)
    if depth > 1:
        picture.rect(coat, depth - coat, width - 2 * coat, coat, under)
    if depth > 2:
        blocks = max(2, round(width / depth / 2.5))
        for block in range(1, blocks):
            x = block * width // blocks
            picture.rect(x, coat, 1, depth - 2 * coat, under)
            picture.rect(x - depth, coat, 2 * coat, coat, top)
        for x in (depth + coat, width - depth - coat):
            for down in range(depth // 2):
                half = depth // 2 - down
                picture.line(x - half, x + half, depth + down, under)


def _spring(picture: Painting, depth: int, stage: int) -> None:
    """A red pad on coils."""
    width, pad = picture.width, max(1, depth // 2)
    base = picture.height - 1
    if depth == 1:
        for x in range(0, width, 2):
            picture.dot(x, 1, "yellow")
    else:
        tall = base - pad
        for x in range(1, width - 1):
            picture.dot(x, pad + abs(x % (2 * tall) - tall) * (tall - 0.5) / tall, "yellow")
        picture.line(1, width - 1, base, "wall")
    sunk = depth // 2 if stage else 0
    picture.rect(0, 0, width, sunk, "")
    picture.rect(0, sunk, width, pad, "bright" if stage else "red")
    if pad > 1:
        picture.line(1, width - 1, sunk, "light red")


def _lift(picture: Painting, depth: int) -> None:
    """A steel deck with striped ends, on jets. Its middle is plain, so moving it is cheap."""
    width = picture.width
    picture.rect(0, 0, width, depth, "blue")
    picture.line(0, width, 0, "light text")
    if depth > 2:
        picture.line(0, width, depth - 1, "dark blue")
    for y in range(1, depth):
        for x in range(min(depth + 1 + depth // 2, width // 5)):
            ink = "dark wall" if (x + y) // max(1, depth // 2) % 2 else "yellow"
            picture.dot(x, y, ink)
            picture.dot(width - 1 - x, y, ink)
    inset = min(2 * depth, width // 4)
    for x in (inset, width - inset):
        for down in range(1 + depth // 2):
            half = max(0.5, depth // 2 - down)
            picture.line(x - half, x + half, depth + down, "cyan" if down else "light blue")


def _rubble(picture: Painting, depth: int, stage: int) -> None:
    """Loose stones, which sag and shed pieces once they are stepped on."""
    stones = max(3, (picture.width + 1) // (depth + 2))
    top, body = ("light orange", "brown") if stage == AT_REST else ("orange", "dark orange")
    for stone in range(stones):
        left, end = (each * (picture.width + 1) // stones for each in (stone, stone + 1))
        width = end - left - 1
        if stage == GONE:
            picture.dot(left + width // 2, 0, "dark brown")
            continue
        sag = stone % 2 * stage * depth // 4
        tall = max(1, depth - stone % 3 % 2 - (stage == BREAKING) * depth // 2)
        picture.rect(left, sag, width, tall, body)
        picture.line(left, left + width - (depth > 2), sag, top)
        if depth > 2:
            picture.dot(left + stone % 2 * (width - 1), sag + tall - 1, "")
            picture.dot(left + 1 + stone % 2, sag + tall // 2, "dark brown")
        if stage and (stone + stage) % 2:
            picture.dot(left + width // 2, picture.height - 1, body)
