"""The account screen, through OpenSSH."""

import re

import pytest

from tests.app.test_account import CODE, TO_ACCOUNT
from tests.support import DOWN, UP
from tests.support.ssh import Arcade, make_key, ssh
from tests.support.tty import Tty, choose


@pytest.mark.slow
def test_two_machines_become_one_player_who_then_leaves_for_good(tmp_path):
    desk, laptop = make_key(tmp_path / "desk"), make_key(tmp_path / "laptop")

    def at_account(tty, name):
        choose(tty.sees(f"You are {name}"), "Settings").send("\r")
        return tty.send("".join(TO_ACCOUNT[1:])).sees("this key")

    with Arcade(tmp_path / "data") as arcade, Tty(*ssh(arcade.port, key=desk, user="ada")) as first:
        code = re.search(CODE, at_account(first, "ada").send("\r").sees("It works once").text)[0]
        with Tty(*ssh(arcade.port, key=laptop, user="bo")) as second:
            at_account(second, "bo").send(f"{DOWN}\r{code}\r").sees("play as ada")
            assert second.exit_status() == 0 and second.is_restored
            assert second.text.count("play as ada") == 1
        first.sees("The other machine is linked", "with 2 keys")
        with Tty(*ssh(arcade.port, key=laptop, user="bo")) as second:
            at_account(second, "ada").send(f"{UP}\rdelete\r").sees("has been deleted")
            assert second.exit_status() == 0
        first.sees("has been deleted")
        assert "Traceback" not in arcade.log and code not in arcade.log
