"""Finished runs: tables of scores, and the replays that are kept with them."""

import sqlite3
import zlib
from typing import NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.run import Run, parse_run
from termgames.storage.database import Database

BEST_REPLAYS = 10  # a table
RECENT_REPLAYS = 20  # a player


class Quota(NamedTuple):
    """The most that is stored for one player."""

    replays: int = 1000
    scores: int | None = None
    saves: int | None = None


class Table(NamedTuple):
    game: str
    mode: str
    variant: str  # the options that change the difficulty, or the date of a daily challenge

    def __str__(self) -> str:
        return f"{self.game} {self.mode}" + (f", {self.variant}" if self.variant else "")


class Result(NamedTuple):
    token: str  # one run has one token, in however many terminals it is opened
    table: Table
    owner: str
    player: str
    score: int
    status: str
    run: Run | None


class Entry(NamedTuple):
    id: int
    game: str
    mode: str
    variant: str
    player: str
    score: int
    status: str
    finished: str
    has_replay: bool


class Standing(NamedTuple):
    rank: int
    runs: int


_ENTRIES = """
    SELECT scores.id, game, mode, variant, player, score, status, finished,
           EXISTS (SELECT 1 FROM replays WHERE replays.id = scores.id)
    FROM scores JOIN boards ON boards.id = board"""
_IN_TABLE = "game = ? AND mode = ? AND variant = ?"


def pack(run: Run) -> bytes:
    return zlib.compress(run.to_json())


def unpack(blob: bytes) -> Run:
    try:
        return parse_run(zlib.decompress(blob))
    except zlib.error:
        raise BadInput("the stored run is damaged") from None


def is_counted(sql: sqlite3.Connection, token: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM scores WHERE token = ?", (token,)).fetchone())


def record(database: Database, result: Result, quota: Quota) -> Standing | None:
    """Store a finished run in place of its saved game. Returns None if it was counted before."""
    blob = result.run and pack(result.run)
    with database.writing() as sql:
        if is_counted(sql, result.token):
            return None
        sql.execute("DELETE FROM saves WHERE token = ?", (result.token,))
        board, runs = sql.execute(
            "INSERT INTO boards (game, mode, variant, runs) VALUES (?, ?, ?, 1)"
            " ON CONFLICT DO UPDATE SET runs = runs + 1 RETURNING id, runs",
            result.table,
        ).fetchone()
        # A server's player may have taken a new name in another connection.
        held = sql.execute("SELECT name FROM players WHERE owner = ?", (result.owner,)).fetchone()
        player = held[0] if held else result.player
        entry = sql.execute(
            "INSERT INTO scores (token, board, owner, player, score, status) VALUES (?,?,?,?,?,?)",
            (result.token, board, result.owner, player, result.score, result.status),
        ).lastrowid
        sql.execute(
            "INSERT INTO tallies VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET runs = runs + 1",
            (board, result.score),
        )
        # Of equal scores, the earlier ranks higher.
        rank = sql.execute(
            "SELECT sum(runs) FROM tallies WHERE board = ? AND score >= ?", (board, result.score)
        ).fetchone()[0]
        if blob:
            values = (entry, result.owner, rank <= BEST_REPLAYS, blob)
            sql.execute("INSERT INTO replays VALUES (?, ?, ?, 1, ?)", values)
        _prune(sql, board, result.owner, quota)
    return Standing(rank, runs)


def _prune(sql: sqlite3.Connection, board: int, owner: str, quota: Quota) -> None:
    """One run has come in, so at most one has dropped out of the best, and one of the recent."""
    for flag, dropped, values in (
        ("is_best", "scores WHERE board = ? ORDER BY score DESC, id", (board, BEST_REPLAYS)),
        (
            "is_recent",
            "replays WHERE owner = ? AND is_recent = 1 ORDER BY id DESC",
            (owner, RECENT_REPLAYS),
        ),
    ):
        if row := sql.execute(f"SELECT id FROM {dropped} LIMIT 1 OFFSET ?", values).fetchone():
            sql.execute(f"UPDATE replays SET {flag} = 0 WHERE id = ?", row)
            sql.execute("DELETE FROM replays WHERE id = ? AND NOT is_best AND NOT is_recent", row)
    sql.execute(
        "DELETE FROM replays WHERE id IN (SELECT id FROM replays WHERE owner = ? AND is_recent = 0"
        " ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (owner, quota.replays - RECENT_REPLAYS),
    )
    owned = "SELECT count(*) FROM scores WHERE owner = ?"
    if quota.scores and sql.execute(owned, (owner,)).fetchone()[0] > quota.scores:
        # Scores compare only within a table, so the fullest table gives up its lowest.
        (entry,) = sql.execute(
            "SELECT id FROM scores WHERE owner = :owner AND board = (SELECT board FROM scores"
            " WHERE owner = :owner GROUP BY board ORDER BY count(*) DESC, min(id) LIMIT 1)"
            " ORDER BY score, id DESC LIMIT 1",
            {"owner": owner},
        ).fetchone()
        _delete(sql, entry)


def _delete(sql: sqlite3.Connection, entry: int) -> bool:
    row = sql.execute("DELETE FROM scores WHERE id = ? RETURNING board, score", (entry,)).fetchone()
    if row:
        sql.execute("DELETE FROM replays WHERE id = ?", (entry,))
        sql.execute("UPDATE tallies SET runs = runs - 1 WHERE board = ? AND score = ?", row)
        sql.execute("DELETE FROM tallies WHERE board = ? AND score = ? AND NOT runs", row)
        sql.execute("UPDATE boards SET runs = runs - 1 WHERE id = ?", row[:1])
        sql.execute("DELETE FROM boards WHERE id = ? AND NOT runs", row[:1])
        sql.execute(
            "UPDATE replays SET is_best = 1 WHERE id IN"
            " (SELECT id FROM scores WHERE board = ? ORDER BY score DESC, id LIMIT ?)",
            (row[0], BEST_REPLAYS),
        )
    return bool(row)


def remove(database: Database, entry: int) -> None:
    with database.writing() as sql:
        if not _delete(sql, entry):
            raise BadInput(f"there is no score with the id {entry}")


def tables(database: Database, game: str | None = None, most: int = -1) -> list[tuple[Table, int]]:
    """Tables and how many runs each has. Where `most` leaves some out, the most played stay."""
    rows = database.sql.execute(
        "SELECT game, mode, variant, runs FROM boards WHERE game = coalesce(?, game)"
        " ORDER BY variant = 'daily ' || date() DESC, runs DESC LIMIT ?",
        (game, most),
    )
    return sorted((Table(*row[:3]), row[3]) for row in rows)


def top(database: Database, table: Table, most: int) -> list[Entry]:
    query = f"{_ENTRIES} WHERE {_IN_TABLE} ORDER BY score DESC, scores.id LIMIT ?"
    return [_entry(row) for row in database.sql.execute(query, (*table, most))]


def best(database: Database, table: Table) -> int:
    return max((entry.score for entry in top(database, table, 1)), default=0)


def recent(database: Database, owner: str) -> list[Entry]:
    mine = "SELECT id FROM replays WHERE owner = ? AND is_recent = 1"
    query = f"{_ENTRIES} WHERE scores.id IN ({mine}) ORDER BY scores.id DESC"
    return [_entry(row) for row in database.sql.execute(query, (owner,))]


def replay(database: Database, entry: int) -> Run:
    row = database.sql.execute(
        "SELECT run, player FROM scores LEFT JOIN replays USING (id) WHERE id = ?", (entry,)
    ).fetchone()
    if not row:
        raise BadInput(f"there is no score with the id {entry}: see `termgames scores`")
    if not row[0]:
        raise BadInput(f"score {entry} has no replay: only the best and the latest keep one")
    return unpack(row[0])._replace(player=row[1])


def _entry(row: sqlite3.Row) -> Entry:
    return Entry._make((*row[:-1], bool(row[-1])))
