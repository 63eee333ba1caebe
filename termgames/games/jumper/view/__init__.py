"""The jumper, its trail and its prizes, as both modes draw them."""

from abc import abstractmethod
from typing import TypeVar

from termgames.games.jumper.body import BODY_WIDTH, JUMPS_LEFT, TRAIL_TICKS, Jumper
from termgames.games.view import View
from termgames.games.view.art import Sprite, popup
from termgames.terminal.canvas import Frame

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


class JumperView(View[G]):
    left = 1  # the column of x = 0
    trail_every = 1  # ticks

    @abstractmethod
    def dot_row(self, height: int) -> int:
        """The half row, from the top of the canvas, that is just above a height."""

    def place(self, x: int, height: int) -> tuple[int, int]:
        return self.left + (x + PIXELS_A_COLUMN // 2) // PIXELS_A_COLUMN, self.dot_row(height) // 2

    def draw_jumper(self, frame: Frame, afterglow: int, ink: str = INK) -> None:
        game = self.game
        now = game.ticks + afterglow * 4
        for tick, x, height in game.trail:
            age = now // FADE_TICKS - tick // FADE_TICKS
            if age < len(FADE) and not tick % self.trail_every:
                column, half_row = self.place(x + BODY_WIDTH // 2, 0)[0], self.dot_row(height) - 1
                if 2 <= half_row < 2 * frame.height - 2:
                    if self.blocks:
                        frame.dot(column, half_row, FADE[age][0])
                    else:
                        frame.text(column, half_row // 2, FADE[age][1], FADE[age][0])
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
