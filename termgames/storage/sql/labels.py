"""Reads the labels that schema 1 used as keys. It describes that version, so it must not change."""

import json
import re
from typing import Any

from termgames.storage.sql.blobs import decompress
from termgames.storage.store import Slot, Table, canonical

_DAILY = re.compile(r"daily (\d{4}-\d\d-\d\d)")
_SLOT = re.compile(r"([^ ]*) ?(.*?)(?:, (?!seed \d+\Z)(.*?))?(?:, seed (\d+))?", re.DOTALL)
# A level's name may be any text, but its checksum always follows it.
_SNAKE = re.compile(
    r"(\d+) fps(?:, (\d+)x(\d+)|, (.*) #([0-9a-f]{8}))?(?:, (\d+) fruit)?(?:, (\d+) players)?",
    re.DOTALL,
)
_SNAKE_DEFAULTS = {"fps": 10, "size": [38, 20], "level": None, "fruit": 1, "players": 1}


def table_key(game: str, mode: str, label: str) -> Table:
    if label == "online":
        return Table(game, mode, "online")
    if daily := _DAILY.fullmatch(label):
        return Table(game, mode, "daily", daily[1])
    options = _parse_options(game, label)
    return Table(game, mode, variant=canonical({"label": label} if options is None else options))


def slot_key(slot: str, blob: bytes) -> Slot:
    """`slot` is "GAME daily", or "GAME MODE[, LABEL][, seed N]". `blob` is the saved run."""
    parts = _SLOT.fullmatch(slot)
    assert parts  # any text matches
    game, mode, label, seed = parts.groups("")
    if slot == f"{game} daily":
        return Slot(game, "", "daily")
    options = _parse_options(game, label)
    if options is None:
        options = _options_of_run(blob) or {"label": label}
    return Slot(game, mode, canonical(options | ({"seed": int(seed)} if seed else {})))


def _parse_options(game: str, label: str) -> dict[str, Any] | None:
    """The options that differ from their defaults, or None if the label is of an unknown form."""
    if not label:
        return {}
    if game != "snake" or not (parts := _SNAKE.fullmatch(label)):
        return None
    fps, width, height, level, checksum, fruit, players = parts.groups()
    options = {
        "fps": int(fps),
        "size": [int(width), int(height)] if width else _SNAKE_DEFAULTS["size"],
        "level": [level, int(checksum, 16)] if checksum else None,
        "fruit": int(fruit or 1),
        "players": int(players or 1),
    }
    return {name: value for name, value in options.items() if value != _SNAKE_DEFAULTS[name]}


def _options_of_run(blob: bytes) -> dict[str, Any]:
    try:
        options = json.loads(decompress(blob))["options"]
    except ValueError:
        return {}
    return {name: value for name, value in options.items() if value is not None}
