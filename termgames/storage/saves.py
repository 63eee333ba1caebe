"""Runs in progress."""

from termgames.engine.run import Run
from termgames.storage.database import Database
from termgames.storage.scores import Quota, is_counted, pack, unpack


def save(database: Database, token: str, owner: str, slot: str, run: Run, quota: Quota) -> None:
    """A slot is a game and its options. Two terminals may each leave a run in the same one."""
    blob = pack(run)
    with database.writing() as sql:
        if not is_counted(sql, token):
            sql.execute("REPLACE INTO saves VALUES (?, ?, ?, ?)", (token, owner, slot, blob))
        if quota.saves:
            sql.execute(
                "DELETE FROM saves WHERE rowid IN"
                " (SELECT rowid FROM saves WHERE owner = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (owner, quota.saves),
            )


def latest(database: Database, owner: str, slot: str) -> tuple[str, Run] | None:
    """The token and the run that were last saved in a slot."""
    query = "SELECT token, run FROM saves WHERE owner = ? AND slot = ? ORDER BY rowid DESC"
    row = database.sql.execute(query + " LIMIT 1", (owner, slot)).fetchone()
    return (row[0], unpack(row[1])) if row else None


def slots(database: Database, owner: str) -> set[str]:
    return {
        slot for (slot,) in database.sql.execute("SELECT slot FROM saves WHERE owner = ?", (owner,))
    }


def discard(database: Database, token: str) -> None:
    with database.writing() as sql:
        sql.execute("DELETE FROM saves WHERE token = ?", (token,))
