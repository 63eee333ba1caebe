"""Snake."""

from __future__ import annotations

import re
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from termgames.api import (
    DIRECTIONS,
    PLAYERS,
    BadInput,
    Encoding,
    Listing,
    Mode,
    Option,
    Rooms,
    Rules,
    Twist,
    quote,
    whole_number,
)
from termgames.games.snake.board import MAX_SIDE, MIN_SIDE
from termgames.games.snake.level import BUILT_IN, Level, parse_level, read_level

if TYPE_CHECKING:
    from termgames.api import View
    from termgames.games.snake.arena import Arena
    from termgames.games.snake.core import SnakeGame
    from termgames.games.snake.maze import Maze
    from termgames.games.snake.modes import Arcade

MAX_SERVED_CELLS = 80 * 42
_parse_side = whole_number(MIN_SIDE, MAX_SIDE)


def _parse_size(value: Any) -> list[int]:
    sides = value
    if isinstance(value, str) and (typed := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", value)):
        sides = [int(side) for side in typed.groups()]
    with suppress(TypeError, LookupError, BadInput):
        if len(sides) == 2 and not isinstance(sides, str):
            return [_parse_side(sides[0]), _parse_side(sides[1])]
    limits = f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
    raise BadInput(f"must be WxH, from {limits}, not {quote(value)}")


def _level_key(level: Level) -> list[Any]:
    # Two files may share a name, and one file may be edited: the walls make the table.
    return [level["name"].lower(), zlib.crc32("\n".join(level["rows"]).encode())]


def _level_label(level: Level) -> str:
    return "{} #{:08x}".format(*_level_key(level))


def _too_large(size: list[int]) -> str | None:
    is_large = size[0] * size[1] > MAX_SERVED_CELLS
    return f"boards here have at most {MAX_SERVED_CELLS} cells" if is_large else None


SPEED = Option(
    "fps", "N", "steps a second, 1 to 120 (default 10)", whole_number(1, 120), 10, "{} fps".format,
    setting="speed", presets=(4, 6, 8, 10, 12, 15, 20, 25, 30),
)  # fmt: skip
SIZE = Option(
    "size", "WxH", "the board, from 4x4 to 200x200 (default 38x20)", _parse_size, [38, 20],
    "{0[0]}x{0[1]}".format, served=_too_large,
    presets=([12, 8], [16, 10], [22, 14], [30, 16], [38, 20], [58, 30], [78, 42]),
)  # fmt: skip
LEVEL = Option(
    "level", "NAME_OR_FILE", "a built-in level, or a text file in nSnake's format", parse_level,
    label=_level_label, key=_level_key, replaces="size", read=read_level, presets=(None, *BUILT_IN),
)  # fmt: skip
FRUIT = Option(
    "fruit", "N", "fruit at once, 1 to 99", whole_number(1, 99), 1,
    lambda count: f"{count} fruit" if count > 1 else "", presets=(1, 2, 3, 5, 10, 20),
)  # fmt: skip


def _classic() -> Rules[SnakeGame]:
    from termgames.games.snake import duel_bot, modes, pilot

    return Rules(modes.classic, [modes.ClassicTuning()], pilot.pilot, duel_bot.DuelBot)


def _wrap() -> Rules[SnakeGame]:
    from termgames.games.snake import modes, pilot

    return Rules(modes.wrapping, [modes.ClassicTuning()], pilot.pilot)


def _arcade() -> Rules[Arcade]:
    from termgames.games.snake import modes, pilot

    second = modes.ArcadeTuning(fruit_a_stage=16, spare_lives=1, stages_a_life=2, rest_tenths=10)
    return Rules(modes.Arcade, [modes.ArcadeTuning(), second], pilot.pilot)


def _maze() -> Rules[Maze]:
    from termgames.games.snake import maze, pilot

    second = maze.MazeTuning(max_lives=3, levels_a_speed_up=4)
    return Rules(maze.Maze, [maze.MazeTuning(), second], pilot.pilot)


def _arena() -> Rules[Arena]:
    from termgames.games.snake import arena, pilot

    second = arena.ArenaTuning(
        fruit=3,
        cells_a_morsel=3,
        lives=5,
        bot_sight=24,
        bot_reaction=3,
        bot_attention=300,
        bot_berth=7,
        bot_patience=150,
    )
    return Rules(arena.Arena, [arena.ArenaTuning(), second], pilot.pilot)


def _classic_view(game: SnakeGame) -> type[View[Any]]:
    if game.seats > 1:
        from termgames.games.snake.view import duel

        return duel.RoomDuelView if game.setup.seats else duel.DuelView
    from termgames.games.snake.view import modes

    return modes.ClassicView


def _arcade_view(_: Arcade) -> type[View[Arcade]]:
    from termgames.games.snake.view import modes

    return modes.ArcadeView


def _maze_view(_: Maze) -> type[View[Maze]]:
    from termgames.games.snake.view import modes

    return modes.MazeView


def _arena_view(_: Arena) -> type[View[Arena]]:
    from termgames.games.snake.view import arena

    return arena.ArenaView


def _encoding(game: SnakeGame) -> Encoding[Any]:
    from termgames.games.snake import encoding

    return encoding.encoding_for(game)


_BASICS = ("Eat fruit to grow. Turns queue up, so two quick", "presses make a U-turn.", "")
_HINTS = ((DIRECTIONS, "steer"),)
_PREVIEW = {"size": "16x8", "fps": 8, "fruit": 2}
CLASSIC = Mode(
    name="classic",
    blurb="Eat, grow, and fill the board.",
    help=(*_BASICS, "A wall or your own body ends the game.", "Fill the board to win."),
    rules=_classic,
    view=_classic_view,
    options=(SPEED, SIZE, LEVEL, FRUIT, PLAYERS),
    hints=_HINTS,
    preview=_PREVIEW,
    rooms=Rooms("duel", seats=2, crowd=2, options={"players": 2}),
    medals=(15, 40, 75),
    encoding=_encoding,
)
WRAP = CLASSIC._replace(
    name="wrap",
    blurb="The edges connect.",
    help=(*_BASICS, "Leave by one edge and come in by the other.", "Mind your own body."),
    rules=_wrap,
    rooms=None,
    medals=(20, 50, 100),
)
ARCADE = Mode(
    name="arcade",
    blurb="Ever faster, with bonus fruit and combos.",
    help=(
        *_BASICS,
        "Each stage is faster than the last.",
        "Go straight for the next fruit to build a combo.",
        "A star is worth five fruit, and does not stay.",
        "You have a spare life, but a crash costs two stages.",
    ),
    rules=_arcade,
    view=_arcade_view,
    options=(SPEED, SIZE, LEVEL, FRUIT),
    hints=_HINTS,
    preview=_PREVIEW,
    medals=(2000, 3750, 5000),
    encoding=_encoding,
)
MAZE = Mode(
    name="maze",
    blurb="Twelve levels, then mazes without end.",
    help=(
        *_BASICS,
        "Eat a level's quota of fruit to clear it.",
        "You have three lives. Every third level gives one",
        "back, and every fourth makes you faster.",
    ),
    rules=_maze,
    view=_maze_view,
    options=(SPEED, LEVEL, FRUIT),
    hints=_HINTS,
    preview={"level": "pinwheel"},
    medals=(500, 1100, 1600),
    encoding=_encoding,
)
ARENA = Mode(
    name="arena",
    blurb="Many snakes, one board. The dead are food.",
    help=(
        *_BASICS,
        "Yours has the white head, with an arrow before it.",
        "The edges connect. Make others run into you,",
        "then eat what they leave. A bot is slow to see you",
        "turn, and gives you room as long as you keep eating.",
    ),
    rules=_arena,
    view=_arena_view,
    options=(SPEED,),
    hints=_HINTS,
    rooms=Rooms("arena", seats=8, crowd=5, drop_in=True),
    medals=(40, 85, 175),
    encoding=_encoding,
)
TWISTS = (
    Twist("maze", "maze"),
    Twist("five fruit", "classic", {"fruit": 5}),
    Twist("fast wrap", "wrap", {"fps": 15}),
    Twist("arena", "arena"),
    Twist("small board", "classic", {"size": "14x10", "fps": 8}),
    Twist("arcade", "arcade"),
    Twist("orchard", "classic", {"level": "orchard", "fruit": 3}),
)
LISTING = Listing(
    "snake",
    (CLASSIC, WRAP, ARCADE, MAZE, ARENA),
    frame_rate=None,
    twists=TWISTS,
    icon=(__file__, "view/sprites.txt"),
)
