"""Takes an arcade out of a data folder, and puts one into it."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from termgames.storage.sql import files, recovery
from termgames.storage.sql.snapshot import KEY_FILE, Damaged, Snapshot
from termgames.storage.sql.sqlite import DATABASE_FILE, connect_read_only
from termgames.storage.store import StorageError

READ_SECONDS = 15  # that a backup waits for a lock
CLOSE_SECONDS = 1  # that a restore waits for others to close the database
_JOURNALS = ("-journal", "-wal")
ARCADE_FILES = (KEY_FILE, *(DATABASE_FILE + suffix for suffix in ("", "-shm", *_JOURNALS)))


class SqliteArcade:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._path, self._key_path = Path(folder, DATABASE_FILE), Path(folder, KEY_FILE)

    def host_key(self, new: bytes) -> bytes:
        if not self._key_path.exists():
            files.make_folder(self._folder)
            with files.writing(str(self._key_path), replace=False) as file:
                file.write(new)
        return self._key_path.read_bytes()

    def export(self, snapshot: Snapshot) -> None:
        """It migrates nothing, since an earlier termgames may be serving the folder."""
        if self._path.is_file():
            with closing(self._connect_to_read()) as sql:
                if snapshot.load(sql):
                    snapshot.host_key = self._stored_key()
                    return
        raise StorageError("there is no arcade in this folder")

    def replace(self, snapshot: Snapshot, keep: Callable[[Snapshot], None]) -> str:
        files.make_folder(self._folder)
        lock = files.lock_folder(self._folder, shared=False)
        if lock is None:
            raise StorageError("a server is running: stop it first")
        with lock:
            self._set_stray_journals_aside()
            files.reserve(str(self._path))
            for name in ARCADE_FILES:
                files.hand_over(os.path.join(self._folder, name))
            with closing(self._connect_alone()) as sql:
                with suppress(Damaged):
                    self._overwrite(sql, snapshot, keep)
                    return ""
                warning = recovery.repair(str(self._path), sql)  # so that what is left can be kept
            with closing(self._connect_alone()) as sql:
                self._overwrite(sql, snapshot, keep)
            return warning

    def _overwrite(
        self, sql: sqlite3.Connection, snapshot: Snapshot, keep: Callable[[Snapshot], None]
    ) -> None:
        with closing(Snapshot()) as old:
            old.load(sql)
            old.host_key = self._stored_key()
            keep(old)
        with ExitStack() as stack:
            if snapshot.host_key not in (b"", old.host_key):
                # Written first and named last, so that a full disk changes neither.
                key_file = stack.enter_context(files.writing(str(self._key_path), replace=True))
                key_file.write(snapshot.host_key)
                key_file.flush()
            snapshot.sql.backup(sql)  # one transaction, in the same file with the same owner

    def _connect_to_read(self) -> sqlite3.Connection:
        if not os.access(self._folder, os.W_OK):
            return connect_read_only(str(self._path))
        # Only a writer can roll back the journal of a process that was killed.
        return sqlite3.connect(self._path, timeout=READ_SECONDS, isolation_level=None)

    def _connect_alone(self) -> sqlite3.Connection:
        """This fails while any other connection is open in WAL mode, as every server's is."""
        sql = sqlite3.connect(self._path, timeout=CLOSE_SECONDS, isolation_level=None)
        try:
            sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                sql.close()
                raise StorageError("a server or another program is using it: stop that") from None
            recovery.raise_unless_damage(error)  # which the next read meets again
        return sql

    def _set_stray_journals_aside(self) -> None:
        """SQLite would delete them, and they may belong to a database that was moved away."""
        if not self._path.exists() or not self._path.stat().st_size:
            for journal in (f"{self._path}{suffix}" for suffix in _JOURNALS):
                with suppress(FileNotFoundError):
                    os.rename(journal, f"{journal}.{time.time_ns()}")

    def _stored_key(self) -> bytes:
        return self._key_path.read_bytes() if self._key_path.exists() else b""
