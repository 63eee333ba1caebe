"""PostgreSQL goes away, and comes back."""

import threading
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import cycle
from operator import methodcaller

import pytest

from termgames.storage.sql import open_store
from termgames.storage.store import Request, StorageError
from termgames.storage.worker import StorageWorker
from tests.storage.samples import RUN, SLOT, TABLE, checkpoint, result, scores
from tests.support import PATIENCE, until
from tests.support.postgres import PASSWORD, USER
from tests.support.postgres_relay import PostgresRelay

pytestmark = pytest.mark.slow


@pytest.fixture
def url(empty_url, monkeypatch):
    """With short timeouts."""
    monkeypatch.setattr("termgames.storage.sql.postgres.LEAST_LOCK_SECONDS", 0.2)
    monkeypatch.setattr("termgames.storage.sql.postgres.ANSWER_SECONDS", 0.3)
    monkeypatch.setattr("termgames.storage.sql.postgres_connection.RECONNECT_SECONDS", 0.5)
    return empty_url


@pytest.fixture
def relay(url):
    with PostgresRelay(url) as running:
        yield running


@pytest.fixture
def connect():
    stores = []

    def open_and_use(url):
        stores.append(store := open_store(url, server=True, lock_seconds=0))
        until(partial(is_up, store))
        return store

    yield open_and_use
    for store in stores:
        store.close()


def is_up(store):
    try:
        store.tables()
    except StorageError as error:
        assert error.is_transient
        return False
    return True


def submit(worker, method, *arguments):
    worker.submit(Request(methodcaller(method, *arguments), id, id, retries=True))


@contextmanager
def outage(kind, postgres, relay):
    if kind == "frozen":
        with postgres.frozen():
            yield
    elif kind == "dropped":
        relay.is_dropping = True
        yield
        relay.is_dropping = False
    else:
        postgres.stop(kind)
        yield
        postgres.start()


@pytest.mark.parametrize("kind", ["fast", "immediate", "frozen", "dropped"])
def test_jobs_fail_at_once_and_every_write_is_stored_later(postgres, url, relay, connect, kind):
    worker, errors = StorageWorker(connect(relay.url), lambda: None), []
    with outage(kind, postgres, relay):
        for number in range(500):  # which would take minutes if each waited for a timeout
            worker.submit(Request(methodcaller("best", TABLE), pytest.fail, errors.append))
            if number % 50 == 0:
                submit(worker, "record", result(number))
        until(
            lambda: len(errors) == 500,
            poll=lambda: (worker.deliver(), threading.Event().wait(0.02)),
        )
    assert all(error.is_transient for error in errors)
    assert worker.close(PATIENCE) == 0
    assert scores(connect(url)) == [*range(450, -1, -50)]


def test_a_write_whose_answer_is_lost_is_stored_once(url, relay, connect, monkeypatch):
    monkeypatch.setattr("termgames.storage.worker.FIRST_RETRY_SECONDS", 0)
    store = connect(url)
    owner = store.sign_in("key", "ann").owner
    worker, losses = StorageWorker(connect(relay.url), lambda: None), []
    relay.loses = lambda turns=cycle([True, False]): losses.append(next(turns)) or losses[-1]  # noqa: B008
    submit(worker, "record", checkpoint(1, token="a"))
    submit(worker, "record", result(2, token="a"))
    submit(worker, "record", checkpoint(3, token="b"))
    submit(worker, "discard", "b", 0)
    submit(worker, "save", "c", owner, SLOT, RUN)
    submit(worker, "rename", owner, "Bo")
    assert worker.close(PATIENCE) == 0 and losses == [True, False] * 6
    assert (scores(store), store.tables()[0].runs) == ([2], 1)
    assert (store.saved(owner, SLOT).token, store.sign_in("key", "x").name) == ("c", "Bo")


def test_a_connection_that_died_while_idle_fails_no_call(postgres, relay, connect):
    store = connect(relay.url)
    ending = (
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '{USER}'"
    )
    deaths = [partial(postgres.query, ending), relay.forget_connections]
    for runs, die in enumerate([*deaths, lambda: (postgres.stop(), postgres.start())], 1):
        die()
        assert store.record(result(1)).runs == runs


def test_a_machine_that_vanishes_in_a_write_gives_up_its_locks(url, relay, connect):
    def vanish(sql):
        sql.execute("UPDATE players SET settings = 'lost'")
        relay.is_dropping = True

    def edit():
        with suppress(StorageError):
            return store.edit_settings(owner, "ann", lambda text: text + "kept") is None

    store = connect(url)
    owner = store.sign_in("key", "ann").owner
    with pytest.raises(StorageError):
        connect(relay.url)._database.write(vanish)
    until(edit)
    assert store.sign_in("key", "x").settings == "kept"


def test_writes_wait_while_a_running_servers_password_is_wrong(postgres, url, connect):
    store = connect(url)
    try:
        postgres.query(f"ALTER ROLE {USER} PASSWORD 'changed'")
        store.close()
        assert not is_up(store)
    finally:
        postgres.query(f"ALTER ROLE {USER} PASSWORD '{PASSWORD}'")
    until(partial(is_up, store))


def test_a_standby_that_is_not_yet_promoted_is_waited_for(postgres, url, connect):
    store, name = connect(url), url.rpartition("/")[2]
    postgres.query(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    store.close()
    with pytest.raises(StorageError, match="read-only") as caught:
        store.record(result(1))
    postgres.query(f"ALTER DATABASE {name} RESET ALL")
    assert caught.value.is_transient and store.record(result(1)).runs == 1


def test_only_the_first_call_waits_long_for_a_lock(url, connect, monkeypatch):
    store = connect(url)
    with closing(open_store(url, lock_seconds=PATIENCE)) as holder:

        def hold(sql):
            for _ in range(10):
                with pytest.raises(StorageError, match="locked") as caught:
                    store.tables()
                waits.append(store._database._lock_wait())
            assert caught.value.is_transient

        waits = []
        holder._database.alone(hold)
    assert waits.count(0.02) > 5 and store.record(result(1)).runs == 1


def test_a_server_that_connects_but_stalls_is_not_waited_for_by_each_call(url, connect):
    def stall(sql):
        started.append(1)
        sql.execute("SELECT pg_sleep(1)")

    store, started = connect(url), []
    for _ in range(10):
        with pytest.raises(StorageError, match="does not answer") as caught:
            store._database.read(stall)
    assert caught.value.is_transient and len(started) < 3
    until(partial(is_up, store))
