"""The backup file: a ZIP of a SQLite database, the host key, and a count of what is in them."""

import json
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from termgames.storage.sql.snapshot import KEY_FILE, Counts, Snapshot
from termgames.storage.sql.sqlite import DATABASE_FILE, connect_read_only
from termgames.storage.store import StorageError

_CONTENTS = "termgames-backup.json"
_SQLITE_HEADER = b"SQLite format 3\0"
_NO_BACKUP = "it is not a termgames backup, or it is damaged"


class Summary(NamedTuple):
    counts: Counts
    last_score: int  # its id
    host_key: bytes


def write(file: IO[bytes], snapshot: Snapshot) -> None:
    contents = {
        "counts": snapshot.counts()._asdict(),
        "last_score": snapshot.last_id("scores"),
        "has_host_key": bool(snapshot.host_key),
    }
    with ZipFile(file, "w") as archive, open(snapshot.path, "rb") as database:
        archive.writestr(_member(_CONTENTS), json.dumps(contents))
        if snapshot.host_key:
            archive.writestr(_member(KEY_FILE), snapshot.host_key)
        with archive.open(_member(DATABASE_FILE), "w", force_zip64=True) as member:
            shutil.copyfileobj(database, member)


def summary(path: str) -> Summary:
    with _opened(path) as archive:
        contents = json.loads(archive.read(_CONTENTS))
        counts = Counts(*(contents["counts"][name] for name in Counts._fields))
        host_key = archive.read(KEY_FILE) if contents["has_host_key"] else b""
        return Summary(counts, int(contents["last_score"]), host_key)


def read(path: str, snapshot: Snapshot) -> None:
    """Load and check a backup, or a plain database."""
    with _open_file(path) as file:
        is_plain = file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    if is_plain:
        _load(connect_read_only(path), snapshot)
        snapshot.check_runs()  # since the file has no checksum
        return
    snapshot.host_key, unpacked = summary(path).host_key, f"{snapshot.path}.unpacked"
    with _opened(path) as archive, archive.open(DATABASE_FILE) as member:
        with open(unpacked, "wb") as database:
            shutil.copyfileobj(member, database)
    _load(connect_read_only(unpacked), snapshot)
    os.remove(unpacked)


def _load(source: sqlite3.Connection, snapshot: Snapshot) -> None:
    with closing(source):
        if not snapshot.load(source):
            raise StorageError("the database is empty")


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, time.localtime()[:6])
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o100600 << 16
    return member


def _open_file(path: str) -> IO[bytes]:
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe would wait for ever
        raise StorageError("it is not a regular file")
    return open(path, "rb")


@contextmanager
def _opened(path: str) -> Iterator[ZipFile]:
    with _open_file(path) as file:
        try:
            with ZipFile(file) as archive:
                yield archive
        except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError):
            raise StorageError(_NO_BACKUP) from None
