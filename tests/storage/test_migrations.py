import json
import shutil
import sqlite3
import zlib
from unittest.mock import ANY

import pytest

from termgames.app.verify import verify
from termgames.engine.errors import BadInput
from termgames.storage.sql import migrations, schema
from termgames.storage.store import Account, Quota, Slot, Standing, StorageError, Table
from tests.storage.samples import (
    BLOB,
    ONLINE,
    SLOT,
    TABLE,
    key,
    query,
    result,
    scores,
    seated,
    shared_round,
    write_schema_1,
    write_schema_2,
)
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


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_a_released_database_ends_with_the_schema_of_a_new_one(store, path, version):
    listing = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    store.tables()
    store.close()
    new = query(path, listing)
    shutil.copyfile(FIXTURES / version / "termgames.db", path)
    store.tables()
    assert query(path, listing) == new


def test_the_database_of_schema_3_opens_whole(store, path):
    shutil.copyfile(FIXTURES / "v3" / "termgames.db", path)
    assert all(query(path, f"SELECT 1 FROM {table}") for table in schema.DURABLE)
    entries = [entry for info in store.tables() for entry in store.top(info.table, 99)]
    replays = [store.replay(entry.id).score == entry.score for entry in entries if entry.has_replay]
    assert len(entries) == 15 and replays == [True] * 13
    assert [(each.name, each.keys, each.is_banned) for each in store.moderation.players()] == [
        ("ann", ("key", key("laptop")), False),
        ("nice", (key("rude"),), True),
    ]
    assert store.sign_in(key("laptop"), "x").settings == "ascii = true\n"
    assert store.saved("key", *store.slots("key")).token == "saved"
    ((merged,),) = query(path, "SELECT owner FROM former_owners WHERE successor IS NOT NULL")
    assert store.last_modes(merged) == {"snake": "maze"}
    assert seated(store.replay(15)) == ["nice", "ann", "Cog bot"] and verify(store.replay(15))[0]
    bans = store.moderation.bans()
    assert bans.find(key("gone"), "", 0).reason == "spam" and bans.find("", "192.0.2.9", 0)
    assert store.moderation.unban("gone").target == key("gone")
    with pytest.raises(BadInput, match="not allowed"):
        store.rename("key", "rude")
    assert store.moderation.actions()[0][1:] == ("root", "rename", "rude nice")
    assert store.cluster.next_guest() == 2


def test_labels_become_keys(store, path):
    keys = {("snake", "classic", label): ("standard", key) for label, key in SNAKE_LABELS.items()}
    keys |= {
        ("snake", "arena", "online"): ("online", ""),
        ("jumper", "climb", "daily 2027-03-14"): ("daily", "2027-03-14"),
        ("jumper", "climb", ""): ("standard", ""),
        ("pong", "classic", "10 fps"): ("standard", '{"label":"10 fps"}'),
    }
    write_schema_1(path, [(*old, [score]) for score, old in enumerate(keys)])
    for score, ((game, mode, label), new) in enumerate(keys.items()):
        (entry,) = store.top(Table(game, mode, *new), 9)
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


def test_schema_2_keeps_every_row_under_owners_that_are_not_keys(store, path):
    write_schema_2(
        path,
        [(key("bo"), "bo", "")],
        [result(1, owner=key("bo"), table=TABLE._replace(variant="1"))],
    )
    query(path, "INSERT INTO last_modes VALUES ('key', 'snake', 'maze')")
    tables = (*schema.DURABLE_IN_SECOND, "skeletons")
    before = [query(path, f"SELECT * FROM {table} ORDER BY rowid") for table in tables]
    owners = {store.sign_in(each, "x").owner: each for each in ("key", key("bo"))}
    assert not owners.keys() & owners.values()
    for table, old in zip(tables, before, strict=True):
        rows = query(path, f"SELECT * FROM {table} ORDER BY rowid")
        assert not {value for row in rows for value in row} & {*owners.values()}
        assert [
            tuple(owners.get(value, value) for value in row[: len(old[0])]) for row in rows
        ] == old


def test_an_old_account_is_dated_by_its_scores(store, path):
    players = [(key(name), name, "") for name in ("bo", "cy")]
    write_schema_2(path, players, [result(1, owner=key("bo")) for _ in range(3)])
    assert store.moderation.find("bo")[4:6] == (0, 2 * 86400)
    assert store.moderation.find("cy")[4:6] == (None, None)


def test_the_names_in_old_rounds_follow_their_players(store, path):
    players = [(key("bo"), "bo", ""), (key("cy"), "cy", ""), (key("di"), "was cy", "")]
    rounds = [
        shared_round(key("bo"), "bo", "was cy", "unknown", "guest 3", "Ace bot", score=9, seed=1),
        shared_round(key("cy"), "was cy", "bo", score=8, seed=1),
        shared_round(key("bo"), "bo", "was cy", "old", score=7, seed=2),  # who left no score
        shared_round(key("cy"), "old", "Ace bot", score=6, seed=3),
    ]
    write_schema_2(path, players, rounds)

    def seats():
        return [seated(store.replay(each.id)) for each in store.top(ONLINE, 9) if each.has_replay]

    rest = ["unknown", "guest 3", "Ace bot"]
    assert seats() == [["bo", "cy", *rest], ["cy", "bo"], ["bo", "was cy", "cy"], ["cy", "Ace bot"]]
    store.moderation.rename("was cy", "di")
    store.moderation.forget("cy")
    assert seats() == [["bo", "guest", *rest], ["bo", "di", "guest"]]


@pytest.mark.parametrize("name", ['a"b\\', "Zoë 小明", '"player":"bo"'])
def test_any_name_in_an_old_round_is_found(store, path, name):
    players = [(key("bo"), "bo", ""), (key("cy"), name, "")]
    write_schema_2(path, players, [shared_round(key("bo"), "bo", name, score=9)])
    store.moderation.rename(name, "cy")
    assert seated(store.replay(store.top(ONLINE, 1)[0].id)) == ["bo", "cy"]


def test_a_migration_that_fails_changes_nothing(store, path, monkeypatch):
    def fail(sql):
        raise sqlite3.OperationalError("database or disk is full")

    shutil.copyfile(RELEASED, path)
    monkeypatch.setattr(migrations, "rebuild", fail)
    with pytest.raises(StorageError, match="full"):
        store.tables()
    assert path.read_bytes() == RELEASED.read_bytes()
