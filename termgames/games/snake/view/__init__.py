"""Snake's board, drawn at the largest square scale that fits."""

from itertools import islice
from typing import NamedTuple, TypeVar

from termgames.engine.game import Actions
from termgames.games.snake.board import Board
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
from termgames.games.view import AFTERGLOW_FRAMES, View
from termgames.games.view.art import burst, popup
from termgames.terminal.canvas import Canvas, Frame, Size, Surface, solid

G = TypeVar("G", bound=SnakeGame)
SMALLEST_WINDOW = (40, 12)  # for the score line and the cards
# A snake is banded in these as it is laid. A band never moves, so a step paints just three cells.
SCALES = (("green", "lime", "green", "teal"), ("purple", "pink"))
BAND = 6
MEAL_TICKS = 4


class Scale(NamedTuple):
    columns: int
    half_rows: int

    def of(self, board: Board) -> Size:
        return board.width * self.columns, -(-board.height * self.half_rows // 2)


HALF_BLOCKS = Scale(1, 1)
CHARACTERS = Scale(1, 2)  # not square: for terminals with no half blocks


class SnakeView(View[G]):
    def __init__(self, game: G, size: Size, blocks: bool) -> None:
        super().__init__(game, size, blocks)
        self.lay_out()

    def lay_out(self) -> None:
        board = self.board = self.game.board
        scales = [Scale(n, n) for n in (8, 6, 4, 2)] + [HALF_BLOCKS if self.blocks else CHARACTERS]
        self.needs = self._room_for(scales[-1])
        self.scale = next((scale for scale in scales if self._fits(scale)), scales[-1])
        (columns, rows), (width, height) = self.scale.of(board), self._room_for(self.scale)
        width, height = max(width, min(self.size[0], 80)), max(height, min(self.size[1], rows + 4))
        self.canvas = Canvas(width, height)
        self.left, self.top = (width - columns) // 2, (height - rows + 1) // 2
        self.lay_tiles()

    def lay_tiles(self) -> None:
        """Work out where each cell's tile goes, and paint the board."""
        (columns, half_rows), stride = self.scale, self.canvas.width
        self._tiles = tiles_for((columns, half_rows // 2), stride, self.blocks)
        # Half blocks have no tiles: two cells share a character.
        cells = range(self.board.area) if self.scale != HALF_BLOCKS else ()
        self._origins = [y * stride + x for x, y in map(self.place, cells)]
        self.repaint()

    def _room_for(self, scale: Scale) -> Size:
        columns, rows = scale.of(self.board)
        # The tallest nSnake levels fit 24 rows only without a border, and they bring their own.
        border = 0 if self.board.is_level and scale == CHARACTERS else 2
        return max(columns + 2, SMALLEST_WINDOW[0]), max(rows + 2 + border, SMALLEST_WINDOW[1])

    def _fits(self, scale: Scale) -> bool:
        width, height = self._room_for(scale)
        return width <= self.size[0] and height <= self.size[1]

    def repaint(self) -> None:
        game = self.game
        self._owners, self._changes = game.owners, game.changes
        self._scenery = dict.fromkeys(self.marked(), MARKED_GROUND)
        self._scenery |= dict.fromkeys(self.board.walls, WALL)
        self.canvas.fill(self.left, self.top, *self.scale.of(self.board), solid("floor"))
        self._draw_border()
        bodies = (cell for snake in game.snakes for cell in snake.body)
        for cell in (*self._scenery, *game.food, *bodies):
            self.paint(self.canvas, cell, self.thing_at(cell))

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
        for y, cell in ((top, above), (top + rows + 1, below)):
            if 0 < y < self.canvas.height - 1:
                fill(left, y, columns + 2, 1, cell)
        if self.scale == HALF_BLOCKS and self.board.height % 2:
            for x in range(self.board.width):  # the last row of characters is half border
                self.canvas.dot(self.left + x, 2 * (self.top + rows) - 1, "wall")

    def catch_up(self) -> None:
        """Paint the cells that have changed since the last frame."""
        game = self.game
        missed = game.changes - self._changes
        if game.board is not self.board:
            self.lay_out()
        elif game.owners is not self._owners or missed > len(game.changed):
            self.repaint()
        elif missed:
            self._changes = game.changes
            for cell in islice(reversed(game.changed), missed):
                self.paint(self.canvas, cell, self.thing_at(cell))

    def thing_at(self, cell: int) -> Thing:
        game = self.game
        if snake := game.owners[cell]:
            return self.segment(snake, cell)
        if cell in game.food:
            return FRUIT
        return self._scenery.get(cell, GROUND)

    def segment(self, snake: Snake, cell: int) -> Thing:
        inks = SCALES[snake.seat]
        ink = inks[(self.game.laid[cell] + 2) // BAND % len(inks)]
        if cell == snake.body[0]:
            return Thing("head", ink, snake.heading)
        return Thing("body", ink, self.game.links[cell], "::" if snake.seat else "")

    def place(self, cell: int) -> tuple[int, int]:
        y, x = divmod(cell, self.board.width)
        return self.left + x * self.scale.columns, self.top + y * self.scale.half_rows // 2

    def paint(self, surface: Surface, cell: int, thing: Thing) -> None:
        if self._origins:
            surface.stamp(self._origins[cell], self._tiles[thing])
            return
        x, y = self.place(cell)
        if cell // self.board.width % 2:
            surface.put(x, y, stacked(self.thing_at(cell - self.board.width), thing))
        else:
            below = cell + self.board.width
            surface.put(
                x, y, stacked(thing, self.thing_at(below) if below < self.board.area else WALL)
            )

    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        self.catch_up()
        game, frame = self.game, Frame(self.canvas)
        is_covered = self.draw_meal(frame, afterglow)
        for snake in game.snakes:
            if snake.crashed:
                self.draw_wreck(frame, snake, afterglow if game.status == "over" else None)
            elif pending or snake.turns or is_covered:
                head = self.segment(snake, snake.body[0])
                self.paint(frame, snake.body[0], head._replace(detail=game.facing(snake, pending)))
        return frame

    def draw_meal(self, frame: Frame, afterglow: int) -> bool:
        """Returns whether it drew the points, which may lie over a head."""
        tick, cell, points = self.game.last_meal
        age = self.game.ticks - tick + afterglow
        if is_fresh := age < MEAL_TICKS and cell < self.board.area:
            x, y = self.place(cell)
            popup(frame, x + 1, y, age * 2, f"+{points}", "yellow")
        return is_fresh

    def draw_wreck(self, frame: Frame, snake: Snake, afterglow: int | None) -> None:
        """The snake turns red, from its head back."""
        share = AFTERGLOW_FRAMES if afterglow is None else afterglow
        for cell in islice(snake.body, 1, 1 + len(snake.body) * share // (AFTERGLOW_FRAMES - 2)):
            self.paint(frame, cell, self.segment(snake, cell)._replace(ink="red"))
        self.paint(frame, snake.body[0], Thing("wreck", "red"))
        if afterglow is not None:
            burst(frame, *self.place(snake.body[0]), afterglow, "orange")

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
