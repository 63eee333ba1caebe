"""Whose data it is. An account's owner is a random id, which each of its keys leads to."""

import os

from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST

FINGERPRINT = "SHA256:"  # how one starts
KEY_ORDER = "coalesce(added, 0), fingerprint"  # oldest first
# Where an owner has a player's play. `score_tables.opened_by` names one too.
PLAY_TABLES = ("scores", "replays", "appearances", "saves", "last_modes")


def new() -> str:
    return os.urandom(8).hex()


def of_key(sql: Connection, key: str) -> str | None:
    owner: str | None = scalar(sql, "SELECT owner FROM player_keys WHERE fingerprint = ?", key)
    return owner


def resolve(sql: Connection, owner: str) -> str | None:
    """Who stands for an owner or a key now. None if it is forgotten, or a key with no account."""
    if owner in ("", GUEST):
        return owner
    row = sql.execute(
        "SELECT owner FROM player_keys WHERE fingerprint = ?"
        " UNION ALL SELECT successor FROM former_owners WHERE owner = ?",
        (owner, owner),
    ).fetchone()
    if row:
        successor: str | None = row[0]
        return successor
    return None if owner.startswith(FINGERPRINT) else owner


def add_key(sql: Connection, key: str, owner: str) -> None:
    sql.execute(
        "INSERT INTO player_keys (fingerprint, owner, added, seen)"
        " VALUES (?, ?, unix_time(), unix_time())",
        (key, owner),
    )


def retire(sql: Connection, owner: str, successor: str | None) -> None:
    """Close an account. Its late writes go to `successor`, or with None are dropped."""
    for table in ("players", "skeletons", "link_codes"):
        sql.execute(f"DELETE FROM {table} WHERE owner = ?", (owner,))
    sql.execute("UPDATE former_owners SET successor = ? WHERE successor = ?", (successor, owner))
    sql.execute("INSERT INTO former_owners (owner, successor) VALUES (?, ?)", (owner, successor))
