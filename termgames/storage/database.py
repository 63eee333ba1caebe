"""The SQLite file: its schema, and what to do when the file is not as it should be."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import TypeVar

T = TypeVar("T")
FILE_NAME = "termgames.db"
BUSY_SECONDS = 15

# The schema's version is how many of these have been applied. Only ever add to the end.
MIGRATIONS = (
    """
    CREATE TABLE boards (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, mode TEXT NOT NULL, variant TEXT NOT NULL,
        runs INTEGER NOT NULL DEFAULT 0, UNIQUE (game, mode, variant));
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE, board INTEGER NOT NULL,
        owner TEXT NOT NULL, player TEXT NOT NULL, score INTEGER NOT NULL, status TEXT NOT NULL,
        finished TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')));
    CREATE INDEX ranking ON scores (board, score DESC, id);
    CREATE INDEX ownership ON scores (owner, score);
    -- How many runs have each score, so that a rank needs no count of the runs above it.
    CREATE TABLE tallies (
        board INTEGER NOT NULL, score INTEGER NOT NULL, runs INTEGER NOT NULL,
        PRIMARY KEY (board, score)) WITHOUT ROWID;
    CREATE TABLE replays (
        id INTEGER PRIMARY KEY, owner TEXT NOT NULL, is_best INTEGER NOT NULL,
        is_recent INTEGER NOT NULL, run BLOB NOT NULL);
    CREATE INDEX keeping ON replays (owner, is_recent, id);
    CREATE TABLE saves (
        token TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, slot TEXT NOT NULL, run BLOB NOT NULL,
        ticks INTEGER NOT NULL);
    CREATE INDEX slots ON saves (owner, slot);
    CREATE TABLE players (
        owner TEXT PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        settings TEXT NOT NULL DEFAULT '')
    """,
)


class StorageError(Exception):
    """The disk or the file is in no state to be used. The message says why, and has no path."""


class Database:
    """Opens on first use, and belongs to the thread that does so."""

    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, FILE_NAME)
        self.news = ""  # something that the player must be told, once
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def run(self, job: Callable[["Database"], T]) -> T:
        try:
            try:
                return job(self)
            except sqlite3.DatabaseError as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise
                self._move_aside()
                return job(self)
        except sqlite3.Error as error:
            self.close()
            raise StorageError(str(error)) from None
        except OSError as error:
            raise StorageError(error.strerror) from None

    @property
    def sql(self) -> sqlite3.Connection:
        if not self._connection:
            os.makedirs(os.path.dirname(self.path), 0o700, exist_ok=True)
            # The rollback journal, not WAL: one file, which works on network and read-only disks.
            self._connection = sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None
            )
            self._inode = os.stat(self.path).st_ino
            if self._version() != len(MIGRATIONS):
                self._migrate()
        return self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that takes the lock first, so that others queue and never deadlock."""
        with self.sql as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _version(self) -> int:
        version: int = self.sql.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise sqlite3.NotSupportedError("the database is from a newer termgames")
        return version

    def _migrate(self) -> None:
        with self.writing() as sql:
            for migration in MIGRATIONS[self._version() :]:  # another process may have been first
                for statement in migration.split(";"):
                    sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _move_aside(self) -> None:
        self.close()
        names = (f"{self.path}.corrupt-{number}" for number in count(1))
        aside = next(name for name in names if not os.path.exists(name))
        with suppress(FileNotFoundError):
            if os.stat(self.path).st_ino == self._inode:  # or another process has seen to it
                os.rename(self.path, aside)
                self.news = f"The database was corrupt. It is kept as {os.path.basename(aside)}"
