"""`termgames serve` when its disk, its process or its libraries let it down."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from termgames.storage.sql import database_path
from tests.support import UP, until
from tests.support.ssh import Arcade, make_key, ssh
from tests.support.tty import Tty

pytestmark = pytest.mark.slow

FULL = "snake --size 12x12 --fruit 99 --fps 1 --mode wrap"  # a step is nearly sure to score


def program(*lines):
    """`termgames`, after some changes to its surroundings."""
    return [
        sys.executable,
        "-c",
        "\n".join([*lines, "from termgames.cli import main", "exit(main())"]),
    ]


@contextmanager
def locked(arcade, statement):
    with closing(sqlite3.connect(database_path(arcade.folder), isolation_level=None)) as sql:
        sql.executescript(statement)
        yield


@pytest.fixture
def scores(cli, tmp_path):
    return lambda: json.loads(cli("scores", "--json", "--data-dir", tmp_path / "data")[1])


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path / "key")


def finish_a_game(arcade, **who):
    with Tty(*ssh(arcade.port, "snake --size 4x4", **who)) as tty:
        tty.sees("Move to start").send(UP).sees("Rank ")


def test_a_reader_blocks_nobody(tmp_path, key, scores):
    with Arcade(tmp_path / "data") as arcade:
        finish_a_game(arcade)
        with locked(arcade, "BEGIN; SELECT * FROM scores"):
            finish_a_game(arcade, key=key, user="ada")
    assert {row["player"] for row in scores()} == {"guest 1", "ada"}


def test_a_key_that_signs_in_during_a_fault_gets_its_account_and_its_score(tmp_path, key, scores):
    with Arcade(tmp_path / "data") as arcade:
        finish_a_game(arcade)
        with locked(arcade, "BEGIN IMMEDIATE"):
            tty = Tty(*ssh(arcade.port, key=key, user="ada"))
            tty.sees("You are guest ", "locked").send("1").sees("Move to start")
            tty.send(UP).sees("Not saved yet")
        with tty:
            tty.sees("Rank 1 of 1").send("q").sees("You are ada")
    assert "ada" in [row["player"] for row in scores()]


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_shutdown_scores_a_guest_and_says_truly_whether_it_did(tmp_path, scores, is_locked):
    quick = program("from termgames.hosts.ssh import stay", "stay.SAVING_SECONDS = 1.5")
    with Arcade(tmp_path / "data", program=quick) as arcade:
        finish_a_game(arcade)
        with Tty(*ssh(arcade.port, FULL)) as tty, locked(arcade, "BEGIN IMMEDIATE" * is_locked):
            tty.sees("Move to start").send(UP).loses("Move to start")
            arcade.process.send_signal(signal.SIGTERM)
            tty.sees("could not be saved" if is_locked else "All is saved")
            assert arcade.process.wait() == 143
        assert ("could not be stored: 1" if is_locked else "everything stored") in arcade.log
    assert len(scores()) == (1 if is_locked else 2)


def test_a_killed_server_keeps_the_scores_of_an_arena(tmp_path, scores):
    hungry = program(
        "from termgames.app import run_store",
        "from termgames.games.snake.arena import Arena",
        "run_store.CHECKPOINT_SECONDS = 0.2",
        "Arena.final_score = lambda game, seat: 7",
    )
    with Arcade(tmp_path / "data", program=hungry) as arcade:
        with Tty(*ssh(arcade.port, "snake --mode arena")) as tty:
            tty.until(scores)
            arcade.process.kill()
    assert [(row["variant"], row["score"]) for row in scores()] == [("online", 7)]


def test_it_serves_without_ml_kem_asyncsshs_private_names_or_an_endless_file_limit(tmp_path):
    spare = program(
        "import asyncssh.kex, resource",
        "asyncssh.kex._kex_algs[:] = [n for n in asyncssh.kex._kex_algs if b'kem' not in n]",
        "from termgames.hosts.ssh import private",
        "private.CAN_PING = False",
        "def set_limit(_, limits):",
        "    if not 0 < limits[0] <= 10240: raise ValueError",
        "    print('files:', limits[0])",
        "resource.getrlimit, resource.setrlimit = lambda _: (256, 2**63 - 1), set_limit",
    )
    with Arcade(tmp_path / "data", program=spare) as arcade:
        with Tty(*ssh(arcade.port, "snake --size 4x4"), answers=False) as tty:
            tty.sees("Move to start").send(UP).sees("Rank 1 of 1")
        assert "files: 10240" in arcade.log


def test_a_script_with_no_key_comes_in_as_guest_and_an_odd_user_name_is_logged(tmp_path):
    def fetch(user):
        command = ssh(arcade.port, "scores", user=user, tty=False, options=["BatchMode=yes"])
        return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)

    with Arcade(tmp_path / "data") as arcade:
        assert fetch("guest").stdout == "No scores yet.\n"
        assert fetch("🐍").returncode == 255
        until(lambda: "user name is not allowed" in arcade.log, lambda: arcade.log)
