"""A game from outside the package's folders, with rooms: whoever presses Up most in 5 s wins."""

from typing import NamedTuple

from termgames.api import Input, Listing, Mode, Rooms, Rules, SharedGame, Twist
from termgames.api.view import View
from termgames.games import catalog
from termgames.terminal.canvas import Frame


class Tuning(NamedTuple):
    seconds: int = 5
    points: int = 1


class Tug(SharedGame):
    actions, tick_rate = ("up", "left", "jump"), 10

    def __init__(self, seed, tuning):
        super().__init__(seed)
        self.tuning, self.scores, self.inputs = tuning, [0], ()

    def share(self, seats):
        self.seats, self.scores = seats, [0] * seats

    def tick(self, inputs):
        self.inputs = tuple(inputs)
        for seat, given in enumerate(inputs):
            self.scores[seat] += given.presses.count("up") * self.tuning.points
        self.score = self.scores[0]
        if self.ticks >= self.tuning.seconds * self.tick_rate:
            self.status = "over"

    def score_of(self, seat):
        return self.scores[seat]

    @property
    def mark(self):
        return 100 * self.score

    def state(self):
        return {"scores": list(self.scores)}


class TugView(View):
    @classmethod
    def measure(cls, game, space, blocks):
        return max(space[0], 46), max(space[1], 12)

    def draw(self, moment):
        frame = Frame(self.canvas)
        for seat, score in enumerate(self.game.scores):
            frame.text(0, 1 + seat, f"{self.name_of(seat)}={score}")
        frame.text(0, 10, f"ghost={self.ghost.score}" if self.ghost else "")
        frame.text(0, 11, " ".join(f"{name}@{mark}" for name, mark in self.marks))
        return frame

    def focus(self):
        return 0, 0


def bot(game, seat):
    return lambda: Input(("up",) * (game.ticks % 20 == 0))


MODE = Mode(
    "pull", "Press Up.", ("Press Up.",),
    lambda: Rules(Tug, [Tuning()], lambda game: lambda: ("up",), bot), lambda game: TugView,
    hints=((("up",), "pull"),), holds=("left",), rooms=Rooms("tussle", seats=4, crowd=3),
    medals=(3, 6, 9), has_marks=True,
)  # fmt: skip
TWISTS = (Twist("double", tuning={"points": 2}), Twist("brief", tuning={"seconds": 2}))


def install(monkeypatch):
    """In place of the chase, so that the menu keeps its rows."""
    listing = Listing("chase", (MODE,), twists=TWISTS)
    monkeypatch.setitem(catalog.GAMES, "chase", listing)
