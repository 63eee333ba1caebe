"""A server's players: each public key holds one name, and its own settings."""

import unicodedata
from itertools import chain, count
from typing import Any

from termgames.engine.errors import BadInput, quote
from termgames.storage.database import Database
from termgames.storage.settings import MAX_NAME, SettingKey, edit
from termgames.terminal.text import clip

GUEST = "guest"


def sign_in(database: Database, owner: str, user_name: str) -> tuple[str, str]:
    """The player's name and settings. A newcomer gets the free name nearest to `user_name`."""
    query = "SELECT name, settings FROM players WHERE owner = ?"
    if row := database.sql.execute(query, (owner,)).fetchone():
        return row[0], row[1]
    wanted = clip(user_name[:100], MAX_NAME).strip()
    if not wanted or _fold(wanted).startswith(GUEST):
        wanted = "player"
    with database.writing() as sql:
        # Thousands may come as `root`, so past the first few the numbers are not tried in turn.
        (known,) = sql.execute("SELECT coalesce(max(rowid), 0) FROM players").fetchone()
        numbers = map(str, chain(range(2, 10), count(known + 1)))
        numbered = (clip(wanted, MAX_NAME - len(number)) + number for number in numbers)
        name = wanted
        while _holder(database, name):
            name = next(numbered)
        sql.execute("INSERT INTO players VALUES (?, ?, ?, '')", (owner, name, _fold(name)))
    return name, ""


def change_setting(database: Database, owner: str, path: SettingKey, value: Any) -> None:
    with database.writing() as sql:
        if path != ("name",):
            (text,) = sql.execute(
                "SELECT settings FROM players WHERE owner = ?", (owner,)
            ).fetchone()
            text = edit(text, path, value)
            sql.execute("UPDATE players SET settings = ? WHERE owner = ?", (text, owner))
        elif _fold(value).startswith(GUEST) or _holder(database, value) not in (None, owner):
            raise BadInput(f"the name {quote(value)} is taken")
        else:
            values = (value, _fold(value), owner)
            sql.execute("UPDATE players SET name = ?, folded_name = ? WHERE owner = ?", values)
            sql.execute("UPDATE scores SET player = ? WHERE owner = ?", (value, owner))


def _holder(database: Database, name: str) -> str | None:
    query = "SELECT owner FROM players WHERE folded_name = ?"
    row = database.sql.execute(query, (_fold(name),)).fetchone()
    return row[0] if row else None


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
