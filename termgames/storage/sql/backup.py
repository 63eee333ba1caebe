"""Backing up and restoring an arcade, in a folder or in PostgreSQL, and its host key.

These raise only BadInput and Failure, with a message that names the place or the file.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, count
from typing import NamedTuple, Protocol

from termgames.engine.errors import Failure
from termgames.storage.sql import archive, describe, files, needing_psycopg, urls
from termgames.storage.sql.snapshot import Counts, Snapshot, lasting_tables
from termgames.storage.sql.sqlite_backup import ARCADE_FILES, SqliteArcade
from termgames.storage.store import StorageError


class Copied(NamedTuple):
    counts: Counts
    has_host_key: bool  # if a restored file has none, the arcade keeps its own
    kept: str | None = None  # the backup of what a restore replaced, if that was anything
    warning: str = ""  # if it was damaged
    is_older: bool = False  # the arcade has an earlier schema, which opening a store would migrate


class Arcade(Protocol):
    def host_key(self, new: bytes) -> bytes: ...

    def export(self, snapshot: Snapshot) -> None: ...

    def replace(self, snapshot: Snapshot, keep: Callable[[Snapshot], None]) -> str:
        """First `keep` is given what is there, while nothing can change it. Returns a warning."""


def host_key(place: str, new: bytes) -> bytes:
    """The arcade's private key. If it has none, `new` becomes that."""
    with _blaming(place):
        return _arcade(place).host_key(new)


def backup(place: str, file: str) -> Copied:
    """Safe during play. It replaces only a backup of the same arcade, and only when it is done."""
    with _blaming(place), closing(Snapshot()) as snapshot:
        _arcade(place).export(snapshot)
        with _blaming(file):
            target = os.path.realpath(file)
            _check_target(place, target, snapshot)
            _write(place, target, snapshot)
        return Copied(snapshot.counts(), bool(snapshot.host_key), is_older=snapshot.was_older)


def restore(place: str, file: str) -> Copied:
    """From a backup or a plain database. The caller must have no store open at `place`.

    What it replaces is kept in the data folder, or for PostgreSQL, beside `file`.
    """
    kept = None

    def keep(old: Snapshot) -> None:
        nonlocal kept
        for table in lasting_tables():  # people may still have the ids given out since the backup
            if highest := old.last_id(table):
                snapshot.reserve_ids(table, highest)
        if old.host_key or not old.is_empty():
            kept = _unused_name(os.path.dirname(file) if urls.is_url(place) else place)
            with _blaming(kept):
                _write(place, kept, old)

    with _blaming(file), closing(Snapshot()) as snapshot:
        archive.read(file, snapshot)
        with _blaming(place):
            warning = _arcade(place).replace(snapshot, keep)
        return Copied(snapshot.counts(), bool(snapshot.host_key), kept, warning)


def _arcade(place: str) -> Arcade:
    if not urls.is_url(place):
        return SqliteArcade(place)
    urls.check(place)
    with needing_psycopg():
        from termgames.storage.sql.postgres_backup import PostgresArcade
    return PostgresArcade(place)


def _check_target(place: str, target: str, snapshot: Snapshot) -> None:
    folder, name = os.path.split(target)
    if name in ARCADE_FILES and os.path.isdir(place) and os.path.samefile(folder, place):
        raise StorageError("that is one of the arcade's own files")
    if not os.path.exists(target) or (os.path.isfile(target) and not os.path.getsize(target)):
        return
    try:
        _compare(archive.summary(target), snapshot)
    except StorageError as error:
        raise StorageError(f"not replaced: {error}") from None


def _compare(old: archive.Summary, new: Snapshot) -> None:
    """Any of these is a sign of the wrong place, or of a database that was lost."""
    if any(old.counts) and not any(new.counts()):
        raise StorageError("the arcade is empty, and this backup is not")
    if old.host_key not in (b"", new.host_key):
        raise StorageError("it is the backup of an arcade with another host key")
    if old.last_score > new.last_id("scores"):
        raise StorageError("it has later scores than the arcade has")


def _write(place: str, target: str, snapshot: Snapshot) -> None:
    """It has the host key, so root gives it to nobody but the arcade's owner."""
    folder = os.path.dirname(target) or "."
    is_owners = os.path.isdir(place) and os.stat(place).st_uid == os.stat(folder).st_uid
    with files.writing(target, replace=True, inherit=is_owners) as file:
        archive.write(file, snapshot)


def _unused_name(folder: str) -> str:
    stem = os.path.join(folder, time.strftime("before-restore-%Y%m%d-%H%M%S"))
    names = chain([f"{stem}.zip"], (f"{stem}-{number}.zip" for number in count(2)))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (StorageError, sqlite3.Error, OSError) as error:
        raise Failure(f"{describe(name)}: {getattr(error, 'strerror', None) or error}") from None
