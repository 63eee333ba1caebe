import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from statistics import mean, stdev

import pytest

import termgames
from termgames.app.verify import read_replay, verify
from termgames.bots.faults import Fault
from termgames.bots.referee import Pairing, Result
from termgames.bots.tournament import Withdrawals
from termgames.engine.match import Match
from termgames.hosts.tournament import usable_cores
from tests.bots.samples import (
    CIRCLES,
    DIZZY,
    FAULTY,
    GREEDY,
    IDLE,
    RIGHT,
    STUCK,
    is_running,
    stuck_processes,
)
from tests.program.test_docs import ROOT, blocks, commands
from tests.support import EVERY_MODE, TERMGAMES, posix_only, until

slow = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def verified(folder):
    runs = [read_replay(path) for path in sorted(Path(folder).iterdir())]
    assert all(verify(run)[0] for run in runs)
    return runs


def test_the_guides_tournaments(write, cli):
    write("greedy.py", GREEDY), write("dizzy.py", DIZZY)
    alone, duel = commands("bots.md", "termgames tournament")
    status, table, progress = cli(*alone[1:])
    assert (status, table) == (0, blocks("bots.md", "text")[0]) and "40 of 40" in progress
    assert "100.0 ± 0.0" in cli(*duel[1:])[1]
    assert "by greedy. Verified" in cli(*commands("bots.md", "--verify")[0][1:])[1]


def test_the_scores_are_those_of_a_plain_loop(write, tournament):
    scores, bot = [], {}
    exec(GREEDY, bot)
    for seed in range(7, 12):
        game = termgames.new_game("snake", seed=seed, size=(9, 7), fruit=2)
        while game.status == "playing":
            game.step(bot["choose"](game.snapshot()))
        scores.append(game.score)
    Path("a.py").write_bytes(GREEDY.replace("\n", "\r\n").encode("utf-8-sig"))
    row = tournament("snake", "a.py", "--size=9x7", "--fruit=2", "--games", 5, "--seed", 7)["a"]
    expected = mean(scores), stdev(scores) / 5**0.5, max(scores)
    assert (row["mean"], row["mean_error"], row["best"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("snake", "FILE.py"),
        ("pong a.py", "snake"),
        ("snake none.py", "none.py: No such file"),
        ("snake a.py ./a.py", "named twice"),
        ("snake a.py --players 2", "at least 2 files"),
        ("snake a.py --mode maze --versus", "try --mode classic, arena"),
        ("snake a.py --mode maze --size 9x9", "no option 'size'"),
        ("snake a.py --games 0", "from 1 to"),
        ("snake a.py --timeout nan", "0.1 to 3600"),
        ("snake a.py --seed 9223372036854775807", "the last seed"),
        ("snake a.py --replays a.py", "a.py: "),
    ],
)
def test_bad_usage_gets_one_line(write, cli, words, says):
    write("a.py", IDLE)
    status, _, errors = cli("tournament", *words.split())
    assert status == 2 and says in errors and errors.count("\n") == 1


def test_only_a_bot_that_never_finished_in_time_is_withdrawn():
    late, error = Fault("timeout", ""), Fault("error", "")

    def is_withdrawn(*games):
        withdrawals, pairing = Withdrawals(), Pairing(None, ("a", "b"), None, 1, False)
        for faults in games:
            withdrawals.note(pairing, Result((0, 0), faults))
        return 0 in withdrawals.applied(pairing).withdrawn

    assert is_withdrawn(*[{0: late}] * 5) and not is_withdrawn(*[{0: late}] * 4)
    assert is_withdrawn({1: error}, *[{0: late}] * 5) and not is_withdrawn({}, *[{0: late}] * 9)
    assert is_withdrawn({0: Fault("import timeout", "")})


@linux_only
def test_a_containers_quota_limits_the_cores(write, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8))
    for quota, cores in (("max 100000", 8), ("250000 100000", 3), ("9000 1000", 8)):
        monkeypatch.setattr("termgames.hosts.tournament.CPU_QUOTA", Path(write("cpu.max", quota)))
        assert usable_cores() == cores


@slow
@posix_only
def test_each_fault_is_a_forfeit_with_its_place(write, tournament):
    files = [write(f"é{number}.py", source) for number, source in enumerate(FAULTY)]
    rows = tournament("snake", *files, write("good.py", GREEDY), "--games", 2, "--size", "8x8")
    assert next(iter(rows)) == "good" and not rows["good"]["forfeits"]
    for file, cause in zip(files, FAULTY.values(), strict=True):
        row = rows[file.removesuffix(".py")]
        assert row["forfeits"] == 2 and row["first_forfeit"]["cause"].startswith(file + cause)


@slow
@pytest.mark.parametrize("fault", ["os._exit(3)", "re.match('(a+)+$', 'a' * 99 + '!')", "1 / 0"])
def test_a_fault_costs_one_game_and_not_the_rival(write, tournament, fault):
    write("helper.py", f"import os, re\ndef fail():\n    {fault}\n")
    faulty = """
        import helper
        def choose(state):
            if state["seat"] == 1 and state["ticks"] == 5:
                helper.fail()
    """
    files = write("bad.py", faulty), write("good.py", IDLE)
    flags = "--players 2 --games 1 --timeout 0.5 --replays runs"
    good, bad = map(tournament("snake", *files, *flags.split()).get, ("good", "bad"))
    assert (bad["forfeits"], good["forfeits"]) == (1, 0) and good["wins"] >= 1
    assert "helper.py, line 3: " in bad["first_forfeit"]["cause"] and len(verified("runs")) == 2


@slow
def test_a_bot_that_always_hangs_is_not_waited_for(write, tournament, monkeypatch):
    monkeypatch.setattr("termgames.bots.tournament.LOAD_SECONDS", 1)
    write("spins.py", "def choose(state):\n    while True: pass\n")
    write("sleeps.py", "import time\ntime.sleep(999)\n")
    rows = tournament("snake", "spins.py", "sleeps.py", "--games", 1000, "--timeout", 0.1)
    assert [(rows[bot]["unplayed"], rows[bot]["forfeits"]) for bot in ("spins", "sleeps")] == [
        (995, 1000),
        (999, 1000),
    ]
    assert rows["sleeps"]["first_forfeit"]["cause"].startswith("sleeps.py, line 2: it ran out")


@slow
def test_the_timeout_is_for_one_move_of_ones_own(write, tournament):
    write("slow.py", "import time\ndef choose(state):\n    time.sleep(0.1)\n")
    words = "snake", "slow.py", "--games", 1, "--timeout", 0.5, "--max-ticks", 10
    assert tournament(*words)["slow"]["stopped"] == 1


@slow
def test_every_game_ends(write, tournament):
    write("a.py", CIRCLES), write("b.py", CIRCLES)
    assert tournament("snake", "a.py", "--games", 1, "--replays", "runs")["a"]["stopped"] == 1
    assert verified("runs")[0].ticks == 20_000
    row = tournament("snake", "a.py", "b.py", "--players", 2, "--games", 1, "--fps", 1)["a"]
    assert (row["draws"], row["stopped"], row["win_rate"]) == (2, 0, 0.5)
    flags = "--players=2", "--games=1", "--mode=wrap", "--max-ticks=50"
    assert tournament("snake", "a.py", "b.py", *flags)["a"]["stopped"] == 2


@slow
def test_the_cores_change_nothing_and_each_bot_has_its_own_modules(write, tournament):
    pytest.importorskip("numpy")
    for folder, bias in (("ann", "up"), ("bob", "down")):
        write(f"{folder}/memory.py", f"BIAS, seen = {bias!r}, []")
        source = f"""
            from __future__ import annotations
            import dataclasses, os, random
            os.chdir({folder!r})
            import memory
            assert memory.BIAS == {bias!r} and not memory.seen
            @dataclasses.dataclass
            class Mind:
                moves: int = 0
            mind, ways = Mind(), list({{"up", "down", "left", "right"}})
            def choose(state):
                import numpy
                memory.seen.append(state)
                mind.moves += random.randrange(2) + numpy.random.randint(2)
                return numpy.str_(ways[mind.moves // 9 % 4])
            if __name__ == "__main__":
                raise SystemExit
        """
        write(f"{folder}/bot.py", source)
    words = "chase", "ann/bot.py", "bob/bot.py", "--games", 3, "--max-ticks", 200
    tables = [tournament(*words, "--jobs", jobs, "--replays", "runs") for jobs in (1, 2)]
    assert tables[0] == tables[1] and set(tables[0]) == {"ann/bot", "bob/bot"}
    assert not any(row["forfeits"] for row in tables[0].values())
    assert len(verified("runs")) == 6  # so the second time they were the very same runs


@slow
@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_a_bot_may_wreck_its_state_and_an_action_is_a_step(write, tournament, game, mode):
    source = """
        def wreck(thing):
            if isinstance(thing, list | dict):
                for part in thing.values() if isinstance(thing, dict) else thing:
                    wreck(part)
                thing.clear()
        def choose(state):
            assert all(state.get(key, 1) for key in ("size", "body", "hero", "platforms"))
            wreck(state)
            return "right"
    """
    words = game, write("a.py", source), "--mode", mode, "--games", 1, "--max-ticks", 25
    assert not tournament(*words, "--replays", "runs")["a"]["forfeits"]
    (run,) = verified("runs")
    if not run.setup.seats:
        replayed, stepped = (termgames.new_game(game, mode, 1) for _ in range(2))
        Match(replayed, run).play_to(run.ticks)
        for _ in range(25):
            stepped.step("right")
        assert replayed.snapshot() == stepped.snapshot()


@slow
@pytest.mark.parametrize("words", ["jumper --versus", "snake --mode arena", "chase --players 2"])
def test_bots_meet_from_every_seat(write, tournament, words):
    files = write("a bot.py", IDLE), write("b bot.py", RIGHT), write("c.py", "1 / 0")
    flags = "--games", 1, "--max-ticks", 150, "--replays", "runs"
    rows = tournament(*words.split(), *files, *flags)
    games = 4 if "--players" in words else 3
    assert [row["games"] for row in rows.values()] == [games] * 3
    assert list(rows)[-1] == "c" and [row["forfeits"] for row in rows.values()] == [0, 0, games]
    assert {run.ticks for run in verified("runs")} == {150}


@slow
def test_no_replay_is_overwritten(write, cli):
    words = "tournament", "snake", write("a.py", IDLE), "--games", 1, "--replays", "runs"
    cli(*words)
    first = Path("runs/snake-classic-1-a.json").read_bytes()
    assert "1 end in a number" in cli(*words, "--size", "9x9")[2]
    assert len(verified("runs")) == 2 and Path("runs/snake-classic-1-a.json").read_bytes() == first


@slow
def test_a_plugins_rooms_with_noisy_bots(write):
    write("tug-1.dist-info/METADATA", "Name: tug\nVersion: 1\n")
    write("tug-1.dist-info/entry_points.txt", "[termgames.games]\ntug = leaky:LISTING\n")
    plugin = """
        from tests.support import tug
        tug.Tug.state = lambda self: {"scores": self.scores}
        LISTING = tug.Listing("tug", (tug.MODE,))
    """
    write("leaky.py", plugin)
    noisy = """
        import os
        print("loaded")
        def choose(state):
            os.write(1, b"out"), os.write(2, b"err")
            state["scores"][state["seat"]] = 1000
            return "up"
    """
    files = write("noisy.py", noisy), write("idle.py", IDLE)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    for flags, best in (((), 50), (("--versus",), 49)):
        command = [*TERMGAMES, "tournament", "--json", "tug", *files, "--games", "1", *flags]
        rows = json.loads(subprocess.check_output(command, env=env))
        assert [(row["bot"], row["best"]) for row in rows] == [("noisy", best), ("idle", 0)]


@slow
@linux_only
@pytest.mark.parametrize(("name", "flags"), [("SIGINT", ""), ("SIGTERM", "--players 2")])
def test_a_signal_leaves_no_process(write, name, flags):
    files, number = (write("a.py", STUCK), write("b.py", IDLE)), getattr(signal, name)
    command = [*TERMGAMES, "tournament", "snake", *files, "--timeout=99", "--jobs=1"]
    with subprocess.Popen(command + flags.split(), stderr=subprocess.PIPE, text=True) as process:
        try:
            pids = stuck_processes()
        finally:
            process.send_signal(number)
        assert "Traceback" not in process.stderr.read() and process.wait() == 128 + number
    until(lambda: not any(map(is_running, pids)))


def test_an_entrants_name_hides_no_library(write, tournament):
    write("colorsys.py", "def choose(state): pass")
    write("user.py", "from colorsys import rgb_to_hsv\ndef choose(state): pass")
    rows = tournament("snake", "user.py", "colorsys.py", "--games", 1, "--jobs", 1)
    assert not rows["user"]["forfeits"]
