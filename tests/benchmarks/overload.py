"""Snake on a server with default limits, beside a crowd that asks for more than it has."""

import asyncio
import multiprocessing
import os
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import monotonic
from typing import NamedTuple

import asyncssh

from tests.benchmarks import percentile, report
from tests.benchmarks.probe import Usage
from tests.benchmarks.server import Player, join, leave
from tests.support.ssh import Arcade

SECONDS = 10  # after the whole crowd has come
AT_ONCE = 20  # logins
PATIENCE = 300  # seconds for the crowd
TIMED = "timed"
# The same program. To a player called `timed`, each frame says unseen what is in it.
PROGRAM = f"""
from termgames.app.session import Session
from termgames.cli import main
from termgames.hosts.console import Console
key, paint, Session.keys = Session.key, Console.paint, 0
def counted(session, *given):
    session.keys += 1
    key(session, *given)
def marked(console, *given):
    session, data = console.session, paint(console, *given)
    if session.presence.name.startswith("{TIMED}"):
        tick = session.presence.activity.room.tick if session.is_live else -1
        data += b"\\x1b_%d;%d\\x07" % (tick, session.keys)
    return data
Session.key, Console.paint = counted, marked
main()"""
_MARK = re.compile(rb"\x1b_(-?\d+);(\d+)\x07")


class Crowd(NamedTuple):
    count: int
    game: str
    size: tuple[int, int] = (80, 24)
    habit: str = "steer"  # or `wait` until all have come, `flood` or `reconnect`
    ahead: int = 1  # who have logged in when the late players ask to


CROWDS = {
    "menu": Crowd(500, "menu", ahead=50),
    "jumper": Crowd(500, "jumper"),
    "jumper, all at once": Crowd(500, "jumper", habit="wait", ahead=400),
    "menu at 200x55": Crowd(500, "menu", (200, 55)),
    "Snake at 200x55": Crowd(500, "snake", (200, 55)),
    "1q2q3q": Crowd(8, "menu", habit="flood"),
    "reconnecting": Crowd(2, "menu", habit="reconnect"),
}


class TimedPlayer(Player):
    def __init__(self):
        self.frames, self.presses = [], []  # each frame's time, tick and number of keys

    def press(self, keys):
        self.presses.append(monotonic())
        super().press(keys)

    def data_received(self, data, kind):
        self.frames += [(monotonic(), int(tick), int(keys)) for tick, keys in _MARK.findall(data)]
        super().data_received(data, kind)

    def rates(self, since):
        """Ticks a second, and frames a second that show a new one, while it is playing."""
        frames = [frame for frame in self.frames if frame[0] >= since]
        pairs = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(frames) if 0 <= a[1] <= b[1]]
        seconds = sum(seconds for seconds, _ in pairs)
        if seconds < 1:
            return None
        return sum(n for _, n in pairs) / seconds, sum(n > 0 for _, n in pairs) / seconds

    def delays(self, since):
        """From each key in play to the first frame that was drawn after it, in ms."""
        for number, pressed in enumerate(self.presses, 1):
            for before, after in pairwise(self.frames):
                if before[2] < number <= after[2] and before[1] >= 0 and pressed >= since:
                    yield (after[0] - pressed) * 1000


async def enter(port, game, number, is_timed, **options):
    """Returns a player who has had a first frame, or None. Each 20 have one address."""
    options |= {"username": TIMED if is_timed else "player"}
    options |= {"local_addr": (f"127.0.1.{1 + number // 20 % 250}", 0)}
    with suppress(asyncssh.Error, OSError):
        player = await join(port, game, random.Random(number), kind=TimedPlayer, **options)
        while player.received < 500 and not player.channel.is_closing():
            await asyncio.sleep(0.02)
        if not player.channel.is_closing():
            return player
        await leave(player)
    return None


async def gather(port, crowd, is_under_way):
    """The crowd's own process. Returns how many got in, and the rates of a sample of them."""
    players, logins, tried = [], asyncio.Semaphore(AT_ONCE), Counter()
    may_start = asyncio.Event()

    async def come(number):
        async with logins:
            waits = may_start if crowd.habit != "steer" else None
            player = await enter(
                port, crowd.game, number, number % 10 == 0, size=crowd.size, start=waits
            )
        tried[bool(player)] += 1
        players.extend(filter(None, [player]))
        if tried.total() >= crowd.ahead:
            is_under_way.set()
        return player

    async def misbehave(number):
        """A client that is sent away comes straight back."""
        for visit in range(10**4):
            if player := await come(number + crowd.count * visit):
                while crowd.habit == "flood" and not player.channel.is_closing():
                    player.channel.write(b"1q2q3q" * 100)
                    await asyncio.sleep(0.1)
                await leave(player)

    if crowd.habit in ("steer", "wait"):
        await asyncio.gather(*map(come, range(crowd.count)))
        may_start.set()
        tasks = []
    else:
        tasks = [asyncio.create_task(misbehave(number)) for number in range(crowd.count)]
    since = monotonic()
    await asyncio.sleep(SECONDS)
    for task in tasks:
        task.cancel()
    return tried, list(filter(None, (player.rates(since) for player in players)))


def crowd_process(port, crowd, is_under_way, results):
    results.put(asyncio.run(gather(port, crowd, is_under_way)))


async def play_beside(server, name, crowd):
    async def snakes(when):
        games = {f"solo, {when}": "snake", f"arena, {when}": "arena"}
        entering = (enter(server.port, game, 4990 + len(who), True) for who, game in games.items())
        return dict(zip(games, await asyncio.gather(*entering), strict=True))

    players = await snakes("early")
    context = multiprocessing.get_context("forkserver")
    is_under_way, results = context.Event(), context.Queue()
    arguments = server.port, crowd, is_under_way, results
    process = context.Process(target=crowd_process, args=arguments, daemon=True)
    process.start()
    since, before = monotonic(), Usage.of(server.process.pid)
    await asyncio.to_thread(is_under_way.wait, PATIENCE)
    players |= await snakes("late")
    tried, rates = await asyncio.to_thread(results.get, timeout=PATIENCE)
    used = Usage.of(server.process.pid).a_second_since(before)
    process.join()
    print(f"  {name}: {tried[True]} logins of {tried.total()} were admitted")
    report("the server's CPU", used.cpu_ms / 10, "%")
    if rates:
        report("the crowd's ticks", median(ticks for ticks, _ in rates), "/s")
        report("the crowd's frames", median(frames for _, frames in rates), "/s")
    for who, player in players.items():
        if not player:
            print(f"  {who}: turned away")
            continue
        delays, (ticks, steps) = list(player.delays(since)), player.rates(since)
        typical, high, worst = median(delays), percentile(delays, 99), max(delays)
        print(
            f"  {who:14} {ticks:5.2f} ticks and {steps:5.2f} steps seen a second; key to screen"
            f" {typical:3.0f} ms, 99% {high:3.0f}, worst {worst:3.0f}"
        )
        await leave(player)
    report("changes of level", server.log.count("the load level is"))
    report("crashes in the log", server.log.count("Traceback"), "", 0)


def overload(crowds=CROWDS):
    """Snake, for players who came early and late, while a crowd arrives and for 10 s more"""
    for name, crowd in crowds.items():
        folder = Path(tempfile.mkdtemp(dir=os.environ["HOME"]), "data")
        with Arcade(folder, program=[sys.executable, "-c", PROGRAM]) as server:
            asyncio.run(play_beside(server, name, crowd))
