"""`termgames serve`, under real SSH connections on loopback. Every load ends by itself."""

import asyncio
import os
import random
import re
import sys
import tempfile
from pathlib import Path

import asyncssh

from termgames.hosts.ssh.private import spare_packets_work, stop_empty_packets
from tests.benchmarks import report
from tests.benchmarks.probe import Usage, answers, memory_kib
from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.ssh import Arcade

SECONDS = 20
# The same program, with its load line every few seconds, and whole pictures however busy it is.
PROGRAM = f"""
from termgames.cli import main
from termgames.hosts.ssh import load, server
load.REVIEWS_TO_RISE = float("inf")
server.LOAD_SECONDS = {SECONDS / 2}
main()"""
CIPHERS = {"GCM": "aes128-gcm@openssh.com", "CTR": "aes128-ctr"}  # OpenSSH 10's, and 9's
COMMANDS = {
    "arena": "snake --mode arena", "snake": "snake --mode wrap", "menu": "", "sitting": "",
    "duel": "snake --players 2 --room public", "race": "jumper --room public",
    "hunt": "chase --room public",
}  # fmt: skip


def arcade():
    folder = Path(tempfile.mkdtemp(dir=os.environ["HOME"]), "data")
    limits = ("--max-players", "2000", "--max-per-address", "2000")
    return Arcade(folder, *limits, program=[sys.executable, "-c", PROGRAM])


class Player(asyncssh.SSHClientSession):
    received = 0

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, _):
        self.received += len(data)
        if (reply := answers(data)) and not self.channel.is_closing():
            self.channel.write(reply)
        if b"Game over" in data:
            self.press("r")

    def press(self, key):
        if not self.channel.is_closing():
            self.channel.write(key.encode())

    async def steer(self, chance, start):
        """Twice a second. In a solo game of Snake that is a square, which never ends."""
        if start:
            await start.wait()
            await asyncio.sleep(chance.uniform(0, 0.5))
        for turn in range(10**4):
            await asyncio.sleep(chance.uniform(0.45, 0.55))
            key = (DOWN, LEFT, UP, RIGHT)[turn % 4]
            if "arena" in self.game:
                key = chance.choice(((UP, DOWN), (LEFT, RIGHT))[turn % 2])
            elif self.game in ("jumper", "race"):
                key = chance.choice((LEFT, RIGHT, " ", " ", UP))
            if self.game != "sitting":
                self.press(key)


async def join(
    port, game, chance, cipher=CIPHERS["GCM"], size=(80, 24), kind=Player, start=None, **options
):
    """`start` is an event, before which it presses no key."""
    connection = await asyncssh.connect(
        "127.0.0.1", port, known_hosts=None, config=None, agent_path=None,
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")], encryption_algs=[cipher],
        **{"username": "player"} | options,
    )  # fmt: skip
    spare_packets_work()
    stop_empty_packets(connection)  # like OpenSSH, it sends no empty packets
    command = COMMANDS.get(game, game)
    terminal = {"term_type": "xterm-256color", "term_size": size, "encoding": None}
    player = (await connection.create_session(kind, command, **terminal))[1]
    player.connection, player.game = connection, game
    player.task = asyncio.create_task(player.steer(chance, start))
    return player


async def leave(player):
    player.task.cancel()
    player.connection.abort()
    await player.connection.wait_closed()


async def load(server, game, count, cipher, is_limited):
    pid, chance = server.process.pid, random.Random(1)
    await leave(await join(server.port, game, chance))
    await asyncio.sleep(0.5)
    empty = memory_kib(pid)
    players = [await join(server.port, game, chance, CIPHERS[cipher]) for _ in range(count)]
    await asyncio.sleep(4)  # past a room's countdown

    def usage():
        return Usage.of(pid, sum(player.received for player in players))

    before = usage()
    await asyncio.sleep(SECONDS)
    used, memory = usage().a_second_since(before), memory_kib(pid)
    still_here, lateness = re.findall(r"load: (\d+) players.* within (\d+) ms", server.log)[-1]
    assert int(still_here) == count, server.log
    await asyncio.gather(*map(leave, players))
    name = f"{game}, {count} players, {cipher}"
    for what, value, unit, limit in (
        ("CPU a player", used.cpu_ms / count, "ms/s", 1),
        ("output a player", used.sent / count, "B/s", 2500),
        ("memory a player", (memory - empty) / count, "KiB", 293),
        ("p99 tick lateness", int(lateness), "ms", 25),
    ):
        report(f"{name}: {what}", value, unit, limit if is_limited else None)


def arena():
    """The arena, with each player steering twice a second"""
    for count, cipher in ((50, "GCM"), (500, "GCM"), (500, "CTR")):
        with arcade() as server:
            asyncio.run(load(server, "arena", count, cipher, is_limited=True))

    async def after_a_visit(server):
        await leave(await join(server.port, "arena", random.Random(1)))
        await asyncio.sleep(SECONDS / 2 + 1)
        before = Usage.of(server.process.pid)
        await asyncio.sleep(SECONDS)
        return Usage.of(server.process.pid).a_second_since(before)

    with arcade() as server:
        report("an empty server's wake-ups", asyncio.run(after_a_visit(server)).wakeups, "/s", 0)


def solo():
    """The solo games and the menu, with a key twice a second"""
    for game, count in (("snake", 300), ("jumper", 60), ("chase", 60), ("menu", 60)):
        with arcade() as server:
            asyncio.run(load(server, game, count, "GCM", is_limited=False))


def menu():
    """Players who sit in the menu while its preview plays, beside as many in the arena"""
    for game in ("sitting", "arena"):
        with arcade() as server:
            asyncio.run(load(server, game, 200, "GCM", is_limited=False))


def rooms():
    """The duel, the race and the hunt in public rooms, with a key twice a second"""
    for game, count in (("duel", 300), ("race", 60), ("hunt", 60)):
        with arcade() as server:
            asyncio.run(load(server, game, count, "GCM", is_limited=False))


def churn():
    """Ten minutes of joining and leaving, with 40 players in at a time"""

    async def run(server):
        chance, loop, players, visits = random.Random(1), asyncio.get_running_loop(), [], 0
        began = loop.time()
        for minute in range(1, 11):
            while loop.time() < began + 60 * minute:
                game = chance.choice(("arena", "arena", "snake", "jumper", "chase", "menu"))
                players.append(await join(server.port, game, chance))
                visits += 1
                if len(players) > 40:
                    await leave(players.pop(chance.randrange(len(players))))
                await asyncio.sleep(0.1)
            memory = memory_kib(server.process.pid) / 1024
            report(f"memory after {minute} min and {visits} visits", memory, "MiB")
        await asyncio.gather(*map(leave, players))

    with arcade() as server:
        asyncio.run(run(server))
        report("crashes in the log", server.log.count("Traceback"), "", 0)
