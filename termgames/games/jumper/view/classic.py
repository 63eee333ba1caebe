"""The classic jumper's meadow."""

from termgames.engine.game import Actions, Dice
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.view import JumperView
from termgames.games.view.art import Sprite, clock, wall
from termgames.terminal.canvas import Canvas, Frame, Size, solid

GRASS_ROW = 20
PIXELS_A_DOT = 5
MOON = Sprite("▗▟██▘|███  |▝▜██▖", " .-'|(   | `-.")
CLOUD = Sprite("   ▄▄██▄▖    |▗▟████████▙▄▖", "   .--.      | (______)__) ")


class ClassicView(JumperView[Classic]):
    def __init__(self, game: Classic, size: Size, blocks: bool) -> None:
        super().__init__(game, size, blocks)
        canvas = self.canvas = Canvas(80, 24)
        dice = Dice(7)
        for _ in range(34):
            canvas.text(dice.between(2, 77), 1 + dice.below(dice.between(3, 8)), "·", "wall")
        MOON.draw(canvas, 66, 2, "text", blocks)
        for x, y in ((7, 2), (36, 1)):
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
            canvas.fill(x, 1, 1, 22, wall(blocks))

    def dot_row(self, height: int) -> int:
        return 2 * GRASS_ROW - 1 - height // PIXELS_A_DOT

    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        frame = Frame(self.canvas)
        for x, height in self.game.coins:
            glyph, ink = ("◆", "pink") if height > HIGH else ("●", "yellow")
            column, row = self.place(x, height)
            frame.put(column, row, (glyph, ink, self.canvas.get(column, row)[2]))
        self.draw_jumper(frame, afterglow)
        return frame

    def status(self) -> str:
        game = self.game
        left = clock(game.last_tick - game.ticks, game.tick_rate)
        return f"{game.phase:>11}  {self.jumps()}  {left}"

    def verdict(self) -> str:
        return "Time is up."
