"""Play, through a pty."""

import os
import random
import sys
from compileall import compile_dir
from functools import partial
from math import inf
from operator import truediv
from pathlib import Path
from statistics import linear_regression, median
from time import perf_counter
from typing import NamedTuple
from unittest import mock

import termgames
from termgames.app.config import MODES
from tests.benchmarks import ROUNDS, alternate, percentile, report, report_range
from tests.benchmarks.probe import TERMGAMES, Probe, memory_kib
from tests.benchmarks.runs import record
from tests.support import DOWN, EVERY_MODE, LEFT, RIGHT, UP, need
from tests.support.plugins import install_example
from tests.support.relay import Relay
from tests.support.ssh import Arcade, openssh_server, ssh

SNAKE = (*TERMGAMES, "snake", "--fps", 10)
REPLAY = Path(__file__).parents[1] / "fixtures/v2/snake-classic.json"
# At 80x24 and 200x55, where they are lower than other modes'.
BYTE_LIMITS = {("snake", "classic"): (6000, 10_000), ("snake", "arena"): (2500, 40_000)}


def nsnake():
    """Debian's nsnake at ten steps a second."""
    home = os.environ["HOME"]
    folder = Path(home, ".local/share/nsnake")
    for part in ("levels", ".nsnake"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    settings = "[game]\nstarting_speed=8\nteleport=1\nboard_size=2\nfruits_at_once=1\n"
    (folder / "settings.ini").write_text(settings)
    return Probe(need("nsnake"), home=home)


class Play(NamedTuple):
    sent: float  # bytes a second
    cpu_ms: float
    lag_ms: float  # from a key to the screen
    paused_wakeups: float
    paused_sent: float
    memory: float


def circle(probe, begin, turns=26):
    """Steer round a square, turning every 0.4 s, for long enough to include a checkpoint."""
    chance = random.Random(1)
    probe.wait(1)
    lead = "\x1bO" if any(b"\x1b[?1h" in data for _, data in probe.chunks) else "\x1b["
    probe.send(begin)
    probe.wait(0.2)
    before, presses = probe.usage(), []
    for turn in range(turns):
        presses.append(probe.send(lead + "BDAC"[turn % 4]))
        probe.wait(before.seconds + (turn + 1) * 0.4 + chance.uniform(-0.04, 0.04) - perf_counter())
    after, memory = probe.usage(), memory_kib(probe.process.pid) / 1024
    probe.send("p")
    probe.wait(0.5)
    playing, paused = after.a_second_since(before), probe.over(1)
    times = [at for at, _ in probe.frames() if before.seconds < at < after.seconds]
    if len(times) < 3.8 * turns:
        return None  # it ate by chance, grew, and crashed
    lag = median(min(at - key for at in times if at > key) for key in presses)
    return Play(playing.sent, playing.cpu_ms, lag * 1000, paused.wakeups, paused.sent, memory)


def whole_play(start, begin):
    for _ in range(3):
        with start() as probe:
            if play := circle(probe, begin):
                return play
    raise AssertionError("three games in a row ended early, or lost frames")


def snake():
    """Snake at 10 fps beside nsnake, turning every 0.4 s"""
    rounds = alternate({
        "nsnake": lambda: whole_play(nsnake, "\r"),
        "termgames": lambda: whole_play(lambda: Probe(*SNAKE), RIGHT),
    })  # fmt: skip
    theirs, ours = (Play(*zip(*plays, strict=True)) for plays in rounds.values())
    rows = (
        ("bytes", "B/s", 0.5), ("CPU", "ms/s", 0.5), ("key to screen", "ms", 0.05),
        ("paused wake-ups", "/s", None), ("paused bytes", "B/s", None), ("memory", "MiB", None),
    )  # fmt: skip
    for (what, unit, limit), peer, own in zip(rows, theirs, ours, strict=True):
        report_range(f"{what}, nsnake", peer, unit)
        report_range(f"{what}, termgames", own, unit)
        if limit:
            report_range(f"{what}, against nsnake", list(map(truediv, own, peer)), "x", limit)


def first_frame(start, word=b"Score"):
    with start() as probe:
        return (probe.wait(20, until=word) - probe.started) * 1000


def whole_run(*command):
    with Probe(*command) as probe:
        os.waitid(os.P_PID, probe.process.pid, os.WEXITED | os.WNOWAIT)
        return (perf_counter() - probe.started) * 1000


def start():
    """Time to the first frame, or to a command's end, with one plugin installed"""

    def shows(word, *words):
        return partial(first_frame, partial(Probe, *TERMGAMES, *words), word)

    starts = {
        "import blessed": partial(whole_run, sys.executable, "-c", "import blessed"),
        **{game: shows(b"Score", game) for game in ("snake", "jumper", "chase")},
        "snake with curses": shows(b"Score", "snake", "--backend", "curses"),
        "menu": shows(b"Stars"),
        "nsnake": partial(first_frame, nsnake, b"Arcade"),
        "scores": partial(whole_run, *TERMGAMES, "scores"),
        "replay --verify": partial(whole_run, *TERMGAMES, "replay", REPLAY, "--verify"),
        "--help": partial(whole_run, *TERMGAMES, "--help"),
    }
    compile_dir(Path(termgames.__file__).parent, quiet=1)  # as an install from a wheel does
    with mock.patch.dict(os.environ, PYTHONPATH=str(install_example(Path.home() / "site"))):
        times = alternate(starts, 4 * ROUNDS + 1)
    report_range("import blessed", floor := times.pop("import blessed"), "ms")
    for name, taken in times.items():
        ratios, limit = list(map(truediv, taken, floor)), 1.4 if name == "snake" else None
        report_range(f"{name}, against import blessed", ratios, "x", limit)


def beat():
    """Snake's beat over 60 s, left alone and under 1,000 keys a second"""
    for name, flood in (("alone", ""), ("flooded", RIGHT * 7)):
        with Probe(*SNAKE, "--mode", "wrap", "--seed", 1) as probe:
            probe.wait(1)
            began = probe.send(RIGHT)
            while perf_counter() < began + 60:
                probe.send(flood)
                probe.wait(0.007 if flood else 1)
        times = [at for at, _ in probe.chunks if at > began + 0.05]
        assert abs(len(times) - 600) < 20, len(times)
        line = linear_regression(range(len(times)), times)
        offsets = [at - step / 10 for step, at in enumerate(times)]
        report(f"drift, {name}", abs(line.slope * 10 - 1) * 100, "%", 0.1)
        report(f"p99 lateness, {name}", (percentile(offsets, 99) - min(offsets)) * 1000, "ms", 2)


def watch(path, *flags, size=(80, 24), seconds=15):
    with Probe(*TERMGAMES, "replay", path, *flags, size=size) as probe:
        probe.wait(20, until=b"Score")
        probe.send("3")  # well into the game
        probe.wait(1)
        return probe.over(seconds)


def modes():
    """Every mode, replaying an autopilot's run: in two windows, and with ncurses"""
    for game, mode in EVERY_MODE:
        path, limits = record(game, mode, 120)[1], BYTE_LIMITS.get((game, mode), (6000, 40_000))
        for name, used, limit in (
            ("80x24", watch(path), limits[0]),
            ("200x55", watch(path, size=(200, 55)), limits[1]),
            ("curses", watch(path, "--backend", "curses"), None),
        ):
            report(f"{game} {mode}, {name}: bytes", used.sent, "B/s", limit)
            report(f"{game} {mode}, {name}: CPU", used.cpu_ms, "ms/s")
    with Probe(*TERMGAMES) as probe:
        probe.wait(1)
        menu = probe.over(10)
    report("menu: bytes", menu.sent, "B/s")
    report("menu: CPU", menu.cpu_ms, "ms/s")


def keyed():
    """The jumper and the chase, with a key three times a second for 30 s"""
    chance = random.Random(1)
    for game, keys in (("jumper", (LEFT, RIGHT, " ", " ")), ("chase", (LEFT, RIGHT, UP, DOWN))):
        for mode in MODES[game]:
            with Probe(*TERMGAMES, game, "--mode", mode, "--seed", 9001) as probe:
                probe.wait(1)
                before = probe.usage()
                for _ in range(90):
                    probe.send(chance.choice(keys) + "r")  # which restarts once it is over
                    probe.wait(1 / 3)
                used = probe.usage().a_second_since(before)
            report(f"{game} {mode}: bytes", used.sent, "B/s", 6000)
            report(f"{game} {mode}: CPU", used.cpu_ms, "ms/s")


def link():
    """How far behind the picture is on a 2 KB/s link, in a hunt that draws several times that"""

    def measure(name, port, command):
        lags = []
        with Relay(port) as relay, Probe(*command(relay.port)) as probe:
            probe.wait(20, until=b"Score")
            relay.rate = 2000
            for turn in range(9):
                probe.wait(1.7)
                sent = probe.send("+-"[turn % 2])
                probe.wait(2)
                lags.append((sent, f"Autopilot x{(2, 1)[turn % 2]}"))
        frames = list(probe.frames())
        worst = max(
            min((at - sent for at, text in frames if at > sent and shows in text), default=inf)
            for sent, shows in lags
        )
        report(f"{name}: worst of 9", worst, "s", 1)

    home, words = Path(os.environ["HOME"]), ("chase", "--autopilot", "--seed", "9001")
    with openssh_server(home) as login:
        measure("ssh login", login.port, lambda via: login(str(*TERMGAMES), *words, via=via))
    with Arcade(home / "data") as arcade:
        measure("serve", arcade.port, lambda via: ssh(via, *words))
