"""All that lasts of an arcade, in a temporary SQLite file, on its way to or from a backup."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput
from termgames.storage.sql import cluster, migrations, recovery, schema
from termgames.storage.sql.blobs import decompress
from termgames.storage.sql.database import scalar
from termgames.storage.store import StorageError

KEY_FILE = "ssh_host_ed25519_key"
# What the running servers tell each other, and what expires within the hour.
_CLUSTER_TABLES = {*re.findall(r"CREATE TABLE (\w+)", "".join(cluster.STATEMENTS))}
PASSING_TABLES = {*_CLUSTER_TABLES, *schema.SHORT_LIVED} - {*schema.DURABLE}
_VALUE_TYPES = {"TEXT": "text", "BLOB": "blob"}  # the other columns hold whole numbers


class Damaged(StorageError):
    def __init__(self) -> None:
        super().__init__("the database is damaged, or is not an arcade's")


class Counts(NamedTuple):
    players: int
    scores: int
    replays: int
    saves: int


class Layout(NamedTuple):
    """Of a table."""

    columns: dict[str, str]  # and their types
    serial: str | None  # the column that counts up


@cache
def lasting_tables() -> dict[str, Layout]:
    with closing(sqlite3.connect(":memory:")) as sql:
        migrations.create(sql)
        listing = "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
        tables = {}
        for name, statement in sql.execute(listing).fetchall():
            if name not in (*PASSING_TABLES, "sqlite_sequence"):
                columns = {row[1]: row[2] for row in sql.execute(f"PRAGMA table_info({name})")}
                serial = re.search(r"(\w+) INTEGER PRIMARY KEY AUTOINCREMENT", statement)
                tables[name] = Layout(columns, serial[1] if serial else None)
        return tables


class Snapshot:
    """It starts as an arcade with nothing in it."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="termgames-")
        self.path = os.path.join(self._folder.name, "snapshot.db")
        self.host_key = b""
        self.was_older = False  # whether what it loaded had an earlier schema
        self.sql = sqlite3.connect(self.path, isolation_level=None)
        self.sql.execute("PRAGMA synchronous = OFF")
        migrations.create(self.sql)

    def close(self) -> None:
        self.sql.close()
        self._folder.cleanup()

    def load(self, source: sqlite3.Connection) -> bool:
        """Copy and check a database of any version. Returns false if it is blank."""
        with _noticing_damage():
            try:
                source.execute("BEGIN")  # or `backup` would wait for a lock for ever
                if not scalar(source, "SELECT count(*) FROM sqlite_master"):
                    return False
                source.backup(self.sql)
            finally:
                source.rollback()
            self.sql.execute("PRAGMA journal_mode = DELETE")
            if not recovery.is_sound(self.sql) or migrations.version_of(self.sql) < 1:
                raise Damaged
            self.was_older = migrations.version_of(self.sql) < schema.VERSION
            self.sql.execute("PRAGMA secure_delete = ON")  # those tables hold addresses
            with self.sql:
                self.sql.execute("BEGIN")
                migrations.migrate(self.sql)
                for table in PASSING_TABLES:
                    self.sql.execute(f"DELETE FROM {table}")
            self._check_values()
        return True

    def check_runs(self) -> None:
        """Each has a checksum of its own."""
        try:
            for (run,) in self.sql.execute(
                "SELECT run FROM replays UNION ALL SELECT run FROM saves"
            ):
                decompress(run)
        except BadInput:
            raise Damaged from None

    def counts(self) -> Counts:
        return Counts(*(scalar(self.sql, f"SELECT count(*) FROM {t}") for t in Counts._fields))

    def is_empty(self) -> bool:
        return not any(scalar(self.sql, f"SELECT 1 FROM {table}") for table in lasting_tables())

    def rows(self, table: str) -> Iterator[Sequence[Any]]:
        return self.sql.execute(f"SELECT {', '.join(lasting_tables()[table].columns)} FROM {table}")

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        places = ", ".join("?" * len(lasting_tables()[table].columns))
        with self.sql:
            self.sql.execute("BEGIN")
            self.sql.executemany(f"INSERT INTO {table} VALUES ({places})", rows)

    def last_id(self, table: str) -> int:
        return migrations.last_id(self.sql, table)

    def reserve_ids(self, table: str, highest: int) -> None:
        migrations.reserve_ids(self.sql, highest, table)

    def _check_values(self) -> None:
        """SQLite lets any column hold anything, but PostgreSQL must be able to take it all."""
        for table, layout in lasting_tables().items():
            is_wrong = " OR ".join(
                f"typeof({name}) NOT IN ('null', '{_VALUE_TYPES.get(kind, 'integer')}')"
                for name, kind in layout.columns.items()
            )
            if scalar(self.sql, f"SELECT 1 FROM {table} WHERE {is_wrong}"):
                raise Damaged
            for _ in self.rows(table):  # which decodes each text
                pass


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, TypeError, UnicodeDecodeError) as error:
        if not isinstance(error, sqlite3.IntegrityError):
            recovery.raise_unless_damage(error)
        raise Damaged from None
