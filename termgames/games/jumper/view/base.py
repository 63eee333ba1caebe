"""What both modes draw alike: the player's figure, prizes, and the combo."""

from typing import Any, TypeVar

from termgames.api import BURST_AGES, Camera, Canvas, Easing, Frame, Moment, Size, View, popup
from termgames.games.jumper.body import BODY_HEIGHT, BODY_WIDTH, JUMPS_LEFT, Body, Jumper
from termgames.games.jumper.view.figure import GHOST, HUE, Figure
from termgames.games.jumper.view.sprites import sprite, word
from termgames.games.jumper.view.trail import Trail, combo_hue

G = TypeVar("G", bound=Jumper[Any])
LEAST = 46, 12
LEAST_IN_CHARACTERS = 60, 16
LETTERED = 6  # the least size of sprite beside which words are drawn in pixels
NARROW = 60  # columns, below which the score line is brief
SPIN_TICKS = 8
SPARK_TICKS = 8
SINKING = 3  # how far a burnt jumper goes down in each frame of the outro
_RAYS = ((3, 0), (2, 2), (0, 3), (-2, 2), (-3, 0), (-2, -2), (0, -3), (2, -2))


class JumperView(View[G]):
    narrowest: tuple[int, int]  # the shape of the view in a tall window, as a width and a height

    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        """The whole width, so that the terminal can scroll it."""
        least = LEAST if blocks else LEAST_IN_CHARACTERS
        if space[0] < least[0] or space[1] < least[1]:
            return least
        width, height = cls.narrowest
        return space[0], min(space[1], space[0] * height // (2 * width))

    def __init__(self, game: G, canvas: Canvas, blocks: bool, camera: Camera, size: int) -> None:
        """`camera` and `size` are as for `Figure`."""
        super().__init__(game, canvas, blocks)
        self.camera, self.size = camera, size
        self.is_lettered = blocks and size >= LETTERED
        self._figure, self._easing = Figure(camera, size, blocks), Easing(250)
        self._ghost_figure = Figure(camera, size, blocks, GHOST)
        self._trail = Trail(camera, blocks)

    @property
    def body(self) -> Body:
        """The one that the view is about."""
        body: Body = self.game.bodies[self.seat]
        return body

    def coin_at(self, at: tuple[int, int], moment: Moment) -> str:
        """The picture of a coin that spins there."""
        is_edge_on = not (self.game.ticks + at[0]) // SPIN_TICKS % 5 and not moment.is_plain
        return "edge" if is_edge_on else "coin"

    def draw_prize(self, frame: Frame, name: str, at: tuple[int, int]) -> None:
        """A `gem`, or what `coin_at` gives."""
        x, dot = self.camera.dot(*at)
        if not self.blocks:
            text, ink = ("*", "pink") if name == "gem" else ("$", "yellow")
            text = text if self.size < LETTERED else f"({text})"
            frame.text(x - len(text) // 2, (dot + 1) // 2, text, ink)
            return
        picture = sprite(name, self.size)
        picture.draw(frame, x - picture.width // 2, dot - picture.height // 2)

    def draw_jumper(self, frame: Frame, body: Body, moment: Moment, alight: bool = False) -> None:
        now = self.game.ticks + moment.outro * 4
        self._trail.draw(frame, body, now, HUE)
        self.draw_points(frame, body, now, moment)
        x, height = self._easing.place(self.game, body.x, body.height)
        sunk = SINKING * moment.outro if alight else 0
        self._figure.draw(frame, body, (x, height - sunk), now, alight)

    def draw_ghost(self, frame: Frame, ghost: G) -> None:
        body = ghost.bodies[0]
        self._ghost_figure.draw(frame, body, (body.x, body.height), ghost.ticks, False)
        x, y = self._ghost_figure.above((body.x, body.height))
        frame.text(x - 2, y, "ghost", GHOST, "page")

    def draw_sparks(self, frame: Frame, x: int, dot: int, age: int, ink: str) -> None:
        if 0 <= age < SPARK_TICKS and self.size > 3:
            reach = self.size * (3 + age // 2 * 2) / 27
            for across, down in _RAYS[:: 1 if self.size >= LETTERED else 2]:
                column, y = x + round(across * reach), dot + round(down * reach)
                if self.blocks:
                    frame.dot(column, y, ink)
                else:
                    frame.text(column, y // 2, "'", ink)

    def draw_points(self, frame: Frame, body: Body, now: int, moment: Moment) -> None:
        tick, prize_x, height, points = body.last_prize
        if (age := (now - tick) // 2) >= BURST_AGES:
            return
        x, dot = self.camera.dot(prize_x, height)
        if not moment.is_plain:
            self.draw_sparks(frame, x, dot, now - tick, "light yellow")
        if self.is_lettered:
            label = word(f"+{points}", "yellow", self.size // 10)
            left = max(0, min(x - label.width // 2, frame.width - label.width))
            label.draw(frame, left, dot - self.size - label.height - age // 3 * 2)
        else:
            popup(frame, x, dot // 2 - 1, age, f"+{points}", "yellow")

    def draw_combo(self, frame: Frame, body: Body, room: int) -> None:
        """In the trail's colour, and in the top right corner, where `room` columns are free."""
        if body.combo > 1:
            text, ink = f"x{body.combo}", combo_hue(body)
            if self.is_lettered:
                badge = word(text, ink, min(self.size // 4, (room - 3) // 7))
                badge.draw(frame, frame.width - badge.width - 1, 2)
            else:
                frame.text(frame.width - 5, 1, f" {text} ", "page", ink)

    def focus(self) -> tuple[int, int]:
        body = self.body
        return self.camera.cell(body.x + BODY_WIDTH // 2, body.height + BODY_HEIGHT)

    def jumps(self) -> str:
        left = ("●" * JUMPS_LEFT[self.body.phase]).ljust(2, "·")
        return left if self.canvas.width < NARROW else f"Jumps {left}"
