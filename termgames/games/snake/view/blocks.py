"""The board in half blocks. These painters are for cells of one pixel and of two."""

from collections.abc import Mapping
from functools import lru_cache

from termgames.api import Bitmap, Cell, Surface, solid
from termgames.games.snake.board import DOWN, LEFT, RIGHT, UP
from termgames.games.snake.view import sprites
from termgames.games.snake.view.painter import Painter
from termgames.games.snake.view.pieces import HEAD_MARKS, Piece
from termgames.games.snake.view.scenery import scenery, shape_of

EDIBLE = ("fruit", "star")
_EYES = {UP: "°°", RIGHT: " •", DOWN: "oo", LEFT: "• "}
_TAILS = {UP: "▌▐", RIGHT: "▄ ", DOWN: "▌▐", LEFT: " ▄"}  # what is cut away, by the way ahead
# Side blocks cost two changes of pen, which the arena cannot afford for every snake.
_MARKED_TAILS = _TAILS | {UP: "\\/", DOWN: "/\\"}
_bitmap = lru_cache(maxsize=1024)(Bitmap)


class BlockPainter(Painter):
    def paint_scenery(self) -> None:
        canvas = self.canvas
        size = canvas.width, canvas.height
        self.scenery = scenery(shape_of(self.board), self.layout, size, self.setting)
        self._grounds: dict[int, Bitmap] = {}
        for y, row in enumerate(self.scenery.cells):
            canvas.stamp(canvas.index(0, y), enumerate(row))

    def clear(self, cell: int) -> None:
        """Paint a cell's ground. It may be just above the board, where leaves reach."""
        (x, y), size = self.dot(cell), self.layout.size
        if cell not in self._grounds:
            rows = self.scenery.pixels[max(y, 0) : y + size]
            self._grounds[cell] = _bitmap(tuple(tuple(row[x : x + size]) for row in rows))
        self._grounds[cell].draw(self.canvas, x, max(y, 0))

    def draw_leaves(self, surface: Surface, cell: int, below: Piece) -> None:
        sprites.fruit(below, self.layout.size)[1].draw(surface, *self.dot(cell))


class DotPainter(BlockPainter):
    """A cell is one pixel, so shades stand for shapes."""

    def repaint(self, cell: int, pieces: Mapping[int, Piece]) -> None:
        if piece := pieces.get(cell):
            self.draw(self.canvas, cell, piece)
        else:
            x, y = self.dot(cell)
            self.canvas.dot(x, y, self.scenery.pixels[y][x])

    def draw(self, surface: Surface, cell: int, piece: Piece) -> None:
        kind, skin = piece.kind, piece.skin
        if kind in EDIBLE:
            ink = "red" if kind == "fruit" else "yellow"
        elif kind in ("head", "own head", "wreck"):
            ink = skin.light if skin.marks and kind == "head" else "bright"
        elif kind == "body":
            ink = skin.ink
        else:
            ink = skin.accent if kind == "bulge" else f"dark {skin.ink}"
        surface.dot(*self.dot(cell), ink)

    def draw_ghost(
        self, surface: Surface, cell: int, piece: Piece, pieces: Mapping[int, Piece]
    ) -> None:
        surface.dot(*self.dot(cell), piece.skin.accent if piece.kind == "head" else piece.skin.ink)

    def point(self, surface: Surface, cell: int, way: int) -> None:
        surface.dot(*self.dot(cell), "dim")


class PairPainter(BlockPainter):
    """A cell is two characters. A snake's details are cut out of one colour, to save bytes."""

    def paint_scenery(self) -> None:
        super().paint_scenery()
        layout, canvas = self.layout, self.canvas
        self._ground = self.setting.ground[1]
        self._first = canvas.index(layout.left, layout.top)
        self._rows = self.scenery.cells[layout.top : layout.top + layout.rows]
        if layout.top + layout.rows == canvas.height:  # a hairline stands in for the lower edge
            edge = ("▁", "dark cyan" if self.board.wrap else self.setting.stone[0], self._ground)
            row = self._rows[-1] = self._rows[-1].copy()
            for x in range(self.board.width):
                if self.board.area - self.board.width + x not in self.board.walls:
                    row[layout.left + 2 * x : layout.left + 2 * x + 2] = edge, edge
            canvas.stamp(canvas.index(0, canvas.height - 1), enumerate(row))

    def repaint(self, cell: int, pieces: Mapping[int, Piece]) -> None:
        canvas, width = self.canvas, self.board.width
        y, x = divmod(cell, width)
        index = self._first + y * canvas.stride + 2 * x
        if piece := pieces.get(cell):
            canvas.stamp(index, _pair(piece, self._ground))
        elif (below := pieces.get(cell + width)) and below.kind in EDIBLE:
            self.clear(cell)
            self.draw_leaves(canvas, cell, below)
        elif y < 0:
            self.clear(cell)
        else:
            at = self.layout.left + 2 * x
            canvas.stamp(index, enumerate(self._rows[y][at : at + 2]))

    def draw(self, surface: Surface, cell: int, piece: Piece) -> None:
        y, x = divmod(cell, self.board.width)
        surface.stamp(self._first + y * surface.stride + 2 * x, _pair(piece, self._ground))

    def draw_ghost(
        self, surface: Surface, cell: int, piece: Piece, pieces: Mapping[int, Piece]
    ) -> None:
        if (below := pieces.get(cell + self.board.width)) and below.kind in EDIBLE:
            return  # its leaves are here
        shade = "▒" if piece.kind == "head" else "░"
        surface.fill(*self.middle(cell), 2, 1, (shade, piece.skin.accent, self._ground))

    def point(self, surface: Surface, cell: int, way: int) -> None:
        x, y = self.middle(cell)
        surface.put(x + (way == LEFT), y, ("▲▶▼◀"[way], "bright", self._ground))


@lru_cache(maxsize=4096)
def _pair(piece: Piece, ground: str) -> list[tuple[int, Cell]]:
    kind, skin, back, ahead, _ = piece
    ink = piece.band
    if kind == "fruit":
        return [(0, ("▀", skin.light, ink)), (1, solid(ink))]
    if kind in ("head", "own head"):
        marks = HEAD_MARKS[ahead] if skin.marks else _EYES[ahead]  # eyes are lost among marks
    elif kind == "tail":
        marks = (_MARKED_TAILS if skin.marks else _TAILS)[ahead]
    elif kind != "body":
        marks = {"star": "**", "wreck": "xx", "bulge": "()"}[kind]
    elif skin.marks:
        marks = skin.marks
    else:
        # A hairline on the sides where the body does not go on keeps the coils apart.
        links = back, ahead
        marks = "▁▁" if DOWN not in links else "  " if RIGHT in links else " ▕"
    return list(enumerate(solid(ink) if mark == " " else (mark, ground, ink) for mark in marks))
