import pytest

from termgames.engine.errors import BadInput
from termgames.storage.store import Quota, Slot
from tests.storage.samples import RUN, SLOT, query


def longer(ticks):
    return RUN._replace(ticks=RUN.ticks + ticks)


def test_a_slot_gives_its_owners_latest_save(store):
    for token in ("a", "b", "a"):
        store.save(token, "ann", SLOT, RUN)
        assert store.saved("ann", SLOT).token == token
    assert store.saved("ann", SLOT).run.to_json() == RUN.to_json()
    assert store.saved("bob", SLOT) is None and store.slots("bob") == set()
    assert store.saved("ann", SLOT._replace(variant='{"seed":1}')) is None
    store.discard("a", RUN.ticks)
    assert store.saved("ann", SLOT).token == "b"


def test_a_terminal_that_is_behind_cannot_overwrite_or_discard(store):
    store.save("t", "", SLOT, longer(50))
    store.save("t", "", SLOT, longer(10), known=RUN.ticks)
    store.discard("t", RUN.ticks + 10)
    assert store.saved("", SLOT).run.ticks == RUN.ticks + 50


def test_a_terminal_can_take_its_own_save_back(store):
    store.save("t", "", SLOT, longer(50))
    store.save("t", "", SLOT, longer(10), known=RUN.ticks + 50)
    assert store.saved("", SLOT).run.ticks == RUN.ticks + 10


def test_a_quota_keeps_each_owners_latest_saves(opened):
    store = opened(quota=Quota(saves=2))
    store.save("other", "bob", SLOT, RUN)
    for mode in ("a", "b", "a", "c"):
        store.save(mode, "ann", Slot("snake", mode, ""), RUN)
    assert {slot.mode for slot in store.slots("ann")} == {"a", "c"}
    assert store.slots("bob") == {SLOT}


def test_a_damaged_save_is_bad_input(store, path):
    store.save("t", "", SLOT, RUN)
    query(path, "UPDATE saves SET run = x'00'")
    with pytest.raises(BadInput, match="damaged"):
        store.saved("", SLOT)
