"""Themes: what colour each ink is. They are data, in `themes/`."""

import os
import tomllib
from functools import cache
from typing import NamedTuple

# Backgrounds. With no colour these are dark, and every other ink is lit.
UNLIT = ("page", "floor", "shade")
SEATS = tuple(f"seat{seat}" for seat in range(8))
INKS = (
    *UNLIT, "wall", "dim", "text", "bright",
    "red", "orange", "yellow", "lime", "green", "teal", "cyan", "blue", "purple", "pink", "brown",
    *SEATS,
)  # fmt: skip
THEMES = ("night", "lcd", "paper", "colourblind", "mono")


class Colour(NamedTuple):
    ansi: int  # 0 to 15
    rgb: str = ""  # "#rrggbb", for terminals with 256 colours or more


@cache
def load_theme(name: str) -> dict[str, Colour]:
    """A theme's colours by ink. A theme with none is monochrome."""
    with open(os.path.join(os.path.dirname(__file__), "themes", f"{name}.toml"), "rb") as file:
        return {ink: Colour(*value) for ink, value in tomllib.load(file).items()}
