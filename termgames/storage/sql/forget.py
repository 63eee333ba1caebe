"""Deletes all of a player's data."""

import re

from termgames.storage.sql import bans, owners, players, retention, tables
from termgames.storage.sql.database import Connection

REDACTED = "[forgotten]"
# Text that a host wrote, which may name anyone: its table, its column, and the table's key.
_FREE_TEXT = (
    ("admin_log", "detail", "id"),
    ("bans", "reason", "target"),
    ("notices", "body", "id"),
)


def forget(sql: Connection, owner: str) -> None:
    if name := players.name_of(sql, owner):
        bans.outlive(sql, owner, name)
        _redact(sql, name)
    barred = "SELECT DISTINCT name FROM barred_names WHERE owner = ?"
    for (name,) in sql.execute(barred, (owner,)).fetchall():
        _redact(sql, name)
    sql.execute("UPDATE barred_names SET owner = '', name = '' WHERE owner = ?", (owner,))
    sql.execute("UPDATE admin_log SET owner = '', detail = ? WHERE owner = ?", (REDACTED, owner))
    _delete_play(sql, owner)
    keys = "SELECT fingerprint FROM player_keys WHERE owner = ?"
    sql.execute(f"DELETE FROM attempts WHERE source IN ({keys})", (owner,))
    for table in ("player_keys", "online"):
        sql.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
    owners.retire(sql, owner, None)


def _delete_play(sql: Connection, owner: str) -> None:
    played = tables.played_by(sql, owner)
    own = "FROM scores WHERE owner = ?"
    for table_id, score in sql.execute(f"SELECT table_id, score {own}", (owner,)).fetchall():
        tables.count_out(sql, table_id, score)
    sql.execute(f"DELETE FROM appearances WHERE id IN (SELECT id {own})", (owner,))
    for table in owners.PLAY_TABLES:
        sql.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
    sql.execute(
        "UPDATE score_tables SET opened_by ="
        " (SELECT owner FROM scores WHERE table_id = score_tables.id ORDER BY id LIMIT 1)"
        " WHERE opened_by = ?",
        (owner,),
    )
    for table_id in sorted(played):
        retention.protect_afresh(sql, table_id, owner)


def _redact(sql: Connection, name: str) -> None:
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    for table, column, key in _FREE_TEXT:
        for row, text in sql.execute(f"SELECT {key}, {column} FROM {table}").fetchall():
            if word.search(text):
                redacted = word.sub(REDACTED, text)
                sql.execute(f"UPDATE {table} SET {column} = ? WHERE {key} = ?", (redacted, row))
