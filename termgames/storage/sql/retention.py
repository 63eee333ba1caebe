"""Which scores and replays stay.

A protected score stays, with its replay, whatever the quota: a table's top ten unless it is for
practice, and each owner's best in a standard or online table. A checkpoint is protected too, but it
takes nobody's protection away, since it may yet be withdrawn.
"""

from termgames.storage.sql.database import Connection, scalar

TOP_RUNS = 10  # protected in each table
RECENT_REPLAYS = 20  # kept for each owner
MOST_DROPPED = 100  # by one write, so that a lowered quota does not hold the lock for long

_RANKED = "SELECT id, owner, is_protected FROM scores WHERE is_final AND table_id = ?"
_BEST_FIRST = "ORDER BY score DESC, id"
_WITH_PERSONAL_BESTS = ("standard", "online")


def review(sql: Connection, table_id: int, owner: str) -> None:
    """Update protection after one of `owner`'s runs has entered a table, or left it."""
    for entry_id in _protect(sql, table_id, owner):
        _drop_replay_if_unneeded(sql, entry_id)


def protect_afresh(sql: Connection, table_id: int, owner: str) -> None:
    """As `review`, after `owner` has gained or lost any number of runs. It drops no replay."""
    sql.execute(
        "UPDATE scores SET is_protected = FALSE"
        " WHERE owner = ? AND is_protected = TRUE AND table_id = ? AND is_final",
        (owner, table_id),
    )
    _protect(sql, table_id, owner)


def _protect(sql: Connection, table_id: int, owner: str) -> list[int]:
    """Returns the runs that it found to be unprotected."""
    kind = scalar(sql, "SELECT kind FROM score_tables WHERE id = ?", table_id)
    if kind in (None, "practice"):
        return []

    def best_of(player: str, most: int) -> list[tuple[int, str, bool]]:
        if kind not in _WITH_PERSONAL_BESTS:
            return []
        query = f"{_RANKED} AND owner = ? {_BEST_FIRST} LIMIT ?"
        return sql.execute(query, (table_id, player, most)).fetchall()

    # Every run has moved by one place at most, so only the first one past each limit can drop out.
    leaders = sql.execute(f"{_RANKED} {_BEST_FIRST} LIMIT ?", (table_id, TOP_RUNS + 1)).fetchall()
    unprotected = []
    for run in {*leaders, *best_of(owner, 2)}:
        entry_id, player, was_protected = run
        is_protected = run in leaders[:TOP_RUNS] or run in best_of(player, 1)
        if is_protected != was_protected:
            sql.execute("UPDATE scores SET is_protected = ? WHERE id = ?", (is_protected, entry_id))
        if not is_protected:
            unprotected.append(entry_id)
    return unprotected


def review_all(sql: Connection) -> None:
    """Work out every score's protection afresh."""
    sql.execute(
        f"""UPDATE scores SET is_protected = (NOT is_final OR id IN (
            SELECT ranked.id FROM (
                SELECT id, table_id,
                    row_number() OVER (PARTITION BY table_id {_BEST_FIRST}) AS place,
                    row_number() OVER (PARTITION BY table_id, owner {_BEST_FIRST}) AS own_place
                FROM scores WHERE is_final
            ) AS ranked JOIN score_tables ON score_tables.id = table_id
            WHERE (place <= ? AND kind <> 'practice') OR (own_place = 1 AND kind IN (?, ?))))""",
        (TOP_RUNS, *_WITH_PERSONAL_BESTS),
    )


def add_replay(sql: Connection, entry_id: int, owner: str, blob: bytes) -> None:
    latest = scalar(sql, "SELECT max(recency) FROM replays WHERE owner = ?", owner) or 0
    sql.execute(
        "INSERT INTO replays (id, owner, recency, run) VALUES (?, ?, ?, ?)",
        (entry_id, owner, latest + 1, blob),
    )
    past_the_latest = sql.execute(  # more than one, after a merge of accounts
        "SELECT id FROM replays WHERE owner = ? AND recency > 0"
        " ORDER BY recency DESC LIMIT ? OFFSET ?",
        (owner, MOST_DROPPED, RECENT_REPLAYS),
    )
    for (expired,) in past_the_latest.fetchall():
        sql.execute("UPDATE replays SET recency = NULL WHERE id = ?", (expired,))
        _drop_replay_if_unneeded(sql, expired)


def surplus(sql: Connection, owner: str, most: int, newest: int) -> list[int]:
    """The scores to drop, so that `most` unprotected ones stay: practice first, then the oldest.

    The `newest` score and those with a recent replay are never among them.
    """
    unprotected = "owner = ? AND is_protected = FALSE"
    excess = scalar(sql, f"SELECT count(*) FROM scores WHERE {unprotected}", owner) - most
    if excess <= 0:
        return []
    rows = sql.execute(
        "SELECT scores.id FROM scores JOIN score_tables ON score_tables.id = table_id"
        f" WHERE {unprotected} AND scores.id <> ?"
        " AND scores.id NOT IN (SELECT id FROM replays WHERE owner = ? AND recency > 0)"
        " ORDER BY kind = 'practice' DESC, scores.id LIMIT ?",
        (owner, newest, owner, min(excess, MOST_DROPPED)),
    )
    return [entry_id for (entry_id,) in rows]


def _drop_replay_if_unneeded(sql: Connection, entry_id: int) -> None:
    sql.execute(
        "DELETE FROM replays WHERE id = ? AND recency IS NULL"
        " AND NOT (SELECT is_protected FROM scores WHERE scores.id = replays.id)",
        (entry_id,),
    )
    sql.execute(
        "DELETE FROM appearances WHERE id = ? AND NOT EXISTS (SELECT 1 FROM replays WHERE id = ?)",
        (entry_id, entry_id),
    )
