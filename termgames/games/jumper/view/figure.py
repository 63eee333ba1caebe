"""The jumper, its trail and its prizes, as both modes draw them."""

from typing import Any, TypeVar

from termgames.api.art import Sprite, popup
from termgames.api.camera import Camera
from termgames.api.easing import Easing
from termgames.api.view import View
from termgames.games.jumper.body import BODY_WIDTH, JUMPS_LEFT, TRAIL_TICKS, Body, Jumper
from termgames.terminal.canvas import Canvas, Cell, Frame, Size

G = TypeVar("G", bound=Jumper[Any])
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
    camera: Camera  # a height's dot is the one just above it
    trail_every = 1  # ticks
    _look: object = None
    _layer: Frame
    _trailed: int  # the last tick that is in the layer

    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        return 80, 22

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._easing = Easing(250)

    def place(self, x: int, height: int) -> tuple[int, int]:
        return self.camera.cell(x + PIXELS_A_COLUMN // 2, height)

    def _trail(self, body: Body, now: int) -> dict[int, Cell]:
        """The trail's cells. Until they fade or the scenery changes, new dots are only added."""
        look = (body, now // FADE_TICKS, self.camera.top, self.canvas.whole.version)
        if look != self._look:
            self._look, self._layer, self._trailed = look, Frame(self.canvas), -1
        layer = self._layer
        for tick, x, height in body.trail:
            if tick > self._trailed and not tick % self.trail_every:
                if (age := now // FADE_TICKS - tick // FADE_TICKS) >= len(FADE):
                    continue
                ink, mark = FADE[age]
                column, dot = self.camera.dot(x + (BODY_WIDTH + PIXELS_A_COLUMN) // 2, height)
                row = (dot - 1) // 2
                if self.blocks:
                    layer.dot(column, dot - 1, ink)
                elif 0 <= row < layer.height and layer.get(column, row)[0] == " ":
                    layer.text(column, row, mark, ink)
        self._trailed = self.game.ticks
        return layer.over

    def draw_jumper(self, frame: Frame, body: Body, outro: int, ink: str = INK) -> None:
        now = self.game.ticks + outro * 4
        frame.over = self._trail(body, now) | frame.over
        x, y = self.place(*self._easing.place(self.game, body.x, body.height))
        frame.uncover(x, y - 1, 4, 2)  # the trail must not show through the figure
        POSES[body.facing, body.phase != "ground"].draw(frame, x, y - 1, ink, self.blocks)
        tick, prize_x, prize_height, points = body.last_prize
        x, y = self.place(prize_x, prize_height)
        popup(frame, x, y - 1, (now - tick) // 2, f"+{points}", "yellow")

    def focus(self) -> tuple[int, int]:
        body = self.game.bodies[0]
        return self.place(body.x + BODY_WIDTH // 2, body.height + 20)

    def jumps(self) -> str:
        return "Jumps " + ("●" * JUMPS_LEFT[self.game.bodies[0].phase]).ljust(2, "·")
