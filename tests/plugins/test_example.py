"""The guide's example, built and installed as a real package."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import DOWN, LEFT, RIGHT, TERMGAMES
from tests.support.plugins import EXAMPLE, install_example
from tests.support.ssh import Arcade, make_key, ssh
from tests.support.tty import Tty, choose

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    if os.environ.get("CI") != "true":
        pytest.importorskip("hatchling")
    return install_example(tmp_path_factory.mktemp("site"))


@pytest.fixture(autouse=True)
def on_the_path(installed, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)


def test_its_own_test_passes():
    pytest_there = [sys.executable, "-P", "-m", "pytest", "--import-mode=importlib"]
    subprocess.run([*pytest_there, "-q", "-p", "no:cacheprovider"], cwd=EXAMPLE, check=True)


def test_it_is_played_from_the_menu_and_by_bots(tmp_path):
    with Tty(*TERMGAMES, size=(46, 14)) as tty:
        choose(tty, "Stars").send("\r").sees("Move to start", "★").send(DOWN).sees("4 to fall")
        assert tty.send("q").sees("saved run").send("q").exit_status() == 0 and tty.is_restored
    with Tty(*TERMGAMES, "stars", "--autopilot") as tty:
        tty.sees("Autopilot").send("+++++").sees("Game over", "Score 5")
    (tmp_path / "idle.py").write_text("def choose(state): pass")
    (tmp_path / "keen.py").write_text(
        "def choose(s): return 'left' if s['star'][0] < s['baskets'][s['seat']] else 'right'"
    )
    tournament = "tournament stars idle.py keen.py --versus --games 2 --jobs 1 --json"
    table = json.loads(subprocess.check_output([*TERMGAMES, *tournament.split()], cwd=tmp_path))
    assert [row["bot"] for row in table] == ["keen", "idle"]


def test_two_clients_play_a_round_in_a_room(tmp_path):
    def player(name):
        return Tty(*ssh(arcade.port, "stars --room pals", user=name, key=make_key(tmp_path / name)))

    def basket(tty, name):
        return tty.terminal.lines[-2].find(name)

    def stored():
        return json.loads(subprocess.check_output(ssh(arcade.port, "scores --json", tty=False)))

    with Arcade(tmp_path / "arcade") as arcade, player("ada") as ada, player("bo") as bo:
        for each in (ada, bo):
            each.sees("Room pals", "ada", "bo")
        for each in (ada, bo):
            each.send("\r")
        for each in (ada, bo):
            each.sees("4 to fall")
        ada.send(LEFT)
        bo.send(RIGHT)
        ada.until(lambda: basket(ada, "bo") == 70)
        bo.until(lambda: basket(bo, "ada") == 0)
        for each in (ada, bo):
            each.sees("rematch")
        ada.until(lambda: len(stored()) == 2)
        for row in stored():
            verify = ["replay", str(row["id"]), "--verify", "--data-dir", arcade.folder]
            assert b"Verified" in subprocess.check_output([*TERMGAMES, *verify])
