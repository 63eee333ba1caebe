"""The admin's lists, as text or JSON."""

import json
import time
from collections.abc import Callable, Iterable
from typing import Any

from termgames.storage.store import GUEST, Store
from termgames.terminal.text import fit, plain, width

Row = dict[str, Any]


def _time(seconds: int | None) -> str | None:
    return None if seconds is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _who(store: Store) -> Iterable[Row]:
    for each in store.cluster.online():
        yield {
            "player": each.name, "address": each.address, "doing": each.doing or "menu",
            "since": _time(each.since), "guest": each.owner == GUEST, "process": each.node,
        }  # fmt: skip


def _players(store: Store) -> Iterable[Row]:
    for each in store.moderation.players():
        yield {
            "player": each.name, "scores": each.scores, "created": _time(each.created),
            "seen": _time(each.seen), "banned": each.is_banned, "keys": each.keys,
        }  # fmt: skip


def _bans(store: Store) -> Iterable[Row]:
    for each in store.moderation.bans():
        yield {
            "player": each.name or None, "target": each.target, "until": _time(each.expires),
            "reason": each.reason,
        }  # fmt: skip


def _log(store: Store) -> Iterable[Row]:
    for each in store.moderation.actions():
        yield {
            "time": _time(each.time),
            "by": each.who,
            "action": each.command,
            "detail": each.detail,
        }


# How to read each, and what to say if it is empty.
LISTS: dict[str, tuple[Callable[[Store], Iterable[Row]], str]] = {
    "who": (_who, "Nobody is online."),
    "players": (_players, "No accounts yet."),
    "bans": (_bans, "Nobody is banned."),
    "log": (_log, "Nothing has been done yet."),
}


def show(store: Store, name: str, as_json: bool) -> str:
    read, when_empty = LISTS[name]
    rows = list(read(store))
    if as_json:
        return "[" + ",\n ".join(map(json.dumps, rows)) + "]"
    if not rows:
        return when_empty
    table = [[*map(str.capitalize, rows[0])], *([*map(_cell, row.values())] for row in rows)]
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(fit, line, widths)).rstrip() for line in table)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return plain(
        " ".join(value) if isinstance(value, tuple) else "-" if value is None else str(value)
    )
