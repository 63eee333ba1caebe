"""An arcade for the terminal. The games' rules are a library too, with no terminal code in it."""

from termgames.engine.errors import BadInput
from termgames.engine.game import Game
from termgames.games.catalog import autopilot
from termgames.library import new_game, save_replay

__version__ = "0.3.0"
__all__ = ["BadInput", "Game", "autopilot", "new_game", "save_replay"]
