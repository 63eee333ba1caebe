"""Watching a recorded run: pause, speed, step and seek."""

from termgames.app.choice import FRAME_RATE
from termgames.app.keeper import RESTORE_TICKS
from termgames.app.room import Room
from termgames.app.scenes.staged import SPEED_KEYS, StagedScene
from termgames.app.session import Session
from termgames.app.widgets import pill
from termgames.engine.match import Playback
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.games.view import AFTERGLOW_FRAMES
from termgames.games.view.art import clock
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip

SEEK_SECONDS = 10
HINTS = (("space", "pause"), ("+ -", "speed"), (", .", "step"), ("←→ 0-9", "seek"))


class ReplayScene(StagedScene):
    def __init__(self, session: Session, run: Run) -> None:
        self._run = run
        self._playback = Playback(run, catalog.start(run.setup))
        super().__init__(session, self._playback.game)
        self._room = Room(
            self.game, FRAME_RATE, lambda: self._playback.play_to(self.game.ticks + 1)
        )
        self._is_paused = False
        self._target: int | None = None  # of a seek that is under way

    def enter(self) -> None:
        self._settle()

    def key(self, key: Key, action: str) -> None:
        at = self.game.ticks if self._target is None else self._target
        if key.kind == "release":
            return
        if action == "quit":
            self.session.pop()
            return
        self.shows_help = action == "help" and not self.shows_help
        if action in ("pause", "jump"):
            self._is_paused = not self._is_paused
        elif key.name in SPEED_KEYS:
            most = self.session.services.max_tick_rate
            self._room.change_speed(SPEED_KEYS[key.name], most, self.session.now)
        elif key.name in (",", "."):
            self._is_paused = True
            self._seek(at + (1 if key.name == "." else -1))
        elif action in ("left", "right") and not key.name.isdigit():
            self._seek(at + SEEK_SECONDS * self.game.tick_rate * (1 if action == "right" else -1))
        elif key.name in tuple("0123456789"):
            self._seek(self._run.ticks * int(key.name) // 10)
        elif action == "restart" or key.name in ("home", "end"):
            self._seek(self._run.ticks if key.name == "end" else 0)
        else:
            return
        self._settle()

    def _seek(self, tick: int) -> None:
        """Going back reruns from the start. The old picture stays until the new one is ready."""
        self._target = max(0, min(tick, self._run.ticks))
        if self._target < self._playback.game.ticks:
            self._playback = Playback(self._run, catalog.start(self._run.setup))

    def _settle(self) -> None:
        self._room.stop()
        if self._target is None and not (self._is_paused or self._playback.finished):
            self._room.start(self.session.now + 1 / self.game.tick_rate)
        self.deadline = self._room.deadline if self._target is None else self.session.now

    def update(self) -> None:
        playback = self._playback
        if self._target is None:
            self._room.advance(self.session.now)
            self.deadline = None if playback.finished else self._room.deadline
            return
        playback.play_to(min(self._target, playback.game.ticks + RESTORE_TICKS))
        if playback.game.ticks >= self._target or playback.finished:
            self.game = self._room.game = playback.game
            self._target = None
        self._settle()

    def interrupt(self, resumes: bool) -> None:
        if not resumes:
            self._is_paused = True
            self._settle()

    def draw(self) -> Frame:
        game, run, speed = self.game, self._run, self._room.speed
        times = f"{clock(round(game.seconds), 1)} {100 * game.ticks // max(1, run.ticks)}%"
        note = times + (f" x{speed:g} " if speed != 1 else " ") + clip(run.player, 16)
        afterglow = 0 if game.status == "playing" else AFTERGLOW_FRAMES
        frame = self.stage.draw(note, HINTS + self.hints("quit"), afterglow=afterglow)
        if self._playback.finished:
            pill(frame, "You win" if game.status == "won" else "Game over")
        elif self._is_paused:
            pill(frame, "Paused")
        self.draw_extras(frame)
        return frame
