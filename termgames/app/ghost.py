"""A stored run that is played beside the player's own, on the same seed."""

from termgames.engine.game import Game
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.games import catalog


class Ghost:
    def __init__(self, run: Run) -> None:
        self._run, self._match = run, Match(catalog.start(run.setup), run)

    @property
    def game(self) -> Game:
        return self._match.game

    def keep_up(self, game: Game) -> None:
        self._match.seek(min(game.ticks, self._run.ticks))

    def lead(self, game: Game) -> str:
        points = game.score - self.game.score
        return f"{abs(points)} {'ahead' if points > 0 else 'behind'}" if points else "tied"
