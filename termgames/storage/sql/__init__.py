"""A Store on a SQL database. Its place is a folder, for SQLite, or a postgresql:// URL.

The queries are in SQL that SQLite 3.26 and PostgreSQL share. What only SQLite has is in `sqlite`,
and in the two modules that it uses on its own files, `migrations` and `recovery`. What only
PostgreSQL has is in `postgres` and `postgres_connection`, which are imported only for a URL.
`backup` moves a `snapshot` between an `archive` and `sqlite_backup` or `postgres_backup`.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from termgames.engine.errors import Failure
from termgames.storage.sql import urls
from termgames.storage.sql.database import Database
from termgames.storage.sql.sqlite import DATABASE_FILE, SqliteDatabase
from termgames.storage.sql.store import SqlStore
from termgames.storage.store import Quota, Store


def database_path(folder: str) -> str:
    return os.path.join(folder, DATABASE_FILE)


def describe(place: str) -> str:
    """A name for a place that is safe to show: it never has a password."""
    return urls.without_secrets(place) if urls.is_url(place) else place


def open_store(
    place: str,
    *,
    server: bool = False,
    create: bool = True,
    quota: Quota = Quota(),  # noqa: B008 (it is immutable)
    lock_seconds: float = 0.5,
) -> Store:
    """The store at `place`. It opens on first use, and belongs to the thread that does so.

    With `create` false, a folder with no database reads as empty, and a PostgreSQL database with no
    arcade is an error. `lock_seconds` is how long a call waits for another process: the default
    suits a StorageWorker, which retries. A malformed URL is BadInput, and no psycopg is a Failure.
    """
    return SqlStore(_open_database(place, server, create, lock_seconds), quota)


def _open_database(place: str, server: bool, create: bool, lock_seconds: float) -> Database:
    if not urls.is_url(place):
        path = database_path(place)
        return SqliteDatabase(path, is_server=server, create=create, lock_seconds=lock_seconds)
    urls.check(place)
    with needing_psycopg():
        from termgames.storage.sql.postgres import PostgresDatabase
    return PostgresDatabase(place, is_server=server, create=create, lock_seconds=lock_seconds)


@contextmanager
def needing_psycopg() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise Failure(
            "PostgreSQL needs the extra `postgres`: in the clone, run pip install '.[postgres]'"
        ) from None
