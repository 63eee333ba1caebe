"""`termgames serve`, with the SSH clients that people have."""

import json
import re
import shutil
import signal
import subprocess

import pytest

from tests.support import RIGHT, TERMGAMES, UP, need
from tests.support.relay import Relay
from tests.support.ssh import Arcade, make_key, ssh
from tests.support.tty import Tty, choose

pytestmark = pytest.mark.slow


@pytest.fixture
def arcade(tmp_path):
    with Arcade(tmp_path / "data") as arcade:
        yield arcade
        assert "Traceback" not in arcade.log


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path / "key")


def run(command):
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def test_a_key_is_a_name_with_settings_and_scores(arcade, key):
    with Tty(*ssh(arcade.port, key=key, user="ada")) as tty:
        choose(tty.sees("You are ada"), "Settings").send("\r\rLovelace\rjjl").sees("yes").send("qq")
        assert tty.exit_status() == 0 and tty.is_restored
    with Tty(*ssh(arcade.port, "snake --size 4x4 --fruit 13", key=key, user="root")) as tty:
        tty.sees("[][][][][]", "Move to start").send(UP).sees("Rank 1 of 1")
    assert re.search(r"1  Lovelace +2 ", run(ssh(arcade.port, "scores", tty=False)).stdout)
    with Tty(*ssh(arcade.port, "replay 1")) as tty:
        tty.sees("Game over", "Score 2")


def test_a_public_key_alone_is_only_a_guest(arcade, key, tmp_path):
    with Tty(*ssh(arcade.port, key=key, user="ada")) as tty:
        tty.sees("You are ada")
    shutil.move(key.with_suffix(".pub"), stolen := tmp_path / "stolen.pub")
    with Tty(*ssh(arcade.port, key=stolen, user="ada")) as tty:
        tty.sees("You are guest 1")


def test_a_dropped_player_finds_the_run_paused_while_the_dead_connection_lingers(arcade, key):
    with Relay(arcade.port) as relay, Tty(*ssh(relay.port, "snake --fps 2", key=key)) as dead:
        dead.sees("Move to start").send(RIGHT).loses("Move to start")
        relay.is_cut = True
        with Tty(*ssh(arcade.port, "snake --fps 2", key=key)) as tty:
            tty.sees("Paused")
            assert arcade.logs("moved to your newer connection")


def test_friends_meet_in_a_room_and_can_be_watched(arcade, key):
    with (
        Tty(*ssh(arcade.port, "snake --mode arena --room pals", key=key, user="ada")) as ada,
        Tty(*ssh(arcade.port, "snake --room PALS --ascii"), size=(100, 30)) as friend,
    ):
        ada.sees("Room pals", "ada", "guest 1", f"ssh -t -p {arcade.port} 127.0.0.1 snake").send(
            "\r"
        )
        assert friend.sees("ada", "guest 1").send("\r").text.isascii()
        ada.loses("A friend").sees("ada", "guest 1", "bot")
        with Tty(*ssh(arcade.port, "snake --mode arena")) as stranger:
            assert "ada" not in stranger.sees("guest 2", "Zig bot").text
        with Tty(*ssh(arcade.port)) as watcher:
            choose(watcher, "Online").send("\r").sees("snake arena, private")
            watcher.send("jj\r\r").sees("Watching")
            first = watcher.sees("ada").text
            watcher.until(lambda: watcher.text != first)
        friend.send("q")
        ada.loses("guest 1")


def test_each_connection_has_its_own_terminal_and_size(arcade):
    plain = ssh(arcade.port, "snake", options=["SetEnv=LANG=C"])
    with Tty(*plain, env={"TERM": "vt100"}) as old, Tty(*ssh(arcade.port, "snake")) as new:
        old.sees("quit")
        new.sees("quit").resize(30, 9).sees("Needs 40x14").resize(80, 24).sees("Score")
    assert old.terminal.output.isascii() and b"48;5;" not in old.terminal.output
    assert not new.terminal.output.isascii() and b"48;5;" in new.terminal.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_every_run_and_restores_every_terminal(arcade, key, number):
    with Tty(*ssh(arcade.port, "snake --mode wrap", key=key), kitty=True) as tty:
        tty.sees("Move to start").send(UP).loses("Move to start")
        arcade.process.send_signal(number)
        tty.sees("The arcade is closing").exit_status()
        assert tty.is_restored and arcade.process.wait() == 128 + number
    fingerprint = arcade.logs(r"Host key: +(\S+)")[1]
    with Arcade(arcade.folder) as again, Tty(*ssh(again.port, "snake --mode wrap", key=key)) as tty:
        tty.sees("Paused")
        assert fingerprint in again.log
    assert (arcade.folder / "ssh_host_ed25519_key").stat().st_mode & 0o777 == 0o600


def test_without_a_terminal_there_are_scores_help_and_a_hint(arcade):
    assert json.loads(run(ssh(arcade.port, "scores --json", tty=False)).stdout) == []
    assert "--room" in run(ssh(arcade.port, "snake --help", tty=False)).stdout
    assert "jumper" in run(ssh(arcade.port, "help", tty=False)).stdout
    for command in ((), ("snake",)):
        result = run(ssh(arcade.port, *command, tty=False))
        assert result.returncode == 1 and "ssh -t" in result.stderr


def test_openssh_gets_a_cheap_cipher(arcade):
    command = ssh(arcade.port, "scores", tty=False)
    assert "cipher: aes" in run([command[0], "-v", *command[1:]]).stderr


def test_one_address_is_refused_politely_past_its_limit(tmp_path):
    with Arcade(tmp_path / "data", "--max-per-address", "1") as arcade:
        with Tty(*ssh(arcade.port, "snake")) as tty:
            tty.sees("Score")
            words = ssh(arcade.port, "scores", tty=False)
            assert "one address may have 1" in run([words[0], "-oLogLevel=INFO", *words[1:]]).stderr


def test_a_port_in_use_gets_one_line(arcade, tmp_path):
    result = run([*TERMGAMES, "serve", "--port", str(arcade.port), "--data-dir", tmp_path])
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "cannot listen" in result.stderr


def test_putty_plays(arcade):
    fingerprint = arcade.logs(r"Host key: +(\S+)")[1]
    command = (need("plink"), "-t", "-no-antispoof", "-hostkey", fingerprint, "-P", arcade.port)
    with Tty(*command, "player@127.0.0.1", "snake --size 4x4") as tty:
        assert tty.sees("Score").send(UP).sees("Game over").send("q").exit_status() == 0


def test_dropbear_plays(arcade):
    command = (need("dbclient"), "-t", "-y", "-y", "-p", arcade.port, "player@127.0.0.1")
    with Tty(*command, "snake --size 4x4") as tty:
        assert tty.sees("Score").send(UP).sees("Game over").send("q").exit_status() == 0
