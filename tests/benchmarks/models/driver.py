"""Sits a modelled player at a session, at the far end of a link."""

import re
from tempfile import TemporaryDirectory
from typing import NamedTuple

from termgames.app.scenes.game import GameScene
from termgames.engine.run import Run
from termgames.games.chase.hero import Chase
from termgames.games.jumper.body import Jumper
from termgames.storage.sql import open_store
from tests.benchmarks.models.chase import Catcher, Hunter
from tests.benchmarks.models.jumper import Climber, CoinPlayer
from tests.benchmarks.models.person import Sight
from tests.benchmarks.models.skill import SKILLS
from tests.benchmarks.models.snake import SnakePlayer
from tests.support.fake_host import FakeHost, FakeServer, Line, Machine

JITTER = 0.01  # seconds, at most, that a link adds each way
LONGEST = 900  # seconds, after which a solo game is cut short
PLAYERS = {
    ("jumper", "climb"): Climber,
    ("jumper", "classic"): CoinPlayer,
    ("chase", "hunt"): Hunter,
    ("chase", "classic"): Catcher,
}
_QUERY = re.compile(rb"\x1b\[([56]n|[?<]u|>3u)")


class Played(NamedTuple):
    score: int
    seconds: float
    is_over: bool
    run: Run
    presses: list[tuple[str, Sight]]  # each key, and what was on the screen as it went down


class LightTerminal:
    """Answers queries. In place of reading a frame's bytes, it passes on the sight with them."""

    def __init__(self, show, releases):
        self._show, self._releases, self._flags = show, releases, 0

    def feed(self, sent):
        (data, sight), answers = sent, b""
        if sight:
            self._show(sight)
        for query in _QUERY.findall(data):
            if query.endswith(b"n"):
                answers += b"\x1b[0n" if query == b"5n" else b"\x1b[1;3R"
            elif query != b"?u":
                self._flags = 3 * (query == b">3u")
            elif self._releases:
                answers += b"\x1b[?%du" % self._flags
        return answers


class PlayedHost(FakeHost):
    def __init__(self, command, person, seed, round_trip, **options):
        self.person, self.presses, self._shown = person, [], None
        jitter = JITTER if round_trip else 0
        self._lines = [Line(round_trip / 2, jitter, f"{way} {seed}") for way in ("down", "up")]
        terminal = LightTerminal(lambda sight: person.see(sight, self.now), person.releases)
        super().__init__(command, terminal=terminal, **options)

    @property
    def is_waiting(self):
        scene = self.scene
        return scene.room.phase != "playing" if scene.is_shared else scene.state == "loading"

    def send(self, data):
        self.down, self.up = self._lines  # in place of FakeHost's, whose jitter has one seed
        sight, scene = None, self.scene
        if isinstance(scene, GameScene) and not self.is_waiting and not self.session.is_stale:
            shown = self.game, self.game.ticks, scene.room.tick
            if shown != self._shown:
                self._shown, sight = shown, _sight_of(scene)
        if data or sight:
            self.down.send((data, sight), self.now)

    @property
    def deadline(self):
        keys = self.person.keys
        dues = super().deadline, self.person.deadline, keys[0][0] if keys else None
        return min(filter(None, dues), default=None)

    def turn(self):
        person, has_happened = self.person, super().turn()
        while (due := person.deadline) and due <= self.now:
            person.think(self.now)
        while person.keys and person.keys[0][0] <= self.now:
            key = person.keys.popleft()[1]
            if person.sight.game.status == "playing":
                self.presses.append((key, person.sight))
                self.up.send(key.encode(), self.now)
        return has_happened


def _sight_of(scene):
    game = scene.game.clone()
    if isinstance(game, Chase):
        game.heroes[0].x, game.heroes[0].y = scene.screen.view._easings[0]._shown
    elif isinstance(game, Jumper):
        body, (x, height) = game.bodies[0], scene.screen.view._easing._shown
        body.x, body.height = x, body.height if body.phase == "ground" else height
    return Sight(game, scene.room.match.upcoming()[0].held, scene.room.tick)


def play(
    game, mode, seed, skill=SKILLS["average"], round_trip=0.0, lag="auto", releases=False,
    shared=False, seconds=None,
):  # fmt: skip
    """One game to its end, or for so many seconds. A `shared` arena is on a server, with bots."""
    person = PLAYERS.get((game, mode), SnakePlayer)(skill, seed, releases)
    command = f"{game} --mode {mode} --seed {seed}" + " --room models" * shared
    with TemporaryDirectory() as folder:  # so that no game resumes another
        host = PlayedHost(
            command, person, seed, round_trip, settings=f'lag = "{lag}"',
            machine=(FakeServer if shared else Machine)(store=open_store(folder)),
            is_remote=shared or bool(round_trip),
        )  # fmt: skip
        if shared:
            host.up.send(b"\r", host.now)  # ready
        seconds = seconds or LONGEST
        while host.game.status == "playing" and host.game.seconds < seconds:
            assert not host.wait(0.5).scene.is_paused, "the game paused itself on a sound link"
    ended, run = host.game, host.scene.room.match.run()
    return Played(run.score, ended.seconds, ended.status != "playing", run, host.presses)
