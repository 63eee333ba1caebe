"""The classic jumper's meadow."""

from termgames.api import Dice
from termgames.api.art import Sprite, clock, wall
from termgames.api.camera import Camera
from termgames.api.view import Moment
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.view.figure import PIXELS_A_COLUMN, JumperView
from termgames.terminal.canvas import Canvas, Frame, solid

GRASS_ROW = 19
PIXELS_A_DOT = 5
MOON = Sprite("▗▟██▘|███  |▝▜██▖", " .-'|(   | `-.")
CLOUD = Sprite("   ▄▄██▄▖    |▗▟████████▙▄▖", "   .--.      | (______)__) ")


class ClassicView(JumperView[Classic]):
    def __init__(self, game: Classic, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        scale = (1, PIXELS_A_COLUMN), (1, PIXELS_A_DOT)
        self.camera = Camera(1, 2 * GRASS_ROW - 1, *scale, y_up=True)
        dice = Dice(7)
        for _ in range(34):
            canvas.text(dice.between(2, 77), dice.below(dice.between(3, 8)), "·", "wall")
        MOON.draw(canvas, 66, 1, "text", blocks)
        for x, y in ((7, 1), (36, 0)):
            CLOUD.draw(canvas, x, y, "shade", blocks)
        x = 2
        while blocks and x < 72:  # a far skyline: low, since each edge crossed changes colours
            width, rows = dice.between(5, 8), dice.between(2, 4)
            canvas.fill(x, GRASS_ROW - rows, width, rows, solid("shade"))
            canvas.text(x + dice.between(1, width - 2), GRASS_ROW - rows, "▪", "wall")
            x += width
        canvas.fill(
            1, GRASS_ROW, 78, 1, ("▀", "green", "brown") if blocks else ("=", "green", "floor")
        )
        canvas.fill(1, GRASS_ROW + 1, 78, 2, solid("brown" if blocks else "floor"))
        for _ in range(30):
            pebble = "shade" if blocks else "brown"
            canvas.text(
                dice.between(1, 78), GRASS_ROW + dice.between(1, 2), dice.pick("·▪"), pebble
            )
        for x in (0, 79):
            canvas.fill(x, 0, 1, canvas.height, wall(blocks))

    def draw(self, moment: Moment) -> Frame:
        frame = Frame(self.canvas)
        for x, height in self.game.coins:
            glyph, ink = ("◆", "pink") if height > HIGH else ("●", "yellow")
            column, row = self.place(x, height)
            frame.put(column, row, (glyph, ink, self.canvas.get(column, row)[2]))
        self.draw_jumper(frame, self.game.bodies[moment.seat], moment.outro)
        return frame

    def status(self) -> str:
        game = self.game
        left = clock(game.last_tick - game.ticks, game.tick_rate)
        return f"{game.bodies[0].phase.replace('_', ' '):>11}  {self.jumps()}  {left}"

    def verdict(self) -> str:
        return "Time is up."
