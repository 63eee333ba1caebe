"""What root does in the data folder of a service leaves the service able to work."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from termgames.storage.sql import open_store
from termgames.storage.sql.backup import backup, host_key, restore
from tests.storage.samples import result
from tests.support import FIXTURES

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can be two users"
)
SERVICE = 61234
# It imports first, since Python itself may be where only root can read it.
SERVE = f"""
import os, sys
from termgames.storage.sql import backup, open_store
from tests.storage.samples import result
os.setgroups([]), os.setgid({SERVICE}), os.setuid({SERVICE})
print(backup.host_key(sys.argv[1], b"new").decode())
print(open_store(sys.argv[1], server=True).record(result(1, token="served")).runs)
"""


@pytest.fixture
def data():
    """Not under `tmp_path`, which another user cannot reach."""
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, SERVICE, SERVICE)
        yield folder


def serve(folder):
    """Checks the owners, then stores a score as the service. Returns its key and its count."""
    assert {each.name for each in Path(folder).rglob("*") if each.stat().st_uid != SERVICE} == set()
    command = [sys.executable, "-c", SERVE, folder]
    return subprocess.check_output(command, cwd=FIXTURES.parent.parent, text=True).split()


def test_a_new_database_its_journals_and_its_key_are_the_services(data):
    folder = os.path.join(data, "termgames", "server")
    host_key(folder, b"root's")
    with closing(open_store(folder, server=True)) as store:
        store.record(result(1))
        assert {"termgames.db-wal", "termgames.db-shm"} < {*os.listdir(folder)}
        assert serve(folder) == ["root's", "2"]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_so_is_all_that_a_restore_and_a_backup_leave(data, tmp_path, is_damaged):
    shutil.copyfile(FIXTURES / "v1" / "termgames.db", tmp_path / "termgames.db")
    host_key(str(tmp_path), b"restored")
    backup(str(tmp_path), file := str(tmp_path / "backup.zip"))
    restore(data, file)
    if is_damaged:
        Path(data, "termgames.db").write_text("junk" * 999)
    restore(data, file)
    backup(data, os.path.join(data, "backup.zip"))
    assert serve(data) == ["restored", "2"]


def test_root_gives_a_backup_to_no_other_user(data, folder, store):
    store.record(result(1))
    backup(str(folder), file := os.path.join(data, "backup.zip"))
    assert os.stat(file).st_uid == 0


def test_a_restore_gives_back_what_root_had_copied_in(data, folder, store, tmp_path):
    store.record(result(1))
    host_key(str(folder), b"restored")
    backup(str(folder), file := str(tmp_path / "backup.zip"))
    for name in os.listdir(folder):
        shutil.copy(folder / name, data)
    Path(data, "termgames.db-shm").touch()
    restore(data, file)
    assert serve(data) == ["restored", "2"]
