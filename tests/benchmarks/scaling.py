"""Small inputs against large ones."""

import os
import pickle
import random
import subprocess
from contextlib import closing
from statistics import median
from time import perf_counter

import termgames
from termgames.api import DIRECTIONS
from termgames.app.config import GameConfig
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.storage import places
from termgames.storage.sql import open_store
from termgames.storage.store import Result, Table
from tests.benchmarks import report
from tests.benchmarks.play import first_frame
from tests.benchmarks.probe import TERMGAMES, Probe
from tests.benchmarks.runs import record
from tests.support import EVERY_MODE


def timed(action, rounds=1):
    times = []
    for _ in range(rounds):
        began = perf_counter()
        action()
        times.append(perf_counter() - began)
    return median(times)


def steps():
    """One step through the Python API"""

    def snake_step(length):
        game = termgames.new_game("snake", mode="wrap", size=(200, 200), seed=1)
        game.fruit, snake = 0, game.snakes[0]
        game.vacate(game.food.pop())
        game.fill_up = lambda: None
        tour = [DIRECTIONS[1]] * 199 + [DIRECTIONS[2]]  # which covers a board that wraps
        while len(snake.body) < length:
            way = tour[game.ticks % 200]
            game.add_fruit(game.board.moves[DIRECTIONS.index(way)][snake.body[0]])
            game.step(way)
        taken = timed(lambda: [game.step(tour[game.ticks % 200]) for _ in range(20_000)], 7)
        assert game.status == "playing" and len(snake.body) == length
        return taken / 20_000 * 1e6

    short, long = snake_step(3), snake_step(30_000)
    report("snake, 3 long", short, "us")
    report("snake, 30,000 long, against that", long / short, "x", 1.5)
    for size in ((38, 20), (200, 200)):
        taken = timed(lambda size=size: termgames.new_game("snake", size=size), 9)
        report("a new snake game of {}x{}".format(*size), taken * 1000, "ms")


def clones():
    """`clone()` against a pickle's round trip, a minute into an autopilot's game"""
    for name, mode in EVERY_MODE:
        run = record(name, mode, 59)[0]
        Match(game := catalog.start(run.setup), run).play_to(run.ticks)
        cloned = timed(lambda game=game: [game.clone() for _ in range(100)], 21)
        pickled = timed(lambda g=game: [pickle.loads(pickle.dumps(g)) for _ in range(100)], 21)
        report(f"{name} {mode}: clone", cloned * 1e4, "us")
        report(f"{name} {mode}: against a pickle", cloned / pickled, "x", 1 / 3)


def slowest_seek(run):
    match = Match(catalog.start(run.setup), run, seekable=True)
    match.play_to(run.ticks)
    targets = sorted(random.Random(1).choices(range(run.ticks), k=200), reverse=True)
    return max(timed(lambda tick=tick: match.seek(tick)) for tick in targets)


def replays():
    """`replay --verify`, and resuming, for an hour of play or as long as the autopilot lasts"""
    gentle = {
        "climb": {"lava_gain": 188},
        "hunt": {"least_catch_ticks": 36, "first_catch_ticks": 48, "combo_catch_ticks": 132},
        "arena": {"lives": 12},
    }
    for game, mode in EVERY_MODE:
        options = {"size": (60, 60)} if mode == "arcade" else {}
        run, path, seconds = record(game, mode, 3600, tuning=gentle.get(mode, ()), **options)
        command = [*TERMGAMES, "replay", path, "--verify"]
        taken = timed(lambda command=command: subprocess.check_output(command), 3)
        report(f"{game} {mode}: verify {seconds / 60:.0f} min", taken, "s", 1)
        report(f"{game} {mode}: slowest seek back", slowest_seek(run) * 1000, "ms", 50)
        if seconds >= 3600:
            with closing(open_store(places.data_folder())) as store:
                store.save(mode, "", GameConfig(run.setup).slot, run)
            flags = ("--mode", mode, *(("--size", "60x60") if options else ()))
            home = os.environ["HOME"]
            with Probe(*TERMGAMES, game, *flags, size=(130, 70), home=home) as probe:
                probe.wait(3)
            taken = next(at for at, text in probe.frames() if "Paused" in text) - probe.started
            report(f"{game} {mode}: resume", taken, "s", 1)
    arena = termgames.new_game("snake", mode="arena", seed=9001)
    arena.lives = 10**6  # no pilot lasts an hour on five
    hour = timed(lambda: [arena.step() for _ in range(3600 * arena.tick_rate)])
    report("snake arena: an hour's ticks, with endless lives", hour, "s", 1)


def storage():
    """100,000 stored runs against 10"""
    run, chance = record("snake", "classic", 60)[0], random.Random(1)
    tables = [Table(*each) for each in EVERY_MODE]
    figures = []
    for count in (10, 100_000):
        home = f"{os.environ['HOME']}/{count}"
        with closing(open_store(f"{home}/termgames")) as database:

            def store(run, database=database):
                table, score = chance.choice(tables), int(chance.expovariate(1 / 300))
                result = Result(os.urandom(12).hex(), table, "", "", "p", score, "over", run)
                database.record(result)

            database.sql.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
            for number in range(count):
                store(run if count - number < 200 else None)
            database.close()
            env = os.environ | {"XDG_DATA_HOME": home}
            listing = timed(
                lambda env=env: subprocess.check_output([*TERMGAMES, "scores"], env=env), 11
            )
            menu = median(
                first_frame(lambda home=home: Probe(*TERMGAMES, home=home), b"Snake")
                for _ in range(11)
            )
            figures.append((menu, listing * 1000, timed(lambda: store(run), 41) * 1000))
    for what, few, many in zip(("menu", "scores", "storing a run"), *figures, strict=True):
        report(f"{what}, with 10", few, "ms")
        report(f"{what}, with 100,000, against that", many / few, "x", 1.5)
