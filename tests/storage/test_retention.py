import random
import sqlite3
from datetime import date, timedelta

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.sql import migrations
from termgames.storage.store import GUEST, Quota, Standing, Table, canonical
from tests.storage.samples import PRACTICE, TABLE, checkpoint, query, result, scores


def fill_recent(store, owner=""):
    for _ in range(20):
        store.record(result(0, owner=owner, table=Table("other", "game", "practice")))


def test_only_the_best_and_the_latest_keep_their_replays(store):
    for n in range(50):
        store.record(result(100 - n))
    kept = [entry.id for entry in store.top(TABLE, 100) if entry.has_replay]
    assert kept == [*range(1, 11), *range(31, 51)]
    assert [entry.id for entry in store.recent("")] == [*range(50, 30, -1)]
    with pytest.raises(BadInput, match="has no replay"):
        store.replay(20)


def test_a_run_that_leaves_the_top_ten_gives_up_its_replay(store):
    for n in range(10):
        store.record(result(100 - n))
    fill_recent(store)
    store.record(result(200, owner="ann"))
    assert [entry.has_replay for entry in store.top(TABLE, 99)] == [True] * 10 + [False]


def test_a_guests_best_outlasts_other_guests_runs(opened):
    store = opened(quota=Quota(scores=30))
    store.record(result(999, owner=GUEST, player="guest 1"))
    for n in range(120):
        store.record(result(n, owner=GUEST, table=Table("snake", f"mode {n % 7}")))
    assert store.replay(1).player == "guest 1"


def test_a_year_of_dailies_leaves_the_all_time_best(opened):
    store = opened(server=True, quota=Quota(scores=1000))
    store.record(result(999, owner="ann"))
    for days in range(365):
        day = str(date(2027, 1, 1) + timedelta(days))
        for game in ("snake", "jumper", "chase"):
            store.record(result(5, owner="ann", table=Table(game, "", "daily", day)))
    assert [(entry.score, entry.has_replay) for entry in store.top(TABLE, 1)] == [(999, True)]


@pytest.mark.parametrize(
    ("kind", "kept", "others_kept"),
    [("standard", [2], 10), ("online", [2], 10), ("daily", [], 10), ("practice", [], 0)],
)
def test_what_each_kind_of_table_protects(opened, kind, kept, others_kept):
    store, table = opened(quota=Quota(scores=0)), TABLE._replace(kind=kind)
    for owner, score in [("ann", 1), ("ann", 2), *(("bob", 50 + n) for n in range(12))]:
        store.record(result(score, owner=owner, table=table))
    fill_recent(store, "ann")
    fill_recent(store, "bob")
    assert scores(store, table) == [*range(61, 61 - others_kept, -1), *kept]
    assert all(entry.has_replay for entry in store.top(table, 99))


def test_a_run_that_a_removal_promotes_keeps_its_replay(opened):
    store = opened(quota=Quota(scores=0))
    for n in range(11):
        store.record(result(100 - n))
    store.record(result(5, owner="ann"))
    store.record(result(4, owner="ann"))
    store.remove(1)
    store.remove(12)
    fill_recent(store)
    fill_recent(store, "ann")
    assert scores(store) == [*range(99, 89, -1), 4]
    assert all(entry.has_replay for entry in store.top(TABLE, 99))


def test_a_checkpoint_costs_nobody_a_replay_and_outlasts_the_quota(opened):
    store = opened(quota=Quota(scores=0))
    for n in range(10):
        store.record(result(100 - n))
    store.record(checkpoint(500, token="t"))
    store.record(checkpoint(1))
    fill_recent(store)
    store.discard("t", 0)
    assert scores(store) == [*range(100, 90, -1), 1]
    assert store.top(TABLE, 10)[9].has_replay


def test_a_quota_drops_old_practice_and_then_the_oldest_and_ranks_match(opened):
    store = opened(quota=Quota(scores=3))
    for _ in range(10):
        store.record(result(100))
    for score, table in ((8, TABLE), (1, PRACTICE), (2, PRACTICE), (6, TABLE)):
        store.record(result(score, table=table, run=None))
    assert (scores(store)[10:], scores(store, PRACTICE)) == ([8, 6], [2])
    store.record(result(7, run=None))
    assert (scores(store)[10:], scores(store, PRACTICE)) == ([8, 7, 6], [])
    assert store.record(result(5, run=None)) == Standing(13, 13)
    assert store.record(result(3, table=PRACTICE, run=None)) == Standing(1, 1)
    assert scores(store)[10:] == [7, 5]


def test_an_owner_opens_only_so_many_tables_of_options(opened):
    store = opened(quota=Quota(tables=2))
    first, second, third = (TABLE._replace(variant=canonical({"fps": n})) for n in (1, 2, 3))
    daily = Table("snake", "classic", "daily", "2027-03-14")

    def is_refused(table, owner="ann"):
        return store.record(result(1, table=table, owner=owner)).is_practice

    tried = (TABLE, first, second, third, first, daily, Table("chase", "hunt"))
    assert [table for table in tried if is_refused(table)] == [third]
    assert scores(store, third) == []
    assert store.top(third._replace(kind="practice"), 9)[0].variant == "label, practice"
    assert not is_refused(third, "bob") and not is_refused(third)


def test_what_is_kept_up_by_each_write_equals_a_rebuild(opened, path, other):
    store, dice = opened(quota=Quota(scores=25)), random.Random(1)
    derived = (
        "SELECT id, is_protected FROM scores ORDER BY id",
        "SELECT * FROM tallies ORDER BY table_id, score",
        "SELECT id, runs FROM score_tables ORDER BY id",
    )
    for step in range(1, 601):
        table = TABLE._replace(kind=dice.choice(["standard", "standard", "daily", "practice"]))
        token, owner = str(step // 4 if step % 2 else -step), dice.choice("aaabc")
        make = dice.choice([result, result, checkpoint])
        standing = store.record(make(dice.randrange(30), token=token, owner=owner, table=table))
        if standing:
            ids = [entry.id for entry in store.top(table, 999)]
            ((entry_id,),) = other.execute("SELECT id FROM scores WHERE token = ?", (token,))
            assert standing == Standing(ids.index(entry_id) + 1, len(ids))
            if step % 7 == 0:
                store.remove(dice.choice(ids[:12]))
        if step % 20 == 0:
            before = [query(path, statement) for statement in derived]
            migrations.rebuild(other)
            assert [query(path, statement) for statement in derived] == before


def test_the_work_to_store_a_run_does_not_grow_with_the_scores(opened, other, monkeypatch):
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def work_after_adding(rows):
        other.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO scores SELECT NULL, random(), 1, '', 'p', i % 50, '', '', TRUE, FALSE"
            " FROM n",
            (rows,),
        )
        other.execute("INSERT OR IGNORE INTO replays SELECT id, owner, NULL, '' FROM scores")
        migrations.rebuild(other)
        steps.clear()
        store.record(checkpoint(3, token=str(rows), owner="ann"))
        store.record(result(5, token=str(rows), owner="ann"))
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    store = opened(quota=Quota(scores=0))
    for _ in range(30):
        store.record(result(1, owner="ann"))
    few = work_after_adding(200)
    assert 0 < work_after_adding(10_000) < 1.2 * few
