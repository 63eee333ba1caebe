import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from termgames.engine.errors import Failure
from termgames.storage.cluster import Node, Notice, Online
from termgames.storage.sql import archive, open_store
from termgames.storage.sql.backup import backup, host_key, restore
from termgames.storage.sql.snapshot import KEY_FILE, Counts, Snapshot, lasting_tables
from termgames.storage.store import Standing, StorageError
from tests.storage.samples import BLOB, RUN, SLOT, TABLE, checkpoint, query, result, scores
from tests.support import FIXTURES, posix_only

KILLED_WRITER = """
import os, sqlite3, sys
sql = sqlite3.connect(sys.argv[1], isolation_level=None)
sql.executescript(f'''PRAGMA journal_mode = {sys.argv[2]}; PRAGMA cache_size = 1;
    UPDATE scores SET score = 99 WHERE score = 3;
    BEGIN; UPDATE replays SET run = randomblob(50000)''')
os._exit(9)
"""
KILLED_AT = """
import os, signal, sys
from termgames.storage.sql import backup
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.SIGKILL)
getattr(backup, sys.argv[1])(*sys.argv[2:])
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my backups").mkdir()
    return tmp_path / "my backups" / "arcade?.zip"


@pytest.fixture
def filled(place, store):
    """Scores 1, 2 and 3. A fourth id has been given out."""
    host_key(place, b"the key")
    owner = store.sign_in("key", "ann").owner
    store.edit_settings(owner, "ann", lambda text: "# \0 \1\1 \\N \t 小明\r\n")
    store.set_last_mode(owner, "snake", "maze")
    store.save("saved", owner, SLOT, RUN)
    for each in (result(1, owner=owner), checkpoint(2), result(3), result(4)):
        store.record(each)
    store.remove(4)
    store.cluster.next_guest()
    store.close()
    return store


@pytest.fixture
def backed_up(place, filled, file):
    backup(place, str(file))
    return file.read_bytes()


def contents(file):
    with closing(Snapshot()) as snapshot:
        archive.read(str(file), snapshot)
        tables = {table: sorted(snapshot.rows(table), key=repr) for table in lasting_tables()}
        return tables | {"key": snapshot.host_key, "last id": snapshot.last_id("scores")}


def points(file):
    return sorted(row[5] for row in contents(file)["scores"])


def refusal(action, *arguments):
    with pytest.raises(Failure) as caught:
        action(*map(str, arguments))
    return str(caught.value)


def test_an_arcade_moves_to_a_folder_and_back_whole(place, filled, file, tmp_path):
    assert backup(place, str(file)) == (Counts(1, 3, 2, 1), True, None, "", False)
    before, moved = contents(file), str(tmp_path / "new" / "folder")
    assert restore(moved, str(file)) == (Counts(1, 3, 2, 1), True, None, "", False)
    backup(moved, str(file))
    restore(place, str(file))
    backup(place, str(file))
    assert contents(file) == before and host_key(moved, b"another") == b"the key"
    assert filled.sign_in("key", "x").settings == "# \0 \1\1 \\N \t 小明\r\n"
    assert filled.record(result(9)) == Standing(1, 4) and filled.top(TABLE, 1)[0].id == 5
    assert filled.cluster.next_guest() == 2 and filled.replay(1).ticks == RUN.ticks


def test_every_table_is_carried_but_those_of_running_servers(place, sql, file, tmp_path):
    samples = {"TEXT": "text", "BLOB": BLOB, "BOOLEAN": True}
    for table, (columns, _) in lasting_tables().items():
        row = [samples.get(kind, 2**40) for kind in columns.values()]
        sql(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    with closing(open_store(place)) as store:
        store.cluster.arrive(Node("n", ""), Online("i", "o", "o", "ann", address="192.0.2.7"), 1)
        store.cluster.post(Notice("say"))
    backup(place, str(file))
    database = ZipFile(file).extract("termgames.db", tmp_path)
    names = {name for (name,) in query(database, "SELECT tbl_name FROM sqlite_master")}
    empty = {name for name in names if not query(database, f"SELECT * FROM {name}")}
    assert empty == {"nodes", "online", "rooms", "notices", "link_codes", "attempts"}
    assert b"192.0.2.7" not in Path(database).read_bytes()


def test_a_restore_keeps_what_it_replaces_and_uses_none_of_its_ids(place, filled, backed_up, file):
    filled.record(result(50))
    filled.close()
    first, second = (restore(place, str(file)).kept for _ in "12")
    assert (points(first), points(second)) == ([1, 2, 3, 50], [1, 2, 3])
    filled.record(result(9))
    assert [(entry.id, entry.score) for entry in filled.top(TABLE, 2)] == [(6, 9), (3, 3)]


def test_a_restore_brings_its_host_key_and_keeps_the_old_one(place, file, tmp_path):
    with closing(open_store(elsewhere := str(tmp_path / "elsewhere"))) as store:
        store.record(result(1))
    host_key(elsewhere, b"theirs")
    host_key(place, b"ours")
    backup(elsewhere, str(file))
    assert contents(restore(place, str(file)).kept)["key"] == b"ours"
    assert host_key(place, b"new") == b"theirs"


def test_servers_that_start_at_once_get_one_host_key(place):
    with ThreadPoolExecutor(6) as pool:
        keys = set(pool.map(lambda n: host_key(place, bytes([n]) * 400), range(6)))
    assert keys == {host_key(place, b"later")} != {b"later"}


@posix_only
def test_only_its_owner_can_read_a_backup_or_the_key(folder, backed_up, file):
    assert [each.stat().st_mode & 0o777 for each in (file, folder / KEY_FILE)] == [0o600] * 2
    assert os.listdir(file.parent) == [file.name]
    assert sorted(os.listdir(folder)) == [KEY_FILE, "termgames.db"]


def test_a_backup_during_play_is_of_one_moment(place, filled, file):
    is_done = threading.Event()

    def play():
        with closing(open_store(place, server=True, lock_seconds=5)) as store:
            while not is_done.is_set():
                store.record(result(7))

    with ThreadPoolExecutor(1) as pool:
        playing, sizes = pool.submit(play), set()
        try:
            while len(sizes) < 3 and not playing.done():
                sizes.add(size := backup(place, str(file)).counts.scores)
                tables = contents(file)
                assert [sum(row[-1] for row in tables[t]) for t in ("tallies", "score_tables")] == [
                    size
                ] * 2
        finally:
            is_done.set()
        playing.result()


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_plain_database_of_a_release_is_restored(place, store, file, tmp_path, version):
    (tmp_path / "old").mkdir()
    for copy in (file, tmp_path / "old" / "termgames.db"):
        shutil.copyfile(FIXTURES / version / "termgames.db", copy)
    query(file, "PRAGMA journal_mode = WAL")  # as the copy of a server's is
    before = file.read_bytes()
    host_key(place, b"the key")
    assert not restore(place, str(file)).has_host_key and host_key(place, b"new") == b"the key"
    with closing(open_store(str(tmp_path / "old"))) as old:
        assert store.tables() == old.tables() and store.slots("") == old.slots("") != set()
        assert all(store.top(each.table, 99) == old.top(each.table, 99) for each in old.tables())
    assert file.read_bytes() == before and not list(file.parent.glob("*-wal"))


def test_a_backup_does_not_migrate_the_database_of_an_earlier_server(path, file):
    shutil.copyfile(FIXTURES / "v2" / "termgames.db", path)
    assert backup(str(path.parent), str(file)).counts.scores > 10
    assert path.read_bytes() == (FIXTURES / "v2" / "termgames.db").read_bytes()


def test_a_good_backup_outlasts_a_wrong_or_empty_place(place, backed_up, file, tmp_path):
    wrong = tmp_path / "wrong"
    assert "no arcade" in refusal(backup, wrong, file) and not wrong.exists()
    wrong.mkdir()
    (wrong / "termgames.db").touch()
    assert "no arcade" in refusal(backup, wrong, file)
    with closing(open_store(str(wrong))) as store:
        store.tables()
        assert "is empty" in refusal(backup, wrong, file)
        store.record(result(1))
        assert "another host key" in refusal(backup, wrong, file)
    (wrong / "termgames.db").write_text("junk" * 999)
    assert "damaged" in refusal(backup, wrong, file)
    assert file.read_bytes() == backed_up


def test_a_good_backup_outlasts_a_database_that_has_started_afresh(path, filled, backed_up, file):
    path.unlink()
    filled.record(result(1))
    assert "later scores" in refusal(backup, path.parent, file) and file.read_bytes() == backed_up


@posix_only
def test_a_good_backup_outlasts_a_kill(place, backed_up, file, tmp_path):
    command = [sys.executable, "-c", KILLED_AT, "backup", place, file]
    killed = subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert killed.returncode == -signal.SIGKILL and file.read_bytes() == backed_up


def test_a_full_disk_changes_nothing(place, filled, backed_up, file, monkeypatch):
    def no_space(target, snapshot):
        target.write(b"PK")
        raise OSError(errno.ENOSPC, "No space left on device")

    filled.record(result(50))
    filled.close()
    monkeypatch.setattr(archive, "write", no_space)
    assert refusal(backup, place, file) == f"{file}: No space left on device"
    assert "No space left" in refusal(restore, place, file)
    assert file.read_bytes() == backed_up and os.listdir(file.parent) == [file.name]
    assert scores(filled) == [50, 3, 2, 1]


@posix_only
def test_a_backup_overwrites_nothing_but_a_backup(folder, filled, file):
    file.write_text("precious")
    (link := file.with_name("link")).symlink_to(folder / "termgames.db")
    os.mkfifo(pipe := file.with_name("pipe"))
    shutil.copyfile(link, plain := file.with_name("plain.db"))
    with ZipFile(photos := file.with_name("photos.zip"), "w") as zipped:
        zipped.writestr("cat.jpg", "")
    for target in (file, pipe, plain, photos, file.parent):
        assert "not replaced" in refusal(backup, folder, target)
    for target in (link, folder / KEY_FILE, folder / ".." / "data" / "termgames.db-wal"):
        assert "arcade's own files" in refusal(backup, folder, target)
    assert file.read_text() == "precious" and scores(filled) == [3, 2, 1]


def test_a_bad_file_is_refused_before_anything_is_touched(folder, backed_up, file, tmp_path):
    plain = (folder / "termgames.db").read_bytes()
    bad = [b"", b"junk", backed_up[:-30], plain[:-4096], plain.replace(BLOB[20:30], bytes(10))]
    middle = len(backed_up) // 2
    bad += [backed_up[:middle] + bytes(4) + backed_up[middle + 4 :]]
    for change in (
        "DROP TABLE saves",
        "UPDATE scores SET score = 'many'",
        "UPDATE scores SET player = CAST(x'ff' AS TEXT)",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = 99",
    ):
        (changed := tmp_path / "changed.db").write_bytes(plain)
        query(changed, change)
        bad.append(changed.read_bytes())
    for data in bad:
        file.write_bytes(data)
        assert refusal(restore, tmp_path / "new", file).startswith(f"{file}: ")
    assert "No such file" in refusal(restore, tmp_path / "new", tmp_path / "missing")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("mode", "suffix"), [("WAL", "-wal"), ("DELETE", "-journal")])
@pytest.mark.parametrize("is_moved", [False, True])
def test_a_restore_is_safe_beside_a_journal(path, filled, backed_up, file, mode, suffix, is_moved):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, path, mode])
    journal = Path(f"{path}{suffix}").read_bytes()
    if is_moved:
        path.unlink()
    kept = restore(str(path.parent), str(file)).kept
    assert scores(filled) == [3, 2, 1] and filled.replay(1).ticks == RUN.ticks
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    if is_moved:
        assert [each.read_bytes() for each in path.parent.glob(f"*{suffix}.*")] == [journal]
    else:
        assert points(kept) == [1, 2, 99]


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("page", [0, 5])
def test_a_restore_works_over_damage_and_keeps_it(path, filled, backed_up, file, page, mode):
    query(path, f"PRAGMA journal_mode = {mode}")
    with path.open("r+b") as database:
        database.seek(page * 4096)
        database.write(b"\xa5" * 4096)
    damaged = path.read_bytes()
    restored = restore(str(path.parent), str(file))
    assert "termgames.db.corrupt-1" in restored.warning
    assert path.with_suffix(".db.corrupt-1").read_bytes() == damaged
    assert scores(filled) == [3, 2, 1] and filled.take_warning() == ""


def test_a_restore_works_where_a_table_is_lost(place, filled, opened, backed_up, file):
    with closing(opened()) as store:
        store.record(result(50))
        store._database.write(lambda sql: sql.execute("DROP TABLE saves"))
    assert points(restore(place, str(file)).kept) == [1, 2, 3, 50]
    assert scores(filled) == [3, 2, 1] and len(filled.slots(filled.sign_in("key", "").owner)) == 1


def test_a_restore_is_refused_while_an_idle_server_runs(place, opened, backed_up, file):
    server = opened(server=True)
    server.record(result(50))
    assert "server is running" in refusal(restore, place, file)
    assert scores(server) == [50, 3, 2, 1]
    server.close()
    restore(place, str(file))


@posix_only
def test_a_server_that_has_met_an_error_still_counts(folder, opened, other, backed_up, file):
    server = opened(server=True, lock_seconds=0)
    server.tables()
    other.execute("BEGIN IMMEDIATE")
    with pytest.raises(StorageError):
        server.record(result(1))
    other.close()
    assert "server is running" in refusal(restore, folder, file)


def test_so_does_an_earlier_server(folder, other, backed_up, file, monkeypatch):
    monkeypatch.setattr("termgames.storage.sql.sqlite_backup.CLOSE_SECONDS", 0)
    other.executescript("PRAGMA journal_mode = WAL; SELECT * FROM scores")
    assert "a server or another program" in refusal(restore, folder, file)


def test_a_server_waits_until_a_restore_is_done(place, opened, backed_up, file, monkeypatch):
    server, write, errors = opened(server=True), archive.write, []

    def start_a_server(*arguments):
        with pytest.raises(StorageError, match="being restored") as caught:
            server.tables()
        errors.append(caught.value.is_transient)
        write(*arguments)

    monkeypatch.setattr(archive, "write", start_a_server)
    restore(place, str(file))
    assert errors == [True] and scores(server) == [3, 2, 1]


@pytest.mark.slow
def test_on_postgres_a_write_between_two_tables_is_not_seen(empty_url, file, monkeypatch):
    def insert_and_be_overtaken(*arguments):
        insert(*arguments)
        store.record(result(2))

    insert = Snapshot.insert
    with closing(open_store(empty_url)) as store:
        store.record(result(1))
        monkeypatch.setattr(Snapshot, "insert", insert_and_be_overtaken)
        assert backup(empty_url, str(file)).counts == Counts(0, 1, 1, 0) and len(scores(store)) > 3


@pytest.mark.slow
def test_on_postgres_a_node_that_has_reported_counts(postgres, folder, backed_up, file):
    with closing(open_store(url := postgres.new_database())) as store:
        store.cluster.arrive(Node("n", ""), Online("i", "o", "o", "ann"), 1)
    assert "server is running" in refusal(restore, url, file)


@pytest.mark.slow
def test_on_postgres_a_restore_that_fails_halfway_is_undone(
    postgres, folder, backed_up, file, monkeypatch
):
    def import_and_fail(*arguments):
        whole_import(*arguments)
        raise sqlite3.OperationalError("disk I/O error")

    from termgames.storage.sql import postgres_backup

    whole_import = postgres_backup._import
    monkeypatch.setattr(postgres_backup, "_import", import_and_fail)
    with closing(open_store(url := postgres.new_database())) as store:
        store.record(result(50))
        assert "disk I/O error" in refusal(restore, url, file)
        assert scores(store) == [50] and host_key(url, b"new") == b"new"
