"""Levels, in nSnake's text format, and as the plain data that a run stores."""

import os
import re
from functools import lru_cache
from typing import Any

from termgames.api import BadInput, quote
from termgames.games.snake.board import MAX_SIDE, MIN_SIDE, Board

MAX_BYTES = 256 * 1024
MAX_NAME = 24
_FOLDER = os.path.join(os.path.dirname(__file__), "levels")
# The campaign, in order. Stored runs replay on these files, so none may ever change.
BUILT_IN = (
    "garden", "pillars", "lanes", "crossroads", "pinwheel", "orchard",
    "chambers", "teeth", "diamond", "switchback", "fortress", "labyrinth",
)  # fmt: skip

Level = dict[str, Any]  # name; and rows, of `#`, `@` and `.`, all as long


def read_level(source: Any) -> Any:
    """Load a file, unless `source` is a built-in level's name or is a level already."""
    if not isinstance(source, str | os.PathLike) or str(source).lower() in BUILT_IN:
        return source
    path = os.fspath(source)
    try:
        return _read(path)
    except FileNotFoundError:
        known = ", ".join(BUILT_IN)
        raise BadInput(f"{path}: no such file, and the built-in levels are {known}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def parse_level(value: Any) -> Level:
    """Check a built-in level's name, or a level as data. It opens no file of the caller's."""
    match value:
        case str(name) if name.lower() in BUILT_IN:
            return _read(os.path.join(_FOLDER, f"{name.lower()}.txt"))
        case {"name": str(name), "rows": list(rows)} if all(type(row) is str for row in rows):
            return _level(name, list(enumerate(rows, 1)))
    raise BadInput(f"must be one of {', '.join(BUILT_IN)}, not {quote(value)}")


def to_board(level: Level, wrap: bool = False) -> Board:
    return _board(tuple(level["rows"]), level["name"], wrap)


@lru_cache(maxsize=16)  # a board never changes, and finding where fruit may go takes milliseconds
def _board(rows: tuple[str, ...], name: str, wrap: bool) -> Board:
    cells = "".join(rows)
    walls = [cell for cell, mark in enumerate(cells) if mark == "#"]
    return Board(len(rows[0]), len(rows), wrap, walls, cells.index("@"), name)


def from_text(text: str, name: str) -> Level:
    lines = list(enumerate(text.split("\n"), 1))
    words = [line.strip().lower() for _, line in lines]
    first = words.index("start") + 1 if "start" in words else 0
    if first and "end" not in words[first:]:
        raise BadInput(f"line {first}: 'start' has no 'end' line after it")
    last = words.index("end", first) if first else len(lines)
    grid: list[tuple[int, str]] = []
    # The lines after `end` are read first, so that a name before `start` wins.
    for number, line in lines[last:] + lines[:last]:
        key, equals, value = line.partition("=")
        if line.lstrip().startswith(";"):
            continue
        is_setting = equals and key.strip()[:1].isalpha()
        if first < number <= last and (first or not is_setting):
            grid.append((number, line))
        elif equals and key.strip().lower() == "name":
            name = value.strip() or name
    while grid and not grid[-1][1].strip():
        grid.pop()
    while grid and not grid[0][1].strip():
        del grid[0]
    if first and len(grid) > 1 and not any("@" in line for _, line in grid):
        number, line = grid[1]
        if line[1:2] not in ("#", "\t"):  # as in nSnake, the start is then at 1,1
            grid[1] = number, line[:1].ljust(1) + "@" + line[2:]
    return _level(name, grid)


def _read(path: str) -> Level:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise BadInput(f"too large for a level: the limit is {MAX_BYTES // 1024} KiB")
    if "\0" in text:
        raise BadInput("line 1: not UTF-8 text: save it as UTF-8")
    return from_text(text, os.path.splitext(os.path.basename(path))[0])


def _level(name: str, grid: list[tuple[int, str]]) -> Level:
    if not grid:
        raise BadInput("line 1: there is no grid: draw one with # for wall and @ for the start")
    rows: list[str] = []
    starts = []
    for number, line in grid:
        if "\t" in line.rstrip():
            raise BadInput(f"line {number}: a tab has no fixed width: use spaces")
        row = re.sub("[^#@]", ".", line.rstrip())  # as in nSnake, anything else is open ground
        if len(row) > MAX_SIDE or len(rows) == MAX_SIDE:
            raise BadInput(f"line {number}: the grid is larger than {MAX_SIDE}x{MAX_SIDE}")
        rows.append(row)
        starts += [number] * row.count("@")
    if not starts:
        raise BadInput(f"line {grid[0][0]}: the grid has no @ for the start")
    if len(starts) > 1:
        raise BadInput(f"line {starts[1]}: a second @, and a level has one start")
    if min(len(rows), max(map(len, rows))) < MIN_SIDE:
        raise BadInput(f"line {grid[0][0]}: the grid is smaller than {MIN_SIDE}x{MIN_SIDE}")
    width = max(map(len, rows))
    name = name[:MAX_NAME].encode(errors="replace").decode()  # a file's name may be any bytes
    level = {"name": name, "rows": [row.ljust(width, ".") for row in rows]}
    if not to_board(level).fruit_cells:
        raise BadInput(f"line {starts[0]}: from the @ there is no room for the snake to turn round")
    return level
