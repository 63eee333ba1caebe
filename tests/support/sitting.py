"""A whole session on a fake clock: keys go in as bytes, and an emulator shows what comes out."""

import shlex
from collections import deque

from termgames.app.choice import from_command
from termgames.app.commands import build_parser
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


class Sitting:
    def __init__(
        self,
        command="",
        size=(80, 24),
        env=None,
        settings="",
        kitty=False,
        scene=None,
        does_jobs=True,
        **services,
    ):
        self.now = 1000.0
        self.terminal = Emulator(size, kitty=kitty)
        self.database = Database(places.data_folder())
        self.jobs = deque()
        self.does_jobs = does_jobs
        self.wakeups = 0
        flags = PARSER.parse_args(shlex.split(command))
        lent = Services(lambda *job: self.jobs.append(job), lambda: TODAY, keep_setting, **services)
        session = self.session = Session(
            lent, "player", settings, theme=flags.theme, ascii=flags.ascii
        )
        session.now = self.now
        if scene or not flags.command:
            session.push((scene or MenuScene)(session))
        else:
            session.push(game_scene(session, from_command(flags, session.settings, TODAY, False)))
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
