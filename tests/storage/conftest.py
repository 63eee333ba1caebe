import sqlite3
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest

from termgames.storage.sql import database_path, open_store, sqlite
from termgames.storage.sql.urls import is_url
from tests.support import PATIENCE
from tests.support.postgres import Postgres

SQLITE_FILES = {"folder", "path", "other"}


def pytest_generate_tests(metafunc):
    """A test that opens a store runs on both databases, unless it asks for SQLite's files."""
    if "place" in metafunc.fixturenames and not SQLITE_FILES & {*metafunc.fixturenames}:
        both = ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)]
        metafunc.parametrize("place", both, indirect=True)


@pytest.fixture(scope="session")
def running_postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(running_postgres):
    """A test may stop it. Mark as slow any that asks for it."""
    yield running_postgres
    running_postgres.start()


@pytest.fixture(scope="session")
def reused_url(running_postgres):
    return running_postgres.new_database()


@pytest.fixture
def empty_url(postgres, reused_url):
    """Emptying a database is quicker than making one."""
    import psycopg

    with psycopg.connect(reused_url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return reused_url


@pytest.fixture
def place(request):
    is_postgres = getattr(request, "param", "sqlite") == "postgres"
    return str(request.getfixturevalue("empty_url" if is_postgres else "folder"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def opened(place, monkeypatch):
    """Opens a store at the test's place, with `open_store`'s options."""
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
        yield lambda **options: stack.enter_context(closing(open_store(place, **options)))


@pytest.fixture
def store(opened):
    return opened()


@pytest.fixture
def sql(opened):
    """Runs a statement on either database, as another process would. Returns any rows."""
    database = opened(lock_seconds=PATIENCE)._database

    def run(statement, *values):
        def work(connection):
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

        return database.write(work)

    return run


@pytest.fixture
def set_time(place, sql, monkeypatch):
    """Stops the database's `unix_time()` at the given second."""

    def stop_at(seconds):
        if is_url(place):
            sql(f"CREATE OR REPLACE FUNCTION unix_time() RETURNS BIGINT RETURN {seconds}")
        else:
            monkeypatch.setattr(sqlite, "time", SimpleNamespace(time=lambda: seconds))

    return stop_at


@pytest.fixture
def path(folder):
    return folder / database_path("")


@pytest.fixture
def other(path):
    """Another program's connection to the database."""
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as connection:
        yield connection
