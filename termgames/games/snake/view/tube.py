"""A snake's body in pixels: a shaded tube with a pattern, for any size and any bend."""

from collections.abc import Callable
from functools import lru_cache
from math import copysign, floor, hypot

from termgames.api import Bitmap
from termgames.games.snake.view.pieces import STEPS, Skin
from termgames.games.snake.view.sprites import zoom_for, zoomed

WHOLE = 99  # a tip or a reach so far off that the cell is all body
_THICKNESS = {3: 2, 4: 3, 5: 4, 6: 5, 7: 5, 8: 6}  # less than a cell, so that coils stay apart
_TAPER = 1.5  # cells
# Whether a pixel has the accent: by how far it is along from the cell's middle, and how far aside
# from the spine, both from 0 to 1; and by whether the cell is an odd one.
_PATTERNS: dict[str, Callable[[float, float, int], bool]] = {
    "diamonds": lambda along, aside, odd: along + aside < 0.5,
    "rings": lambda along, aside, odd: along < 0.36,
    "stripe": lambda along, aside, odd: aside < 0.34,
    "bands": lambda along, aside, odd: odd == 1 and along < 0.6,
    "checks": lambda along, aside, odd: along < 0.55 and odd == (aside > 0.45),
    "dashes": lambda along, aside, odd: odd == 1 and aside < 0.55,
    "spots": lambda along, aside, odd: odd == 1 and along + aside < 1.2,
    "plain": lambda along, aside, odd: False,
}


class Tube:
    """Lengths are in the pixels of the art, which `zoom` enlarges."""

    def __init__(self, size: int) -> None:
        self.zoom = zoom_for(size)
        self.side = size // self.zoom
        self.thickness = _THICKNESS[self.side]
        self.inset = (self.side - self.thickness) // 2

    def glide(self, fraction: float) -> int:
        """How far a head is past the middle of its cell, at some fraction of a step."""
        # Halves round up even when the clock is a little early, which keeps the frames even.
        return min(floor((fraction - 0.5) * self.side + 0.6), self.side // 2)

    def length(
        self, skin: Skin, back: int, ahead: int, beat: int, tip: int = -WHOLE, reach: int = WHOLE
    ) -> Bitmap:
        """One cell of it, from the tail's `tip` to `reach`: both count from the cell's middle."""
        return _length(self, skin, back, ahead, beat % 2, tip, reach)

    def bulge(self, skin: Skin) -> Bitmap:
        """A pixel wider than the body on each side."""
        return _bulge(self, skin)


tube_for = lru_cache(maxsize=None)(Tube)


@lru_cache(maxsize=256)
def _places(tube: Tube, back: int, ahead: int) -> list[list[tuple[float, float, float]]]:
    """For each pixel: how far it is along the spine, aside from it, and from the light."""
    middle = tube.inset + tube.thickness / 2

    def place(x: float, y: float) -> tuple[float, float, float]:
        arms = []
        for sign, (across, down) in ((-1, STEPS[back]), (1, STEPS[ahead])):
            along = max(0, x * across + y * down)
            off_x, off_y = x - along * across, y - along * down
            arms.append((hypot(off_x, off_y), sign * along, off_x + off_y))
        aside, along, shade = min(arms)
        return along, aside, shade

    offsets = [at + 0.5 - middle for at in range(tube.side)]
    return [[place(x, y) for x in offsets] for y in offsets]


@lru_cache(maxsize=4096)
def _length(
    tube: Tube, skin: Skin, back: int, ahead: int, odd: int, tip: int, reach: int
) -> Bitmap:
    full, pattern, half = tube.thickness / 2, _PATTERNS[skin.pattern], tube.side / 2

    def ink(along: float, aside: float, shade: float) -> str | None:
        share = (along - tip + 1) / (_TAPER * tube.side)
        # The shaded side thins first, so that a tail loses one pixel at a time and not two.
        is_thinned = aside + copysign(0.25, shade - 0.01) > max(share * (full - 0.2), 0.5)
        if not tip <= along <= reach or aside > full - 0.35 or is_thinned:
            return None
        if share < 0.55:
            return skin.ink
        if tube.thickness == 2:  # it has no middle pixel, so its lit side stands for the spine
            along, aside = along - 0.5, shade > 0
        if pattern(abs(along) / half, aside / full, odd):
            return skin.accent
        return _shaded(skin, shade / full)

    rows = _places(tube, back, ahead)
    return zoomed(Bitmap([ink(*place) for place in row] for row in rows), tube.zoom)


@lru_cache(maxsize=128)
def _bulge(tube: Tube, skin: Skin) -> Bitmap:
    radius = tube.thickness / 2 + 1
    offsets = [at + 0.5 - radius for at in range(tube.thickness + 2)]

    def ink(x: float, y: float) -> str | None:
        if hypot(x, y) > radius:
            return None
        return skin.accent if hypot(x, y) < radius / 4 else _shaded(skin, (x + y) / radius / 1.4)

    return zoomed(Bitmap([ink(x, y) for x in offsets] for y in offsets), tube.zoom)


def _shaded(skin: Skin, shade: float) -> str:
    """The light comes from the top left."""
    return skin.light if shade < -0.6 else skin.dark if shade > 0.45 else skin.ink
