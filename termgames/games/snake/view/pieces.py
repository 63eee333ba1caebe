"""What can be on a cell, whatever the size that it is drawn at."""

from typing import NamedTuple

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # by direction
HEAD_MARKS = ("^^", ":>", "vv", "<:")
BAND = 12  # cells of one colour, where a cell is too small for a pattern
FRUIT_INKS = ("red", "orange", "red", "red", "red")  # by variety


class Skin(NamedTuple):
    """How one snake looks. Its pattern and its marks tell it from others without colour."""

    light: str
    ink: str
    dark: str
    accent: str  # of its pattern
    pattern: str
    bands: tuple[str, ...]  # its inks where a cell is at most two pixels
    marks: str = ""  # two characters, in place of its pattern

    def dyed(self, ink: str) -> "Skin":
        light = f"light {ink}"
        return self._replace(light=light, ink=ink, dark=f"dark {ink}", accent=light, bands=(ink,))


class Piece(NamedTuple):
    """A piece keeps the look that it was laid with, so a step repaints only a snake's ends."""

    kind: str  # head, own head (in the arena), body, taper, bulge, tail, wreck, fruit or star
    skin: Skin
    back: int = 0  # the way to the tail
    ahead: int = 0  # the way to the head, or that a head faces
    beat: int = 0  # where it is in the skin's pattern; or a fruit's variety

    @property
    def band(self) -> str:
        return self.skin.bands[self.beat // BAND % len(self.skin.bands)]


BEATS = 4 * BAND  # after which every pattern repeats
GREEN = Skin("lime", "green", "dark teal", "yellow", "diamonds", ("green", "lime", "green", "teal"))
PURPLE = Skin("light purple", "purple", "dark purple", "pink", "rings", ("purple", "pink"), "::")
# Not a `faint` ink, which is the floor itself in 16 colours.
GHOST = Skin("dark dim", "dark dim", "dark dim", "dim", "plain", ("dark dim",))
FRUIT = [Piece("fruit", GREEN.dyed(ink), beat=variety) for variety, ink in enumerate(FRUIT_INKS)]
STAR = Piece("star", GREEN.dyed("yellow"))
