"""A whole session on a fake clock: keys go in as bytes, and an emulator shows what comes out."""

import shlex
from collections import deque

from termgames.app.choice import from_command
from termgames.app.commands import build_parser
from termgames.app.lobby import Lobby
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import MenuScene
from termgames.app.session import Services, Session
from termgames.hosts.console import Console
from termgames.hosts.local import keep_setting
from termgames.storage import places
from termgames.storage.clerk import perform
from termgames.storage.database import Database
from termgames.terminal.profile import detect
from tests.support.emulator import Emulator

TODAY = "2027-03-14"
PARSER = build_parser()


class FakeHost:
    def __init__(
        self,
        command="",
        size=(80, 24),
        env=None,
        settings="",
        kitty=False,
        scene=None,
        does_jobs=True,
        name="player",
        now=1000.0,
        **services,
    ):
        self.now = now
        self.terminal = Emulator(size, kitty=kitty)
        self.database = Database(places.data_folder())
        self.jobs = deque()
        self.does_jobs = does_jobs
        self.wakeups = 0
        flags = PARSER.parse_args(shlex.split(command))
        lent = Services(lambda *job: self.jobs.append(job), lambda: TODAY, keep_setting, **services)
        session = self.session = Session(lent, name, settings, theme=flags.theme, ascii=flags.ascii)
        session.now = self.now
        if scene or not flags.command:
            session.push((scene or MenuScene)(session))
        else:
            session.push(
                game_scene(session, from_command(flags, session.settings, TODAY, bool(lent.lobby)))
            )
        self.console = Console(session, detect({"TERM": "xterm-256color", **(env or {})}), size)
        self.send(self.console.open(self.now))
        self.wait(0)

    def send(self, data):
        if answers := self.terminal.feed(data):
            self.console.feed(answers, self.now)

    def wait(self, seconds):
        """Do as a host does: sleep from one deadline to the next."""
        end = self.now + seconds
        while True:
            while self.jobs and self.does_jobs:
                job, then = self.jobs.popleft()
                then(perform(self.database, job))
            self.database.close()
            data = self.console.pump(self.now)
            self.send(data)
            due = self.console.deadline
            if data or (self.jobs and self.does_jobs):
                continue
            if due is None or due > end:
                self.now = end
                return self
            self.now = max(self.now, due)
            self.wakeups += 1

    def press(self, *keys, gap=0.0):
        for key in keys:
            self.console.feed(key if isinstance(key, bytes) else key.encode(), self.now)
            self.wait(gap)
        return self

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


class FakeServer:
    """Several sessions that share a lobby, on one fake clock."""

    def __init__(self):
        self.now, self.hosts = 1000.0, []
        self.lobby = Lobby(lambda room: room.start(self.now + 0.05))

    def connect(self, command="", name="ada", **options):
        is_guest = name.startswith("guest")
        owner = "guest" if is_guest else f"key of {name}"
        host = FakeHost(
            command, name=name, now=self.now, lobby=self.lobby, owner=owner, is_guest=is_guest,
            **options,
        )  # fmt: skip
        self.lobby.sessions[host.session] = None
        self.hosts.append(host)
        return host

    def wait(self, seconds):
        end = self.now + seconds
        while True:
            deadlines = [room.deadline for room in self.lobby.rooms]
            deadlines += [host.console.deadline for host in self.hosts]
            self.now = max(self.now, min([end, *filter(None, deadlines)]))
            for room in self.lobby.rooms:
                if room.deadline <= self.now:
                    room.advance(self.now)
            for host in self.hosts * 2:  # a watcher may come before its player
                host.now = self.now
                host.wait(0)
            if self.now == end:
                return self
