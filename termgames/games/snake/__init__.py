"""Snake."""

import re
import zlib
from collections.abc import Callable
from typing import Any

from termgames.engine.errors import BadInput, quote
from termgames.engine.game import DIRECTIONS
from termgames.engine.listing import Listing, Mode
from termgames.engine.options import Option, parse_fps, whole_number
from termgames.games.snake.board import MAX_SIDE, MIN_SIDE
from termgames.games.snake.level import parse_level, read_level

MAX_SERVED_CELLS = 80 * 42


def _parse_size(value: Any) -> list[int]:
    sides = value
    if isinstance(value, str) and (typed := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", value)):
        sides = [int(side) for side in typed.groups()]
    match sides:
        case [int(width), int(height)] if MIN_SIDE <= min(sides) <= max(sides) <= MAX_SIDE:
            return [width, height]
    limits = f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
    raise BadInput(f"must be WxH, from {limits}, not {quote(value)}")


def _level_label(level: dict[str, Any]) -> str:
    # Two files may share a name, and one file may be edited: the walls make the table.
    walls = zlib.crc32("\n".join(level["rows"]).encode())
    return f"{level['name'].lower()} #{walls:08x}"


def _when_many(things: str) -> Callable[[int], str]:
    return lambda count: f"{count} {things}" if count > 1 else ""


def _too_large(size: list[int]) -> str | None:
    is_large = size[0] * size[1] > MAX_SERVED_CELLS
    return f"boards here have at most {MAX_SERVED_CELLS} cells" if is_large else None


SPEED = Option("fps", "N", "steps a second", parse_fps, 10, "{} fps".format)
SIZE = Option(
    "size", "WxH", "the board, from 4x4 to 200x200 (default 38x20)", _parse_size, [38, 20],
    "{0[0]}x{0[1]}".format, served=_too_large,
)  # fmt: skip
LEVEL = Option(
    "level", "NAME_OR_FILE", "a built-in level, or a text file in nSnake's format", parse_level,
    label=_level_label, replaces="size", read=read_level,
)  # fmt: skip
FRUIT = Option("fruit", "N", "fruit at once, 1 to 99", whole_number(1, 99), 1, _when_many("fruit"))
PLAYERS = Option(
    "players",
    "1|2",
    "2 is a duel, WASD against arrows",
    whole_number(1, 2),
    1,
    _when_many("players"),
)

_BASICS = ("Eat fruit to grow. Turns queue up, so two quick", "presses make a U-turn.", "")
_CLASSIC = Mode(
    name="classic",
    blurb="Eat, grow, and fill the board.",
    help=(*_BASICS, "A wall or your own body ends the game.", "Fill the board to win."),
    core="modes:classic",
    tuning="modes:ClassicTuning",
    view="view.modes:classic",
    pilot="pilot:pilot",
    options=(SPEED, SIZE, LEVEL, FRUIT, PLAYERS),
    hints=((DIRECTIONS, "steer"),),
    preview={"size": "23x16", "fps": 15},
)

LISTING = Listing(
    name="snake",
    package=__name__,
    modes=(
        _CLASSIC,
        _CLASSIC._replace(
            name="wrap",
            blurb="The edges connect.",
            help=(*_BASICS, "Leave by one edge and come in by the other.", "Mind your own body."),
            core="modes:wrapping",
        ),
        _CLASSIC._replace(
            name="arcade",
            blurb="Ever faster, with bonus fruit and combos.",
            help=(
                *_BASICS,
                "Each stage is faster than the last.",
                "Go straight for the next fruit to build a combo.",
                "A star is worth five fruit, and does not stay.",
            ),
            core="modes:Arcade",
            tuning="modes:ArcadeTuning",
            view="view.modes:ArcadeView",
            options=(SPEED, SIZE, LEVEL, FRUIT),
        ),
        _CLASSIC._replace(
            name="maze",
            blurb="Twelve levels, then mazes without end.",
            help=(
                *_BASICS,
                "Eat a level's quota of fruit to clear it.",
                "You have three lives, and gain one every third level.",
            ),
            core="maze:Maze",
            tuning="maze:MazeTuning",
            view="view.modes:MazeView",
            options=(SPEED, LEVEL, FRUIT),
            preview={"level": "pinwheel"},
        ),
        _CLASSIC._replace(
            name="arena",
            blurb="Many snakes, one board. The dead are food.",
            help=(
                *_BASICS,
                "Yours is the snake with the white head.",
                "The edges connect. Make others run into you,",
                "then eat what they leave.",
            ),
            core="arena:Arena",
            tuning="arena:ArenaTuning",
            view="view.arena:ArenaView",
            options=(SPEED,),
            preview={},
            online=True,
        ),
    ),
)
