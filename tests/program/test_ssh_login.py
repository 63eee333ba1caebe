"""Through OpenSSH's own server, and through `serve`, on good links and bad."""

import json
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support import DOWN, LEFT, RIGHT, TERMGAMES, UP
from tests.support.relay import Relay
from tests.support.ssh import Arcade, openssh_server, ssh
from tests.support.tty import Tty

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("backend", ["blessed", "curses"])
def test_a_game_over_ssh_survives_a_dropped_connection(tmp_path, backend):
    command = (*TERMGAMES, "snake", "--mode", "wrap", "--backend", backend)
    with openssh_server(tmp_path) as login:
        with Tty(*login(*command)) as tty:
            tty.sees("Move to start").send(UP).loses("Move to start")
        with Tty(*login(*command)) as tty:
            tty.sees("Paused").resize(30, 9).sees("Needs 40x14").send("q")
            assert tty.exit_status() == 0 and tty.is_restored


def test_without_a_tty_it_suggests_ssh_t(tmp_path):
    with openssh_server(tmp_path) as login:
        command = login(*TERMGAMES, "snake", tty=False)
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 1 and b"ssh -t" in result.stderr


@pytest.fixture(params=["login", "serve"])
def through(request, tmp_path):
    """Plays through a relay. Also yields the flags that find the scores."""

    @contextmanager
    def play(command, **link):
        if request.param == "login":
            with openssh_server(tmp_path) as login, Relay(login.port, **link) as relay:
                with Tty(*login(*TERMGAMES, *command.split(), via=relay.port)) as tty:
                    yield tty, relay, ()
        else:
            with Arcade(tmp_path / "data") as arcade, Relay(arcade.port, **link) as relay:
                with Tty(*ssh(relay.port, command)) as tty:
                    yield tty, relay, ("--data-dir", arcade.folder)

    return play


def test_no_turn_is_lost_to_delay_and_jitter(through, cli, tmp_path):
    with through("snake --fps 20 --size 12x12", delay=0.075, jitter=0.05) as (tty, _, folder):
        tty.sees("Move to start")
        for byte in UP + LEFT + DOWN:
            tty.send(byte).read(0.01)
        tty.sees("Rank 1 of 1")
    cli("replay", 1, "--export", tmp_path / "run.json", *folder)
    run = json.loads((tmp_path / "run.json").read_text())
    presses = [press for index in run["inputs"][1::2] for press in run["commands"][index][0]]
    assert presses == ["up", "left", "down"]


def test_a_link_of_2_kb_a_second_stays_current(through):
    with through("chase --mode classic --autopilot --seed 1") as (tty, relay, _):  # one scenery
        tty.sees("Score", "quit", "0:59")  # by when all of the first frame has arrived
        relay.rate, relay.most_backlog = 2000, 0
        tty.send("+++").sees("Autopilot x8")  # which draws several times what the link carries
        before = len(tty.terminal.output)
        tty.until(lambda: len(tty.terminal.output) > before + 6000)
        assert relay.most_backlog < 3000
        assert tty.send(RIGHT + "q").exit_status() == 0 and tty.is_restored


def test_a_link_that_goes_silent_pauses_the_game(through):
    with through("snake --mode wrap") as (tty, relay, _):
        tty.sees("Move to start").send(UP).loses("Move to start")
        relay.is_cut, since = True, time.monotonic()
        tty.until(lambda: time.monotonic() > since + 1.5)  # the silence is what is being tested
        relay.is_cut = False
        tty.sees("Paused", "went silent")
