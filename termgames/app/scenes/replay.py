"""Watching a recorded run: pause, speed, step and seek."""

from termgames.api.art import clock
from termgames.api.view import OUTRO_FRAMES
from termgames.app.game_screen import ending
from termgames.app.room import Room
from termgames.app.scenes.game import SLICE_TICKS, SPEED_KEYS, GameScene
from termgames.app.session import Session
from termgames.app.widgets import pill
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip

FRAME_RATE = 30
SEEK_SECONDS = 10
HINTS = (("space", "pause"), ("+ -", "speed"), (", .", "step"), ("←→ 0-9", "seek"))


class ReplayScene(GameScene):
    def __init__(self, session: Session, run: Run) -> None:
        match = Match(catalog.start(run.setup), run, seekable=True)
        super().__init__(session, Room(match, FRAME_RATE, run.ticks, match.recorded + 1), run.seat)
        self._run = run
        self._is_paused = False
        self._target: int | None = None  # of a seek that is under way

    def enter(self) -> None:
        self._schedule()

    def key(self, key: Key, action: str) -> None:
        at = self.game.ticks if self._target is None else self._target
        if key.kind == "release":
            return
        if action == "quit" or (key.name == "escape" and self.help_page is None):
            self.session.pop()
            return
        if action == "help" or self.help_page is not None:
            self.turn_help()
        if key.name in tuple("0123456789"):
            self._seek(self._run.ticks * int(key.name) // 10)
        elif action in ("pause", "jump") and key.name != "escape":
            self._is_paused = not self._is_paused
        elif key.name in SPEED_KEYS:
            most = self.session.services.max_tick_rate
            self.room.change_speed(SPEED_KEYS[key.name], most, self.session.now)
        elif key.name in (",", "."):
            self._is_paused = True
            self._seek(at + (1 if key.name == "." else -1))
        elif action in ("left", "right"):
            self._seek(at + SEEK_SECONDS * self.game.tick_rate * (1 if action == "right" else -1))
        elif action == "restart" or key.name in ("home", "end"):
            self._seek(self._run.ticks if key.name == "end" else 0)
        else:
            return
        self._schedule()

    def _seek(self, tick: int) -> None:
        self._target = max(0, min(tick, self._run.ticks))
        self.room.match.jump_toward(self._target)

    def _schedule(self) -> None:
        room = self.room
        room.stop()
        if self._target is None and not (self._is_paused or room.is_over):
            room.start(self.session.now + 1 / self.game.tick_rate)
        self.deadline = room.deadline if self._target is None else self.session.now
        self.is_watching = room.clock is not None

    def update(self) -> None:
        if self._target is None:
            self.room.advance(self.session.now)
            self.deadline = self.room.deadline
            return
        self.room.match.play_to(min(self._target, self.game.ticks + SLICE_TICKS))
        if self.game.ticks >= self._target or self.room.is_over:
            self._target = None
        self._schedule()

    def interrupt(self, resumes: bool) -> None:
        if not resumes:
            self._is_paused = True
            self._schedule()

    def draw(self) -> Frame:
        game, run, speed = self.game, self._run, self.room.speed
        times = f"{clock(round(game.seconds), 1)} {100 * game.ticks // max(1, run.ticks)}%"
        note = times + (f" x{speed:g} " if speed != 1 else " ") + clip(run.player, 16)
        outro = 0 if game.status == "playing" else OUTRO_FRAMES
        frame = self.draw_game(note, HINTS + self.hints("quit"), outro)
        if self.room.is_over:
            pill(frame, ending(game, run.player if run.player != self.session.name else ""))
        elif self._is_paused:
            pill(frame, "Paused")
        self.draw_extras(frame)
        return frame
