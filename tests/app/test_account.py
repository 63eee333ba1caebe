import re

import pytest

from termgames.app import account_commands
from termgames.engine.errors import BadInput
from termgames.storage.settings import DEFAULT_KEYS
from termgames.storage.store import StorageError
from tests.storage.samples import TABLE, join, key, result
from tests.support import DOWN, UP
from tests.support.fake_host import FakeHost, FakeServer

ENTER, ESCAPE = "\r", "\x1b"
TO_ACCOUNT = "7", UP * (len(DEFAULT_KEYS) + 1), ENTER
CODE = r"\w{4}-\w{4}-\w{4}"
SSH = "ssh -t arcade"


@pytest.fixture
def server():
    return FakeServer()


def account_screen(server, name, size=(46, 14), label=None):
    own = key(label or name)
    owner = server.store.sign_in(own, name).owner
    host = FakeHost(name=name, machine=server, owner=owner, key=own, is_remote=True, size=size)
    return host.press(*TO_ACCOUNT)


def farewell(host):
    assert host.session.exit_status == 0
    return host.session.farewells["account"]


def words(host):
    return " ".join(host.text.replace("│", " ").split())


def test_a_code_from_one_machine_links_another(server):
    first, second = account_screen(server, "ada"), account_screen(server, "bo")
    server.store.record(result(7, owner=key("bo")))
    code = re.search(CODE, first.press(ENTER).text)[0]
    assert f"ssh -t -p 2222 arcade link {code}" in words(first)
    assert "Whoever uses it gets your account." in first.text
    second.press(DOWN, ENTER, code.lower()[:-1], ENTER)
    assert "12 letters and digits" in words(second)
    assert "play as ada" in farewell(second.press(code[-1], ENTER))
    assert "The other machine is linked" in first.wait(2).text and "with 2 keys" in first.text
    assert server.store.top(TABLE, 1)[0].player == "ada"


def test_a_code_counts_down_and_closes(server):
    host = account_screen(server, "ada").press(ENTER)
    assert "within 10 minutes" in host.text
    server.now += 596
    assert "within 1 minute." in host.wait(0).text
    assert "out of date" in host.wait(4).text and not re.search(CODE, host.text)


def test_a_key_is_removed_only_when_that_is_confirmed(server):
    join(server.store, "ada", "laptop")
    host = account_screen(server, "ada")
    assert re.search(r"Remove SHA256:adaA+\.\.\.  this key", host.text)
    host.press(UP, UP, ENTER)
    assert key("laptop") in words(host).replace(" ", "")
    assert "Type 'remove'" in host.press(ENTER).text
    assert len(server.store.accounts.keys(key("ada"))) == 2
    assert "with 1 key" in host.press("remove", ENTER).text and "laptop" not in host.text
    assert "last key" in host.press(UP, ENTER).text


def test_removing_the_present_key_ends_the_session(server):
    join(server.store, "ada", "laptop")
    host = account_screen(server, "ada", label="laptop").press(UP, UP, ENTER)
    assert "The key that you are using now" in words(host)
    assert "removed" in farewell(host.press("remove", ENTER))


def test_an_account_is_deleted_only_when_that_is_confirmed(server):
    host = account_screen(server, "ada").press(UP, ENTER)
    assert "cannot be undone" in host.text and "type 'delete'" in host.text
    host.press(ENTER, "q", ENTER, ESCAPE).wait(1)
    assert "Get a code" in host.text and server.store.moderation.players()
    assert "deleted" in farewell(host.press(ENTER, "Delete", ENTER))
    assert server.store.moderation.players() == []


def test_a_change_is_asked_for_once_and_can_be_tried_again_if_it_fails(server, monkeypatch):
    def fail(_):
        calls.append(1)
        raise StorageError("the disk is full")

    host, calls = account_screen(server, "ada").press(UP, ENTER, "delete"), []
    with monkeypatch.context() as patch:
        patch.setattr(server.store.accounts, "delete", fail)
        assert "the disk is full" in host.press(ENTER * 2).text and calls == [1]
    assert "deleted" in farewell(host.press(ENTER))


def test_a_guest_is_told_to_bring_a_key_and_a_local_player_has_no_account(server):
    assert "Connect with an SSH key" in server.connect("", "guest 1").press(*TO_ACCOUNT).text
    assert "Account" not in FakeHost().press("7").text


def test_the_commands_link_list_and_remove_keys(server):
    store = server.store
    join(store, "ada")
    told = account_commands.link(store, key("ada"), None, "", SSH)
    code = re.search(f"{SSH} link ({CODE})", told)[1]
    assert "play as ada" in account_commands.link(store, key("laptop"), code, "", SSH)
    assert len(store.moderation.players()) == 1
    first, second = account_commands.keys(store, key("laptop")).splitlines()
    assert re.fullmatch(f"{key('ada')}  added [-0-9]+  seen [-0-9]+", first)
    assert re.fullmatch(f"{key('laptop')}  added [-0-9]+  this key", second)
    account_commands.keys(store, key("laptop"), remove=key("ada"))
    assert key("ada") not in account_commands.keys(store, key("laptop"))


@pytest.mark.parametrize(("own", "cause"), [("", "needs an SSH key"), (key("new"), "no account")])
def test_the_commands_make_no_account(server, own, cause):
    with pytest.raises(BadInput, match=cause):
        account_commands.link(server.store, own, None, "", SSH)
    with pytest.raises(BadInput, match=cause):
        account_commands.keys(server.store, own)
    assert server.store.moderation.players() == []
