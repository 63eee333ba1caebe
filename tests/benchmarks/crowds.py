"""What a player costs a server, beside a bare server and with more processes."""

import asyncio
import os
import random
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import alternate, bare, report_range
from tests.benchmarks.probe import Usage, family
from tests.benchmarks.server import Player, join, leave
from tests.support.postgres import Postgres
from tests.support.ssh import Arcade

SECONDS = 10  # so that each player's run is saved once


class Cost(NamedTuple):
    """For each player and second."""

    cpu_ms: float
    sent: float
    packets: float


class Counting(Player):
    packets = 0

    def data_received(self, data, kind):
        self.packets += 1
        super().data_received(data, kind)


@contextmanager
def serving(*flags, program=None):
    with tempfile.TemporaryDirectory(dir=os.environ["HOME"]) as folder:
        more = {"program": program} if program else {}
        with Arcade(Path(folder, "data"), "--max-per-address", "2000", *flags, **more) as server:
            yield server
            assert "busy" not in server.log, "it shed load, so these are not whole pictures"


def cost(game, count, *flags, program=None, size=(80, 24), others=()):
    """`game` may be a function of the player's number. `others` are more processes to count."""

    async def measure(server):
        chance, name = random.Random(1), game if callable(game) else lambda _: game
        players = [
            await join(server.port, name(number), chance, size=size, kind=Counting)
            for number in range(count)
        ]
        await asyncio.sleep(4)  # past a room's countdown

        def totals():
            pids = [each for pid in (server.process.pid, *others) for each in family(pid)]
            usages = list(map(Usage.of, pids))
            sent, packets = zip(*((each.received, each.packets) for each in players), strict=True)
            return usages[0].seconds, sum(each.cpu_ms for each in usages), sum(sent), sum(packets)

        before = totals()
        await asyncio.sleep(SECONDS)
        seconds, *used = (now - then for now, then in zip(totals(), before, strict=True))
        assert not any(player.channel.is_closing() for player in players), server.log
        await asyncio.gather(*map(leave, players))
        return Cost(*(each / seconds / count for each in used))

    with serving(*flags, program=program) as server:
        return asyncio.run(measure(server))


def bare_cost(game, count, size, rate):
    return cost(game, count, program=[sys.executable, bare.__file__, str(size), str(rate)])


def compare(rounds, name, against, limit=None):
    ours, theirs = rounds[name], rounds[against]
    ratios = [one.cpu_ms / other.cpu_ms for one, other in zip(ours, theirs, strict=True)]
    report_range(f"{name}, against {against}", ratios, "x", limit)


def describe(rounds):
    for name, costs in rounds.items():
        for at, (what, unit) in enumerate((("CPU", "ms/s"), ("bytes", "B/s"), ("packets", "/s"))):
            report_range(f"{name}: {what}", [each[at] for each in costs], unit)


def crowds():
    """A player's CPU in the arena, the jumper and the menu, beside a bare server's"""
    rounds = alternate({
        "bare at 10 Hz": lambda: bare_cost("arena", 200, 200, 10),
        "arena": lambda: cost("arena", 200),
        "menu": lambda: cost("sitting", 200),
        "bare at 20 Hz": lambda: bare_cost("jumper", 50, 100, 20),
        "jumper": lambda: cost("jumper", 50),
    })  # fmt: skip
    describe(rounds)
    compare(rounds, "arena", "bare at 10 Hz", 1.5)
    compare(rounds, "jumper", "bare at 20 Hz", 3)
    compare(rounds, "menu", "arena", 0.5)


def workers():
    """240 players in the arena: with one worker and two, on PostgreSQL, and in named rooms"""

    def named(number):
        return f"snake --mode arena --room room{number // 8}"

    with Postgres(fsync="on") as postgres:

        def on_postgres():
            flags = "--workers", "2", "--database", postgres.new_database()
            return cost("arena", 240, *flags, others=[postgres.pid])

        rounds = alternate({
            "one worker": lambda: cost("arena", 240),
            "two workers": lambda: cost("arena", 240, "--workers", "2"),
            "two and PostgreSQL": on_postgres,
            "two, half piped": lambda: cost(named, 240, "--workers", "2"),
        })  # fmt: skip
    describe(rounds)
    compare(rounds, "two workers", "one worker", 1.15)
    compare(rounds, "two and PostgreSQL", "one worker")
    compare(rounds, "two, half piped", "one worker")
