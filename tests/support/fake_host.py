"""Whole sessions on a fake clock: keys go in as bytes, and an emulator shows what comes out."""

import random
import shlex
from collections import deque

from termgames.app.commands import build_parser
from termgames.app.config import from_command
from termgames.app.lobby import Lobby
from termgames.app.preferences import Preferences
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import MenuScene
from termgames.app.session import Services, Session
from termgames.engine.run import MAX_INPUTS
from termgames.hosts.console import Console
from termgames.hosts.local import keep_setting
from termgames.storage import places
from termgames.storage.sql import open_store
from termgames.storage.store import GUEST
from termgames.storage.worker import JobQueue
from termgames.terminal.profile import detect
from tests.support.emulator import Emulator

TODAY = "2027-03-14"
SERVICES = {"ssh_command": "ssh -t -p 2222 arcade", "day_left": lambda: 5 * 3600 + 7 * 60}


class Machine:
    """A clock, a disk, and the sessions that share them."""

    lobby = None

    def __init__(self, store=None):
        self.now, self.hosts, self.does_jobs = 1000.0, [], True
        self.store = store or open_store(places.data_folder(), lock_seconds=0)
        self.jobs, self.unsaved = JobQueue(self.store), {}

    def wait(self, seconds):
        """Do as a host does: sleep from one deadline to the next."""
        end = self.now + seconds
        while True:
            rooms = self.lobby.rooms if self.lobby else []
            for room in [room for room in rooms if (room.deadline or end + 1) <= self.now]:
                room.advance(self.now)
            while any([self._do_jobs(), *(host.turn() for host in self.hosts)]):
                pass
            rooms = self.lobby.rooms if self.lobby else []
            deadlines = [each.deadline for each in (*rooms, *self.hosts)]
            due = min(
                filter(None, [*deadlines, self.does_jobs and self.jobs.next_due]), default=None
            )
            if due is None or due > end:
                self.now = end
                return self
            self.now = max(self.now, due)

    def _do_jobs(self):
        if not self.does_jobs or (self.jobs.next_due or self.now + 1) > self.now:
            return False
        self.jobs.run_due(self.now)
        self.store.close()  # so that a test can look at the file
        for host in self.hosts:
            host.session.now = self.now
        self.jobs.deliver()
        while self.jobs.warnings:
            self.hosts[0].session.notify(self.jobs.warnings.popleft())
        return True


class FakeServer(Machine):
    def __init__(self, max_inputs=MAX_INPUTS, **options):
        super().__init__(**options)
        self.lobby = Lobby(lambda room: setattr(room, "offset", 0.05), max_inputs)

    def connect(self, command="", name="ada", **options):
        owner = GUEST if name.startswith(GUEST) else f"key of {name}"
        return FakeHost(command, name=name, machine=self, owner=owner, is_remote=True, **options)


class Line:
    """One direction of a link. What is sent arrives late, and in order."""

    def __init__(self, delay, jitter, seed):
        self.delay, self.jitter, self.is_cut = delay, jitter, False
        self._chance, self._queue = random.Random(seed), deque()

    def send(self, thing, now):
        self._queue.append((now + self.delay + self._chance.uniform(0, self.jitter), thing))

    @property
    def deadline(self):
        return self._queue[0][0] if self._queue and not self.is_cut else None

    def arrived(self, now):
        while self.deadline is not None and self.deadline <= now:
            yield self._queue.popleft()[1]


class FakeHost:
    def __init__(
        self, command="", size=(80, 24), env=None, settings="", scene=None, name="player",
        machine=None, does_jobs=True, is_remote=False, round_trip=0.0, jitter=0.0, terminal=None,
        kitty=False, ping=None, **services,
    ):  # fmt: skip
        machine = self.machine = machine or Machine()
        machine.does_jobs = does_jobs
        self.terminal = terminal or Emulator(size, kitty=kitty)
        self.down, self.up = (Line(round_trip / 2, jitter, seed) for seed in (1, 2))
        self.wakeups, self._is_woken = 0, True
        flags = build_parser().parse_args(shlex.split(command))
        keep = None if machine.lobby else keep_setting
        lent = Services(
            machine.jobs.submit,
            lambda: TODAY,
            keep,
            lobby=machine.lobby,
            unsaved=machine.unsaved,
            **SERVICES | services,
        )
        preferences = Preferences(settings, theme=flags.theme, ascii=flags.ascii)
        session = self.session = Session(lent, name, preferences)
        session.presence.identity = name
        session.now, session.wake = self.now, lambda: setattr(self, "_is_woken", True)
        if scene or not flags.command:
            session.push((scene or MenuScene)(session))
        else:
            ghost = flags.ghost and machine.store.replay(int(flags.ghost))
            config = from_command(flags, session.settings, TODAY, bool(machine.lobby), ghost)
            session.push(game_scene(session, config))
        profile = detect({"TERM": "xterm-256color", **(env or {})})
        self.console = Console(session, profile, size, is_remote, ping)
        machine.hosts.append(self)
        if machine.lobby:
            machine.lobby.players[session.presence] = None
        self.send(self.console.open(self.now))
        self.wait(round_trip + 2 * jitter)

    @property
    def now(self):
        return self.machine.now

    @property
    def deadline(self):
        deadlines = self.console.deadline, self.down.deadline, self.up.deadline
        return min(filter(None, deadlines), default=None)

    def turn(self):
        """Returns whether anything happened."""
        for data in self.down.arrived(self.now):
            if answers := self.terminal.feed(data):
                self.up.send(answers, self.now)
        for data in self.up.arrived(self.now):
            self.console.feed(data, self.now)
            self._is_woken = True
        is_due = (self.console.deadline or self.now + 1) <= self.now
        if not (is_due or self._is_woken):
            return False
        self.wakeups, self._is_woken = self.wakeups + is_due, False
        self.send(self.console.pump(self.now))
        return True

    def send(self, data):
        if data:
            self.down.send(data, self.now)

    def wait(self, seconds):
        self._is_woken |= self.session.is_stale
        self.machine.wait(seconds)
        return self

    def press(self, *keys, gap=0.0):
        for key in keys:
            self.up.send(key if isinstance(key, bytes) else key.encode(), self.now)
            self.wait(gap)
        return self

    def cut(self, is_cut=True):
        self.down.is_cut = self.up.is_cut = is_cut
        return self.wait(0)

    def hang_up(self):
        self.session.now = self.now
        self.session.close(129)
        if self.machine.lobby:
            self.machine.lobby.remove(self.session.presence, self.now)
        return self.wait(0)

    def play_out(self, keys=""):
        """Wait for the game to end by its own rules, and for its card."""
        while self.game.status == "playing":
            assert self.game.ticks < 5000
            self.press(*filter(None, [keys])).wait(1)
        return self.wait(1)

    def resize(self, columns, rows):
        self.terminal.screen.resize(max(rows, 1), max(columns, 1))
        self.console.resize((columns, rows))
        return self.wait(0)

    @property
    def scene(self):
        return self.session.scenes[-1]

    @property
    def game(self):
        return self.scene.game

    @property
    def text(self):
        return self.terminal.text
