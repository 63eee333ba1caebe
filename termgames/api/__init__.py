"""What a game is made of. Its rules need only these names; drawing is in `view` and `art`."""

from termgames.api.listing import FRAME_RATE, PLAYERS, Listing, Mode, Rooms, Rules, Twist
from termgames.engine.dice import Dice
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Pilot, SharedGame, shallow_copy
from termgames.engine.inputs import BOT, BUTTONS, DIRECTIONS, IDLE, Actions, Input, Inputs, seated
from termgames.engine.options import Option, whole_number

__all__ = [
    "BOT", "BUTTONS", "DIRECTIONS", "FRAME_RATE", "IDLE", "PLAYERS", "Actions", "BadInput", "Dice",
    "Game", "Input", "Inputs", "Listing", "Mode", "Option", "Pilot", "Rooms", "Rules", "SharedGame",
    "Twist", "quote", "seated", "shallow_copy", "whole_number",
]  # fmt: skip
