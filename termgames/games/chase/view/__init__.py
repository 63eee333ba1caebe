"""The chase's views. They say what is on the field, and a painter draws it as pixels or as text."""

from termgames.games.chase.view.classic import ClassicView
from termgames.games.chase.view.hunt import HuntView

__all__ = ["ClassicView", "HuntView"]
