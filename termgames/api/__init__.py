"""All that a game is made of. docs/extending.md describes each name.

The names for drawing are loaded when they are first used, so that rules load no terminal code.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from termgames.api.encoding import Encoding
from termgames.api.listing import FRAME_RATE, PLAYERS, Listing, Mode, Rooms, Rules, Twist
from termgames.engine.dice import Dice
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Pilot, SharedGame, shallow_copy
from termgames.engine.inputs import BOT, BUTTONS, DIRECTIONS, IDLE, Actions, Input, Inputs, seated
from termgames.engine.options import Option, one_of, whole_number

if TYPE_CHECKING:
    from termgames.api.art import BURST_AGES, Sprite, banner, burst, clock, popup, wall
    from termgames.api.bitmap import Bitmap
    from termgames.api.camera import Camera
    from termgames.api.easing import Easing
    from termgames.api.font import LETTER_HEIGHT, lettering
    from termgames.api.sheet import Sheet
    from termgames.api.view import OUTRO_FRAMES, Moment, View
    from termgames.terminal.canvas import PAGE, Canvas, Cell, Frame, Size, Surface, halves, solid
    from termgames.terminal.text import by_column, clip, fit, width
else:
    _DRAWING = (
        "terminal.text", "terminal.canvas", "api.view", "api.art", "api.bitmap", "api.camera",
        "api.sheet", "api.font", "api.easing",
    )  # fmt: skip

    def __getattr__(name: str) -> object:
        for home in _DRAWING if name in __all__ else ():
            if hasattr(module := import_module(f"termgames.{home}"), name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "BOT", "BURST_AGES", "BUTTONS", "DIRECTIONS", "FRAME_RATE", "IDLE", "LETTER_HEIGHT",
    "OUTRO_FRAMES", "PAGE", "PLAYERS", "Actions", "BadInput", "Bitmap", "Camera", "Canvas", "Cell",
    "Dice", "Easing", "Encoding", "Frame", "Game", "Input", "Inputs", "Listing", "Mode", "Moment",
    "Option", "Pilot", "Rooms", "Rules", "SharedGame", "Sheet", "Size", "Sprite", "Surface",
    "Twist", "View", "banner", "burst", "by_column", "clip", "clock", "fit", "halves", "lettering",
    "one_of", "popup", "quote", "seated", "shallow_copy", "solid", "wall", "whole_number", "width",
]  # fmt: skip
