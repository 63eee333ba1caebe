"""A Store on a SQL database.

The queries are in SQL that SQLite 3.26 and PostgreSQL share. What only SQLite has is in `sqlite`,
and in the two modules that it uses on its own files, `migrations` and `recovery`.
"""

import os

from termgames.storage.sql.sqlite import SqliteDatabase
from termgames.storage.sql.store import SqlStore
from termgames.storage.store import Quota, Store


def database_path(folder: str) -> str:
    return os.path.join(folder, "termgames.db")


def open_store(
    folder: str,
    *,
    server: bool = False,
    create: bool = True,
    quota: Quota = Quota(),  # noqa: B008 (it is immutable)
    lock_seconds: float = 0.5,
) -> Store:
    """The store in `folder`. It opens on first use, and belongs to the thread that does so.

    With `create` false, a missing database reads as empty. `lock_seconds` is how long a call waits
    for another process: the default suits a StorageWorker, which retries.
    """
    database = SqliteDatabase(
        database_path(folder), use_wal=server, create=create, lock_seconds=lock_seconds
    )
    return SqlStore(database, quota)
