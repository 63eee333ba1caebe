"""Snake's turns in real time, through OpenSSH and a relay that delays it."""

import os
import random
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from termgames.engine.inputs import DIRECTIONS
from termgames.engine.run import parse_run
from termgames.games.snake import SIZE
from termgames.games.snake.board import Board
from tests.benchmarks.lag import TURN_TARGETS, report_turns
from tests.benchmarks.models.driver import JITTER
from tests.benchmarks.models.person import KEYS
from tests.benchmarks.models.skill import SKILLS
from tests.benchmarks.models.turns import Press, judge
from tests.support import TERMGAMES
from tests.support.relay import Relay
from tests.support.ssh import Arcade, openssh_server, ssh
from tests.support.tty import Tty

COMMAND = ("snake", "--mode", "wrap", "--ascii", "--fruit", "20")  # soon long enough to crash
BOARD, LEFT, TOP = Board(*SIZE.default, wrap=True), 2, 2  # and its corner on the screen
HEADS = ("^^", ":>", "vv", "<:")
STEP = 0.1  # seconds
TURNS = 90  # in a run
ROUND_TRIPS = ((0.15,), (0.3,), (0.15, 0.3, 0.15))  # in each run, for equal parts of it
QUICK_SHARE = 0.25  # of single turns, that have another a step later
_HEAD = re.compile("|".join(map(re.escape, HEADS)))


class Watcher:
    """Reads the head from a real screen, and presses in the middle of a step."""

    def __init__(self, tty):
        self.tty, self.presses, self._chance = tty, [], random.Random(1)
        self._head, self._heading, self._steps, self._stepped_at = None, 1, 0, 0.0

    def _look(self):
        if not self.tty.read(0.001):
            return
        while self.tty.read(0):
            pass
        for y, line in enumerate(self.tty.terminal.lines[TOP : TOP + BOARD.height]):
            if found := _HEAD.search(line):
                head = y * BOARD.width + (found.start() - LEFT) // 2
                if self._head is not None and head == BOARD.moves[self._heading][self._head]:
                    self._steps, self._stepped_at = self._steps + 1, monotonic()
                self._head, self._heading = head, HEADS.index(found[0])

    def wait_steps(self, count):
        goal, give_up = self._steps + count, monotonic() + 10
        while self._steps < goal:
            assert monotonic() < give_up, f"the snake has stopped:\n{self.tty.text}"
            self._look()

    def press(self, way):
        due = self._stepped_at + self._chance.gauss(STEP / 2, SKILLS["average"].jitter)
        while monotonic() < due:
            self._look()
        self.presses.append(Press(way, self._head, self._heading, self._steps))
        self.tty.send(KEYS[DIRECTIONS[way]])

    def zigzag(self, turns):
        """Down and right by turns, so that it cannot run into itself."""
        for _ in range(turns):
            is_quick = self._chance.random() < QUICK_SHARE and len(self.presses) % 2
            self.wait_steps(1 if is_quick else self._chance.randint(4, 5))
            self.press(2 - len(self.presses) % 2)

    def crash(self):
        """A run has a replay once it has ended."""
        self.wait_steps(10)
        turns = [(self._heading + turn) % 4 for turn in (1, 2, 3)]
        self.presses += [Press(way, self._head, self._heading, self._steps) for way in turns]
        self.tty.send("".join(KEYS[DIRECTIONS[way]] for way in turns)).sees("Rank")


class ChangingRelay(Relay):
    def set_round_trip(self, seconds):
        self._delay = seconds / 2


@contextmanager
def through_sshd(folder):
    """Yields a port, the command that plays by way of another port, and where the scores are."""
    with openssh_server(folder) as login:
        yield login.port, lambda via: login(*TERMGAMES, *COMMAND, via=via), ()


@contextmanager
def through_serve(folder):
    with Arcade(folder / "data") as arcade:
        yield arcade.port, lambda via: ssh(via, *COMMAND), ("--data-dir", arcade.folder)


def lag_ssh():
    """Snake's turns that land as they were seen, through real OpenSSH and a slow link"""
    home = Path(os.environ["HOME"])
    for name, way_in in (("ssh login", through_sshd), ("serve", through_serve)):
        with way_in(home) as (port, command, folder):
            for number, round_trips in enumerate(ROUND_TRIPS, 1):
                presses = _play(port, command, round_trips)
                export = ("replay", str(number), "--export", file := home / "run.json", *folder)
                subprocess.run([*TERMGAMES, *export], check=True, capture_output=True)
                verdicts = judge(parse_run(file.read_bytes()), presses)
                label = " then ".join(f"{each * 1000:g}" for each in round_trips)
                target = TURN_TARGETS[max(round_trips)]
                report_turns(f"{name}, {label} ms", verdicts[:TURNS], target)
                file.unlink()


def _play(port, command, round_trips):
    with ChangingRelay(port, round_trips[0] / 2, JITTER) as relay:
        with Tty(*command(relay.port)) as tty:
            watcher = Watcher(tty.sees("Move to start").send(" "))
            for round_trip in round_trips:
                relay.set_round_trip(round_trip)
                watcher.zigzag(TURNS // len(round_trips))
            watcher.crash()
            tty.send("q").exit_status()
    return watcher.presses
