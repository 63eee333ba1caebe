"""Runs in progress."""

from typing import NamedTuple

from termgames.storage.sql import scores
from termgames.storage.sql.blobs import unpack
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import Quota, SavedRun, Slot


class Save(NamedTuple):
    token: str
    owner: str
    slot: Slot
    blob: bytes
    ticks: int


def put(sql: Connection, save: Save, known: int, quota: Quota) -> None:
    stored_ticks = scalar(sql, "SELECT ticks FROM saves WHERE token = ?", save.token) or 0
    if stored_ticks > max(known, save.ticks) or scores.is_counted(sql, save.token):
        return
    sql.execute("DELETE FROM saves WHERE token = ?", (save.token,))
    insert(sql, save)
    if quota.saves is not None:
        sql.execute(
            "DELETE FROM saves WHERE owner = ? AND token NOT IN"
            " (SELECT token FROM saves WHERE owner = ? ORDER BY recency DESC LIMIT ?)",
            (save.owner, save.owner, quota.saves),
        )


def insert(sql: Connection, save: Save) -> None:
    """Add a save as its owner's latest."""
    recency = scalar(sql, "SELECT max(recency) FROM saves WHERE owner = ?", save.owner) or 0
    sql.execute(
        "INSERT INTO saves (token, owner, game, mode, variant, ticks, recency, run)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (save.token, save.owner, *save.slot, save.ticks, recency + 1, save.blob),
    )


def latest(sql: Connection, owner: str, slot: Slot) -> SavedRun | None:
    row = sql.execute(
        "SELECT token, run FROM saves WHERE owner = ? AND game = ? AND mode = ? AND variant = ?"
        " ORDER BY recency DESC LIMIT 1",
        (owner, *slot),
    ).fetchone()
    return SavedRun(row[0], unpack(row[1])) if row else None


def slots(sql: Connection, owner: str) -> set[Slot]:
    rows = sql.execute("SELECT game, mode, variant FROM saves WHERE owner = ?", (owner,))
    return {Slot(*row) for row in rows}


def discard(sql: Connection, token: str, known: int) -> None:
    sql.execute("DELETE FROM saves WHERE token = ? AND ticks <= ?", (token, known))
    scores.withdraw(sql, token)
