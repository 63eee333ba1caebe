"""Runs, results and databases for the storage tests."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from itertools import count

from termgames.engine.run import parse_run
from termgames.storage.store import Result, Slot, Table
from tests.support import FIXTURES

TABLE = Table("snake", "classic")
PRACTICE = TABLE._replace(kind="practice")
SLOT = Slot("snake", "classic", "")
RUN = parse_run((FIXTURES / "v1" / "snake-classic.json").read_bytes())
BLOB = zlib.compress(RUN.to_json())
_tokens = count()


def result(score, **changes):
    token = f"token {next(_tokens)}"
    return Result(token, TABLE, "label", "", "p", score, "over", RUN)._replace(**changes)


def checkpoint(score, **changes):
    return result(score, run=None, is_final=False, status="playing", **changes)


def scores(store, table=TABLE):
    return [entry.score for entry in store.top(table, 10**6)]


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def write_schema_1(path, tables=(), saves=(), players=()):
    """The released database, with these rows in place of its own.

    A table is (game, mode, label, its scores), and a save is (slot, blob).
    """
    shutil.copyfile(FIXTURES / "v1" / "termgames.db", path)
    with closing(sqlite3.connect(path)) as sql, sql:
        for name in ("boards", "scores", "tallies", "replays", "saves", "sqlite_sequence"):
            sql.execute(f"DELETE FROM {name}")
        for *key, points in tables:
            values = (*key, len(points))
            board = sql.execute("INSERT INTO boards VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
            for score in points:
                entry = sql.execute(
                    "INSERT INTO scores VALUES (NULL, ?, ?, 'key', 'ann', ?, 'over', '2027-01-02')",
                    (f"old {next(_tokens)}", board, score),
                ).lastrowid
                sql.execute("INSERT INTO replays VALUES (?, 'key', 1, 0, ?)", (entry, BLOB))
        for number, (slot, blob) in enumerate(saves):
            sql.execute("INSERT INTO saves VALUES (?, '', ?, ?, 5)", (f"save {number}", slot, blob))
        for owner, name, settings in players:
            values = (owner, name, name.casefold(), settings)
            sql.execute("INSERT INTO players VALUES (?, ?, ?, ?)", values)
