"""The whole program on a pseudo-terminal, with each backend."""

import json
import signal
import sys
from pathlib import Path

import pytest

from termgames.storage import places
from tests.support import DOWN, RIGHT, TERMGAMES, UP
from tests.support.tty import Tty

CRASHING = """
from termgames.cli import main
from termgames.games.snake.core import SnakeGame
SnakeGame.crash = lambda *_: 1 / 0
main()"""
FULL_DISK = """
import resource
from termgames.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
main()"""


@pytest.fixture(params=["blessed", "curses"])
def play(request):
    def start(command, program=TERMGAMES, **options):
        return Tty(*program, *command.split(), "--backend", request.param, **options)

    return start


def under_way(tty):
    return tty.sees("Move to start").send(RIGHT).loses("Move to start")


def test_snake_from_start_to_score(play, cli):
    with play("snake --size 4x4 --fruit 13") as tty:
        tty.sees("Score 0").send(UP).sees("Game over", "Score 2", "Rank 1 of 1").send("q")
        assert tty.exit_status() == 0 and tty.is_restored
    assert [row["score"] for row in json.loads(cli("scores", "--json")[1])] == [2]


@pytest.mark.parametrize("command", ["jumper --autopilot", "chase --autopilot", ""])
def test_the_other_screens_move(play, command):
    with play(command) as tty:
        first = tty.sees("quit").text
        tty.until(lambda: tty.text != first)
        assert tty.send("q").exit_status() == 0 and tty.is_restored


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x03", 130), ("\x1b[99;5u", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
def test_every_way_out_restores_the_terminal_and_saves_the_run(play, ending, status):
    with play("jumper --mode classic", kitty=True) as tty:
        under_way(tty).until(lambda: tty.terminal.keyboard_flags)
        tty.send(ending) if isinstance(ending, str) else tty.process.send_signal(ending)
        assert tty.exit_status() == status and tty.is_restored
        assert b"Traceback" not in tty.terminal.output and b"^[" not in tty.terminal.output
    with play("jumper --mode classic") as tty:
        assert "Move to start" not in tty.sees("Paused").text


def test_a_crash_restores_the_terminal_before_its_traceback(play):
    with play("snake --size 4x4", program=[sys.executable, "-c", CRASHING]) as tty:
        assert tty.sees("Score").send(UP).exit_status() == 1 and tty.is_restored
        assert b"ZeroDivisionError" in tty.terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_a_hangup_ends_the_process_and_saves_the_run(play):
    with play("snake --mode wrap") as tty:
        under_way(tty).hang_up()
        assert tty.exit_status() == 129
    with play("snake --mode wrap") as tty:
        assert "Move to start" not in tty.sees("Paused").text


def test_a_full_disk_is_reported_and_play_goes_on(play):
    with play("snake --size 4x4", program=[sys.executable, "-c", FULL_DISK]) as tty:
        tty.sees("Cannot save").send(UP).sees("Game over").send("q")
        assert tty.exit_status() == 0


def test_a_terminal_that_never_answers_plays(play):
    with play("snake --size 4x4", answers=False) as tty:
        assert tty.sees("Score").send(UP).sees("Game over").send("q").exit_status() == 0


def test_ctrl_s_and_noise_do_not_stop_the_game(play):
    with play("snake --size 8x8") as tty:
        tty.sees("Score").send(b"\x13\xff\x1b[<0;1;1M\x1b[200~qqq\x1b[201~").send(DOWN)
        tty.sees("Game over", "You hit a wall")


def test_a_storm_of_resizes(play):
    with play("snake --mode wrap") as tty:
        under_way(tty)
        for size in [(1, 1), (500, 200), (0, 0), (81, 25), (3, 90)] * 20:
            tty.resize(*size).read(0)
        tty.resize(30, 10).sees("Needs 40x14").resize(120, 30).sees("Paused", "quit", "SNAKE")
        assert tty.terminal.lines[0].index("SNAKE") == 1 and "quit" in tty.terminal.lines[29]


@pytest.mark.parametrize(
    "term", ["vt100", "linux", "screen", "putty", "xterm-ghostty", "new", None]
)
def test_odd_terminals_play(play, term):
    with play("snake --size 4x4", env={"TERM": term}) as tty:
        assert tty.sees("Score").send(UP).sees("Game over").send("q").exit_status() == 0


@pytest.mark.parametrize("env", [{"LANG": "C"}, {"LANG": None}, {"LC_ALL": "en_US.ISO-8859-1"}])
def test_without_utf8_only_seven_bits_are_sent(play, env):
    with play("", env=env | {"USER": "小明"}) as tty:
        tty.sees("Snake").send("3").sees("Score").send("qq").exit_status()
        assert tty.terminal.output.isascii()


def test_a_dumb_terminal_is_refused(play):
    with play("snake", env={"TERM": "dumb"}) as tty:
        assert tty.sees("cannot move the cursor").exit_status() == 2


def test_the_doctor_reports_what_it_finds():
    with Tty(*TERMGAMES, "doctor", kitty=True, size=(200, 24), env={"COLORTERM": "24bit"}) as tty:
        assert tty.exit_status() == 0 and tty.is_restored
        facts = {line[:14].strip(): line[14:].strip() for line in tty.terminal.lines}
    assert [facts[name] for name in ("Colours", "Unicode", "Key releases", "Backend")] == [
        "truecolor", "yes", "yes", "blessed",
    ]  # fmt: skip
    assert facts["Round trip"].endswith(" ms")
    assert Path(facts["Settings"]) == Path(places.config_file())


@pytest.mark.parametrize(
    ("env", "says"), [({"TMUX": "x"}, "tmux hides"), ({"STY": "x"}, "screen hides")]
)
def test_the_doctor_says_when_the_link_may_be_hidden(env, says):
    with Tty(*TERMGAMES, "doctor", env=env) as tty:
        assert tty.exit_status() == 0 and says in tty.text
