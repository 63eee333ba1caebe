"""The board in characters, for terminals with no half blocks or no colour."""

from collections.abc import Mapping
from functools import lru_cache

from termgames.api import Cell, Surface, solid, wall
from termgames.games.snake.view.painter import Painter
from termgames.games.snake.view.pieces import HEAD_MARKS, Piece

_FLOOR = solid("floor")
_ARROWS = "^>v<"
_OWN_HEADS = ("@^", "@>", "@v", "<@")
_LARGE_HEADS = ("o/\\o|    ", "  o\\|  o/", "    |o\\/o", "/o  |\\o  ")
_LARGE = {
    "fruit": " ,/ |(__)",
    "star": "\\**/|/**\\",
    "wreck": "x  x| /\\ ",
    "bulge": "/  \\|\\__/",
}


class TextPainter(Painter):
    def paint_scenery(self) -> None:
        (size, dots, left, top, columns, rows, _), fill = self.layout, self.canvas.fill
        if self.board.wrap:
            across, down = ("╌", "wall", "page"), ("╎", "wall", "page")
        else:
            across = down = ("▒", "wall", "page")
        fill(left - 1, top, columns + 2, rows, down)
        fill(left - 1, top - 1, columns + 2, 1, across)
        fill(left - 1, top + rows, columns + 2, 1, across)
        fill(left, top, columns, rows, _FLOOR)
        self._lowest = self.board.area  # the first cell that stands in for the lower edge
        if top + rows == self.canvas.height and size == 2:
            self._lowest -= self.board.width
            fill(left, top + rows - 1, columns, 1, ("_", "wall", "floor"))
        for cell in self.board.walls:
            x, y = self.dot(cell)
            fill(x, y // 2, size, dots // 2, wall(blocks=False))

    def repaint(self, cell: int, pieces: Mapping[int, Piece]) -> None:
        if piece := pieces.get(cell):
            self.draw(self.canvas, cell, piece)
        else:
            (x, y), layout = self.dot(cell), self.layout
            ground = _FLOOR if cell < self._lowest else ("_", "wall", "floor")
            self.canvas.fill(x, y // 2, layout.size, layout.dots // 2, ground)

    def draw(self, surface: Surface, cell: int, piece: Piece) -> None:
        x, y = self.dot(cell)
        surface.stamp(surface.index(x, y // 2), _tile(piece, self.layout.size, surface.stride))

    def draw_ghost(
        self, surface: Surface, cell: int, piece: Piece, pieces: Mapping[int, Piece]
    ) -> None:
        (x, y), layout = self.dot(cell), self.layout
        mark = ":" if piece.kind == "head" else "."
        surface.fill(x, y // 2, layout.size, layout.dots // 2, (mark, "dim", "floor"))

    def point(self, surface: Surface, cell: int, way: int) -> None:
        surface.put(*self.middle(cell), (_ARROWS[way], "bright", "floor"))


@lru_cache(maxsize=2048)
def _tile(piece: Piece, size: int, stride: int) -> list[tuple[int, Cell]]:
    ink, is_fruit = piece.band, piece.kind == "fruit"
    return [
        (y * stride + x, (mark, ink, "floor") if is_fruit else (mark, "floor", ink))
        for y, row in enumerate(_marks(piece, size))
        for x, mark in enumerate(row)
    ]


def _marks(piece: Piece, size: int) -> list[str]:
    kind, body = piece.kind, piece.skin.marks or "[]"
    if kind == "own head":
        if size > 2:
            return [row.replace("o", "@") for row in _marks(piece._replace(kind="head"), size)]
        return [_OWN_HEADS[piece.ahead] if size == 2 else "#"]
    if size == 1:
        marks = {"fruit": "@", "star": "*", "wreck": "x", "bulge": "O", "tail": "."}
        return [
            _ARROWS[piece.ahead] if kind == "head" else marks.get(kind, piece.skin.marks[:1] or "o")
        ]
    if size == 2:
        marks = {"fruit": "()", "star": "**", "wreck": "xx", "bulge": "{}"}
        return [HEAD_MARKS[piece.ahead] if kind == "head" else marks.get(kind, body)]
    if art := _LARGE_HEADS[piece.ahead] if kind == "head" else _LARGE.get(kind):
        rows = [row.center(size) for row in art.split("|")]
        above, below = (size // 2 - 2) // 2, (size // 2 - 1) // 2
        return [" " * size] * above + rows + [" " * size] * below
    return [(". " if kind == "tail" else body) * (size // 2)] * (size // 2)
