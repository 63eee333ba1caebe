"""Snake's board, drawn with the largest cells that fit."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from termgames.api import OUTRO_FRAMES, Canvas, Frame, Moment, Size, View, banner, burst, popup
from termgames.games.snake.board import DOWN, UP
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.view import effects, scenery
from termgames.games.snake.view.blocks import DotPainter, PairPainter
from termgames.games.snake.view.ghost import GhostLayer
from termgames.games.snake.view.gliding import GlidingPainter, Pose
from termgames.games.snake.view.layout import lay_out, measure
from termgames.games.snake.view.painter import Painter
from termgames.games.snake.view.pieces import GREEN, PURPLE, Skin
from termgames.games.snake.view.text import TextPainter
from termgames.games.snake.view.tracker import Tracker

G = TypeVar("G", bound=SnakeGame)
MEAL_TICKS = 4
NARROW = 60  # columns, under which the score line has to be brief


def facing(snake: Snake, moment: Moment) -> int:
    """The way of its next step, so that a key shows before its tick."""
    presses = moment.presses(snake.seat)
    return snake.facing(presses) if presses or snake.turns else snake.heading


class SnakeView(View[G]):
    skins: Sequence[Skin] = (GREEN, PURPLE)  # by seat
    has_panel = False

    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        return measure(game.board, space, blocks, cls.has_panel)

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self.board, self.is_narrow = game.board, canvas.width < NARROW
        self.layout = lay_out(self.board, (canvas.width, canvas.height), blocks, self.has_panel)
        painters = {1: DotPainter, 2: PairPainter}
        painter = painters.get(self.layout.size, GlidingPainter) if blocks else TextPainter
        self.painter: Painter = painter(canvas, self.board, self.layout, self.setting())
        self.glides = painter is GlidingPainter
        self.draws_ahead = not (self.glides or self.has_panel)  # the arena's bots are too dear
        self.tracker = Tracker(self.board, self.skins, tapers=self.glides)
        self._ghost = GhostLayer(self.painter)

    def setting(self) -> scenery.Setting:
        return scenery.POND if self.board.wrap else scenery.GARDEN

    def star(self) -> int | None:
        """The cell of the bonus fruit."""
        return None

    def place(self, cell: int) -> tuple[int, int]:
        """The column and row of a cell's middle."""
        return self.painter.middle(cell)

    def is_outdated(self) -> bool:
        return self.game.board is not self.board

    def catch_up(self) -> None:
        """Paint the cells that have changed since the last frame."""
        changed, fruit = self.tracker.catch_up(self.game, self.star())
        repaint, pieces = self.painter.repaint, self.tracker.pieces
        for cell in changed:
            repaint(cell, pieces)
        if self.blocks and self.layout.size > 1:
            for cell in fruit:  # its leaves
                repaint(cell - self.board.width, pieces)

    def draw(self, moment: Moment) -> Frame:
        return self.draw_snakes(moment)

    def new_frame(self) -> Frame:
        """With the ghost on it, so that all else is drawn over that."""
        return Frame(self.canvas, self._ghost.cells(self.game, self.ghost, self.tracker.pieces))

    def draw_snakes(self, moment: Moment) -> Frame:
        self.catch_up()
        frame = self.new_frame()
        is_covered = self.draw_meal(frame, moment)
        for snake in self.game.snakes:
            if snake.crashed:
                self.draw_wreck(frame, snake, moment)
            elif isinstance(painter := self.painter, GlidingPainter):
                pose = self.pose(painter, snake, moment)
                painter.draw_ends(frame, snake, pose, self.tracker.pieces)
                painter.draw_head(
                    frame, snake, pose, self.skins[snake.seat], "tongue" * pose.has_tongue
                )
            else:
                head, way = self.tracker.pieces[snake.body[0]], facing(snake, moment)
                if way != head.ahead or is_covered:
                    painter.draw(frame, snake.body[0], head._replace(ahead=way))
        return frame

    def pose(self, painter: GlidingPainter, snake: Snake, moment: Moment) -> Pose:
        way = facing(snake, moment)
        return painter.pose(self.game, snake, way, moment.fraction, moment.is_plain)

    def draw_meal(self, frame: Frame, moment: Moment) -> bool:
        """Returns whether it drew the points, which may lie over a head."""
        tick, cell, points = self.game.last_meal
        age = self.game.ticks - tick + moment.outro
        if age >= MEAL_TICKS or cell >= self.board.area or (self.glides and moment.is_plain):
            return False
        if self.glides and self.layout.size > 3:
            piece = self.tracker.pieces.get(cell)
            is_beside = piece is not None and piece.back in (UP, DOWN)  # and so off the body
            effects.points(frame, self.painter, cell, age, points, is_beside)
        else:
            x, y = self.place(cell)
            popup(frame, x + 1, y, age * 2, f"+{points}", "yellow")
        return True

    def draw_wreck(self, frame: Frame, snake: Snake, moment: Moment) -> None:
        """The snake turns red, from its head back."""
        painter, pieces, body = self.painter, self.tracker.pieces, snake.body
        is_last = self.game.status == "over"
        share = moment.outro if is_last else OUTRO_FRAMES
        skin = self.skins[snake.seat].dyed("red")
        reached = islice(body, 1 + len(body) * share // (OUTRO_FRAMES - 2))
        red = {cell: pieces[cell]._replace(skin=skin) for cell in reached}
        for cell, piece in red.items():
            if piece.kind in ("body", "bulge") or not self.glides:
                painter.draw(frame, cell, piece)
        if isinstance(painter, GlidingPainter):
            pose = self.pose(painter, snake, moment)
            painter.draw_ends(frame, snake, pose, pieces | red)
            painter.draw_head(frame, snake, pose, skin, "")
        else:
            painter.draw(frame, body[0], red[body[0]]._replace(kind="wreck"))
        if is_last:
            self.draw_burst(frame, body[0], moment.outro, "orange")

    def draw_burst(self, frame: Frame, cell: int, age: int, ink: str) -> None:
        if self.glides:
            effects.sparks(frame, self.painter, cell, age, ink)
        else:
            burst(frame, *self.place(cell), age, ink)

    def announce(self, frame: Frame, text: str, headline: str, ink: str) -> None:
        """A banner; and in a large window a headline too, for when the board need not be seen."""
        banner(frame, text)
        if self.glides:
            effects.headline(frame, headline, ink, self.layout.size // 2)

    def focus(self) -> tuple[int, int]:
        body = self.game.snakes[0].body
        return self.place(body[0] if body else self.board.start)

    def status(self) -> str:
        return f"Length {len(self.game.snakes[0].body)}"

    def verdict(self) -> str:
        snake = self.game.snakes[0]
        if self.game.status == "won":
            return "You filled the board."
        return "You hit a wall." if snake.target < 0 else "You ran into yourself."
