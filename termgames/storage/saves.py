"""Runs in progress."""

from termgames.engine.run import Run
from termgames.storage.database import Database
from termgames.storage.scores import Quota, is_counted, pack, unpack


def save(
    database: Database, token: str, owner: str, slot: str, run: Run, quota: Quota, known: int = 0
) -> None:
    """A slot is a game and its options. Two terminals may each leave a run in the same one.

    `known` is how many ticks the caller last saw stored. If another terminal has taken the run
    further than both that and `run`, its save stays.
    """
    blob = pack(run)
    with database.writing() as sql:
        further = "SELECT 1 FROM saves WHERE token = ? AND ticks > ?"
        is_behind = sql.execute(further, (token, max(known, run.ticks))).fetchone()
        if not is_behind and not is_counted(sql, token):
            values = (token, owner, slot, blob, run.ticks)
            sql.execute("REPLACE INTO saves VALUES (?, ?, ?, ?, ?)", values)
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


def discard(database: Database, token: str, known: int) -> None:
    """Unless another terminal has taken the run past the `known` ticks."""
    with database.writing() as sql:
        sql.execute("DELETE FROM saves WHERE token = ? AND ticks <= ?", (token, known))
