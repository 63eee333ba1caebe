"""How good a modelled player is."""

from typing import NamedTuple


class Skill(NamedTuple):
    reaction: float  # seconds from a picture to the key that it leads to
    jitter: float  # the standard deviation of a key's time
    moves: int  # in any second, at most. Keys that go down together are one move
    attention: float  # mean seconds between lapses
    foresight: int  # free cells that it can see to be a dead end, in Snake
    patience: float = 0.25  # seconds for which it trusts a key that the picture does not show


SKILLS = {
    "new": Skill(reaction=0.3, jitter=0.045, moves=4, attention=15, foresight=8),
    "average": Skill(reaction=0.225, jitter=0.03, moves=5, attention=30, foresight=30),
    "good": Skill(reaction=0.18, jitter=0.02, moves=7, attention=90, foresight=100),
}
