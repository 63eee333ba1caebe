"""Scores, and the replays that are kept with them."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.storage.sql import appearances, players, retention, tables
from termgames.storage.sql.blobs import pack, unpack
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST, Entry, Quota, Result, Standing, Table

# With EXISTS, PostgreSQL would read the id of every replay.
_ENTRY = """
    SELECT scores.id, game, mode, label, player, score, status, finished,
           (SELECT count(*) FROM replays AS kept WHERE kept.id = scores.id), rules
    FROM scores JOIN score_tables ON score_tables.id = table_id"""


class Replay(NamedTuple):
    """A run that is ready to store."""

    blob: bytes
    stand_ins: dict[str, str]  # by name


def replay_of(result: Result) -> Replay | None:
    if not (result.run and result.is_final):
        return None
    # The local player has no account, nor has anyone in their runs.
    run, stand_ins = appearances.hide(result.run) if result.owner else (result.run, {})
    return Replay(pack(run), stand_ins)


def is_counted(sql: Connection, token: str) -> bool:
    return bool(scalar(sql, "SELECT is_final FROM scores WHERE token = ?", token))


def record(sql: Connection, result: Result, kept: Replay | None, quota: Quota) -> Standing | None:
    if is_counted(sql, result.token):
        return None
    if result.is_final:
        sql.execute("DELETE FROM saves WHERE token = ?", (result.token,))
    checkpoint_id = withdraw(sql, result.token)
    table, label, owner = result.table, result.label, result.owner
    if is_practice := tables.is_over_quota(sql, table, owner, quota) or _is_retry(sql, result):
        table, label = _for_practice(table, label)
    table_id = tables.find_or_add(sql, table, label, owner)
    entry_id = _insert(sql, result, table_id, checkpoint_id)
    tables.count_in(sql, table_id, result.score)
    if result.is_final:
        retention.review(sql, table_id, owner)
    if kept:
        retention.add_replay(sql, entry_id, owner, kept.blob)
        for name, stand_in in kept.stand_ins.items():
            if seated := owner if name == result.player else players.holder(sql, name):
                appearances.add(sql, entry_id, stand_in, seated)
    if quota.scores is not None:
        for surplus_id in retention.surplus(sql, owner, quota.scores, entry_id):
            _delete(sql, surplus_id)
    standing = tables.standing(sql, table_id, result.score, entry_id)
    return standing._replace(is_practice=is_practice)


def _is_retry(sql: Connection, result: Result) -> bool:
    """Two terminals may both start a daily."""
    if not _allows_one_attempt(result.table) or result.owner == GUEST:
        return False
    query = "SELECT 1 FROM scores WHERE table_id = ? AND owner = ?"
    return bool(scalar(sql, query, tables.find(sql, result.table), result.owner))


def _allows_one_attempt(table: Table) -> bool:
    """The dailies from before there were twists had no limit."""
    return table.kind == "daily" and " " in table.variant


def _for_practice(table: Table, label: str) -> tuple[Table, str]:
    return table._replace(kind="practice"), f"{label}, practice"


def keep_first_attempt(sql: Connection, table_id: int, owner: str) -> None:
    """If the table allows one attempt, an owner's later ones become practice."""
    query = "SELECT game, mode, kind, variant, rules, label FROM score_tables WHERE id = ?"
    *key, label = sql.execute(query, (table_id,)).fetchone()
    if not _allows_one_attempt(table := Table(*key)):
        return
    query = "SELECT id, score FROM scores WHERE table_id = ? AND owner = ? ORDER BY id"
    for entry_id, score in sql.execute(query, (table_id, owner)).fetchall()[1:]:
        practice_id = tables.find_or_add(sql, *_for_practice(table, label), owner)
        sql.execute(
            "UPDATE scores SET table_id = ?, is_protected = NOT is_final WHERE id = ?",
            (practice_id, entry_id),
        )
        tables.count_out(sql, table_id, score)
        tables.count_in(sql, practice_id, score)


def withdraw(sql: Connection, token: str) -> int | None:
    """Delete a run's checkpoint. Returns the id that it had, if there was one."""
    query = "SELECT id FROM scores WHERE token = ? AND NOT is_final"
    entry_id: int | None = scalar(sql, query, token)
    if entry_id is not None:
        _delete(sql, entry_id)
    return entry_id


def remove(sql: Connection, entry_id: int) -> None:
    row = sql.execute("SELECT table_id, owner FROM scores WHERE id = ?", (entry_id,)).fetchone()
    if not row:
        raise BadInput(f"there is no score with the id {entry_id}")
    _delete(sql, entry_id)
    retention.review(sql, *row)


def top(sql: Connection, table: Table, most: int) -> list[Entry]:
    query = f"{_ENTRY} WHERE table_id = ? ORDER BY score DESC, scores.id LIMIT ?"
    return [_entry(row) for row in sql.execute(query, (tables.find(sql, table), most))]


def find(sql: Connection, entry_id: int) -> Entry:
    return _entry(sql.execute(f"{_ENTRY} WHERE scores.id = ?", (entry_id,)).fetchone())


def best(sql: Connection, table: Table, owner: str | None) -> int:
    query, values = "SELECT max(score) FROM scores WHERE table_id = ?", [tables.find(sql, table)]
    if owner is None:
        return int(scalar(sql, query, *values) or 0)
    return int(scalar(sql, f"{query} AND owner = ?", *values, owner) or 0)


def next_above(sql: Connection, table: Table, score: int, token: str) -> Entry | None:
    where = "WHERE table_id = ? AND score >= ? AND token <> ?"
    query = f"{_ENTRY} {where} ORDER BY score, scores.id DESC LIMIT 1"
    row = sql.execute(query, (tables.find(sql, table), score, token)).fetchone()
    return _entry(row) if row else None


def recent(sql: Connection, owner: str) -> list[Entry]:
    query = (
        f"{_ENTRY} JOIN replays ON replays.id = scores.id"
        " WHERE replays.owner = ? AND recency > 0 ORDER BY recency DESC"
    )
    return [_entry(row) for row in sql.execute(query, (owner,))]


def replay(sql: Connection, entry_id: int) -> Run:
    query = "SELECT run, player FROM scores LEFT JOIN replays USING (id) WHERE id = ?"
    row = sql.execute(query, (entry_id,)).fetchone()
    if not row:
        raise BadInput(f"there is no score with the id {entry_id}: see `termgames scores`")
    blob, player = row
    if not blob:
        kept = "of finished runs, the best and the latest keep one"
        raise BadInput(f"score {entry_id} has no replay: {kept}")
    return appearances.show(sql, entry_id, unpack(blob))._replace(player=player)


def _insert(sql: Connection, result: Result, table_id: int, entry_id: int | None) -> int:
    # A server's player may have taken a new name in another connection.
    name = players.name_of(sql, result.owner) or result.player
    row = {
        "token": result.token,
        "table_id": table_id,
        "owner": result.owner,
        "player": name,
        "score": result.score,
        "status": result.status,
        "finished": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "is_final": result.is_final,
        "is_protected": not result.is_final,
    }
    if entry_id is not None:
        row["id"] = entry_id
    places = ", ".join("?" * len(row))
    sql.execute(f"INSERT INTO scores ({', '.join(row)}) VALUES ({places})", [*row.values()])
    return int(scalar(sql, "SELECT id FROM scores WHERE token = ?", result.token))


def _delete(sql: Connection, entry_id: int) -> None:
    row = sql.execute("SELECT table_id, score FROM scores WHERE id = ?", (entry_id,)).fetchone()
    for table in ("scores", "replays", "appearances"):
        sql.execute(f"DELETE FROM {table} WHERE id = ?", (entry_id,))
    tables.count_out(sql, *row)


def _entry(row: Sequence[Any]) -> Entry:
    entry = Entry(*row)
    return entry._replace(has_replay=bool(entry.has_replay))
