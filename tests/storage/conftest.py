import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest

from termgames.storage.sql import database_path, open_store


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def opened(folder, monkeypatch):
    """Opens a store on the test's folder, with `open_store`'s options."""
    connect = sqlite3.connect

    def without_syncing(*arguments, **options):
        connection = connect(*arguments, **options)
        # Thousands of commits are slow on a real disk. Damage is for the store to find.
        with suppress(sqlite3.DatabaseError):
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("PRAGMA synchronous = OFF")
        connection.execute(f"PRAGMA busy_timeout = {round(options.get('timeout', 5) * 1000)}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_syncing)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(open_store(str(folder), **options)))


@pytest.fixture
def store(opened):
    return opened()


@pytest.fixture
def path(folder):
    return folder / database_path("")


@pytest.fixture
def other(path):
    """Another program's connection to the database."""
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as connection:
        yield connection
