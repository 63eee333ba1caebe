"""Several processes write at once, as an arcade's servers do."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain

import pytest

from termgames.engine.errors import BadInput
from termgames.storage import names
from termgames.storage.sql import migrations, open_store
from termgames.storage.sql.database import scalar
from termgames.storage.store import Quota
from tests.storage.samples import TABLE, checkpoint, result
from tests.support import PATIENCE, posix_only, until

PROCESSES, ROUNDS = 6, 12
TIES = TABLE._replace(mode="ties")
WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted"
DERIVED = (
    "SELECT id, is_protected FROM scores ORDER BY id",
    "SELECT * FROM tallies ORDER BY table_id, score",
    "SELECT id, runs FROM score_tables ORDER BY id",
)


def play(place, number, barrier, results):
    """No call is tried again, so one that starves fails the test."""
    with closing(open_store(place, quota=Quota(scores=999), lock_seconds=PATIENCE)) as store:
        standings, held = [], []
        for turn in range(ROUNDS):
            barrier.wait(PATIENCE)
            owner = store.sign_in(f"key {number} {turn}", ("bob", "b0b")[number % 2]).owner
            with suppress(BadInput):
                store.rename(owner, ("Bill", "BiII", "Bi11")[number % 3] + "x" * turn)
                held.append(turn)
            store.edit_settings("shared", "shared", lambda text: text + "x")
            store.record(checkpoint(number, token=owner, owner=owner))
            store.record(result(turn % 4, token=owner, owner=owner))
            standings.append(store.record(result(5, token=f"tie {owner}", table=TIES)))
    results.put((standings, held))


@pytest.mark.slow
@posix_only
def test_names_stay_unique_ranks_stay_right_and_no_write_is_lost(place, store, sql):
    names.skeletons("bob")  # which loads its table once for all
    context = multiprocessing.get_context("fork")
    barrier, results = context.Barrier(PROCESSES), context.SimpleQueue()
    players = [
        context.Process(target=play, args=(place, number, barrier, results))
        for number in range(PROCESSES)
    ]
    for each in players:
        each.start()
    for each in players:
        each.join()
    assert [each.exitcode for each in players] == [0] * PROCESSES
    standings, held = (
        [*chain(*parts)] for parts in zip(*(results.get() for _ in players), strict=True)
    )
    total = PROCESSES * ROUNDS
    assert sorted(each[:2] for each in standings) == [(n, n) for n in range(1, total + 1)]
    assert sorted(held) == [*range(ROUNDS)]
    forms = [form for (name,) in sql("SELECT name FROM players") for form in names.skeletons(name)]
    assert len(forms) == len({*forms}) > total
    assert sql("SELECT settings FROM players WHERE owner = 'shared'") == [("x" * total,)]
    assert [each.runs for each in store.tables()] == [total, total]
    before = [sql(query) for query in DERIVED]
    store._database.write(migrations.rebuild)
    assert [sql(query) for query in DERIVED] == before


@pytest.fixture
def two(empty_url):
    """Two connections to one PostgreSQL database."""
    with closing(open_store(empty_url)) as first, closing(open_store(empty_url)) as second:
        first.rename("ann", "ann")
        yield first, second


@pytest.mark.slow
def test_on_postgres_a_write_does_not_hold_up_an_unrelated_one(two):
    first, second = two
    standings = []
    first.edit_settings("ann", "ann", lambda text: standings.append(second.record(result(1))) or "")
    assert [each.runs for each in standings] == [1]


@pytest.mark.slow
def test_on_postgres_writes_in_one_queue_take_turns_and_need_no_retry(two, postgres):
    def add_one(sql):
        seen.append(scalar(sql, "SELECT settings FROM players"))
        if not rivals:
            rivals.append(pool.submit(two[1]._database.write, add_one, "one"))
            until(lambda: rivals[0].done() or postgres.query(WAITING))
        sql.execute("UPDATE players SET settings = settings || 'x'")

    seen, rivals = [], []
    with ThreadPoolExecutor(1) as pool:
        two[0]._database.write(add_one, "one")
    assert seen == ["", "x"]


@pytest.mark.slow
def test_on_postgres_a_write_that_always_loses_runs_alone_in_the_end(two, postgres):
    first, second = two

    def be_overtaken(text):
        rivals.append(pool.submit(second.edit_settings, "ann", "ann", lambda text: text + "x"))
        until(lambda: rivals[-1].done() or postgres.query(WAITING))
        return text + "!"

    rivals = []
    with ThreadPoolExecutor(1) as pool:
        first.edit_settings("ann", "ann", be_overtaken)
    stored = first._database.read(lambda sql: scalar(sql, "SELECT settings FROM players"))
    assert stored == "x" * (len(rivals) - 1) + "!x" and len(rivals) > 2
