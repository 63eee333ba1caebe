"""`serve --workers`, as real processes with OpenSSH's client."""

import json
import os
import re
import signal
import urllib.request
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.server.test_faults import program
from tests.support import UP, until
from tests.support.ssh import Arcade, count_saves, make_key, ssh
from tests.support.tty import Tty

pytestmark = pytest.mark.slow


def metrics(arcade):
    """By name: each worker's value."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(arcade.logs(r"Metrics: +(\S+)")[1]) as page:
        families = text_string_to_metric_families(page.read().decode())
        return {each.name: [sample.value for sample in each.samples] for each in families}


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rpartition(")")[2].split()[0] != "Z"
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("workers", [1, 2])
def test_metrics_count_the_players_and_a_drain_ends_the_program(tmp_path, cli, workers):
    flags = "--workers", str(workers), "--metrics-port", "0"
    with Arcade(tmp_path / "data", *flags) as arcade, ExitStack() as stack:
        ttys = [stack.enter_context(Tty(*ssh(arcade.port))).sees("online") for _ in range(2)]
        until(lambda: metrics(arcade)["termgames_players"] == [2 / workers] * workers)
        assert sum(metrics(arcade)["termgames_joins"]) == 2
        assert cli("admin", "--data-dir", arcade.folder, "drain")[0] == 0
        for tty in ttys:
            assert tty.sees("The arcade is closing").exit_status() == 1 and tty.is_restored
        assert arcade.process.wait(30) == 0 and "Traceback" not in arcade.log


def test_a_killed_worker_is_replaced_and_drops_only_its_own(tmp_path, cli):
    def who():
        rows = json.loads(cli("admin", "--data-dir", arcade.folder, "who", "--json")[1])
        return {row["player"] for row in rows}

    def join(name, *command):
        key = tmp_path / name
        key = key if key.exists() else make_key(key)
        words = ssh(arcade.port, *command, key=key, user=name)
        return stack.enter_context(Tty(*words, answers=False))

    with Arcade(tmp_path / "data", "--workers", "2") as arcade, ExitStack() as stack:
        ada = join("ada", "snake --mode wrap").sees("Move to start").send(UP).loses("Move to")
        bo = join("bo", "snake --mode wrap").sees("Move to start").send(UP).loses("Move to")
        cy = join("cy", "chase --room den").sees("Room den")
        di = join("di", "chase --room den").sees("Room den", "cy")  # piped from the second
        ada.send("p").sees("Paused")
        until(lambda: count_saves(arcade.folder))
        os.kill(arcade.worker(1), signal.SIGKILL)
        assert ada.exit_status() == cy.exit_status() == 255
        assert di.sees("has stopped").exit_status() == 1 and di.is_restored
        arcade.logs(r"(?s)worker 1 ended.*worker 1 is process")
        join("di", "chase --room den").sees("Room den")
        join("ada", "snake --mode wrap").sees("Paused")
        assert who() == {"ada", "bo", "di"}
        bo.send("p").sees("Paused")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_save_and_stop_with_their_supervisor(tmp_path, how):
    with Arcade(tmp_path / "data", "--workers", "2") as arcade, Tty(*ssh(arcade.port)) as tty:
        tty.sees("online")
        arcade.process.send_signal(how)
        assert tty.sees("All is saved").exit_status() == 1 and tty.is_restored
        until(lambda: not any(map(is_running, re.findall(r"is process (\d+)", arcade.log))))
        assert arcade.process.wait(30) in (143, -signal.SIGKILL)


def test_a_hung_worker_is_replaced_even_without_its_greeting(tmp_path):
    (motd := tmp_path / "motd").write_text("Hello")
    impatient = program("from termgames.hosts.ssh import supervisor", "supervisor.HUNG_SECONDS = 4")
    with Arcade(tmp_path / "data", "--workers", "2", "--motd", motd, program=impatient) as arcade:
        motd.unlink()
        os.kill(hung := arcade.worker(1), signal.SIGSTOP)
        until(lambda: arcade.worker(1) != hung and not is_running(hung))
        while "[1] guest" not in arcade.log:
            with Tty(*ssh(arcade.port)) as tty:
                tty.sees("online")
