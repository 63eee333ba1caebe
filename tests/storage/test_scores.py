import re

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.store import Entry, Standing, Table, TableInfo, canonical
from tests.storage.samples import RUN, SLOT, TABLE, checkpoint, result, scores


def test_options_have_one_spelling():
    assert canonical({"size": [4, 4], "fps": 20}) == '{"fps":20,"size":[4,4]}'
    assert canonical({}) == ""


def test_a_score_comes_back_as_it_was_stored(store):
    store.record(result(7, player="'); DROP TABLE scores; --", status="won"))
    (entry,) = store.top(TABLE, 10)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", entry.finished)
    name = "'); DROP TABLE scores; --"
    assert entry == Entry(1, "snake", "classic", "label", name, 7, "won", entry.finished, True, 1)
    assert store.replay(1).to_json() == RUN._replace(player=name).to_json()
    assert (store.best(TABLE), store.best(Table("snake", "wrap"))) == (7, 0)


def test_ranks_put_the_earlier_of_equal_scores_first(store):
    assert [store.record(result(score)).rank for score in (5, 9, 5, 7, 1)] == [1, 1, 3, 2, 5]
    assert [entry.id for entry in store.top(TABLE, 4)] == [2, 4, 1, 3]


def test_a_final_token_counts_once(store):
    assert store.record(result(5, token="t")) == Standing(1, 1)
    assert store.record(result(9, token="t")) is None
    assert store.record(checkpoint(9, token="t")) is None
    store.discard("t", 0)
    assert scores(store) == [5]


def test_each_part_of_the_key_makes_a_table_and_the_label_does_not(store):
    changes = {"game": "g", "mode": "m", "kind": "online", "variant": '{"fps":5}', "rules": 2}
    for part, value in changes.items():
        assert store.record(result(1, table=TABLE._replace(**{part: value}))).runs == 1
    store.record(result(1, label="before"))
    store.record(result(2, label="after"))
    assert TableInfo(TABLE, "after", 2) in store.tables()
    assert store.top(TABLE._replace(rules=2), 1)[0].rules == 2


def test_a_short_list_of_tables_has_todays_and_the_most_played(store):
    today, earlier = (Table("snake", "classic", "daily", f"2027-03-{day}") for day in (14, 13))
    hunt = Table("chase", "hunt")
    for table in (earlier, today, hunt, hunt):
        store.record(result(1, table=table))
    assert [info.table for info in store.tables()] == [hunt, earlier, today]
    assert [info.table for info in store.tables(most=2, today="2027-03-14")] == [hunt, today]
    assert store.tables("chase") == [TableInfo(hunt, "label", 2)]


def test_a_removal_leaves_ranks_right_and_its_id_unused(store):
    for score in (3, 9):
        store.record(result(score))
    store.remove(2)
    assert store.record(result(5)) == Standing(1, 2)
    assert [entry.id for entry in store.top(TABLE, 9)] == [3, 1]
    for entry_id in (1, 3):
        store.remove(entry_id)
    assert store.tables() == []


@pytest.mark.parametrize("method", ["remove", "replay"])
@pytest.mark.parametrize("entry_id", [1, 10**30])
def test_an_unknown_id_is_bad_input(store, method, entry_id):
    with pytest.raises(BadInput):
        getattr(store, method)(entry_id)


def test_a_checkpoint_shows_and_is_replaced_in_place(store):
    assert store.record(checkpoint(2, token="t")) == Standing(1, 1)
    store.record(result(5))
    assert scores(store) == [5, 2]
    assert store.record(checkpoint(4, token="t")) == Standing(2, 2)
    assert store.record(result(5, token="t")) == Standing(1, 2)
    rows = [(entry.id, entry.status, entry.has_replay) for entry in store.top(TABLE, 9)]
    assert rows == [(1, "over", True), (2, "over", True)]
    assert [entry.id for entry in store.recent("")] == [1, 2]
    assert store.record(result(0)) == Standing(3, 3)


def test_a_checkpoint_can_move_to_another_table_or_be_discarded(store):
    elsewhere = TABLE._replace(kind="practice")
    store.record(checkpoint(2, token="t"))
    store.record(checkpoint(3, token="t", table=elsewhere))
    assert store.tables() == [TableInfo(elsewhere, "label", 1)]
    store.discard("t", 0)
    assert store.tables() == []


def test_only_a_final_score_ends_a_saved_run(store):
    store.save("t", "", SLOT, RUN)
    store.record(checkpoint(1, token="t"))
    assert store.slots("") == {SLOT}
    store.record(result(1, token="t"))
    store.save("t", "", SLOT, RUN)
    assert store.saved("", SLOT) is None
