"""The jumper, its trail and its prizes, as both modes draw them."""

from abc import abstractmethod
from typing import TypeVar

from termgames.games.jumper.body import BODY_WIDTH, JUMPS_LEFT, TRAIL_TICKS, Jumper
from termgames.games.view import View
from termgames.games.view.art import Sprite, popup
from termgames.terminal.canvas import Cell, Frame

G = TypeVar("G", bound=Jumper)
PIXELS_A_COLUMN = 10
INK = "cyan"
# By facing and by being in the air.
POSES = {
    (1, False): Sprite("▟█••|▝▌▐▘", "( oo| JJ "),
    (-1, False): Sprite("••█▙|▝▌▐▘", "oo )| LL "),
    (1, True): Sprite("▟█••|▞▀▀▚", "( oo|/  \\"),
    (-1, True): Sprite("••█▙|▞▀▀▚", "oo )|/  \\"),
}
# The trail ages a few dots at a time, which saves most of its changes of colour.
FADE = ((INK, "o"), ("blue", "+"), ("wall", "."))
FADE_TICKS = TRAIL_TICKS // len(FADE)
LAST_HALF_ROW = 46  # the hints are below it


class JumperView(View[G]):
    left = 1  # the column of x = 0
    trail_every = 1  # ticks
    _look = (-1, 0, 0)
    _layer: Frame
    _trailed: int  # the last tick that is in the layer

    @abstractmethod
    def dot_row(self, height: int) -> int:
        """The half row, from the top of the canvas, that is just above a height."""

    def place(self, x: int, height: int) -> tuple[int, int]:
        return self.left + (x + PIXELS_A_COLUMN // 2) // PIXELS_A_COLUMN, self.dot_row(height) // 2

    def _trail(self, now: int) -> dict[int, Cell]:
        """The trail's cells. Until they fade or the scenery changes, new dots are only added."""
        look = (now // FADE_TICKS, self.dot_row(0), self.canvas.version)
        if look != self._look:
            self._look, self._layer, self._trailed = look, Frame(self.canvas), -1
        layer = self._layer
        for tick, x, height in self.game.trail:
            if tick > self._trailed and (age := look[0] - tick // FADE_TICKS) < len(FADE):
                ink, mark = FADE[age]
                column, half_row = self.place(x + BODY_WIDTH // 2, 0)[0], self.dot_row(height) - 1
                if tick % self.trail_every or not 1 < half_row < LAST_HALF_ROW:
                    continue
                if self.blocks:
                    layer.dot(column, half_row, ink)
                elif layer.get(column, half_row // 2)[0] == " ":
                    layer.text(column, half_row // 2, mark, ink)
        self._trailed = self.game.ticks
        return layer.over

    def draw_jumper(self, frame: Frame, afterglow: int, ink: str = INK) -> None:
        game = self.game
        now = game.ticks + afterglow * 4
        frame.over = self._trail(now) | frame.over
        x, y = self.place(game.x, game.height)
        for row in (y - 1, y):  # the trail must not show through the figure
            for column in range(x, x + 4):
                frame.over.pop(row * frame.width + column, None)
        POSES[game.facing, game.phase != "ground"].draw(frame, x, y - 1, ink, self.blocks)
        tick, prize_x, prize_height, points = game.last_prize
        x, y = self.place(prize_x, prize_height)
        popup(frame, x, y - 1, (now - tick) // 2, f"+{points}", "yellow")

    def focus(self) -> tuple[int, int]:
        return self.place(self.game.x + BODY_WIDTH // 2, self.game.height + 20)

    def jumps(self) -> str:
        return "Jumps " + ("●" * JUMPS_LEFT[self.game.phase]).ljust(2, "·")
