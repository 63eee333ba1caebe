"""Themes: what colour each ink is. They are data, in `themes/`."""

import os
import tomllib
from functools import cache
from typing import NamedTuple

SEATS = tuple(f"seat{seat}" for seat in range(8))
HUES = (
    "wall", "dim", "text", "bright",
    "red", "orange", "yellow", "lime", "green", "teal", "cyan", "blue", "purple", "pink", "brown",
    *SEATS,
)  # fmt: skip
BACKGROUNDS = ("page", "floor", "shade")
# Each hue has three more inks, which a theme need not list: `light red` and `dark red` shade a
# sprite, and `faint red` is the floor with a tint, for scenery.
INKS = frozenset(
    (*BACKGROUNDS, *(s + hue for hue in HUES for s in ("", "light ", "dark ", "faint ")))
)
# With no colour these are dark, and every other ink is lit.
UNLIT = frozenset((*BACKGROUNDS, *(f"faint {hue}" for hue in HUES)))
THEMES = ("night", "lcd", "paper", "colourblind", "mono")


class Colour(NamedTuple):
    ansi: int  # 0 to 15
    rgb: str = ""  # "#rrggbb", for terminals with 256 colours or more


@cache
def load_theme(name: str) -> dict[str, Colour]:
    """A theme's colours by ink. A theme with none is monochrome."""
    with open(os.path.join(os.path.dirname(__file__), "themes", f"{name}.toml"), "rb") as file:
        return {ink: Colour(*value) for ink, value in tomllib.load(file).items()}


def colour_of(ink: str, theme: dict[str, Colour]) -> Colour:
    if ink in theme:
        return theme[ink]
    shade, hue = ink.split()
    (ansi, rgb), floor = theme[hue], theme["floor"]
    if shade == "faint":
        return Colour(floor.ansi, _mix(floor.rgb, rgb or theme["dim"].rgb, 0.16))
    other = ansi | 8 if shade == "light" else ansi & 7
    ansi = ansi if other == floor.ansi else other
    return Colour(ansi, rgb and _mix(rgb, *_SHADING[shade]))


_SHADING = {"light": ("#ffffff", 0.45), "dark": ("#000000", 0.38)}


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
