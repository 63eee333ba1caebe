import random
import zlib
from contextlib import closing

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.accounts import DELETED_MESSAGE
from termgames.storage.cluster import Node, Notice, Online
from termgames.storage.sql import open_store, schema
from termgames.storage.store import GUEST, Quota, StorageError
from tests.storage.samples import (
    DAILY,
    ONLINE,
    PRACTICE,
    RUN,
    SLOT,
    TABLE,
    checkpoint,
    join,
    key,
    notices,
    result,
    scores,
    seated,
    shared_round,
)

NAME = "Zebulon"
OTHERS = ("ann", "bob", "cy", "di")
TABLES = (TABLE, TABLE, DAILY, PRACTICE, *(TABLE._replace(variant=str(n)) for n in range(5)))


def leave_traces(store):
    """Returns the owner."""
    owner, bob = join(store, "desktop", "laptop"), join(store, "bob")
    store.rename(owner, "Xerxes")
    store.moderation.log("root", "kick", "Xerxes", owner)
    store.rename(owner, "Yorick")
    store.record(shared_round(owner, "Yorick", "bob"))
    store.record(shared_round(bob, "bob", "Yorick"))
    store.moderation.rename("Yorick", NAME)
    store.moderation.log("root", "say", f"yorick is now {NAME}, and bob is bob")
    store.moderation.ban(NAME, reason=f"{NAME} was rude")
    store.cluster.post(Notice("say", text=f"Goodbye, {NAME}"))
    connection = {field: kind() for field, kind in Online.__annotations__.items()}
    connection |= {"owner": owner, "name": NAME}
    store.cluster.arrive(Node("n", ""), Online(**connection), 1)
    store.accounts.new_code(key("laptop"))
    with pytest.raises(BadInput, match="wrong"):
        store.accounts.link(key("laptop"), "0" * 12)
    write(store, owner)
    return owner


def write(store, owner):
    store.record(result(5, owner=owner, player=NAME, table=TABLE._replace(variant="{}")))
    store.record(checkpoint(5, owner=owner, player=NAME))
    store.save("saved", owner, SLOT, RUN._replace(player=NAME))
    store.set_last_mode(owner, "snake", "maze")
    store.edit_settings(owner, NAME, lambda text: "ascii = true")
    store.rename(owner, NAME)
    store.moderation.log("root", "kick", NAME, owner)


def has_a_name(data):
    return any(name in data.lower() for name in (b"xerxes", b"yorick", b"zebulon"))


def test_no_row_has_the_player_even_after_late_writes(store, sql):
    owner = leave_traces(store)
    store.moderation.forget(NAME.upper())
    assert notices(store)[-1] == Notice("end", owner, DELETED_MESSAGE)
    for late in (owner, key("laptop")):
        write(store, late)
    store.record(shared_round(key("bob"), "bob", NAME))

    tables = (*schema.DURABLE, "skeletons", *schema.SHORT_LIVED, "online", "notices")
    rows = {table: str(sql(f"SELECT * FROM {table}")) for table in tables}
    assert {table for table in tables if owner in rows[table]} == {
        "former_owners",
        "bans",
        "notices",
    }
    assert {table for table in tables if key("laptop") in rows[table]} == {"bans"}
    assert not has_a_name(str(rows).encode())
    assert not any(has_a_name(zlib.decompress(run)) for (run,) in sql("SELECT run FROM replays"))
    assert [seated(store.replay(each.id)) for each in store.top(ONLINE, 9)] == [["bob", GUEST]] * 2
    assert len(sql("SELECT * FROM appearances")) == 2  # bob's, in his own two
    said = store.moderation.actions()[1]
    assert said.detail == "[forgotten] is now [forgotten], and bob is bob"


@pytest.mark.parametrize("is_server", [False, True])
@pytest.mark.parametrize("is_by_host", [False, True])
def test_the_name_is_not_left_in_the_files(opened, folder, is_server, is_by_host):
    server, admin = opened(server=is_server), opened()
    server.tables()
    server._database.write(lambda sql: sql.execute("PRAGMA secure_delete = OFF"))  # as most builds
    leave_traces(server)
    assert has_a_name(b"".join(file.read_bytes() for file in folder.iterdir()))
    if is_by_host:
        admin.moderation.forget(NAME)
    else:
        server.accounts.delete(key("laptop"))
    assert not has_a_name(b"".join(file.read_bytes() for file in folder.iterdir()))
    assert scores(server, ONLINE) == [1]


def test_a_host_is_told_if_a_reader_keeps_the_old_pages(opened, other):
    store = opened(server=True, lock_seconds=0)
    join(store, NAME)
    other.execute("BEGIN")
    other.execute("SELECT * FROM players").fetchall()
    with pytest.raises(StorageError, match="forgotten, but the files may keep traces"):
        store.moderation.forget(NAME)
    assert store.moderation.players() == []


def test_players_cannot_have_the_file_rewritten_over_and_over(store, set_time, monkeypatch):
    scrubs = []
    monkeypatch.setattr(store._database, "scrub", lambda: scrubs.append(time))
    for time in (*[1000] * 11, 1599, 1600):
        set_time(time)
        join(store, NAME)
        store.accounts.delete(key(NAME))
    assert scrubs == [*[1000] * 10, 1600]


def play(stores, dice, names, steps):
    """The same runs in each store, where it has the player. Returns what each told the others."""
    told = [[] for _ in stores]
    for _ in range(steps):
        name, table, score = dice.choice(names), dice.choice(TABLES), dice.randrange(12)
        make = dice.choice([result, result, checkpoint])
        token = f"{name} {table} {dice.randrange(9)}"  # so that some checkpoints are replaced
        made = make(score, owner=key(name), table=table, token=token)
        if dice.random() < 0.2:
            made = shared_round(key(name), name, NAME, score=score)
        for store, standings in zip(stores, told, strict=True):
            standings.append(store.record(made))
    return told


def state(store):
    """With names and tokens in place of ids, which differ."""
    queries = (
        "SELECT token, kind, variant, player, score, is_final, is_protected"
        " FROM scores JOIN score_tables ON score_tables.id = table_id ORDER BY token",
        "SELECT kind, variant, runs, name FROM score_tables"
        " LEFT JOIN players ON owner = opened_by ORDER BY kind, variant",
        "SELECT kind, variant, score, tallies.runs"
        " FROM tallies JOIN score_tables ON id = table_id ORDER BY kind, variant, score",
        "SELECT token, name FROM appearances JOIN scores USING (id)"
        " LEFT JOIN players ON players.owner = appearances.owner ORDER BY token, name",
    )
    rows = store._database.read(lambda sql: [sql.execute(each).fetchall() for each in queries])
    replays = [seated(store.replay(each.id)) for each in store.top(ONLINE, 10)]
    placings = [store.placing(TABLE, key(name), "") for name in OTHERS]
    return rows, replays, [each and each[:2] for each in placings]


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 5))]
)
def test_it_is_as_if_the_player_had_never_played(opened, tmp_path, seed):
    dice, store = random.Random(seed), opened()
    with closing(open_store(str(tmp_path))) as never:
        never._database.write(lambda sql: sql.executescript("PRAGMA synchronous = OFF"))
        for name in OTHERS:
            join(store, name)
            join(never, name)
        join(store, NAME)
        play((store, never), dice, (*OTHERS, NAME, NAME), 110)
        assert state(store) != state(never)
        store.moderation.forget(NAME)
        assert state(store) == state(never)
        store._quota = never._quota = Quota(scores=5, tables=1)
        first, second = play((store, never), dice, (*OTHERS, NAME), 40)
        assert first == second and state(store) == state(never)
