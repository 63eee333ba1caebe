import errno
import os
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import ANY

import pytest

from termgames.storage.sql import schema
from termgames.storage.store import Account, Standing, StorageError
from tests.storage.samples import (
    BLOB,
    RUN,
    SLOT,
    TABLE,
    query,
    result,
    scores,
    write_schema_1,
    write_schema_2,
)
from tests.support import FIXTURES, posix_only

PAGE = 4096
RUNS = 150  # enough for several pages of scores
NOTHING_LOST = "Database damaged: repaired with nothing lost. Old file: termgames.db.corrupt-1"
SOME_LOST = "Database damaged: repaired, but some data is lost. Old file: termgames.db.corrupt-1"


@pytest.fixture
def filled(store):
    store.sign_in("key", "ann")
    store.edit_settings("key", "ann", lambda text: "ascii = true")
    store.sign_in("no scores", "bob")
    store.save("saved", "key", SLOT, RUN)
    for score in range(RUNS):
        store.record(result(score, owner="key", token=f"{score:024}"))
    store.close()
    return store


def root_page(path, name):
    return query(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def leaves(path, name):
    """The pages under a table's root, in order, as SQLite's file format lays them out."""
    root = path.read_bytes()[(root_page(path, name) - 1) * PAGE :][:PAGE]
    assert root[0] == 5  # an interior page
    cells = [int.from_bytes(root[12 + 2 * n :][:2]) for n in range(int.from_bytes(root[3:5]))]
    return [int.from_bytes(root[start:][:4]) for start in (*cells, 8)]


def damage(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


@pytest.mark.parametrize("name", ["scores_by_rank", "score_tables_by_key", "tallies"])
def test_a_damaged_index_or_count_loses_nothing(filled, path, name):
    before = contents(path)
    damage(path, root_page(path, name))
    damaged = path.read_bytes()
    filled.record(result(1, token="new", run=None))
    filled.remove(RUNS + 1)
    assert [filled.take_warning(), filled.take_warning()] == [NOTHING_LOST, ""]
    assert [line for line in contents(path) if line not in before] == [
        f"INSERT INTO \"sqlite_sequence\" VALUES('scores',{RUNS + 1});"
    ]
    assert len(contents(path)) == len(before)
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert sorted(os.listdir(path.parent)) == ["termgames.db", "termgames.db.corrupt-1"]
    assert path.with_suffix(".db.corrupt-1").read_bytes() == damaged


@pytest.mark.parametrize("which", [0, 1, -1])
def test_a_damaged_page_of_scores_loses_only_its_own_rows(filled, path, which):
    page = leaves(path, "scores")[which]
    rows_on_page = int.from_bytes(path.read_bytes()[(page - 1) * PAGE + 3 :][:2])
    damage(path, page)
    kept = len(scores(filled))
    assert kept == RUNS - rows_on_page and filled.take_warning() == SOME_LOST
    assert filled.record(result(-1)) == Standing(kept + 1, kept + 1)
    assert filled.top(TABLE, RUNS)[-1].id == RUNS + 1
    assert filled.sign_in("key", "x") == Account(ANY, "ann", "ascii = true")
    assert filled.saved("key", SLOT).token == "saved"


def test_ids_are_not_used_again_when_their_counter_is_lost_too(filled, path):
    for page in (leaves(path, "scores")[-1], root_page(path, "sqlite_sequence")):
        damage(path, page)
    filled.record(result(999))
    assert filled.top(TABLE, 1)[0].id == RUNS + 1


def test_players_keep_their_names_when_their_page_is_damaged(filled, path):
    damage(path, root_page(path, "players"))
    assert filled.sign_in("key", "x") == Account(ANY, "ann", "")
    assert [filled.sign_in(name, name).name for name in ("b0b", "ann")] == ["b0b2", "ann2"]
    assert filled.take_warning() == SOME_LOST


@pytest.mark.parametrize(
    ("names", "game"),
    [(["score_tables"], "snake"), (["score_tables", "score_tables_by_key"], "recovered")],
)
def test_scores_outlast_their_tables_row(filled, path, names, game):
    for name in names:
        damage(path, root_page(path, name))
    (info,) = filled.tables()
    assert (info.table.game, info.runs, filled.best(info.table)) == (game, RUNS, RUNS - 1)


def overwrite(path, name, old, new):
    """Change some bytes in the one page of a table or an index."""
    data, start = path.read_bytes(), (root_page(path, name) - 1) * PAGE
    assert old in data[start : start + PAGE]
    path.write_bytes(data[:start] + data[start:].replace(old, new, 1))


def test_text_that_is_not_utf8_is_damage(filled, path):
    overwrite(path, "saves", b"classic", b"classi\xff")
    assert filled.slots("key") == set() and filled.take_warning() == SOME_LOST


def test_a_garbled_run_counts_as_lost(filled, path):
    overwrite(path, "saves", BLOB[20:30], bytes(10))
    damage(path, root_page(path, "scores_by_rank"))
    assert len(scores(filled)) == RUNS and filled.take_warning() == SOME_LOST


def test_an_index_that_disagrees_with_its_table_is_rebuilt(filled, path):
    owner = filled.sign_in("key", "ann").owner.encode()
    filled.close()
    overwrite(path, "sqlite_autoindex_players_1", owner, owner[:-1] + b"z")
    assert filled.sign_in("key", "ann") == Account(ANY, "ann", "ascii = true")
    assert filled.take_warning() == NOTHING_LOST


def test_a_file_that_is_cut_short_keeps_what_is_left(filled, path):
    os.truncate(path, path.stat().st_size - PAGE)
    assert filled.sign_in("key", "x") == Account(ANY, "ann", "ascii = true")
    assert "repaired" in filled.take_warning() and len(scores(filled)) > RUNS / 2


@pytest.mark.parametrize(("name", "settings"), [("ranking", "x"), ("players", "")])
def test_a_damaged_database_of_schema_1_is_repaired_and_migrated(store, path, name, settings):
    tables = [("snake", "classic", "10 fps, 38x20", [3, 4])]
    write_schema_1(path, tables, players=[("key", "ann", "x")])
    damage(path, root_page(path, name))
    assert scores(store) == [4, 3] and store.sign_in("key", "y") == Account(ANY, "ann", settings)
    assert store.take_warning() == (NOTHING_LOST if settings else SOME_LOST)


@pytest.mark.parametrize(
    ("name", "settings"), [("scores_by_owner", "ascii = true\n"), ("players", "")]
)
def test_a_damaged_database_of_schema_2_is_repaired_and_migrated(store, path, name, settings):
    write_schema_2(path)
    damage(path, root_page(path, name))
    assert store.sign_in("key", "x") == Account(ANY, "ann", settings)
    assert store.take_warning() == (NOTHING_LOST if settings else SOME_LOST)
    assert sum(info.runs for info in store.tables()) == 14
    assert len(store.slots("key")) == len(store.recent("key")) == 1


def test_every_durable_table_is_salvaged(store, path):
    shutil.copyfile(FIXTURES / "v3" / "termgames.db", path)
    before = [query(path, f"SELECT * FROM {table}") for table in schema.DURABLE]
    damage(path, root_page(path, "scores_by_rank"))
    assert scores(store) and store.take_warning() == NOTHING_LOST
    assert [query(path, f"SELECT * FROM {table}") for table in schema.DURABLE] == before


def test_keys_keep_their_accounts_when_their_page_is_damaged(filled, path):
    damage(path, root_page(path, "player_keys"))
    assert filled.sign_in("key", "x") == Account(ANY, "ann", "ascii = true")
    assert filled.take_warning() == SOME_LOST and filled.best(TABLE, "key") == RUNS - 1


def test_junk_is_kept_and_a_new_database_starts(store, path):
    for number in (1, 2):
        store.close()
        path.write_text(f"precious {number}" * 99)
        assert store.record(result(1)) == Standing(1, 1)
        told = f"Database damaged: nothing could be read. Old file: termgames.db.corrupt-{number}"
        assert store.take_warning() == told
    assert path.with_suffix(".db.corrupt-1").read_text() == "precious 1" * 99


def test_the_wal_of_a_killed_server_is_read_and_kept(filled, opened, path, tmp_path):
    page = root_page(path, "saves_by_recency")
    server = opened(server=True)
    server.record(result(999))
    shutil.copytree(path.parent, tmp_path / "killed")
    server.close()
    shutil.copytree(tmp_path / "killed", path.parent, dirs_exist_ok=True)
    wal = path.with_suffix(".db-wal").read_bytes()
    damage(path, page)
    assert server.slots("key") == {SLOT} and server.take_warning() == NOTHING_LOST
    assert path.with_suffix(".db.corrupt-1-wal").read_bytes() == wal
    assert server.best(TABLE) == 999
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


@posix_only
@pytest.mark.parametrize("is_server", [False, True])
def test_another_open_connection_moves_to_the_repaired_file(filled, opened, path, is_server):
    damage(path, root_page(path, "saves_by_recency"))
    path.chmod(0o640)
    first, second = opened(server=is_server), opened(server=is_server)
    second.record(result(998))
    first.slots("key")
    second.record(result(999))
    assert scores(first)[:2] == [999, 998]
    assert (first.take_warning(), second.take_warning()) == (NOTHING_LOST, "")
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_repair_that_fails_leaves_the_file_for_another_try(filled, path, monkeypatch):
    def no_space(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    damage(path, root_page(path, "scores_by_rank"))
    with monkeypatch.context() as patch, pytest.raises(StorageError) as caught:
        patch.setattr(os, "link", no_space)
        patch.setattr(shutil, "copy", no_space)
        scores(filled)
    assert caught.value.is_transient and filled.take_warning() == ""
    assert len(scores(filled)) == RUNS and filled.take_warning() == NOTHING_LOST
