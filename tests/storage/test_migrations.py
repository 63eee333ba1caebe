import json
import shutil
import sqlite3
import zlib
from unittest.mock import ANY

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.sql import migrations
from termgames.storage.store import Account, Quota, Slot, Standing, StorageError, Table
from tests.storage.samples import BLOB, SLOT, TABLE, query, result, scores, write_schema_1
from tests.support import FIXTURES

RELEASED = FIXTURES / "v1" / "termgames.db"
SNAKE_LABELS = {
    "10 fps, 38x20": "",
    "20 fps, 4x4": '{"fps":20,"size":[4,4]}',
    "10 fps, 38x20, 3 fruit, 2 players": '{"fruit":3,"players":2}',
    "10 fps, orchard #000000ff, 3 fruit": '{"fruit":3,"level":["orchard",255]}',
    "10 fps, 4x4, a #00000001, 2 fruit #00000002": '{"level":["4x4, a #00000001, 2 fruit",2]}',
    "10 fps, é, seed 5 #00000002": '{"level":["\\u00e9, seed 5",2]}',
}


def test_the_released_database_keeps_every_score_replay_and_save(store, path):
    shutil.copyfile(RELEASED, path)
    before = query(
        path,
        "SELECT scores.id, game, mode, variant, player, score, status, finished, 1, 1"
        " FROM scores JOIN boards ON boards.id = board ORDER BY 1",
    )
    entries = sorted(entry for info in store.tables() for entry in store.top(info.table, 99))
    assert entries == before and len(entries) == 11
    assert [store.replay(entry.id).score for entry in entries] == [row[5] for row in before]
    assert store.recent("") == entries[::-1]
    assert store.saved("", Slot("snake", "wrap", "")).token == "be04de49e6cf7fe984ac25ff"
    assert store.best(Table("snake", "maze")) == 3950
    assert store.record(result(21)) == Standing(2, 2)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_released_database_ends_with_the_schema_of_a_new_one(store, path, version):
    listing = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    store.tables()
    store.close()
    new = query(path, listing)
    shutil.copyfile(FIXTURES / version / "termgames.db", path)
    store.tables()
    assert query(path, listing) == new


def test_labels_become_keys(store, path):
    keys = {("snake", "classic", label): ("standard", key) for label, key in SNAKE_LABELS.items()}
    keys |= {
        ("snake", "arena", "online"): ("online", ""),
        ("jumper", "climb", "daily 2027-03-14"): ("daily", "2027-03-14"),
        ("jumper", "climb", ""): ("standard", ""),
        ("pong", "classic", "10 fps"): ("standard", '{"label":"10 fps"}'),
    }
    write_schema_1(path, [(*old, [score]) for score, old in enumerate(keys)])
    for score, ((game, mode, label), key) in enumerate(keys.items()):
        (entry,) = store.top(Table(game, mode, *key), 9)
        assert (entry.score, entry.variant) == (score, label)


def test_two_labels_for_one_key_share_a_table(store, path):
    write_schema_1(
        path, [("snake", "classic", "10 fps, 38x20", [1]), ("snake", "classic", "", [2])]
    )
    assert scores(store) == [2, 1] and len(store.tables()) == 1


def test_slots_become_keys(store, path):
    pong = json.loads(zlib.decompress(BLOB)) | {"options": {"balls": 3, "net": None}}
    keys = {
        f"snake classic, {label}": SLOT._replace(variant=key) for label, key in SNAKE_LABELS.items()
    }
    keys |= {
        "snake maze, 5 fps, seed 0": Slot("snake", "maze", '{"fps":5,"seed":0}'),
        "jumper climb, seed 7": Slot("jumper", "climb", '{"seed":7}'),
        "chase hunt": Slot("chase", "hunt", ""),
        "chase daily": Slot("chase", "", "daily"),
        "pong classic, 3 balls, seed 2": Slot("pong", "classic", '{"balls":3,"seed":2}'),
    }
    saves = [(slot, zlib.compress(json.dumps(pong).encode())) for slot in keys]
    write_schema_1(path, saves=[("chase hunt", BLOB), *saves, ("pong wild, odd", b"junk")])
    tokens = [store.saved("", slot).token for slot in keys.values()]
    assert tokens == [f"save {n + 1}" for n in range(len(keys))]
    assert store.slots("") == {*keys.values(), Slot("pong", "wild", '{"label":"odd"}')}


def test_the_id_of_a_removed_score_is_not_used_again(store, path):
    write_schema_1(path, [("snake", "classic", "10 fps, 38x20", [1, 2])])
    for table in ("scores", "replays"):
        query(path, f"DELETE FROM {table} WHERE id = 2")
    store.record(result(5))
    assert [entry.id for entry in store.top(TABLE, 9)] == [3, 1]


def test_old_runs_are_protected_and_old_tables_count_against_the_quota(opened, path):
    write_schema_1(path, [("snake", "classic", "5 fps, 38x20", range(12))])
    store = opened(quota=Quota(scores=0, tables=1))
    assert store.record(result(1, owner="key", table=TABLE._replace(variant="{}"))).is_practice
    assert scores(store, TABLE._replace(variant='{"fps":5}')) == [*range(11, 1, -1)]


def test_stored_names_stay_and_guard_against_new_look_alikes(store, path):
    players = [("a", "ann", "ascii = true"), ("b", "\u0430nn", ""), ("c", "Boa bot", "")]
    write_schema_1(path, players=players)
    assert [(owner, *store.sign_in(owner, "x")[1:]) for owner in "abc"] == players
    with pytest.raises(BadInput, match="taken"):
        store.rename("d", "ann\u2800")
    store.rename("a", "Ann")
    assert store.sign_in("a", "x") == Account(ANY, "Ann", "ascii = true")


def test_a_migration_that_fails_changes_nothing(store, path, monkeypatch):
    def fail(sql):
        raise sqlite3.OperationalError("database or disk is full")

    shutil.copyfile(RELEASED, path)
    monkeypatch.setattr(migrations, "rebuild", fail)
    with pytest.raises(StorageError, match="full"):
        store.tables()
    assert path.read_bytes() == RELEASED.read_bytes()
