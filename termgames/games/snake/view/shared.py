"""A board whose canvas serves everyone in a room. Each player has a little laid over it."""

from termgames.api import Canvas, Cell, Frame, Moment, clip, width
from termgames.games.snake.board import BLOCKED, UP
from termgames.games.snake.core import Snake
from termgames.games.snake.view.board import G, SnakeView, facing
from termgames.games.snake.view.gliding import GlidingPainter
from termgames.games.snake.view.pieces import Piece, Skin

OWN_HEAD = Skin("bright", "bright", "text", "bright", "plain", ("bright",))


class SharedView(SnakeView[G]):
    is_shareable = True

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._caught_up: object = None
        self._ends: dict[object, dict[int, Cell]] = {}  # in this tick, for all who see them alike

    def draw_all(self, moment: Moment, is_own_wrecked: bool = False) -> Frame:
        """Every snake, but for the viewer's own gliding ends when it is about to turn."""
        game, own = self.game, self.game.snakes[moment.seat]
        if self._caught_up != (now := (game, game.ticks, self.names, self.ghost)):
            self._caught_up, self._ends = now, {}
            self.catch_up()
        if not isinstance(painter := self.painter, GlidingPainter):
            return self.new_frame()
        is_apart = is_own_wrecked or facing(own, moment) != own.facing(())
        glide = painter.tube.glide(moment.fraction)
        key = glide, moment.fraction == 1, moment.is_plain, own.seat if is_apart else None
        if key not in self._ends:
            frame, plain = self.new_frame(), moment._replace(upcoming=())
            snakes = [each for each in game.snakes if each.body and not (is_apart and each is own)]
            poses = [self.pose(painter, snake, plain) for snake in snakes]
            for snake, pose in zip(snakes, poses, strict=True):
                painter.draw_ends(frame, snake, pose, self.tracker.pieces)
            for snake, pose in zip(snakes, poses, strict=True):
                painter.draw_head(frame, snake, pose, self.skins[snake.seat], "")
            self.draw_for_all(frame, moment)
            self._ends[key] = frame.over
        return Frame(self.canvas, self._ends[key].copy())

    def draw_for_all(self, frame: Frame, moment: Moment) -> None:
        """Effects over the gliding snakes, which are drawn once for all viewers."""

    def draw_own_head(self, frame: Frame, snake: Snake, moment: Moment) -> None:
        painter, cell, way = self.painter, snake.body[0], facing(snake, moment)
        ahead = self.board.moves[way][cell]
        is_clear = ahead != BLOCKED and ahead not in self.tracker.pieces
        if isinstance(painter, GlidingPainter):
            pose = self.pose(painter, snake, moment)
            if way != snake.facing(()):
                painter.draw_ends(frame, snake, pose, self.tracker.pieces)
            has_pointer = is_clear and pose.face != "bite"
            painter.draw_head(frame, snake, pose, OWN_HEAD, "pointer" * has_pointer)
        else:
            painter.draw(frame, cell, Piece("own head", OWN_HEAD, ahead=way))
            if is_clear:
                painter.point(frame, ahead, way)

    def draw_name(self, frame: Frame, snake: Snake, own: int) -> None:
        """A label by its head, in its colour, and out of its way."""
        is_own, layout = snake.seat == own and not self.is_onlooker, self.layout
        label = " You " if is_own else f" {clip(self.name_of(snake.seat), 10)} "
        (x, y), away = self.place(snake.body[0]), (layout.size > 1) + 1 + layout.dots // 3
        y += -away if y > away and (snake.heading != UP or y + away >= frame.height) else away
        x = max(0, min(x - width(label) // 2, layout.left + layout.columns - width(label)))
        skin = self.skins[snake.seat]
        paper = (
            "bright" if is_own else skin.ink if self.blocks and layout.size != 2 else skin.bands[0]
        )
        frame.text(x, y, label, "page", paper)
