"""Two servers on PostgreSQL behind HAProxy, set up as the docs say, with OpenSSH's client."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest

from tests.program.test_docs import blocks
from tests.support import UP, need, until
from tests.support.postgres import PASSWORD, Postgres
from tests.support.ssh import Arcade, count_saves, make_key, ssh
from tests.support.tty import Tty

pytestmark = pytest.mark.slow
WRAP = "snake --mode wrap"


class Site:
    def __init__(self, folder, stack, cli):
        self.folder, self._stack, self._cli = folder, stack, cli
        haproxy = need("haproxy")
        self.postgres = stack.enter_context(Postgres())
        self.url = self.postgres.new_database()
        flags = "--database", self.url, "--proxy-from", "127.0.0.1/32"
        self.servers = [
            stack.enter_context(Arcade(folder / name, *flags, "--workers", workers))
            for name, workers in (("one", "2"), ("two", "1"))
        ]
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        config = blocks("hosting.md", "haproxy")[0].replace(":22\n", f"127.0.0.1:{self.port}\n")
        for number, server in enumerate(self.servers, 1):
            config = config.replace(f"10.0.0.1{number}:2222", f"127.0.0.1:{server.port}")
        assert "10.0.0." not in config and "bind 127.0.0.1" in config
        (folder / "haproxy.cfg").write_text(config)
        process = subprocess.Popen([haproxy, "-db", "-q", "-f", folder / "haproxy.cfg"])
        stack.callback(process.wait), stack.callback(process.kill)
        until(self._is_listening)

    def _is_listening(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as sock:
            return sock.recv(4) == b"SSH-"

    def join(self, name, *command, source="127.0.0.9"):
        key = self.folder / f"{name}.key"
        key, options = key if key.exists() else make_key(key), [f"BindAddress={source}"]
        # Only one terminal is read at a time, and one that had answered would seem to go silent.
        words = ssh(self.port, *command, key=key, user=name, options=options)
        return self._stack.enter_context(Tty(*words, answers=False))

    def run(self, command, *words):
        status, output, errors = self._cli(command, "--database", self.url, *words)
        assert status == 0, errors
        return output

    def who(self):
        return {row["player"]: row for row in json.loads(self.run("admin", "who", "--json"))}

    def on_each_server(self, *command):
        """A name and a terminal for each server."""
        ttys = {name: self.join(name, *command).sees("Score") for name in ("ada", "bo")}
        names = [server.logs(r"(ada|bo) joined")[1] for server in self.servers]
        return [(name, ttys[name]) for name in names]


@pytest.fixture
def site(tmp_path, cli):
    with ExitStack() as stack:
        yield (site := Site(tmp_path, stack, cli))
    for server in site.servers:
        assert PASSWORD not in server.log and "Traceback" not in server.log


def test_it_is_one_arcade(site):
    assert len({server.logs(r"Host key: +(\S+)")[1] for server in site.servers}) == 1
    names = ("ada", "bo", "cy")
    ttys = [site.join(name, "jumper --room den").sees("Room den") for name in names]
    for tty in ttys:
        tty.sees(*names)
    site.join("di", source="127.0.0.77").sees("4 online")
    assert (site.who()["ada"]["address"], site.who()["di"]["address"]) == (
        "127.0.0.9",
        "127.0.0.77",
    )
    for tty in ttys:
        tty.send("\r")
    ttys[0].loses("Press Enter")
    site.run("admin", "say", "Five minutes")
    site.run("admin", "ban", "127.0.0.9")
    for tty in ttys:
        assert tty.sees("Your address is banned").exit_status() == 1 and tty.is_restored
    for _ in site.servers:
        site.join("eve").sees("Your address is banned")
    assert list(site.who()) == ["di"]
    site.run("admin", "drain")
    assert [server.process.wait(30) for server in site.servers] == [0, 0]


def test_a_killed_server_costs_only_its_own_players_and_they_resume_on_the_other(site):
    (_, spared), (name, dropped) = site.on_each_server(WRAP)
    spared.send(UP), dropped.send(UP).loses("Move to start").send("p").sees("Paused")
    until(lambda: count_saves(site.url))
    os.kill(site.servers[1].process.pid, signal.SIGKILL)
    assert dropped.exit_status() == 255
    site.join(name, WRAP).sees("Paused")
    spared.send("p").sees("Paused")


def test_games_go_on_while_postgres_is_down_and_their_scores_follow(site):
    players = site.on_each_server("snake --size 4x4")
    site.postgres.stop("immediate")
    players.append(("cy", site.join("cy", "snake --size 4x4")))
    for _, tty in players:
        tty.sees("Move to start").send(UP).sees("Game over", "Not saved yet")
        assert PASSWORD not in tty.text
    players[0][1].process.kill()  # who does not wait for it
    site.postgres.start()
    players[1][1].sees("Rank ")
    until(lambda: len(json.loads(site.run("scores", "--json"))) == 3)
    assert {row["player"] for row in json.loads(site.run("scores", "--json"))} == {
        "ada",
        "bo",
        "cy",
    }
    until(lambda: set(site.who()) == {players[1][0], "cy"}, site.who)
