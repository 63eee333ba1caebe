"""Snake's board, drawn at the largest square scale that fits."""

from collections import deque
from itertools import islice
from typing import NamedTuple, TypeVar

from termgames.api.art import burst, popup
from termgames.api.camera import Camera
from termgames.api.view import OUTRO_FRAMES, Moment, View
from termgames.games.snake.board import Board, opposite
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.view.tiles import (
    FRUIT,
    GROUND,
    MARKED_GROUND,
    WALL,
    Thing,
    stacked,
    tiles_for,
)
from termgames.terminal.canvas import Canvas, Frame, Size, Surface, solid

G = TypeVar("G", bound=SnakeGame)
SMALLEST, WIDE_ENOUGH = (40, 10), 80  # for the cards, and for the score line in full
# A snake is banded in these as it is laid. A band never moves, so a step paints just three cells.
SCALES = (("green", "lime", "green", "teal"), ("purple", "pink"))
BAND = 6
MEAL_TICKS = 4


class Scale(NamedTuple):
    columns: int
    half_rows: int

    def of(self, board: Board) -> Size:
        return board.width * self.columns, -(-board.height * self.half_rows // 2)

    def with_border(self, board: Board) -> Size:
        columns, rows = self.of(board)
        # The tallest nSnake levels fit 24 rows only without a border, and they bring their own.
        border = 0 if board.is_level and self == CHARACTERS else 2
        return max(columns + 2, SMALLEST[0]), max(rows + border, SMALLEST[1])


HALF_BLOCKS = Scale(1, 1)
CHARACTERS = Scale(1, 2)  # not square: for terminals with no half blocks


def scale_for(board: Board, space: Size, blocks: bool) -> Scale:
    for scale in (Scale(n, n) for n in (8, 6, 4, 2)):
        width, height = scale.with_border(board)
        if width <= space[0] and height <= space[1]:
            return scale
    return HALF_BLOCKS if blocks else CHARACTERS


class Painted:
    """A snake as the canvas has it, so that a frame need paint only its two ends."""

    def __init__(self) -> None:
        self.source: object = None  # the snake's own deque: a new life or a clone has another
        self.body: deque[int] = deque()
        self.steps = 0


class SnakeView(View[G]):
    has_faces = True  # so the cell behind a head changes with each step

    @classmethod
    def measure(cls, game: G, space: Size, blocks: bool) -> Size:
        scale = scale_for(game.board, space, blocks)
        (width, height), rows = scale.with_border(game.board), scale.of(game.board)[1]
        return max(width, min(space[0], WIDE_ENOUGH)), max(height, min(space[1], rows + 2))

    def __init__(self, game: G, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        board = self.board = game.board
        scale = self.scale = scale_for(board, (canvas.width, canvas.height), blocks)
        self.left, self.top = self.corner()
        self.camera = Camera(self.left, 2 * self.top, (scale.columns, 1), (scale.half_rows, 1))
        self._tiles = tiles_for((scale.columns, scale.half_rows // 2), canvas.stride, blocks)
        self._scenery = dict.fromkeys(self.marked(), MARKED_GROUND)
        self._scenery |= dict.fromkeys(board.walls, WALL)
        self._things: dict[int, Thing] = {}  # what the canvas has over the scenery
        self._painted = [Painted() for _ in game.snakes]
        self._food: set[int] = set()
        canvas.fill(self.left, self.top, *scale.of(board), solid("floor"))
        self._draw_border()
        for cell, thing in self._scenery.items():
            self.paint(canvas, cell, thing)

    def is_outdated(self) -> bool:
        return self.game.board is not self.board

    def corner(self) -> tuple[int, int]:
        columns, rows = self.scale.of(self.board)
        return (self.canvas.width - columns) // 2, (self.canvas.height - rows + 1) // 2

    def marked(self) -> list[int]:
        width, height = self.board.width, self.board.height
        if not self.blocks or self.scale == HALF_BLOCKS:
            return []
        return [y * width + x for y in range(1, height, 4) for x in range(2, width, 4)]

    def _draw_border(self) -> None:
        columns, rows = self.scale.of(self.board)
        if self.board.wrap:
            across, down = ("╌", "wall", "page"), ("╎", "wall", "page")
            above = below = across
        elif self.blocks:
            above, below, down = ("▀", "page", "wall"), ("▀", "wall", "page"), solid("wall")
        else:
            above = below = down = ("▒", "wall", "page")
        left, top, fill = self.left - 1, self.top - 1, self.canvas.fill
        fill(left, top + 1, 1, rows, down)
        fill(left + columns + 1, top + 1, 1, rows, down)
        fill(left, top, columns + 2, 1, above)
        fill(left, top + rows + 1, columns + 2, 1, below)
        if self.scale == HALF_BLOCKS and self.board.height % 2:
            for x in range(self.board.width):  # the last row of characters is half border
                self.canvas.dot(self.left + x, 2 * (self.top + rows) - 1, "wall")

    def catch_up(self) -> None:
        """Paint the cells that have changed since the last frame."""
        game = self.game
        gone: list[int] = []
        laid: dict[int, Thing] = {}
        for snake, painted in zip(game.snakes, self._painted, strict=True):
            body, shown, steps = snake.body, painted.body, snake.steps - painted.steps
            if body is not painted.source or steps >= len(body):
                gone += shown
                painted.source, painted.body = body, body.copy()
                laid.update(self.segments(snake, len(body)))
            elif steps:
                shown.extendleft([body[index] for index in range(steps - 1, -1, -1)])
                gone += [shown.pop() for _ in range(len(shown) - len(body))]
                laid.update(self.segments(snake, steps + self.has_faces))
            painted.steps = snake.steps
        if game.food != self._food:
            gone += self._food - game.food
            laid.update({cell: self.fruit_at(cell) for cell in game.food})
            self._food = game.food.copy()
        for cell in gone:
            del self._things[cell]
        self._things.update(laid)
        for cell in (*gone, *laid):
            self.paint(self.canvas, cell, self.thing_at(cell))

    def segments(self, snake: Snake, count: int) -> dict[int, Thing]:
        """How a snake's first cells look."""
        cells, way_to = list(islice(snake.body, count + 1)), self.board.way_to
        inks, skin = SCALES[snake.seat], "::" if snake.seat else ""
        things, ahead = {}, 0
        for index, cell in enumerate(cells[:count]):
            ink = inks[(snake.steps - index + 2) // BAND % len(inks)]
            if index + 1 < len(cells):
                back = way_to(cell, cells[index + 1])
            else:  # a tail that has moved trails off straight
                back = opposite(ahead) if snake.steps else ahead
            if index:
                things[cell] = Thing("body", ink, 1 << ahead | 1 << back, skin)
            else:
                things[cell] = Thing("head", ink, snake.heading)
            ahead = opposite(back)
        return things

    def fruit_at(self, cell: int) -> Thing:
        return FRUIT

    def thing_at(self, cell: int) -> Thing:
        return self._things.get(cell) or self._scenery.get(cell, GROUND)

    def place(self, cell: int) -> tuple[int, int]:
        return self.camera.cell(cell % self.board.width, cell // self.board.width)

    def paint(self, surface: Surface, cell: int, thing: Thing) -> None:
        (x, y), width = self.place(cell), self.board.width
        if self.scale != HALF_BLOCKS:
            surface.stamp(surface.index(x, y), self._tiles[thing])
        elif cell // width % 2:  # two cells share a character
            surface.put(x, y, stacked(self.thing_at(cell - width), thing))
        else:
            below = self.thing_at(cell + width) if cell + width < self.board.area else WALL
            surface.put(x, y, stacked(thing, below))

    def draw(self, moment: Moment) -> Frame:
        self.catch_up()
        game, frame = self.game, Frame(self.canvas)
        is_covered = self.draw_meal(frame, moment.outro)
        for snake in game.snakes:
            presses = moment.presses(snake.seat)
            if snake.crashed:
                self.draw_wreck(frame, snake, moment.outro if game.status == "over" else None)
            elif presses or snake.turns or is_covered:
                head = self._things[snake.body[0]]._replace(detail=snake.facing(presses))
                self.paint(frame, snake.body[0], head)
        return frame

    def draw_meal(self, frame: Frame, outro: int) -> bool:
        """Returns whether it drew the points, which may lie over a head."""
        tick, cell, points = self.game.last_meal
        age = self.game.ticks - tick + outro
        if is_fresh := age < MEAL_TICKS and cell < self.board.area:
            x, y = self.place(cell)
            popup(frame, x + 1, y, age * 2, f"+{points}", "yellow")
        return is_fresh

    def draw_wreck(self, frame: Frame, snake: Snake, outro: int | None) -> None:
        """The snake turns red, from its head back."""
        share = OUTRO_FRAMES if outro is None else outro
        for cell in islice(snake.body, 1, 1 + len(snake.body) * share // (OUTRO_FRAMES - 2)):
            self.paint(frame, cell, self._things[cell]._replace(ink="red"))
        self.paint(frame, snake.body[0], Thing("wreck", "red"))
        if outro is not None:
            burst(frame, *self.place(snake.body[0]), outro, "orange")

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
