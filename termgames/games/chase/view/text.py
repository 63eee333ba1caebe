"""The chase in characters, for terminals without half blocks or colour."""

import math

from termgames.api import BURST_AGES, Camera, Canvas, Dice, Frame, Size, burst, popup, solid, wall
from termgames.games.chase.field import ACROSS, DOWN, TILE
from termgames.games.chase.hero import BOX, HEIGHT, WIDTH
from termgames.games.chase.view.characters import WIDTHS, character
from termgames.games.chase.view.painter import BURST_TICKS, POPUP_TICKS, Look, Painter, Scene, Side

LEAST = (42, 12)
GAUGE_TILES = 3
# For each place, the ink of its walls and the marks on its ground.
PLACES = (
    ("green", ("\\/", ",", "'")),
    ("brown", ("~", ".", "~~")),
    ("wall", ("_", ".", "__")),
    ("cyan", ("/", ".", "'")),
    ("orange", ("`", ".", ",")),
)


class TextPainter(Painter):
    @staticmethod
    def measure(space: Size) -> Size:
        """A tile is two columns to a row, give or take an eighth."""
        columns, rows = max(space[0], LEAST[0]) - 2, max(space[1], LEAST[1]) - 2
        widest = max(rows * ACROSS * 9 // (DOWN * 4), LEAST[0] - 2)
        tallest = max(columns * DOWN * 9 // (ACROSS * 16), LEAST[1] - 2)
        return min(columns, widest) + 2, min(rows, tallest) + 2

    def __init__(self, canvas: Canvas, reach: int) -> None:
        super().__init__(canvas, reach)
        columns, rows = self._columns, self._rows = canvas.width - 2, canvas.height - 2
        self._camera = Camera(1, 2, (columns, WIDTH), (2 * rows, HEIGHT))
        room = min(columns, 4 * rows) * reach / WIDTH + 1.2
        self._width = max(width for width in WIDTHS if width <= max(room, WIDTHS[0]))
        self._gauge = GAUGE_TILES * columns // ACROSS
        self._bars: dict[str, object] = {}  # what each shows now

    def cell(self, x: int, y: int) -> tuple[int, int]:
        return self._camera.cell(x + BOX // 2, y + BOX // 2)

    def rows_beside(self, x: int, y: int) -> tuple[int, int]:
        top = self._top(y)
        return top - 1, top + self._width // 2

    def _top(self, y: int) -> int:
        """A figure's first row."""
        height = self._width // 2
        top = 1 + round((y + BOX // 2) * self._rows / HEIGHT - height / 2)
        return min(max(1, top), 1 + self._rows - height)

    def stride(self, x: int, y: int) -> int:
        column, row = self.cell(x, y)
        return (column // self._width + row // 2) % 2

    def scenery(self, scene: Scene) -> None:
        canvas, columns, rows, dice = self.canvas, self._columns, self._rows, Dice(3)
        (ink, marks), self._bars = PLACES[scene.place % len(PLACES)], {}
        stone = (wall(blocks=False)[0], ink, "floor")
        canvas.fill(0, 0, canvas.width, canvas.height, stone)
        canvas.fill(1, 1, columns, rows, solid("floor"))
        for _ in range(columns * rows // 80):
            canvas.text(
                dice.between(1, columns - 1), dice.between(1, rows), dice.pick(marks), "shade"
            )
        for tile in scene.blocked:
            x, y = tile % ACROSS * TILE, tile // ACROSS * TILE
            (left, top), (right, bottom) = self._corner(x, y), self._corner(x + TILE, y + TILE)
            canvas.fill(left, top, right - left, bottom - top, stone)

    def _corner(self, x: int, y: int) -> tuple[int, int]:
        """The nearest corner of a cell."""
        return 1 + round(x * self._columns / WIDTH), 1 + round(y * self._rows / HEIGHT)

    def time_bar(self, share: float, ink: str, change: float, change_ink: str) -> None:
        length = self._columns - 2 * self._gauge - 2
        lit, changed = (math.ceil(length * min(1, max(0, end))) for end in (share, share + change))
        if (lit, changed, ink) != self._bars.get("time"):
            self._bars["time"], x = (lit, changed, ink), 1 + self._gauge
            mark = "!" if ink.endswith("red") else "="
            self.canvas.text(x, 0, f"[{mark * lit:<{length}}]", ink, "page")
            marks = "x" * (changed - lit) + "+" * (lit - changed)
            self.canvas.text(x + 1 + min(lit, changed), 0, marks, change_ink, "page")

    def gauge(self, side: Side, label: str, share: float, ink: str) -> None:
        length = self._gauge - 4
        lit = math.ceil(length * share)
        if self._bars.get(side, 0) != (shown := lit and (lit, label, ink)):
            self._bars[side] = shown
            left = 1 + (self._columns - self._gauge) * (side == "right")
            if lit:
                self.canvas.text(left, 0, f" {label:>2} {'>' * lit:<{length}}", ink, "page")
            else:
                self.canvas.fill(left, 0, self._gauge, 1, self.canvas.get(0, 0))

    def figure(self, frame: Frame, x: int, y: int, look: Look) -> None:
        width, height = self._width, self._width // 2
        left = self._camera.cell(x, y)[0] - (width - BOX * self._columns // WIDTH) // 2
        left, top = max(1, min(left, 1 + self._columns - width)), self._top(y)
        sprite = character(look.name, width, look.pose % 2 == 1, look.is_mirrored, look.sunk)
        sprite.draw(frame, left, top, look.flash or look.ink)
        if look.halo:
            for side in (left - 1, left + width):
                frame.text(side, top + (height - 1) // 2, "*", look.halo)

    def remark(self, frame: Frame, x: int, y: int, mark: str, ink: str) -> None:
        x, y = self.cell(x, y)
        frame.text(x + self._width // 2 + 1, max(1, y - self._width // 4), mark, ink)

    def burst(self, frame: Frame, x: int, y: int, age: int, ink: str) -> None:
        burst(frame, *self.cell(x, y), age * BURST_AGES // BURST_TICKS, ink)

    def popup(self, frame: Frame, x: int, y: int, age: int, text: str, ink: str) -> None:
        x, y = self.cell(x, y)
        popup(frame, x, y - self._width // 4, age * BURST_AGES // POPUP_TICKS, text, ink)

    def headline(self, frame: Frame, text: str, ink: str) -> None:
        frame.centre(frame.height - 1, f"  {' '.join(text)}  ", "page", ink)
