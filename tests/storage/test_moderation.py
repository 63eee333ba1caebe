import pytest

from termgames.engine.errors import BadInput
from termgames.storage.store import GUEST
from tests.storage.samples import ONLINE, join, key, result, seated, shared_round

HOME = "198.51.100.1"


def ban_on(store, label="", address=HOME, now=0):
    return store.moderation.bans().find(label and key(label), address, now)


def test_players_are_listed_by_name_and_found_in_any_case(store, set_time):
    set_time(1000)
    bob, ann = join(store, "Bob", "laptop"), join(store, "ann")
    store.record(result(1, owner=bob))
    store.record(result(1, owner=GUEST))
    store.moderation.ban("ANN")
    assert store.moderation.players() == [
        (ann, "ann", (key("ann"),), 0, 1000, 1000, True),
        (bob, "Bob", (key("Bob"), key("laptop")), 1, 1000, 1000, False),
    ]
    assert store.moderation.find("bOB") == store.moderation.players()[1]
    with pytest.raises(BadInput, match="no player has the name 'b%'"):
        store.moderation.find("b%")


def test_a_ban_covers_all_of_an_accounts_keys_until_it_is_lifted(store):
    join(store, "ann", "laptop")
    join(store, "bob")
    assert store.moderation.ban("Ann", reason="spam").name == "ann"
    for label in ("ann", "laptop"):
        assert ban_on(store, label).message == "You are banned from this arcade for good: spam"
    assert not ban_on(store, "bob") and not ban_on(store)
    store.moderation.rename("ann", "cy")
    store.moderation.unban("CY")
    assert list(store.moderation.bans()) == []
    with pytest.raises(BadInput, match="no ban of 'cy'"):
        store.moderation.unban("cy")


def test_a_ban_for_a_time_ends_even_in_a_copy_that_a_server_holds(store, set_time):
    set_time(1000)
    join(store, "ann")
    store.moderation.ban("ann")
    store.moderation.ban("ann", 3600)
    held = store.moderation.bans()
    told = "You are banned from this arcade until 1970-01-01 01:17 UTC."
    assert held.find(key("ann"), HOME, 4599).message == told
    assert not held.find(key("ann"), HOME, 4600)
    store.moderation.ban(HOME, 7200)
    assert ban_on(store, "ann").expires == 8200
    set_time(8200)
    assert list(store.moderation.bans()) == [] and not store.moderation.find("ann").is_banned


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("192.0.2.7", ["192.0.2.7", "::ffff:192.0.2.7"], ["192.0.2.8", "::c000:207", ""]),
        ("192.0.2.77/24", ["192.0.2.0", "192.0.2.255"], ["192.0.3.0", "2001:db8::1"]),
        ("::ffff:192.0.2.7", ["192.0.2.7"], ["192.0.2.8", "::1"]),
        ("2001:DB8::5", ["2001:db8::ffff", "2001:db8::1%eth0"], ["2001:db8:0:1::5"]),
        ("2001:db8::5/128", ["2001:db8::5"], ["2001:db8::6"]),
        ("2001:db8::/32", ["2001:db8:ffff::1"], ["2001:db9::", "32.1.13.184"]),
    ],
)
def test_a_ban_covers_an_address_or_a_range(store, target, inside, outside):
    store.moderation.ban("203.0.113.0/25")
    store.moderation.ban(target)
    assert all(ban_on(store, "", each).message.startswith("Your address") for each in inside)
    assert not any(ban_on(store, "", each) for each in outside)
    store.moderation.unban(target)
    assert [ban.target for ban in store.moderation.bans()] == ["203.0.113.0/25"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("nobody",), "no player"),
        (("192.0.2.0/33",), "no player"),
        (("ann", 0), "from a second"),
        (("ann", 10**30), "100 years"),
        (("ann", None, "two\nlines"), "one line"),
        (("ann", None, "\x1b[2J"), "printable"),
    ],
)
def test_a_wrong_ban_is_refused(store, arguments, cause):
    join(store, "ann")
    with pytest.raises(BadInput, match=cause):
        store.moderation.ban(*arguments)


def test_no_name_passes_for_an_address(store):
    assert store.sign_in(key("a"), "0.0.0.0/0").name == "player"
    with pytest.raises(BadInput, match="looks like an address"):
        store.rename(key("a"), "::1")


def test_a_ban_is_not_dodged_by_linking_removing_or_deleting(store):
    join(store, "ann", "laptop")
    join(store, "bob")
    codes = {name: store.accounts.new_code(key(name)) for name in ("ann", "bob")}
    store.moderation.ban("ann", 60)
    for label, name in (("new", "ann"), ("bob", "ann"), ("ann", "bob")):
        with pytest.raises(BadInput, match="banned"):
            store.accounts.link(key(label), codes[name])
    store.accounts.remove_key(key("ann"), key("laptop"))
    store.moderation.ban("ann", reason="Ann spams")
    store.accounts.delete(key("ann"))
    assert ban_on(store, "ann").reason == ban_on(store, "laptop").reason == "[forgotten] spams"
    with pytest.raises(BadInput, match="banned"):
        store.accounts.link(key("laptop"), codes["bob"])


@pytest.mark.parametrize("target", ["ANN", key("laptop")])
def test_a_forgotten_players_ban_is_lifted_by_their_name_or_a_key(store, target):
    join(store, "ann", "laptop")
    store.moderation.ban("ann")
    store.moderation.forget("ann")
    store.sign_in(key("another"), "ann")
    store.moderation.ban("ann")
    store.moderation.unban("ann")
    assert ban_on(store, "ann") and not ban_on(store, "another")
    store.moderation.unban(target)
    assert list(store.moderation.bans()) == []


def test_a_name_that_a_host_took_away_cannot_be_had_again(store):
    owner = join(store, "Rude")
    store.edit_settings(owner, "Rude", lambda text: "NAME = 'Rude'\nascii = true\n")
    assert store.moderation.rename("rude", "Nice").name == "Nice"
    assert store.sign_in(key("Rude"), "Rude") == (owner, "Nice", "ascii = true\n")
    for name in ("Rude", "RUDE", "Rud\u0435", "Ru\u200bde"):
        with pytest.raises(BadInput, match="not allowed"):
            store.rename(owner, name)
    assert store.sign_in(key("new"), "rude").name == "player"
    store.accounts.delete(key("Rude"))
    assert store.sign_in(key("Rude"), " Rud\u0435").name == "player2"


def test_a_numbered_name_that_a_host_took_away_is_passed_over(store):
    for label in "ab":
        store.sign_in(key(label), "root")
    store.moderation.rename("root2", "ann")
    assert store.sign_in(key("c"), "root").name == "root3"


def test_a_host_can_give_a_name_back_and_correct_its_case(store):
    owner = join(store, "ann")
    store.moderation.rename("ann", "bob")
    store.moderation.rename("bob", "ANN")
    store.rename(owner, "ANN")
    store.rename(owner, "Ann")
    store.moderation.rename("Ann", "ann")
    with pytest.raises(BadInput, match="not allowed"):
        store.rename(owner, "Ann")


@pytest.mark.parametrize(
    ("new", "cause"),
    [("B0B", "taken"), ("guest 1", "reserved"), ("x" * 17, "1 to 16"), ("ann", "already")],
)
def test_a_hosts_new_name_is_checked_too(store, new, cause):
    join(store, "ann")
    join(store, "bob")
    with pytest.raises(BadInput, match=cause):
        store.moderation.rename("ann", new)


def test_a_new_name_shows_in_scores_and_in_everyones_replays(store):
    rude, bob = join(store, "rude"), join(store, "bob")
    store.record(shared_round(rude, "rude", "bob", "guest 7", "Ace bot"))
    store.record(shared_round(GUEST, "guest 7", "rude"))
    store.moderation.rename("rude", "nice")
    store.record(shared_round(bob, "bob", "rude"))  # rounds that were under way
    store.record(shared_round(rude, "rude", "bob"))
    entries = store.top(ONLINE, 9)
    runs = [store.replay(entry.id) for entry in entries]
    assert [run.player for run in runs] == [entry.player for entry in entries]
    assert [(run.player, *seated(run)) for run in runs] == [
        ("nice", "nice", "bob", "guest 7", "Ace bot"),
        ("guest 7", "guest 7", "nice"),
        ("bob", "bob", "guest"),
        ("nice", "nice", "bob"),
    ]


def test_who_was_in_a_round_goes_with_its_replay(store, sql):
    ann, _ = join(store, "ann"), join(store, "bob")
    for _ in range(31):
        store.record(shared_round(ann, "ann", "bob"))
    store.remove(1)
    kept = sql("SELECT id FROM replays ORDER BY id")
    assert len(kept) == 29 and sql("SELECT DISTINCT id FROM appearances ORDER BY id") == kept


def test_the_log_is_read_oldest_first(store, set_time):
    for time in (1, 2, 3):
        set_time(time)
        store.moderation.log("root", "say", f"it's {time}%")
    logged = [(time, "root", "say", f"it's {time}%") for time in (1, 2, 3)]
    assert store.moderation.actions() == logged and store.moderation.actions(2) == logged[1:]
