import subprocess
import sys
from unittest.mock import ANY

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.sql import players
from termgames.storage.store import Account
from tests.storage.samples import TABLE, query, result


def test_a_newcomer_gets_the_nearest_free_name(store):
    wishes = [
        "Ada",
        "ADA",
        "\u0410da",
        "guest 1",
        "\x1b[2J",
        "Boa bot",
        "\u2800",
        "x" * 40,
        "x" * 40,
    ]
    names = [store.sign_in(str(key), wish).name for key, wish in enumerate(wishes)]
    assert names[:7] == ["Ada", "ADA2", "\u0410da3", "player", "?[2J", "player2", "player3"]
    assert names[7:] == ["x" * 16, "x" * 15 + "2"]
    assert len({store.sign_in(f"root {n}", "root").name for n in range(15)}) == 15


@pytest.mark.parametrize(
    ("held", "wanted"),
    [
        *(("ann", name) for name in ("ANN", "ａnn", "\u0430nn", "ann\u2800", "\u3164ann", "ΑΝΝ")),
        *(("ann", f"an{unseen}n") for unseen in "\ufe0f\u034f\u200b"),
        ("ANN", "\u0430nn"),
        ("Bill", "BiII"),
        ("Ian", "i\u0430n"),
        ("Bill", "Bi\u05d5\u05d5"),
        ("bob", "b0b"),
        ("Tom", "Torn"),
        ("a b", "a  b"),
        ("Вова", "вова"),
        ("ᴛ", "т"),
    ],
)
def test_a_look_alike_of_a_held_name_is_refused(store, held, wanted):
    store.rename("a", held)
    with pytest.raises(BadInput, match="is taken"):
        store.rename("b", wanted)


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        ("blank", ["", "\u2800", "\u3164 \u2800", "\u0301"]),
        ("guests", ["guest 1", "gu\u0435st", "GUEST7", "\u2800guest 2"]),
        ("bots", ["Boa bot", "Zig B0T", "Zig b\u043et", "Boa\u2800bot", "Boa bot x", "Longer bot"]),
    ],
)
def test_nobody_is_blank_or_passes_for_a_guest_or_a_bot(store, reason, names):
    for name in names:
        with pytest.raises(BadInput, match=reason):
            store.rename("a", name)


def test_real_names_are_accepted_as_they_are(store):
    names = [
        "ann",
        "Abbot",
        "robot",
        "bot fan",
        "Анна",
        "Андрей",
        "Ελένη",
        "小明",
        "さくら",
        "민준",
    ]
    names += ["สวัสดี", "สวสด", "नमस्ते", "नमसत", "José", "Jose", "ali", "all", "שרה", "مريم"]
    for name in names:
        store.rename(store.sign_in(name, "new").owner, name)
    assert [store.sign_in(name, "whoever").name for name in names] == names


def test_a_new_name_goes_on_every_score_and_frees_the_old_one(store):
    store.sign_in("a", "ann")
    store.record(result(2, owner="a", player="ann"))
    store.rename("a", "Ánn")
    store.rename("a", "Bo")
    store.record(result(1, owner="a", player="ann"))
    assert [entry.player for entry in store.top(TABLE, 9)] == ["Bo", "Bo"]
    assert store.sign_in("b", "ann").name == "ann"


def test_settings_are_edited_in_place_and_a_refused_edit_changes_nothing(store):
    def refuse(text):
        raise BadInput("no")

    store.sign_in("a", "ann")
    for _ in range(2):
        store.edit_settings("a", "other", lambda text: text + "x")
    with pytest.raises(BadInput):
        store.edit_settings("a", "ann", refuse)
    assert store.sign_in("a", "whoever") == Account(ANY, "ann", "xx")


def test_a_player_whose_row_has_gone_is_made_again(store, path):
    store.sign_in("a", "ann")
    query(path, "DELETE FROM players")
    store.edit_settings("a", "ann", lambda text: text + "x")
    assert store.sign_in("a", "whoever") == Account(ANY, "ann", "x")
    query(path, "DELETE FROM players")
    store.rename("a", "Bo")
    assert store.sign_in("a", "whoever") == Account(ANY, "Bo", "")


def test_two_connections_that_sign_in_one_new_key_get_one_account(opened, monkeypatch):
    first, second = opened(server=True), opened(server=True)
    find = players.of_key

    def find_and_be_overtaken(sql, key):
        monkeypatch.setattr(players, "of_key", find)
        found = find(sql, key)
        second.sign_in(key, "ann")
        return found

    monkeypatch.setattr(players, "of_key", find_and_be_overtaken)
    assert first.sign_in("key", "bob") == second.sign_in("key", "ann") == Account(ANY, "ann", "")


def test_slow_imports_wait_until_they_are_needed():
    program = (
        "import sys, termgames.storage.worker; print('sqlite3' in sys.modules)\n"
        "import termgames.storage.sql; print('confusable_homoglyphs' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False"] * 2
