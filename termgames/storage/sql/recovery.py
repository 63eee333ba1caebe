"""Replaces a damaged SQLite file with a sound one that has every row that can be read."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from typing import Any

from termgames.engine.errors import BadInput
from termgames.storage import names
from termgames.storage.sql import migrations, schema
from termgames.storage.sql.blobs import decompress
from termgames.storage.sql.database import scalar
from termgames.storage.store import GUEST

_JOURNALS = ("-journal", "-wal")
_TABLES = {
    1: ("players", "boards", "scores", "replays", "saves"),
    2: schema.DURABLE_IN_SECOND,
    3: schema.DURABLE,
}
_COLUMN_TYPES = {"TEXT": str, "BLOB": bytes}  # the others hold whole numbers
_LONGEST_GAP = 2**32  # of unreadable rowids, after which a table is taken to have ended


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_garbled = str(error).startswith("Could not decode to UTF-8")  # Python's, so it has no code
    return is_garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_sound(sql: sqlite3.Connection) -> bool:
    """Reads the whole file."""
    try:
        return bool(scalar(sql, "PRAGMA integrity_check(1)") == "ok")
    except sqlite3.DatabaseError as error:
        raise_unless_damage(error)
        return False


def repair(path: str, damaged: sqlite3.Connection) -> str:
    """Returns what to tell people. If it fails, as on a full disk, the damaged file stays."""
    new_path = f"{path}.new"
    _remove(new_path, "", *_JOURNALS)
    try:
        with closing(sqlite3.connect(new_path, isolation_level=None)) as sound:
            sound.execute("BEGIN")
            outcome = _Salvage(damaged, sound).run()
            sound.execute("COMMIT")
        _copy_permissions(path, new_path)
        kept_path = _keep(path)
        if os.name == "nt":  # elsewhere it stays open, so that its lock keeps other writers out
            damaged.close()
        _remove(path, *_JOURNALS, "-shm")
        os.replace(new_path, path)
    finally:
        _remove(new_path, "", *_JOURNALS)
    return f"Database damaged: {outcome}. Old file: {os.path.basename(kept_path)}"


class _Salvage:
    """Copies rows into an empty database of the same version, then migrates that."""

    def __init__(self, damaged: sqlite3.Connection, sound: sqlite3.Connection) -> None:
        self._damaged, self._sound = damaged, sound
        self._is_whole = True

    def run(self) -> str:
        try:
            self._damaged.execute("PRAGMA writable_schema = ON")  # reads a file that is cut short
            self._damaged.execute("BEGIN IMMEDIATE")
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
        stated = self._read("PRAGMA user_version")
        version = next((each for each in _TABLES if stated == [(each,)]), schema.VERSION)
        migrations.create(self._sound, version)
        copied = sum(self._copy(table) for table in _TABLES[version])
        self._restore_names(version)
        self._reserve_ids()
        self._sound.execute("DELETE FROM replays WHERE id NOT IN (SELECT id FROM scores)")
        if version > 2:
            self._sound.execute("DELETE FROM appearances WHERE id NOT IN (SELECT id FROM replays)")
            self._restore_player_keys()
        if version > 1:
            self._restore_table_keys()
            migrations.rebuild(self._sound)
        migrations.migrate(self._sound)
        if self._is_whole:
            return "repaired with nothing lost"
        return "repaired, but some data is lost" if copied else "nothing could be read"

    def _copy(self, table: str) -> int:
        """Returns how many rows it copied."""
        columns = self._sound.execute(f"PRAGMA table_info({table})").fetchall()
        listed = ", ".join(column[1] for column in columns)
        insert = (
            f"INSERT OR IGNORE INTO {table} ({listed}) VALUES ({', '.join('?' * len(columns))})"
        )
        types = [_COLUMN_TYPES.get(column[2], int) for column in columns]
        copied = 0
        for row in self._rows(table, listed):
            if _is_intact(row, types) and self._sound.execute(insert, row).rowcount:
                copied += 1
            else:
                self._is_whole = False
        return copied

    def _rows(self, table: str, columns: str) -> Iterator[Sequence[Any]]:
        """Seeks each row afresh, with no index, so that a bad page costs only its own rows."""
        if not self._read(f"PRAGMA table_info({table})"):
            self._is_whole = False
            return
        seek = f"SELECT rowid FROM {table} NOT INDEXED WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        position = last_read = 0
        while position - last_read < _LONGEST_GAP:
            found = self._read(seek, position)
            if found == []:
                return
            if found and found[0][0] >= position:
                position = last_read = found[0][0]
                if row := self._read(f"SELECT {columns} FROM {table} WHERE rowid = ?", position):
                    yield row[0]
                    position += 1
                    continue
            self._is_whole = False
            position += 1 + (position - last_read) // 1000  # ever faster through a long gap

    def _restore_names(self, version: int) -> None:
        """A player whose row is lost gets their name back from the index, or from a score."""
        known = self._sound.execute("SELECT owner, player FROM scores ORDER BY id DESC").fetchall()
        if version > 1:
            known = self._scan("SELECT owner, name FROM players INDEXED BY player_names") + known
        for owner, name in dict.fromkeys(known):
            if isinstance(name, str) and isinstance(owner, str) and owner not in ("", GUEST):
                self._sound.execute(
                    "INSERT OR IGNORE INTO players (owner, name, folded_name) VALUES (?, ?, ?)",
                    (owner, name, names.fold(name)),
                )

    def _restore_player_keys(self) -> None:
        """A key whose row is lost gets its account back from the index."""
        query = "SELECT fingerprint, owner FROM player_keys INDEXED BY player_keys_by_owner"
        for row in self._scan(query):
            if _is_intact(row, (str, str)):
                self._sound.execute(
                    "INSERT OR IGNORE INTO player_keys (fingerprint, owner) VALUES (?, ?)", row
                )

    def _restore_table_keys(self) -> None:
        """A table whose row is lost gets its key back from the index, and its label when played."""
        key = "id, game, mode, kind, variant, rules"
        for row in self._scan(f"SELECT {key} FROM score_tables INDEXED BY score_tables_by_key"):
            if _is_intact(row, (int, str, str, str, str, int)):
                self._sound.execute(
                    f"INSERT OR IGNORE INTO score_tables ({key}, label) VALUES (?,?,?,?,?,?,?)",
                    (*row, row[4]),
                )

    def _reserve_ids(self) -> None:
        """Lost scores' ids are not used again, as far as anything remembers them."""
        found = [
            *self._scan("SELECT seq FROM sqlite_sequence WHERE name = 'scores'"),
            *self._scan("SELECT id FROM scores INDEXED BY sqlite_autoindex_scores_1"),
            (scalar(self._sound, "SELECT max(id) FROM replays"),),
        ]
        ids = (value for (value,) in found if isinstance(value, int))
        migrations.reserve_ids(self._sound, max(ids, default=0))

    def _read(self, query: str, *values: object) -> list[Any] | None:
        """A query's rows, or None if damage is in the way."""
        try:
            return self._damaged.execute(query, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise_unless_damage(error)
            return None

    def _scan(self, query: str) -> list[Any]:
        """A query's rows, up to any damage."""
        rows: list[Any] = []
        try:
            rows.extend(self._damaged.execute(query))
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise_unless_damage(error)
        return rows


def raise_unless_damage(error: Exception) -> None:
    """A lock or a failing disk may pass, so neither is a reason to leave rows behind."""
    # Damage also shows as a missing table or column, or as text that is not UTF-8.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    if not is_damage(error) and code not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG):
        raise error


def _is_intact(row: Sequence[Any], types: Sequence[type]) -> bool:
    try:
        for value in row:
            if isinstance(value, bytes):
                decompress(value)  # which tests its checksum
    except BadInput:
        return False
    return all(value is None or type(value) is kind for value, kind in zip(row, types, strict=True))


def _keep(path: str) -> str:
    """Give the file and its journals a second name each, such that SQLite still pairs them."""
    choices = (f"{path}.corrupt-{number}" for number in count(1))
    kept_path = next(choice for choice in choices if not os.path.exists(choice))
    for suffix in ("", *_JOURNALS):
        if os.path.exists(path + suffix):
            try:
                os.link(path + suffix, kept_path + suffix)
            except OSError:  # a file system with no hard links
                shutil.copy(path + suffix, kept_path + suffix)
    return kept_path


def _copy_permissions(source: str, target: str) -> None:
    """So that a repair by root leaves a file that the server can write."""
    status = os.stat(source)
    with suppress(OSError):
        shutil.copymode(source, target)
        if hasattr(os, "chown"):
            os.chown(target, status.st_uid, status.st_gid)


def _remove(path: str, *suffixes: str) -> None:
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            os.remove(path + suffix)
