"""The SQLite file: opening it, its locks and journals, and its errors."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from termgames.engine.errors import BadInput
from termgames.storage.sql import files, migrations, recovery, schema
from termgames.storage.sql.database import (
    BEING_RESTORED,
    SHORT_LOCK_SECONDS,
    UNSTORABLE,
    Connection,
    Database,
)
from termgames.storage.store import StorageError, T

DATABASE_FILE = "termgames.db"

_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_TRANSIENT = (*_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_TRANSIENT_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE)
_READ = "BEGIN"
_WRITE = "BEGIN IMMEDIATE"  # takes the lock first, so that writers queue and never deadlock


class SqliteDatabase(Database):
    """Opens on first use, and belongs to the thread that does so."""

    def __init__(self, path: str, *, is_server: bool, create: bool, lock_seconds: float) -> None:
        """A server uses WAL mode. For others, the file keeps the journal mode that it has.

        A new file has the rollback journal, which works on network and read-only disks.
        """
        self._path, self._is_server, self._create = path, is_server, create
        self._lock_seconds = lock_seconds
        self._sql: sqlite3.Connection | None = None
        self._serving: ExitStack | None = None  # unlike the connection, it outlasts an error
        self._inode: int | None = None  # of the file when it was opened
        self._is_copy = False  # in memory and read-only, in place of a file that cannot be used
        self._needs_wal = False
        self._locked_out: set[str] = set()  # _READ or _WRITE, if the last one found a lock
        self._warning = ""

    def read(self, work: Callable[[Connection], T]) -> T:
        return self._run(_READ, work)

    def write(self, work: Callable[[Connection], T], queue: str = "") -> T:
        return self._run(_WRITE, work)

    def update(self, work: Callable[[Connection], T]) -> T:
        return self.write(work)

    def scrub(self) -> None:
        self._run(_WRITE, _scrub)

    def take_warning(self) -> str:
        warning, self._warning = self._warning, ""
        return warning

    def close(self) -> None:
        self._disconnect()
        if self._serving:
            self._serving.close()
            self._serving = None

    def _disconnect(self) -> None:
        if self._sql:
            self._sql.close()
            self._sql = None

    def _run(self, begin: str, work: Callable[[Connection], T]) -> T:
        """Run a transaction, again after a repair if need be, and translate its errors."""
        try:
            try:
                value = self._transact(begin, work)
            except (sqlite3.DatabaseError, TypeError, UnicodeDecodeError) as error:
                if not self._is_damaged(error):
                    raise
                self._repair()
                value = self._transact(begin, work)
        except sqlite3.Error as error:
            if _code(error) in _LOCKED:
                self._locked_out.add(begin)
            self._disconnect()
            raise StorageError(str(error), self._is_transient(error)) from None
        except OSError as error:
            self._disconnect()
            message = error.strerror or "the disk cannot be used"
            raise StorageError(message, error.errno in _TRANSIENT_ERRNOS) from None
        except StorageError:
            self._disconnect()
            raise
        except (OverflowError, UnicodeEncodeError):
            raise BadInput(UNSTORABLE) from None
        self._locked_out.discard(begin)
        return value

    def _transact(self, begin: str, work: Callable[[Connection], T]) -> T:
        if self._is_replaced():
            self._disconnect()
        wait = SHORT_LOCK_SECONDS if begin in self._locked_out else self._lock_seconds
        sql = self._sql or self._open(wait)
        sql.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
        if begin == _WRITE and self._needs_wal:
            self._switch_to_wal(sql)
        with sql:
            sql.execute(_READ if self._is_copy else begin)
            if self._is_replaced() and not self._is_copy:  # while this waited for the lock
                raise StorageError("the database was being repaired", is_transient=True)
            migrations.version_of(sql)  # a newer termgames may have migrated it since it was opened
            return work(sql)

    def _open(self, wait: float) -> sqlite3.Connection:
        self._is_copy = self._needs_wal = False
        folder = os.path.dirname(self._path) or "."
        if self._create:
            files.make_folder(folder)
            (files.make_private if self._is_server else files.reserve)(self._path)
        elif _inode(self._path) is None:
            self._inode = None
            return self._open_copy(None)
        if self._is_server and not self._serving:
            self._serving = files.lock_folder(folder, shared=True)
            if not self._serving:
                raise StorageError(BEING_RESTORED, is_transient=True)
        sql = self._sql = sqlite3.connect(self._path, timeout=wait, isolation_level=None)
        sql.create_function("unix_time", 0, _unix_time)
        self._inode = _inode(self._path)
        try:
            if migrations.version_of(sql) != schema.VERSION:
                with sql:
                    sql.execute(_WRITE)
                    migrations.migrate(sql)
        except sqlite3.OperationalError as error:
            is_read_only = _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if not is_read_only or self._is_transient(error):
                raise
            with closing(sql), closing(connect_read_only(self._path)) as source:
                return self._open_copy(source)
        if self._is_server:
            self._needs_wal = True
            with suppress(sqlite3.OperationalError):  # reads can go on, and each write tries again
                self._switch_to_wal(sql)
        return sql

    def _open_copy(self, source: sqlite3.Connection | None) -> sqlite3.Connection:
        sql = self._sql = sqlite3.connect(":memory:", isolation_level=None)
        sql.create_function("unix_time", 0, _unix_time)
        if source:
            source.backup(sql)
        migrations.migrate(sql)
        sql.execute("PRAGMA query_only = ON")
        self._is_copy = True
        return sql

    def _switch_to_wal(self, sql: sqlite3.Connection) -> None:
        sql.execute("PRAGMA journal_mode = WAL").fetchall()
        self._needs_wal = False

    def _is_replaced(self) -> bool:
        """Whether the file has been repaired, restored, deleted or made since it was opened."""
        return _inode(self._path) != self._inode

    def _is_damaged(self, error: Exception) -> bool:
        # An index that has lost an entry raises nothing itself: a row is missing, or seems new.
        if self._sql and isinstance(error, TypeError | UnicodeDecodeError | sqlite3.IntegrityError):
            return not recovery.is_sound(self._sql)
        return recovery.is_damage(error)

    def _repair(self) -> None:
        # A damaged file may not take a lock, so processes take turns by locking an empty one.
        lock_path = f"{self._path}.lock"
        files.reserve(lock_path)
        with closing(sqlite3.connect(lock_path, timeout=self._lock_seconds)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if self._sql and not self._is_replaced():
                self._warning = recovery.repair(self._path, self._sql)
        self._disconnect()
        with suppress(OSError):
            os.remove(lock_path)

    def _is_transient(self, error: sqlite3.Error) -> bool:
        if _code(error) == sqlite3.SQLITE_CANTOPEN:  # out of descriptors or inodes, or forbidden
            is_file = os.path.isfile(self._path) and os.access(self._path, os.R_OK)
            is_possible = is_file or not os.path.lexists(self._path)
            return is_possible and os.access(os.path.dirname(self._path) or ".", os.W_OK)
        return _code(error) in _TRANSIENT


def connect_read_only(path: str) -> sqlite3.Connection:
    from pathlib import Path

    # A file in WAL mode needs a writable folder even for reading, unless it is `immutable`.
    # That ignores journals, so it is right only where there is none.
    has_journal = any(os.path.exists(path + end) for end in ("-wal", "-journal"))
    option = "mode=ro" if has_journal else "immutable=1"
    return sqlite3.connect(f"{Path(path).absolute().as_uri()}?{option}", uri=True)


def _scrub(sql: Connection) -> None:
    sql.execute("COMMIT")  # neither statement runs in a transaction
    sql.execute("VACUUM")
    if sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise StorageError("another program is reading the database", is_transient=True)


def _unix_time() -> int:
    return int(time.time())


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None
