"""`--bot`: whole sessions with a bot in this process, and then the real program."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest

import termgames
from termgames.app.commands import build_parser, parse_remote
from termgames.app.config import from_command
from termgames.app.scenes.bot import BotScene
from termgames.engine.errors import BadInput
from tests.bots.samples import FAULTY, GREEDY, RIGHT, STUCK, is_running, stuck_processes
from tests.program.test_docs import commands
from tests.support import DOWN, TERMGAMES, UP, until
from tests.support.fake_host import TODAY, FakeHost
from tests.support.tty import Tty

slow = pytest.mark.slow


class Scripted:
    name, is_thinking = "mine", False

    def __init__(self, source):
        exec(source, scope := {})
        self.choose = scope["choose"]

    def start(self, game, seat):
        self.ask(game.snapshot(seat))

    def ask(self, state):
        self.state = state

    def answer(self, until):
        return None if self.is_thinking else (self.choose(self.state),)


def host_for(command, source=GREEDY, **options):
    flags, bot = build_parser().parse_args(command.split()), Scripted(source)

    def scene(session):
        return BotScene(session, from_command(flags, session.settings, TODAY, False), bot)

    return FakeHost(scene=scene, **options), bot


def test_it_plays_by_name_at_any_speed_and_nothing_is_stored(scores):
    person = FakeHost("snake --size 8x8").press(DOWN).wait(0.2).press("q").wait(1)
    host, _ = host_for("snake --size 8x8", machine=person.machine)
    assert host.game.ticks <= 1 and "mine x1" in host.text
    assert "mine x4" in host.press("+", "+", UP).wait(0.1).text
    assert "not ranked" in host.play_out().text and host.game.score > 3
    assert "0% mine" in host.press("v").wait(0).text
    assert "mine x1" in host.press("q", "r").wait(0).text
    host.press("q").wait(1)
    assert scores() == [] and "Paused" in FakeHost("snake --size 8x8").text


def test_the_game_waits_for_a_slow_bot():
    host, bot = host_for("jumper --seed 3", RIGHT)
    ticks, bot.is_thinking = host.wait(0.2).game.ticks, True
    assert "Waiting for mine" in host.wait(2).text and host.game.ticks == ticks
    bot.is_thinking = False
    assert "Waiting" not in host.wait(0.5).text and host.game.ticks <= ticks + 16
    stepped = termgames.new_game("jumper", seed=3)
    for _ in range(host.game.ticks):
        stepped.step("right")
    assert host.game.snapshot() == stepped.snapshot()


@pytest.mark.parametrize("key", [UP, "w", "k"])
@pytest.mark.parametrize("flags", ["--players 2", "--players 2 --mode wrap", "--mode arena"])
def test_the_person_steers_the_first_snake_with_any_key(flags, key):
    host, bot = host_for(f"snake --seed 4 {flags}", "def choose(state): return 'down'")
    assert "Move to start" in host.text and "Against mine" in host.text
    host.press(key).wait(0.25)
    assert (host.game.snapshot(0)["heading"], bot.state["heading"]) == ("up", "down")
    assert bot.state["seat"] == 1


def test_the_persons_keys_are_held_in_the_hunt():
    host, bot = host_for("chase --players 2 --seed 1", "def choose(state): return 'jump'")
    start, bots = host.game.snapshot(0)["hero"], bot.state["hero"]
    host.press("s").wait(0.2)
    assert host.game.snapshot(0)["hero"][1] > start[1] + 30 and bot.state["hero"] == bots


@pytest.mark.parametrize(("source", "title"), [(GREEDY, "mine wins"), (RIGHT, "You win")])
def test_a_duel_has_a_winner(scores, source, title):
    source = source.replace("'right'", "'up'")
    host, _ = host_for("snake --players 2 --seed 1 --size 16x8", source)
    assert title in host.press("d").play_out().text and scores() == []


@pytest.mark.parametrize("command", ["snake --bot a.py", "snake --bot=a.py", "tournament snake a"])
def test_a_server_takes_no_bot(command):
    with pytest.raises(BadInput):
        parse_remote(command, build_parser(remote=True))


@pytest.mark.parametrize(
    ("flags", "says"), [("none.py", "none.py: No such file"), ("a.py --autopilot", "not both")]
)
def test_bad_usage_gets_one_line(cli, flags, says):
    status, _, errors = cli("snake", "--bot", *flags.split())
    assert status == 2 and says in errors and errors.count("\n") == 1


@slow
def test_the_guides_commands(write):
    write("greedy.py", GREEDY)
    for words in commands("bots.md", "--bot"):
        with Tty(*TERMGAMES, *words[1:]) as tty:
            tty.sees("greedy x1").send("+").sees("greedy x2")
            assert tty.send("q").exit_status() == 0 and tty.is_restored


@slow
def test_it_plays_the_game_of_a_tournament(write, tournament):
    words = "chase", "--mode", "classic", "--seed", "5"
    source = """
        import atexit, random
        atexit.register(print, "goodbye")
        def choose(state):
            (x, y), (to_x, to_y) = state["hero"], state["monsters"][0]
            return random.choice(["right" if to_x > x else "left", "down" if to_y > y else "up"])
    """
    score = tournament(words[0], write("a.py", source), *words[1:], "--games", 1)["a"]["best"]
    with Tty(*TERMGAMES, *words, "--bot", "a.py") as tty:
        tty.sees("a x1").send("+" * 8).sees("Game over")
        assert re.search(r"Score (\d+)", tty.text)[1] == str(score) != "0"
        assert tty.send("q").exit_status() == 0 and "goodbye" in tty.text


@slow
@pytest.mark.parametrize("source", [list(FAULTY)[at] for at in (0, 5, 8, -1)])
def test_an_error_is_shown_on_a_restored_terminal(write, source):
    with Tty(
        *TERMGAMES, "snake", "--players=2", "--bot", write("a.py", source), size=(200, 40)
    ) as tty:
        assert tty.exit_status() == 1 and tty.is_restored
        assert f"termgames: a.py{FAULTY[source]}" in tty.text and "termgames/" not in tty.text


@slow
def test_prints_wait_until_the_end(write):
    source = """
        import ctypes, os, sys
        def choose(state):
            if state["ticks"] == 1:
                print("many\\n" * 2000 + "from print \\x1b[2J")
                print("from stderr", file=sys.stderr)
                os.system("echo from a shell; cat; cat /dev/tty")
                ctypes.CDLL(None).puts(b"from C")
    """
    with Tty(*TERMGAMES, "snake", "--size=9x9", "--bot", write("a.py", source)) as tty:
        assert "from" not in tty.sees("Game over").text and "many" not in tty.text
        assert tty.send("q").exit_status() == 0
        tty.sees("from print ?[2J", "from stderr", "from a shell", "from C", "lines are left out")
    shell = "sh", "-c", '"$@" 2> log', "-"
    with Tty(*shell, *TERMGAMES, "snake", "--size=9x9", "--bot", "a.py") as tty:
        tty.sees("Score").until(lambda: "from C" in Path("log").read_text())
        assert tty.send("q").exit_status() == 0


@slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("key", "status"), [("q", 0), ("\x03", 130), ("", 143)])
def test_a_bot_that_hangs_does_not_stop_quitting(write, key, status):
    with Tty(*TERMGAMES, "snake", "--bot", write("a.py", STUCK)) as tty:
        tty.sees("Waiting for a").until(Path("pids.json").exists)
        pids = stuck_processes()
        tty.send(key) if key else tty.process.send_signal(signal.SIGTERM)
        assert tty.exit_status() == status and tty.is_restored
    until(lambda: not any(map(is_running, pids)))


@slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_bot_ends_when_the_program_is_killed(write):
    with Tty(*TERMGAMES, "snake", "--bot", write("a.py", STUCK)) as tty:
        tty.until(Path("pids.json").exists)
    bot, its_child = stuck_processes()
    until(lambda: not is_running(bot))
    os.kill(its_child, signal.SIGKILL)
