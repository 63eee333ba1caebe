"""The chase: background, then sprites, then effects. The score line goes on top of all."""

from typing import TypeVar

from termgames.api import Dice
from termgames.api.art import Sprite, banner, burst, clock, popup, wall
from termgames.api.camera import Camera
from termgames.api.easing import Easing
from termgames.api.view import Moment, View
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import ACROSS, TILE
from termgames.games.chase.hero import HEIGHT, PIXEL, WIDTH, Chase
from termgames.games.chase.hunt import Hunt
from termgames.terminal.canvas import Canvas, Frame, Size, solid

G = TypeVar("G", bound=Chase)
COLUMN, ROW = 10 * PIXEL, 20 * PIXEL
COLUMNS, ROWS = WIDTH // COLUMN, HEIGHT // ROW
HERO = Sprite("▐••▌|▞▛▜▚", "(..)|/[]\\")
MONSTERS = {
    "slime": (Sprite("▗▄▄▖|▟oo▙", " __ |(oo)"), "lime"),
    "hare": (Sprite("▝▖▗▘|▐^^▌", " \\/ |(^^)"), "yellow"),
    "bat": (Sprite("▙▗▖▟|▝><▘", "\\  /|^><^"), "purple"),
    "skull": (Sprite("▟xx▙|▝▛▜▘", "[xx]| mm "), "red"),
}


class ChaseView(View[G]):
    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        return COLUMNS + 2, ROWS + 1

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self.camera, dice = Camera(1, 2, (1, COLUMN), (2, ROW)), Dice(3)
        self._easings = [Easing(150 * PIXEL) for _ in game.heroes]
        canvas.fill(0, 0, canvas.width, canvas.height, wall(blocks))
        if blocks:
            canvas.fill(0, 0, canvas.width, 1, ("▀", "page", "wall"))
        canvas.fill(1, 1, COLUMNS, ROWS, solid("floor"))
        for _ in range(26):
            tuft = dice.pick(("\\/", ",", "'", "."))
            canvas.text(dice.between(1, COLUMNS - 2), dice.between(1, ROWS), tuft, "shade")

    def place(self, x: int, y: int) -> tuple[int, int]:
        """The top left of a sprite, which is a little larger than its box."""
        return self.camera.cell(min(x, WIDTH - 4 * COLUMN), min(y + 6 * PIXEL, HEIGHT - 2 * ROW))

    def draw_heroes(self, frame: Frame, outro: int) -> None:
        now = self.game.ticks + 2 * outro
        for hero, easing in zip(self.game.heroes, self._easings, strict=True):
            tick, caught_x, caught_y, points = hero.last_catch
            x, y = self.place(caught_x, caught_y)
            burst(frame, x + 2, y, now - tick, "yellow")
            ink = "red" if now - hero.last_bite < 12 else "cyan"
            HERO.draw(
                frame, *self.place(*easing.place(self.game, hero.x, hero.y)), ink, self.blocks
            )
            popup(frame, x + 2, y, (now - tick) // 2, f"+{points}", "yellow")

    def focus(self) -> tuple[int, int]:
        return self.place(self.game.heroes[0].x, self.game.heroes[0].y)

    def status(self) -> str:
        return clock(max(0, self.game.last_tick - self.game.ticks), self.game.tick_rate)

    def verdict(self) -> str:
        return "Time is up."


class ClassicView(ChaseView[Classic]):
    def draw(self, moment: Moment) -> Frame:
        frame = Frame(self.canvas)
        sprite, ink = MONSTERS[("slime", "hare", "bat")[self.game.score % 3]]
        sprite.draw(frame, *self.place(*self.game.monster), ink, self.blocks)
        self.draw_heroes(frame, moment.outro)
        return frame


class HuntView(ChaseView[Hunt]):
    def __init__(self, game: Hunt, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._field = game.field
        for tile in game.field.blocked:
            x, y = self.camera.cell(tile % ACROSS * TILE, tile // ACROSS * TILE)
            canvas.fill(x, y, TILE // COLUMN, TILE // ROW, wall(blocks))
            if blocks:
                for row, bricks in enumerate(("__|___", "_____|", "__|___")):
                    canvas.text(x, y + row, bricks, "floor")

    def is_outdated(self) -> bool:
        return self.game.field is not self._field

    def draw(self, moment: Moment) -> Frame:
        game, frame = self.game, Frame(self.canvas)
        for monster in game.monsters:
            sprite, ink = MONSTERS[monster.kind]
            sprite.draw(frame, *self.place(monster.x, monster.y), ink, self.blocks)
        self.draw_heroes(frame, moment.outro)
        hero = game.heroes[moment.seat]
        (x, y), bitten = self.place(hero.x, hero.y), game.ticks - hero.last_bite + 2 * moment.outro
        popup(frame, x + 2, y, bitten // 2, f"-{game.tuning.bite_ticks // game.tick_rate}s", "red")
        if game.wave > 1 and game.ticks - game.wave_began < game.tuning.waking_ticks:
            banner(frame, f"Wave {game.wave}")
        return frame

    def status(self) -> str:
        game = self.game
        combo = f"x{times}  " if (times := game.live_combo(game.heroes[0])) > 1 else ""
        return f"{combo}Wave {game.wave}  Left {game.to_catch:<2}  {super().status()}"

    def verdict(self) -> str:
        return f"Time ran out in wave {self.game.wave}."
