"""How one cell of the board looks, at each scale."""

from functools import lru_cache
from typing import NamedTuple

from termgames.api.art import wall
from termgames.games.snake.board import DOWN, LEFT, RIGHT, UP
from termgames.terminal.canvas import Canvas, Cell, halves, solid

FLOOR = solid("floor")
_EYES = {UP: "°°", RIGHT: " •", DOWN: "••", LEFT: "• "}
_PLAIN_EYES = {UP: "^^", RIGHT: ":>", DOWN: "vv", LEFT: "<:"}


class Thing(NamedTuple):
    kind: str  # floor, wall, fruit, star, body, head or wreck
    ink: str
    detail: int = 0  # a body's links, or the way that a head faces
    skin: str = ""  # two marks that tell one snake from another without colour


GROUND, WALL = Thing("floor", "floor"), Thing("wall", "wall")
MARKED_GROUND = Thing("floor", "floor", 1)  # a few faint dots help the eye to line a turn up
FRUIT, STAR = Thing("fruit", "red"), Thing("star", "yellow")


class Tiles(dict[Thing, list[tuple[int, Cell]]]):
    """Each thing's cells at one scale, by their offsets in a canvas that is `stride` wide."""

    def __init__(self, size: tuple[int, int], stride: int, blocks: bool) -> None:
        self._size, self._stride, self._blocks = size, stride, blocks

    def __missing__(self, thing: Thing) -> list[tuple[int, Cell]]:
        (columns, rows), stride, blocks = self._size, self._stride, self._blocks
        if thing.kind in ("floor", "wall"):
            cells = [wall(blocks) if thing == WALL else FLOOR] * (columns * rows)
            if thing == MARKED_GROUND:
                cells[rows // 2 * columns + columns // 2] = ("·", "wall", "floor")
        elif blocks and rows > 1:
            cells = _large(thing, columns).cells
        else:
            cells = _pair(thing, blocks) * (rows * rows) if columns > 1 else [_single(thing)]
        self[thing] = [(at // columns * stride + at % columns, c) for at, c in enumerate(cells)]
        return self[thing]


tiles_for = lru_cache(maxsize=64)(Tiles)


def stacked(top: Thing, bottom: Thing) -> Cell:
    """Two things in one character. Fruit is dotted, so that it differs by more than colour."""
    if top.kind in ("fruit", "star"):
        return ("⠛", top.ink, bottom.ink) if bottom == GROUND else halves(top.ink, _dot(bottom))
    if bottom.kind in ("fruit", "star") and top == GROUND:
        return ("⣤", bottom.ink, top.ink)
    return halves(_dot(top), _dot(bottom))


def _dot(thing: Thing) -> str:
    return "bright" if thing.kind == "head" else thing.ink


def _pair(thing: Thing, blocks: bool) -> list[Cell]:
    kind, ink, detail, skin = thing
    if kind == "fruit":
        if blocks:
            return [solid(ink), ("▝", "lime", ink)]
        return [("(", ink, "floor"), (")", ink, "floor")]
    if kind == "star":
        marks = "**"
    elif kind == "wreck":
        marks = "xx"
    elif kind == "head":
        marks = (_EYES if blocks else _PLAIN_EYES)[detail]
    elif skin or not blocks:
        marks = skin or "[]"
    else:
        # A hairline on the sides where the body does not go on keeps the coils apart.
        marks = "▁▁" if not detail & 1 << DOWN else "  " if detail & 1 << RIGHT else " ▕"
    return [solid(ink) if mark == " " else (mark, "floor", ink) for mark in marks]


def _single(thing: Thing) -> Cell:
    if thing.kind in ("fruit", "star"):
        return ("@" if thing == FRUIT else "*", thing.ink, "floor")
    marks = {"head": "^>v<"[thing.detail % 4], "wreck": "x", "body": thing.skin[:1] or "o"}
    return (marks[thing.kind], "floor", thing.ink)


def _large(thing: Thing, side: int) -> Canvas:
    """A picture of `side` by `side` dots. Its last row and column are the gap to the next."""
    kind, ink, detail, skin = thing
    last = side - 2
    corners = [(0, 0), (last, 0), (last, last), (0, last)]  # clockwise from the top left
    dots = {(x, y): ink for x in range(last + 1) for y in range(last + 1)}
    if kind == "body":
        if detail & 1 << RIGHT:
            dots |= {(last + 1, y): ink for y in range(last + 1)}
        if detail & 1 << DOWN:
            dots |= {(x, last + 1): ink for x in range(last + 1)}
        if skin:
            dots[last // 2, last // 2] = "floor"
    elif kind == "head":
        dots = {(x, y): ink for x in range(last + 1 + (detail == LEFT)) for y in range(last + 1)}
        if detail == UP:
            dots |= {(x, last + 1): ink for x in range(last + 1)}
        for x, y in (corners[detail], corners[(detail + 1) % 4]):
            inward = last > 2
            dots[abs(x - inward), abs(y - inward)] = "floor" if inward else "bright"
    elif kind == "wreck":
        dots |= {(x, y): "floor" for x, y in dots if x in (y, last - y)}
    else:
        dots |= dict.fromkeys(corners if last > 2 or kind == "star" else (), "floor")
        dots[last // 2 + 1, 0] = "lime" if kind == "fruit" else ink
    canvas = Canvas(side, side // 2, FLOOR)
    for (x, y), colour in dots.items():
        canvas.dot(x, y, colour)
    return canvas
