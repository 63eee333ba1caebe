"""One jumper. It needs only a body and a camera, so any number can be drawn."""

from functools import lru_cache

from termgames.api import Bitmap, Camera, Frame
from termgames.games.jumper.body import BODY_WIDTH, Body
from termgames.games.jumper.view.sprites import outlined, sprite

HUE = "cyan"  # which the sprites are drawn in
GHOST = "dim"  # a figure in this hue has no other colour
DETAILED = 6  # the least size with an outline, and a somersault for the second jump
SQUASH_TICKS = 4
STRIDE_TICKS = 3
# By size, the head as it faces right, and the legs in each pose.
CHARACTERS = {
    0: ("( oo", {"stand": " JJ ", "run1": " /\\ ", "run2": " || ", "fall": "/  \\"}),
    7: (" ^___^ |(  o o)", {
        "stand": " _J _J ", "run1": " _/ \\_ ", "run2": "  _||  ", "fall": "_/   \\_",
    }),
}  # fmt: skip
_GHOST_INKS = {"dark wall": None, "light text": "dark dim", "red": "dark dim"}  # eyes and scarf
_MIRROR = str.maketrans("()/\\JL", ")(\\/LJ")


def pose_of(body: Body, now: int) -> str:
    if body.phase != "ground":
        return "rise" if body.speed > 3 else "fall" if body.speed < -3 else "stand"
    if now - body.last_flight < SQUASH_TICKS:
        return "squash"
    if now - body.last_step < STRIDE_TICKS:
        return "run1" if now // STRIDE_TICKS % 2 else "run2"
    return "stand"


class Figure:
    def __init__(self, camera: Camera, size: int, blocks: bool, hue: str = HUE) -> None:
        """The camera's dot for a height is the one just above it. `size` is as for `sprite`."""
        self._camera, self._size, self._blocks, self.hue = camera, size, blocks, hue
        rows = _characters("stand", size, 1, False)
        self._height = sprite("rise", size).height if blocks else 2 * len(rows)

    def draw(self, frame: Frame, body: Body, at: tuple[int, int], now: int, alight: bool) -> None:
        """`at` is where to show the body, in the world."""
        x, dot = self._camera.dot(at[0] + BODY_WIDTH // 2, at[1])
        pose = pose_of(body, now)
        if not self._blocks:
            rows = _characters(pose, self._size, body.facing, alight)
            for y, row in enumerate(rows, dot // 2 + 1 - len(rows)):
                frame.text(x - len(row) // 2, y, row, "red" if alight else self.hue)
            return
        is_rolling = body.phase == "double_jump" and 0 < body.speed < 12 and self._size >= DETAILED
        turns = 3 - body.speed // 4 if is_rolling else 0
        picture = _picture("stand" if turns else pose, self._size, body.facing, turns, self.hue)
        top = dot + 1 - picture.height
        if alight:
            flame = sprite("flame1" if now // STRIDE_TICKS % 2 else "flame2", self._size)
            flame.draw(frame, x - flame.width // 2, top - flame.height + self._size // 4)
        picture.draw(frame, x - picture.width // 2, top)

    def above(self, at: tuple[int, int]) -> tuple[int, int]:
        """The cell over the head of a body that is shown there."""
        x, dot = self._camera.dot(at[0] + BODY_WIDTH // 2, at[1])
        return x, (dot - self._height - self._blocks) // 2


@lru_cache(maxsize=512)
def _picture(pose: str, size: int, facing: int, turns: int, hue: str) -> Bitmap:
    picture = sprite(pose, size).recoloured({HUE: hue})
    if hue == GHOST:
        picture = Bitmap(
            [ink and _GHOST_INKS.get(ink, GHOST) for ink in row] for row in picture.pixels
        )
    for _ in range(turns):
        picture = picture.turned
    if size >= DETAILED and hue != GHOST:
        picture = Bitmap(outlined(picture).pixels[:-1])  # the feet must touch the ground
    return picture if facing > 0 else picture.mirrored


@lru_cache(maxsize=128)
def _characters(pose: str, size: int, facing: int, alight: bool) -> list[str]:
    head, legs = CHARACTERS[max(each for each in CHARACTERS if each <= size)]
    rows = [*head.split("|"), legs.get("fall" if pose == "rise" else pose, legs["stand"])]
    rows = ["'^^'".center(len(rows[0]))] * alight + rows
    return rows if facing > 0 else [row[::-1].translate(_MIRROR) for row in rows]
