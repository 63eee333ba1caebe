"""The chase: background, then sprites, then effects. The score line goes on top of all."""

from typing import TypeVar

from termgames.engine.game import Actions, Dice
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import ACROSS, TILE
from termgames.games.chase.hero import PIXEL, Chase
from termgames.games.chase.hunt import Hunt
from termgames.games.view import View
from termgames.games.view.art import Sprite, banner, burst, clock, popup, wall
from termgames.terminal.canvas import Canvas, Frame, Size, solid

G = TypeVar("G", bound=Chase)
COLUMN, ROW = 10 * PIXEL, 20 * PIXEL
LEFT, TOP = 1, 2
HERO = Sprite("▐••▌|▞▛▜▚", "(..)|/[]\\")
MONSTERS = {
    "slime": (Sprite("▗▄▄▖|▟oo▙", " __ |(oo)"), "lime"),
    "hare": (Sprite("▝▖▗▘|▐^^▌", " \\/ |(^^)"), "yellow"),
    "bat": (Sprite("▙▗▖▟|▝><▘", "\\  /|^><^"), "purple"),
    "skull": (Sprite("▟xx▙|▝▛▜▘", "[xx]| mm "), "red"),
}


def _place(x: int, y: int) -> tuple[int, int]:
    """The top left of a sprite, which is a little larger than its box."""
    return LEFT + min(x // COLUMN, 74), TOP + min((y + 6 * PIXEL) // ROW, 19)


class ChaseView(View[G]):
    def __init__(self, game: G, size: Size, blocks: bool) -> None:
        super().__init__(game, size, blocks)
        self.canvas = Canvas(80, 24)
        self.paint_ground()

    def paint_ground(self) -> None:
        canvas, dice = self.canvas, Dice(3)
        canvas.fill(0, 1, 80, 22, wall(self.blocks))
        if self.blocks:
            canvas.fill(0, 1, 80, 1, ("▀", "page", "wall"))
        canvas.fill(LEFT, TOP, 78, 21, solid("floor"))
        for _ in range(26):
            tuft = dice.pick(("\\/", ",", "'", "."))
            canvas.text(dice.between(LEFT, 76), dice.between(TOP, 22), tuft, "shade")

    def draw_hero(self, frame: Frame, afterglow: int, ink: str = "cyan") -> None:
        game = self.game
        tick, caught_x, caught_y, points = game.last_catch
        x, y = _place(caught_x, caught_y)
        age = game.ticks - tick + 2 * afterglow
        burst(frame, x + 2, y, age, "yellow")
        HERO.draw(frame, *_place(game.x, game.y), ink, self.blocks)
        popup(frame, x + 2, y, age // 2, f"+{points}", "yellow")

    def focus(self) -> tuple[int, int]:
        return _place(self.game.x, self.game.y)

    def status(self) -> str:
        return clock(max(0, self.game.last_tick - self.game.ticks), self.game.tick_rate)

    def verdict(self) -> str:
        return "Time is up."


class ClassicView(ChaseView[Classic]):
    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        frame = Frame(self.canvas)
        sprite, ink = MONSTERS[("slime", "hare", "bat")[self.game.score % 3]]
        sprite.draw(frame, *_place(*self.game.monster), ink, self.blocks)
        self.draw_hero(frame, afterglow)
        return frame


class HuntView(ChaseView[Hunt]):
    def paint_ground(self) -> None:
        super().paint_ground()
        self._field = self.game.field
        columns, rows = TILE // COLUMN, TILE // ROW
        for tile in self._field.blocked:
            x, y = LEFT + tile % ACROSS * columns, TOP + tile // ACROSS * rows
            self.canvas.fill(x, y, columns, rows, wall(self.blocks))
            if self.blocks:
                for row, bricks in enumerate(("__|___", "_____|", "__|___")):
                    self.canvas.text(x, y + row, bricks, "floor")

    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        game = self.game
        if game.field is not self._field:
            self.paint_ground()
        frame = Frame(self.canvas)
        for monster in game.monsters:
            sprite, ink = MONSTERS[monster.kind]
            sprite.draw(frame, *_place(monster.x, monster.y), ink, self.blocks)
        bitten = game.ticks - game.last_bite + 2 * afterglow
        self.draw_hero(frame, afterglow, "red" if bitten < 12 else "cyan")
        x, y = self.focus()
        popup(frame, x + 2, y, bitten // 2, f"-{game.tuning.bite_ticks // game.tick_rate}s", "red")
        if game.wave > 1 and game.ticks - game.wave_began < game.tuning.waking_ticks:
            banner(frame, f"Wave {game.wave}")
        return frame

    def status(self) -> str:
        game = self.game
        combo = f"x{game.live_combo}  " if game.live_combo > 1 else ""
        return f"{combo}Wave {game.wave}  Left {game.to_catch:<2}  {super().status()}"

    def verdict(self) -> str:
        return f"Time ran out in wave {self.game.wave}."
