"""Brings the data of schema 2, where an owner was a key's fingerprint, to schema 3."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from termgames.storage.sql import appearances, owners, players
from termgames.storage.sql.blobs import decompress
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST

_OWNED = ("players", "skeletons", *owners.PLAY_TABLES)
# Schema 2 has its runs in one spelling of JSON, and parsing them all would take far longer.
_PLAYER, _SEED = rb'"player":("(?:[^"\\]|\\.)*")', rb'"seed":(\d+)'


class _Round(NamedTuple):
    id: int
    owner: str
    seed: bytes
    names: list[str]  # its owner's, and then those who took a seat
    text: bytes


def upgrade(sql: Connection) -> None:
    _give_owners_ids(sql)
    sql.execute(
        "UPDATE players SET (created, seen) ="
        " (SELECT strftime('%s', min(finished)), strftime('%s', max(finished))"
        " FROM scores WHERE owner = players.owner)"
    )
    _hide_names(sql)


def _give_owners_ids(sql: Connection) -> None:
    everyone = " UNION ".join(f"SELECT owner FROM {table}" for table in _OWNED)
    for (key,) in sql.execute(everyone).fetchall():
        if key not in ("", GUEST):
            query = "INSERT INTO player_keys (fingerprint, owner) VALUES (?, ?)"
            sql.execute(query, (key, owners.new()))
    for table, column in (*((table, "owner") for table in _OWNED), ("score_tables", "opened_by")):
        sql.execute(
            f"UPDATE {table} SET {column} ="
            f" (SELECT owner FROM player_keys WHERE fingerprint = {table}.{column})"
            f" WHERE {column} IN (SELECT fingerprint FROM player_keys)"
        )


def _hide_names(sql: Connection) -> None:
    """A name may have changed hands. Each player's own replays say which they had, and when."""
    in_round, ever = {}, {}
    for each in _shared_rounds(sql):
        in_round[each.seed, each.names[0]] = ever[each.names[0]] = each.owner
    for each in _shared_rounds(sql):
        text = each.text
        for name, stand_in in appearances.stand_ins(each.names[1:]).items():
            owner = in_round.get((each.seed, name)) or players.holder(sql, name) or ever.get(name)
            if owner:
                appearances.add(sql, each.id, stand_in, owner)
                text = text.replace(_field(name), _field(stand_in))
        if text != each.text:
            sql.execute("UPDATE replays SET run = ? WHERE id = ?", (zlib.compress(text), each.id))


def _shared_rounds(sql: Connection) -> Iterator[_Round]:
    listed = sql.execute("SELECT id, owner FROM replays WHERE owner <> ''").fetchall()
    for entry_id, owner in listed:
        with suppress(ValueError):  # a damaged one stays as it is
            text = decompress(scalar(sql, "SELECT run FROM replays WHERE id = ?", entry_id))
            if len(found := re.findall(_PLAYER, text)) > 1:
                seed = b"".join(re.findall(_SEED, text)[:1])
                yield _Round(entry_id, owner, seed, [json.loads(name) for name in found], text)


def _field(name: str) -> bytes:
    return b'"player":' + json.dumps(name).encode()
