"""The board where a cell is three pixels or more. Here a snake's ends glide, over the canvas."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from termgames.api import Bitmap, Surface
from termgames.games.snake.board import BLOCKED, DOWN, RIGHT, opposite
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.view import sprites
from termgames.games.snake.view.blocks import EDIBLE, BlockPainter
from termgames.games.snake.view.pieces import STEPS, Piece, Skin
from termgames.games.snake.view.tube import WHOLE, Tube, tube_for

FLICK_STEPS, BLINK_STEPS = 17, 43  # from one to the next


class Pose(NamedTuple):
    """All that a snake's ends look like at one moment."""

    way: int  # that its face looks
    glide: int  # pixels by which its head is past the middle of its cell
    tail: int  # and the same for its tail
    face: str  # head, bite, blink, pressed or wreck
    has_tongue: bool = False


class GlidingPainter(BlockPainter):
    def paint_scenery(self) -> None:
        super().paint_scenery()
        self.tube = tube_for(self.layout.size)
        self._inked: set[int] = set()  # the cells that have more than ground on the canvas

    def repaint(self, cell: int, pieces: Mapping[int, Piece]) -> None:
        piece, below = pieces.get(cell), pieces.get(cell + self.board.width)
        if cell in self._inked:
            self._inked.remove(cell)
            self.clear(cell)
        if below and below.kind in EDIBLE:
            self._inked.add(cell)
            self.draw_leaves(self.canvas, cell, below)
        if piece and piece.kind not in ("head", "taper", "tail"):
            self._inked.add(cell)
            self.draw(self.canvas, cell, piece)

    def draw(self, surface: Surface, cell: int, piece: Piece) -> None:
        if piece.kind in EDIBLE:
            sprites.fruit(piece, self.layout.size)[0].draw(surface, *self.dot(cell))
        else:
            self.tube.length(*piece[1:]).draw(surface, *self.dot(cell))

    def draw_ghost(
        self, surface: Surface, cell: int, piece: Piece, pieces: Mapping[int, Piece]
    ) -> None:
        _ghost(self.tube, piece).draw(surface, *self.dot(cell))
        if (below := pieces.get(cell + self.board.width)) and below.kind in EDIBLE:
            self.draw_leaves(surface, cell, below)

    def pose(
        self, game: SnakeGame, snake: Snake, way: int, fraction: float, is_plain: bool
    ) -> Pose:
        """A head is in the middle of its cell halfway through a step, so a turn looks on time."""
        tube, moves = self.tube, self.board.moves[way]
        glide = 0 if game.hold or game.status != "playing" else tube.glide(fraction)
        if snake.moved != game.ticks:
            glide = max(glide, 0)
        # A tail that stayed put in this step waits where the last one left it.
        tail = tube.side // 2 if snake.meals[-1:] == (snake.steps,) else glide
        tail -= tail % 2  # by two pixels at a time, which is hardly seen and saves bytes
        ahead = moves[snake.body[0]]
        if snake.crashed or ahead == BLOCKED or game.occupants[ahead]:
            gap = tube.side - tube.thickness - tube.inset if way in (RIGHT, DOWN) else tube.inset
            if snake.crashed:
                return Pose(snake.heading, 0, 0, "pressed" if snake.waited else "wreck")
            if ahead != snake.body[-1]:  # its own tail keeps ahead of it
                if fraction == 1 and not game.hold:
                    return Pose(way, gap, tail, "pressed")
                is_turning_late = glide < 0 and way != snake.heading
                return Pose(way, glide if is_turning_late else min(glide, gap - 1), tail, "head")
        beyond = moves[ahead]
        if ahead in game.food or beyond in game.food:
            return Pose(way, glide, tail, "bite")
        beat = 5 if is_plain else snake.steps + 5 * snake.seat
        has_room = beyond != BLOCKED and not game.occupants[beyond] and not game.occupants[ahead]
        face = "blink" if beat % BLINK_STEPS == 9 else "head"
        return Pose(way, glide, tail, face, has_room and beat % FLICK_STEPS < 3)

    def draw_ends(
        self, surface: Surface, snake: Snake, pose: Pose, pieces: Mapping[int, Piece]
    ) -> None:
        """What the canvas leaves out, but for the head: the tail, the bulges and the neck."""
        tube, body, length = self.tube, snake.body, self.tube.length
        if len(body) == 1:  # a level may leave no room for more than a head
            return
        tip = pose.tail - tube.side // 2
        _, skin, back, ahead, beat = pieces[body[-1]]
        if tip < -tube.side // 2 and self.board.moves[back][body[-1]] == snake.trail != BLOCKED:
            trail = length(skin, back, opposite(back), 0, tip + tube.side)
            trail.draw(surface, *self.dot(snake.trail))
        length(skin, back, ahead, beat, tip).draw(surface, *self.dot(body[-1]))
        if len(body) > 2:
            _, skin, back, ahead, beat = pieces[body[-2]]
            length(skin, back, ahead, beat, tip - tube.side).draw(surface, *self.dot(body[-2]))
        _, skin, back, _, beat = pieces[body[0]]
        if pose.glide > 0:
            neck = length(skin, back, pose.way, beat, -WHOLE, pose.glide)
        else:
            neck = length(skin, back, opposite(back), beat, -WHOLE, pose.glide)
        neck.draw(surface, *self.dot(body[0]))
        for meal in snake.meals:
            index = snake.steps - meal
            if 0 < index < len(body) and pieces[body[index]].kind == "bulge":
                (x, y), out = self.dot(body[index]), (tube.inset - 1) * tube.zoom
                tube.bulge(pieces[body[index]].skin).draw(surface, x + out, y + out)

    def draw_head(
        self, surface: Surface, snake: Snake, pose: Pose, skin: Skin, before: str
    ) -> None:
        """`before` names a sprite that goes before its nose, if any does."""
        picture, left, top = head(self.tube, skin, pose.face, pose.way, before)
        way = pose.way if pose.glide > 0 else snake.heading
        (across, down), cell, glide = STEPS[way], snake.body[0], pose.glide * self.tube.zoom
        x, y = self.dot(cell)
        picture.draw(surface, x + left + across * glide, y + top + down * glide)
        if self.board.wrap and glide and pose.face != "pressed":  # it may be on both sides at once
            side = self.layout.size if glide > 0 else -self.layout.size
            other = self.board.moves[way if glide > 0 else opposite(way)][cell]
            if other != BLOCKED and (at := self.dot(other)) != (x + across * side, y + down * side):
                glide -= side
                picture.draw(surface, at[0] + left + across * glide, at[1] + top + down * glide)

    def point(self, surface: Surface, cell: int, way: int) -> None:
        """The pointer is part of the head, so that it glides too."""


@lru_cache(maxsize=256)
def _ghost(tube: Tube, piece: Piece) -> Bitmap:
    """Every other pixel of a body, so that the ground shows through. Only its head is whole."""
    kind, skin, back, ahead, _ = piece
    if kind == "head":
        return tube.length(skin, back, opposite(back), 0, -WHOLE, tube.thickness // 2)
    tip = -tube.side // 2 if kind == "tail" else -WHOLE
    rows = tube.length(skin, back, ahead, 0, tip).pixels
    return Bitmap(
        [None if (x // tube.zoom + y // tube.zoom) % 2 else ink for x, ink in enumerate(row)]
        for y, row in enumerate(rows)
    )


@lru_cache(maxsize=1024)
def head(tube: Tube, skin: Skin, face: str, way: int, before: str) -> tuple[Bitmap, int, int]:
    """A head, and its place from the top left of its cell. Its nose is a pixel past the body's."""
    sheet, thickness = sprites.sheet(), tube.thickness
    inks = {"light green": skin.light, "green": skin.ink, "dark green": skin.dark}
    if face in ("blink", "wreck"):
        inks |= {"bright": skin.dark, "page": skin.dark if face == "blink" else "bright"}
    elif skin.ink == "bright":  # white eyes would be lost on it
        inks |= {"bright": "blue"}
    rows = list(sheet.get("bite" if face == "bite" else "head", thickness).recoloured(inks).pixels)
    behind = len(rows[0]) - thickness - 1
    if face in ("pressed", "wreck"):
        rows = [row[:-1] for row in rows]
    if before:
        extra = sheet.get(before, thickness)
        blank = [(None,) * extra.width] * ((len(rows) - extra.height) // 2)
        rows = [row + more for row, more in zip(rows, [*blank, *extra.pixels, *blank], strict=True)]
    along = -behind if way in (RIGHT, DOWN) else thickness + behind - len(rows[0])
    left, top = (along, -1) if STEPS[way][0] else (-1, along)
    picture = sprites.zoomed(sprites.facing(Bitmap(rows), way), tube.zoom)
    return picture, (tube.inset + left) * tube.zoom, (tube.inset + top) * tube.zoom
