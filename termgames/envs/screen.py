"""The encoding of a game that has none of its own: what is on its screen."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgames.api import IDLE, Encoding, Input
from termgames.app.game_screen import measure
from termgames.app.viewer import Viewer
from termgames.engine.game import Game
from termgames.games import catalog
from termgames.terminal.theme import INKS

INK_NUMBERS = {ink: number for number, ink in enumerate(sorted(INKS))}


class ScreenEncoding(Encoding[Game]):
    """Three planes: each cell's character, its ink, and the ink behind it."""

    bounds = 0, sys.maxunicode

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        holds = catalog.mode_of(game.setup).holds
        self.actions = [IDLE, *(Input((each,), (each,) * (each in holds)) for each in game.actions)]
        self._viewer = Viewer()
        self._size = measure(game, (0, 0), blocks=False)

    def observe(self, game: Game, seat: int) -> NDArray[Any]:
        frame = self._viewer.draw(game, self._size, False, seat)
        cells = [
            (ord(glyph[:1] or " "), INK_NUMBERS[ink], INK_NUMBERS[paper])
            for glyph, ink, paper in frame.flatten()
        ]
        picture = np.array(cells, np.int32).T.reshape(3, frame.height, frame.width)
        # A later level's picture may be another size.
        columns, rows = self._size
        planes = np.zeros((3, rows, columns), np.int32)
        planes[:, : frame.height, : frame.width] = picture[:, :rows, :columns]
        return planes
