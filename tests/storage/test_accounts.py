import random
import re
import tomllib

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.accounts import MOST_KEYS, REMOVED_MESSAGE, linked_message
from termgames.storage.cluster import Notice
from termgames.storage.sql import migrations, players, schema
from termgames.storage.store import Quota, Standing
from tests.storage.samples import (
    DAILY,
    ONLINE,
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

WRONG = "0000-0000-0000"


def keys_of(store, label):
    return [each.fingerprint for each in store.accounts.keys(key(label))]


def merge(store, source, target):
    return store.accounts.link(key(source), store.accounts.new_code(key(target)))


def test_a_key_stands_for_its_owner_in_every_read_and_write(store):
    owner, ann = join(store, "ann"), key("ann")
    assert owner != ann
    store.record(result(3, owner=ann, player="guest 4", table=DAILY))
    store.save("saved", ann, SLOT, RUN)
    store.set_last_mode(ann, "snake", "maze")
    store.edit_settings(ann, "guest 4", lambda text: "ascii = true")
    store.rename(ann, "Annie")
    for who in (owner, ann):
        assert store.best(DAILY, who) == store.dailies(who, "")[0].score == 3
        assert store.placing(DAILY, who, "").best == store.recent(who)[0]
        assert store.saved(who, SLOT).token == "saved" and store.slots(who) == {SLOT}
        assert store.last_modes(who) == {"snake": "maze"}
    assert store.sign_in(ann, "x") == (owner, "Annie", "ascii = true")


def test_one_network_makes_only_so_many_accounts_an_hour(opened, set_time, monkeypatch):
    monkeypatch.setattr(players, "SIGN_UPS", players.SIGN_UPS._replace(most=3))
    first, second = opened(), opened()
    set_time(1000)
    for number, store in enumerate((first, second, first)):
        store.sign_in(key(str(number)), "pupil", "192.0.2.7")
    set_time(4599)
    with pytest.raises(BadInput, match="3 new accounts an hour"):
        second.sign_in(key("late"), "late", "192.0.2.7")
    assert second.record(result(1, owner=key("late"))) is None and scores(first) == []
    assert second.sign_in(key("0"), "x", "192.0.2.7").name == "pupil"
    for number, network in enumerate(["192.0.2.8", *["127.0.0.1", "::/64"] * 4]):
        second.sign_in(key(f"other{number}"), "other", network)
    set_time(4600)
    assert second.sign_in(key("late"), "late", "192.0.2.7").name == "late"


def test_it_is_kept_when_an_account_was_made_and_each_key_was_last_seen(store, set_time):
    set_time(1000)
    join(store, "ann")
    set_time(2000)
    merge(store, "a laptop", "ann")
    set_time(3000)
    store.sign_in(key("ann"), "x")
    assert store.accounts.keys(key("ann")) == [
        (key("ann"), 1000, 3000),
        (key("a laptop"), 2000, 2000),
    ]
    assert store.moderation.find("ann")[4:6] == (1000, 3000)


def test_a_code_links_one_key_however_it_is_typed_and_is_not_stored(store, sql):
    owner = join(store, "ann")
    code = store.accounts.new_code(key("ann"))
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", code)
    assert code.replace("-", "") not in str(sql("SELECT * FROM link_codes"))
    typed = code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert store.accounts.link(key("laptop"), typed) == "ann"
    assert store.sign_in(key("laptop"), "x").owner == owner
    assert len(store.moderation.players()) == 1 and notices(store) == []
    with pytest.raises(BadInput, match="wrong, used or out of date"):
        store.accounts.link(key("third"), code)


def test_a_code_ends_with_its_ten_minutes_or_a_newer_code(store, set_time):
    set_time(1000)
    join(store, "ann")
    codes = [store.accounts.new_code(key("ann")) for _ in range(2)]
    for time, code in zip((1000, 1600), codes, strict=True):
        set_time(time)
        with pytest.raises(BadInput, match="out of date"):
            store.accounts.link(key("laptop"), code)
    set_time(1599)
    assert store.accounts.link(key("laptop"), codes[1]) == "ann"


@pytest.mark.parametrize(("keys", "network"), [(["one"] * 5, ""), (range(50), "192.0.2.7")])
def test_wrong_codes_are_limited_for_a_key_and_for_a_network(store, set_time, keys, network):
    set_time(1000)
    join(store, "ann")
    for label in keys:
        with pytest.raises(BadInput, match="is wrong"):
            store.accounts.link(key(str(label)), WRONG, network)
    set_time(1599)
    code = store.accounts.new_code(key("ann"))
    with pytest.raises(BadInput, match="too many wrong codes"):
        store.accounts.link(key("one"), code, network)
    set_time(1600)
    assert store.accounts.link(key("one"), code, network) == "ann"


@pytest.mark.parametrize("typed", ["", "ABCD", "UUUU-UUUU-UUUU", "é" * 12, "\udcff" * 12])
def test_what_is_no_code_is_explained(store, typed):
    with pytest.raises(BadInput, match="12 letters and digits"):
        store.accounts.link(key("ann"), typed)


def test_a_code_entered_where_it_was_made_still_works_elsewhere(store):
    join(store, "ann")
    code = store.accounts.new_code(key("ann"))
    with pytest.raises(BadInput, match="on the other machine"):
        store.accounts.link(key("ann"), code)
    assert store.accounts.link(key("laptop"), code) == "ann"


def test_an_account_has_only_so_many_keys(store):
    join(store, "ann", *map(str, range(MOST_KEYS - 2)))
    join(store, "bob", "bob's other")
    with pytest.raises(BadInput, match="may have 16 keys"):
        merge(store, "bob", "ann")
    merge(store, "last", "ann")
    with pytest.raises(BadInput, match="may have 16 keys"):
        merge(store, "one more", "ann")


def test_a_removed_key_gets_nothing_of_its_account(store):
    owner = join(store, "ann", "laptop")
    store.record(result(3, owner=owner))
    code = store.accounts.new_code(key("ann"))
    store.accounts.remove_key(key("laptop"), key("ann"))
    assert notices(store) == [Notice("end", key("ann"), REMOVED_MESSAGE)]
    assert store.record(result(9, owner=key("ann"))) is None
    for refused in (store.accounts.new_code, store.accounts.keys, store.accounts.delete):
        with pytest.raises(BadInput, match="no account"):
            refused(key("ann"))
    with pytest.raises(BadInput, match="out of date"):
        store.accounts.link(key("ann"), code)
    again = store.sign_in(key("ann"), "ann")
    assert (again.name, store.best(TABLE, again.owner), store.best(TABLE, owner)) == ("ann2", 0, 3)


def test_neither_the_last_key_nor_another_players_can_be_removed(store):
    join(store, "ann")
    join(store, "bob", "laptop")
    with pytest.raises(BadInput, match="last key"):
        store.accounts.remove_key(key("ann"), key("ann"))
    with pytest.raises(BadInput, match="has no key"):
        store.accounts.remove_key(key("bob"), key("ann"))
    assert keys_of(store, "ann") == [key("ann")]


def test_a_merge_loses_nothing(store, sql):
    ann, bob, cy = join(store, "ann"), join(store, "bob", "phone"), join(store, "cy")
    for owner, score, mode in ((ann, 5, "maze"), (bob, 7, "wrap")):
        store.record(result(score, owner=owner))
        store.save(mode, owner, SLOT._replace(mode=mode), RUN)
        store.set_last_mode(owner, "snake", mode)
    store.set_last_mode(bob, "chase", "hunt")
    store.record(shared_round(cy, "cy", "bob"))
    store.record(result(1, owner=bob, table=TABLE._replace(variant="{}")))

    assert merge(store, "bob", "ann") == "ann"
    assert notices(store) == [Notice("end", bob, linked_message("ann"))]
    assert {*keys_of(store, "phone")} == {key("ann"), key("bob"), key("phone")}
    assert [(each.player, each.score) for each in store.top(TABLE, 9)] == [("ann", 7), ("ann", 5)]
    assert store.placing(TABLE, ann, "")[:2] == (1, 1)
    assert [each.score for each in store.recent(ann)] == [1, 7, 5]
    assert {slot.mode for slot in store.slots(ann)} == {"maze", "wrap"}
    assert store.last_modes(ann) == {"snake": "maze", "chase": "hunt"}
    assert seated(store.replay(store.top(ONLINE, 1)[0].id)) == ["cy", "ann"]
    rest = [sql(f"SELECT * FROM {table}") for table in schema.DURABLE if table != "former_owners"]
    assert bob not in str(rest)
    assert store.sign_in(key("new"), "bob").name == "bob"


def test_a_merge_fills_in_the_settings_that_the_account_lacks(store):
    texts = {
        "ann": "theme = 'lcd'\n[snake]\nfps = 20\n[keys]\nquit = 'x'\n",
        "bob": "theme = 'x'\nlag = 'off'\n[snake]\nfps = 5\nmode = 'maze'\n[keys]\nhelp = 'x'\n",
    }
    for name, text in texts.items():
        store.edit_settings(join(store, name), name, lambda _, text=text: text)
    merge(store, "bob", "ann")
    assert tomllib.loads(store.sign_in(key("bob"), "x").settings) == {
        "theme": "lcd",
        "lag": "off",
        "snake": {"fps": 20, "mode": "maze"},
        "keys": {"quit": "x"},
    }


def test_late_writes_follow_an_account_through_its_merges(store):
    first, _, last = (join(store, name) for name in ("ann", "bob", "cy"))
    merge(store, "ann", "bob")
    merge(store, "bob", "cy")
    store.record(result(4, owner=first, player="ann"))
    store.edit_settings(first, "ann", lambda text: "ascii = true")
    assert store.placing(TABLE, last, "").best.player == "cy"
    assert [each.name for each in store.moderation.players()] == ["cy"]
    store.accounts.delete(key("ann"))
    assert store.record(result(4, owner=first)) is None and scores(store) == []


@pytest.mark.parametrize("order", [("ann", "bob"), ("bob", "ann")])
def test_of_two_merged_attempts_at_a_daily_only_the_first_is_ranked(store, order):
    first, second = (join(store, name) for name in order)
    store.record(result(5, owner=first, table=DAILY))
    store.record(checkpoint(8, owner=second, table=DAILY, token="later"))
    merge(store, "bob", "ann")
    practice = DAILY._replace(kind="practice")
    assert (scores(store, DAILY), scores(store, practice)) == ([5], [8])
    assert store.record(result(9, owner=second, table=DAILY, token="later")).is_practice
    assert store.record(result(4, owner=join(store, "cy"), table=DAILY)) == Standing(2, 2)
    assert scores(store, practice) == [9]


def test_a_merged_account_keeps_one_best_and_twenty_latest_replays_from_its_next_run(opened):
    store = opened(quota=Quota(scores=0))
    ann, bob, cy = (join(store, name) for name in ("ann", "bob", "cy"))
    for _ in range(10):
        store.record(result(100, owner=cy))
    for owner, best in ((ann, 50), (bob, 40)):
        for score in (best, *[1] * 20):
            store.record(result(score, owner=owner))
    merge(store, "bob", "ann")
    assert [each.has_replay for each in store.top(TABLE, 99)] == [True] * 52
    store.record(result(2, owner=ann))
    assert len(store.recent(ann)) == 20 and scores(store)[10:] == [50, 2, *[1] * 19]


@pytest.mark.parametrize("seed", range(2))
def test_after_merges_counts_and_protection_equal_a_rebuild(store, sql, seed):
    dice, names = random.Random(seed), ("ann", "bob", "cy", "di")
    for name in names:
        join(store, name)
    for _ in range(80):
        make, table = dice.choice([result, result, checkpoint]), dice.choice([TABLE, TABLE, DAILY])
        store.record(make(dice.randrange(30), owner=key(dice.choice(names)), table=table))
    merge(store, "ann", "bob")
    merge(store, "bob", "cy")
    derived = ("scores ORDER BY id", "tallies ORDER BY table_id, score", "score_tables ORDER BY id")
    merged = [sql(f"SELECT * FROM {each}") for each in derived]
    store._database.write(migrations.rebuild)
    assert [sql(f"SELECT * FROM {each}") for each in derived] == merged
    assert len(merged[0]) == 80 and len(scores(store, DAILY)) == 2


def test_a_merged_account_is_as_old_as_either_and_has_its_runs_in_order(store, set_time):
    for time, name in ((1000, "bob"), (2000, "ann")):
        set_time(time)
        join(store, name)
    for score, name in enumerate(("ann", "ann", "ann", "bob", "ann")):
        store.record(result(score, owner=key(name)))
        store.save(f"{name} {score}", key(name), SLOT, RUN)
    merge(store, "bob", "ann")
    assert store.moderation.find("ann").created == 1000
    assert [each.score for each in store.recent(key("ann"))] == [4, 3, 2, 1, 0]
    assert store.saved(key("ann"), SLOT).token == "bob 3"
