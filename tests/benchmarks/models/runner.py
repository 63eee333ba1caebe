"""What the players of the jumper and the chase share: a feel for how their figure moves."""

from dataclasses import dataclass, field

from termgames.engine.game import Game
from termgames.engine.inputs import Actions, Input
from tests.benchmarks.models.person import Person


@dataclass
class Figure:
    game: Game  # with nothing in it that would roll the dice
    held: Actions
    taken: set = field(default_factory=set)  # the prizes that it expects to have by now


class Runner(Person):
    def figure(self, sight):
        game = sight.game.clone()
        self.empty(game)
        return Figure(game, sight.held)

    def empty(self, game):
        """Take the prizes and the monsters out."""

    def imagine(self, figure, given):
        figure.held = given.held if given else figure.held
        figure.game.advance([given or Input((), figure.held)])
