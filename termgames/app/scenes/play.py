"""Playing alone: start, pause, game over and restart, once for every game."""

from typing import Literal

from termgames.app.choice import Choice
from termgames.app.controls import DUEL_KEYS, Controls, duel_bindings
from termgames.app.keeper import Keeper
from termgames.app.room import Room
from termgames.app.scenes.staged import SPEED_KEYS, StagedScene
from termgames.app.session import Session
from termgames.app.widgets import Hints, card, pill
from termgames.engine.game import ACTIONS, Game
from termgames.games import catalog
from termgames.games.view import AFTERGLOW_FRAMES
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key

State = Literal["loading", "ready", "playing", "paused", "counting", "over"]
COUNT_FROM, COUNT_SECONDS = 3, 0.5
AFTERGLOW_SECONDS = 0.05  # a frame
LOAD_PATIENCE = 2.0  # seconds to wait for a busy disk before playing without it
MAX_EARLY_KEYS = 16


class PlayScene(StagedScene):
    def __init__(self, session: Session, choice: Choice, resumes_saved: bool = True) -> None:
        super().__init__(session, catalog.start(choice.setup))
        self.choice = choice
        self.controls = Controls(self.mode)
        self.keeper = None if choice.autopilot else Keeper(session, choice, self.game, self._rewind)
        self._pilot = catalog.autopilot(self.game) if choice.autopilot else None
        self._is_duel = choice.setup.options.get("players") == 2
        self.room = Room(self.game, choice.frame_rate, self._step)
        self.state: State = "loading" if resumes_saved and self.keeper else "ready"
        self._count = self._afterglow = 0
        self._resumes = False
        self._early_keys: list[tuple[Key, str]] = []
        if self._is_duel:
            self.keys = duel_bindings(self.keys)
        self._hints: dict[State, Hints] = {
            "playing": self.steering_hints() + self.hints("pause", "help", "quit"),
            "paused": self.hints("help", "quit", pause="continue", restart="start anew"),
            "over": self.hints("restart", "quit"),
        }

    def steering_hints(self) -> Hints:
        if self._pilot:
            return (("+ -", "speed"),)
        return (("wasd", "against"), ("arrows", "")) if self._is_duel else super().steering_hints()

    @property
    def wants_releases(self) -> bool:
        is_live = self.state in ("ready", "counting", "playing")
        return is_live and bool(self.mode.holds) and not self._pilot

    def enter(self) -> None:
        if not self.keeper:
            self._play()
            return
        self.keeper.open(self._found_save if self.state == "loading" else None)
        if self.state == "loading":
            self.deadline = self.session.now + LOAD_PATIENCE

    def _found_save(self) -> None:
        if self.state == "loading":
            self.deadline = self.session.now
        elif self.keeper and self.keeper.forgo_restoring():
            self.session.notice = "The disk was busy. Your saved run will be there next time."

    def _rewind(self) -> None:
        self._pause()
        self.controls.take()
        self.state, self.deadline, self._afterglow = "loading", self.session.now, 0

    def _load(self, keeper: Keeper) -> None:
        if not keeper.restore_some():
            self.deadline = self.session.now
            return
        self._use(keeper.game)
        self.state, self.deadline = "paused" if self.game.ticks else "ready", None
        early_keys, self._early_keys = self._early_keys, []
        for key, action in early_keys:
            if self.session.scenes[-1:] == [self]:
                self.key(key, action)
        if self.room.clock:
            self.update()

    def _use(self, game: Game) -> None:
        self.game = self.room.game = game

    def key(self, key: Key, action: str) -> None:
        state = self.state
        move = action if action in ACTIONS else ""
        if self._is_duel:
            move = DUEL_KEYS.get(key.name, "")
            action = next((name for name, keys in self.keys.items() if key.name in keys), "")
        if self._pilot:
            move = ""
        if move and state == "playing":
            self._steer(key, move)
        elif key.kind != "press":
            return
        elif action == "quit":
            self._acknowledge()
            self.session.pop()
        elif state == "loading":
            self._early_keys = [*self._early_keys, (key, action)][:MAX_EARLY_KEYS]
        elif self.shows_help:
            self.shows_help = False
            self.resume()
        elif action == "help":
            self.interrupt(resumes=True)
            self.shows_help = True
        elif self._pilot and key.name in SPEED_KEYS:
            most = self.session.services.max_tick_rate
            self.room.change_speed(SPEED_KEYS[key.name], most, self.session.now)
            self.deadline = self.room.deadline or self.deadline
        elif state == "counting" or (state == "ready" and move):
            self._play()
            if move:
                self._steer(key, move)
        elif action == "restart" and state in ("paused", "over"):
            self._restart()
        elif state == "paused" and (action == "pause" or key.name in ("enter", "space")):
            self._count_down()
        elif state == "over" and key.name == "enter":
            self._restart()
        elif action == "pause" and state != "over":
            self._pause()

    def _steer(self, key: Key, move: str) -> None:
        session, room = self.session, self.room
        if room.frame_rate < self.game.tick_rate and room.clock:
            room.advance(session.now - 1 / self.game.tick_rate)  # ticks that wait for a frame
        self.controls.key(key, move, session.now, session.releases)

    def _step(self) -> None:
        if self.keeper:
            self.keeper.step(self.controls.take(), self.controls.held)
        elif self._pilot:
            self.game.step(*self._pilot())

    def update(self) -> None:
        now = self.session.now
        if self.state == "playing":
            if self.room.clock:
                self.room.advance(now)
            self.deadline = self.room.deadline
            if self.game.status != "playing":
                self.state, self.deadline = "over", now + AFTERGLOW_SECONDS
                if self.keeper:
                    self.keeper.finish()
            elif self.keeper and not self.keeper.tend(now):
                self._pause()
        elif self.state == "loading" and self.keeper:
            self._load(self.keeper)
        elif self.state == "counting":
            self._count -= 1
            self.deadline = now + COUNT_SECONDS
            if not self._count:
                self._play()
        else:
            self._afterglow += 1
            self.deadline = now + AFTERGLOW_SECONDS if self._afterglow < AFTERGLOW_FRAMES else None

    def _play(self) -> None:
        self.state = "playing"
        self.room.start(self.session.now)
        self.deadline = self.room.deadline

    def _pause(self) -> None:
        self.state, self.deadline, self._resumes = "paused", None, False
        self.room.stop()
        self.controls.let_go()
        if self.keeper:
            self.keeper.save()

    def _count_down(self) -> None:
        self.state, self._count, self.session.notice = "counting", COUNT_FROM, ""
        self.deadline = self.session.now + COUNT_SECONDS
        if not self.game.ticks:
            self.state, self.deadline = "ready", None

    def _restart(self) -> None:
        self._acknowledge()
        if self.keeper:
            self.keeper.abandon()
        choice = self.choice.again(self.session.services.today())
        self.session.replace(PlayScene(self.session, choice, resumes_saved=False))

    def _acknowledge(self) -> None:
        if self.keeper:
            self.keeper.confirmed()

    def interrupt(self, resumes: bool) -> None:
        # An autopilot plays on behind other windows.
        if self.state in ("playing", "counting") and (self.keeper or not resumes):
            self._pause()
            self._resumes = resumes

    def resume(self) -> None:
        if self.state == "paused" and self._resumes and not self.shows_help:
            self._count_down()

    def leave(self) -> None:
        if self.keeper:
            self.keeper.close()

    def draw(self) -> Frame:
        state = self.state
        note = self.keeper.note if self.keeper else f"Autopilot x{self.room.speed:g}"
        hints = self._hints.get(state) or self._hints["playing"]
        if state == "playing" and self.session.notice:
            hints = ((self.session.notice, ""),)
        frame = self.stage.draw(note, hints, self.controls.presses, self._afterglow)
        if state == "playing" and not self.shows_help:
            return frame  # nothing covers the board of someone who is playing
        if state == "paused":
            pill(frame, "Paused")
        elif state == "counting":
            pill(frame, f"Ready  {self._count}", "green")
        elif state == "loading" and self.keeper and self.keeper.is_restoring:
            pill(frame, "Loading")
        elif state in ("loading", "ready"):
            pill(frame, "Move to start", "green")
        elif self._afterglow == AFTERGLOW_FRAMES:
            self._draw_result(frame)
        self.draw_extras(frame)
        return frame

    def _draw_result(self, frame: Frame) -> None:
        title, ink = ("You win", "green") if self.game.status == "won" else ("Game over", "red")
        lines = [
            (self.stage.view.verdict(), "dim"),
            ("", "text"),
            (f"Score {self.game.score}", "bright"),
            (self.keeper.outcome if self.keeper else "Autopilot runs are not recorded.", "yellow"),
            ("", "text"),
            ("   ".join(" ".join(hint) for hint in self._hints["over"]), "text"),
        ]
        card(frame, title, ink, lines)
