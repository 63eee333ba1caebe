"""The classic jumper."""

from termgames.api import Camera, Canvas, Frame, Moment, clock
from termgames.games.jumper.body import BODY_WIDTH
from termgames.games.jumper.classic import HIGH, WORLD_WIDTH, Classic
from termgames.games.jumper.view.base import JumperView
from termgames.games.jumper.view.meadow import meadow

TALLEST, SHORTEST = 520, 280  # the height in view, of which all above the gems is scenery


class ClassicView(JumperView[Classic]):
    narrowest = WORLD_WIDTH, TALLEST

    def __init__(self, game: Classic, canvas: Canvas, blocks: bool) -> None:
        columns, rows = canvas.width, canvas.height
        width = min(columns - 2 * max(1, columns // 60), 2 * rows * WORLD_WIDTH // SHORTEST)
        left, ground = (columns - width) // 2, 2 * (rows - max(2, rows // 7))
        camera = Camera(left, ground - 1, (width, WORLD_WIDTH), (width, WORLD_WIDTH), y_up=True)
        super().__init__(game, canvas, blocks, camera, round(width * BODY_WIDTH / WORLD_WIDTH))
        for y, row in enumerate(meadow((columns, rows), left, width, ground, blocks)):
            canvas.stamp(canvas.index(0, y), enumerate(row))

    def draw(self, moment: Moment) -> Frame:
        frame, body = Frame(self.canvas), self.game.bodies[moment.seat]
        if self.ghost:
            self.draw_ghost(frame, self.ghost)
        self.draw_combo(frame, body, frame.width)
        for coin in self.game.coins:
            self.draw_prize(frame, "gem" if coin[1] > HIGH else self.coin_at(coin, moment), coin)
        self.draw_jumper(frame, body, moment)
        return frame

    def status(self) -> str:
        game = self.game
        left = clock(game.last_tick - game.ticks, game.tick_rate)
        return f"{game.bodies[0].phase.replace('_', ' '):>11}  {self.jumps()}  {left}"

    def verdict(self) -> str:
        return "Time is up."
