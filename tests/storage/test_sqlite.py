import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.store import Standing, StorageError
from tests.storage.samples import RUN, SLOT, TABLE, query, result, scores
from tests.support import FIXTURES, posix_only

WRITER = """
import sys, threading
from termgames.storage.sql import open_store
from termgames.storage.store import Request, Result, Table
from termgames.storage.worker import StorageWorker
folder, name, journal = sys.argv[1:]
finished, stored = threading.Semaphore(0), []
worker = StorageWorker(open_store(folder, server=journal == "wal"), finished.release)
def failed(error):
    assert error.is_transient, error
print(flush=True)
for n in range(1, int(input()) + 1):
    result = Result(f"{name} {n}", Table("snake", "classic"), "", "", "p", n, "over", None)
    worker.submit(Request(lambda store: store.record(result), stored.append, failed, retries=True))
    while len(stored) < n:
        assert finished.acquire(timeout=30)
        worker.deliver()
    print(n, flush=True)
"""
both_journals = pytest.mark.parametrize("journal", ["rollback", "wal"])


def writer(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    return subprocess.Popen([sys.executable, "-c", WRITER, *map(str, arguments)], **pipes)


def failure(action, *arguments):
    with pytest.raises(StorageError) as caught:
        action(*arguments)
    return str(caught.value), caught.value.is_transient


def start_reading(connection):
    connection.execute("BEGIN")
    connection.execute("SELECT * FROM scores").fetchall()


def test_without_create_a_missing_database_is_empty_and_stays_missing(opened, folder):
    folder.rmdir()
    store = opened(create=False)
    assert (store.tables(), store.best(TABLE), store.slots("")) == ([], 0, set())
    with pytest.raises(BadInput, match="no score"):
        store.remove(1)
    assert not failure(store.record, result(1))[1]
    assert not folder.exists()
    opened().record(result(4))
    assert scores(store) == [4]


def test_only_a_server_uses_wal_and_nobody_turns_it_off(opened, path):
    modes = []
    for is_server in (False, True, False):
        store = opened(server=is_server)
        store.record(result(1))
        store.close()
        modes += query(path, "PRAGMA journal_mode")
    assert modes == [("delete",), ("wal",), ("wal",)]


def test_on_a_server_a_reader_blocks_no_write_and_a_writer_no_login(opened, other):
    store = opened(server=True, lock_seconds=0)
    store.tables()
    start_reading(other)
    assert store.sign_in("a", "ann").name == "ann"
    assert store.record(result(1)) == Standing(1, 1)
    other.execute("COMMIT")
    other.execute("BEGIN EXCLUSIVE")
    assert store.sign_in("a", "whoever").name == "ann"


def test_a_server_that_starts_beside_a_reader_switches_to_wal_later(opened, path, other):
    opened().record(result(1))
    start_reading(other)
    store = opened(server=True, lock_seconds=0)
    assert scores(store) == [1]
    other.execute("COMMIT")
    store.record(result(2))
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


def test_a_lock_is_transient_and_only_the_first_wait_for_it_is_long(opened, other, monkeypatch):
    connect, statements = sqlite3.connect, []

    def tracing(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", tracing)
    store = opened(lock_seconds=0.05)
    store.record(result(1))
    start_reading(other)
    statements.clear()
    assert [failure(store.record, result(2)) for _ in "12"] == [("database is locked", True)] * 2
    other.execute("COMMIT")
    assert [store.record(result(2)).runs for _ in "12"] == [2, 3]
    waits = [each.split()[-1] for each in statements if "busy_timeout" in each]
    assert waits == ["50", "20", "20", "50"]


def test_a_full_disk_is_transient(store, folder):
    store.tables()
    store._database._sql.execute("PRAGMA max_page_count = 1")  # until the store opens it again
    large = RUN._replace(player=str([*range(10_000)]))
    assert failure(store.save, "t", "", SLOT, large) == ("database or disk is full", True)
    store.save("t", "", SLOT, large)
    assert store.slots("") == {SLOT}


def test_a_newer_database_is_left_alone(opened, path):
    running = opened()
    running.tables()
    query(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    for store in (running, opened(server=True)):
        assert failure(store.record, result(1)) == ("the database is from a newer termgames", False)
    assert path.read_bytes() == before


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_read_only_disk_can_be_read(store, path, monkeypatch, version):
    shutil.copyfile(FIXTURES / version / "termgames.db", path)
    connect = sqlite3.connect  # file permissions would not stop root

    def read_only(name, **options):
        if name == str(path):
            name, options["uri"] = f"{Path(name).as_uri()}?mode=ro", True
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert failure(store.record, result(1)) == ("attempt to write a readonly database", False)
    assert store.best(TABLE) == store.replay(1).score == 21
    assert path.read_bytes() == (FIXTURES / version / "termgames.db").read_bytes()


def test_nowhere_to_put_a_database_is_an_error_with_no_path(store, folder, path):
    path.mkdir()
    assert failure(store.tables) == ("unable to open database file", False)
    shutil.rmtree(folder)
    folder.touch()
    message, is_transient = failure(store.tables)
    assert message and folder.name not in message and not is_transient


@both_journals
def test_twenty_processes_at_once_lose_no_score(store, folder, journal):
    writers = [writer(folder, name, journal) for name in range(20)]
    for each in writers:
        each.stdout.readline()
    for each in writers:
        each.stdin.write("2\n")
    assert [each.communicate()[0] for each in writers] == ["1\n2\n"] * 20
    assert scores(store) == [2] * 20 + [1] * 20


@posix_only
@both_journals
@pytest.mark.parametrize("written", [1, 7, 20])
def test_a_kill_during_writes_loses_no_earlier_score(store, folder, path, journal, written):
    with writer(folder, "killed", journal) as process:
        process.stdin.write("1000000\n")
        assert f"{written}\n" in process.stdout  # reads up to that line
        process.kill()
    stored = scores(store)
    assert stored == list(range(len(stored), 0, -1)) and len(stored) >= written
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
