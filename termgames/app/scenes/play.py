"""Playing any game, alone or in a shared room. These are the effects that `play_states` names."""

from collections.abc import Callable

from termgames.api.view import OUTRO_FRAMES
from termgames.app.cards import result_card
from termgames.app.config import GameConfig
from termgames.app.controls import Controls
from termgames.app.decoration import CONFETTI_SECONDS, confetti
from termgames.app.game_screen import ending
from termgames.app.lobby import SharedRoom
from termgames.app.play_states import TRANSITIONS, Effect, Event, State
from termgames.app.retry_guard import RetryGuard
from termgames.app.room import PilotRoom, Room
from termgames.app.run_store import Outcome, RunStore
from termgames.app.scenes.game import SLICE_TICKS, SPEED_KEYS, GameScene
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Session
from termgames.app.solo_room import SoloRoom
from termgames.app.widgets import Hints, pill, round_trip
from termgames.engine.errors import BadInput
from termgames.engine.inputs import BUTTONS, Input
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.storage.store import SavedRun, Slot
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key

COUNT_FROM, COUNT_SECONDS = 3, 0.5
OUTRO_SECONDS = 0.05  # a frame
LOAD_PATIENCE = 2.0  # seconds to wait for a busy disk before playing without it
MAX_KEPT_KEYS = 16
REPLAY_KEY = "v"
_KEY_EVENTS: tuple[Event, ...] = ("pause", "restart", "enter", "space")


class PlayScene(GameScene):
    shows_keys = True

    def __init__(self, session: Session, config: GameConfig, resumes_saved: bool = True) -> None:
        self.session, self.is_shared = session, config.setup.shared
        if self.is_shared and (lobby := session.services.lobby):
            shared, seat = lobby.join(config, session.name, self._on_shared_tick)
            super().__init__(session, shared, seat)
            config, self.has_picture = shared.config, False  # until a tick has seated us
        else:
            match = Match(catalog.start(config.setup))
            super().__init__(session, self._room_for(match, config), seats=match.game.seats)
        self.config, self._resumes_saved = config, resumes_saved
        self.store = None if config.autopilot else self._store_for(None)
        self.state: State = "loading"
        self.is_paused = self._has_moved = False
        self._controls = [Controls(self.mode) for _ in self.key_map.names or [0]]
        self._key, self._kept_keys = (Key(""), ""), list[tuple[Key, str]]()
        self._saved: tuple[SavedRun, Match] | None = None  # while it is being rerun
        self._guard = RetryGuard()
        self._count = self._outro = self._started = 0
        self._hints: dict[bool, Hints] = {
            False: self.steering_hints()
            + self.hints(*["pause"] * (not self.is_shared), "help", "quit"),
            True: self.hints("help", "quit", pause="continue", restart="start anew"),
        }  # by `is_paused`
        if isinstance(self.room, SharedRoom):
            self.screens.share(self.room.screens, self._hints[False])

    def _room_for(self, match: Match, config: GameConfig) -> Room:
        if config.autopilot:
            return PilotRoom(match, config.frame_rate)
        session = self.session
        lag, inputs = session.settings.lag, session.services.max_inputs
        if isinstance(lag, int) and session.services.lobby:
            lag = "auto"  # a server measures, since its ranks are compared
        return SoloRoom(match, config.frame_rate, inputs, lambda: session.latency, lag)

    def _store_for(self, saved: SavedRun | None) -> RunStore:
        store = RunStore(self.session, self.config, self.seat, saved)
        store.fairness.is_practice |= len(self.key_map.names) > 1  # a duel has no one to rank
        return store

    def steering_hints(self) -> Hints:
        return (("+ -", "speed"),) if self.config.autopilot else super().steering_hints()

    # Events.

    def _on(self, *events: Event) -> None:
        """Follow the table, for the first of these events that means something now."""
        for event in events:
            if row := TRANSITIONS.get((self.state, event)):
                if row[0] != self.state:
                    self._set_state(row[0])
                for effect in row[1]:
                    _EFFECTS[effect](self)
                return

    def _set_state(self, state: State) -> None:
        self.state, self.deadline, is_played = state, None, self.store is not None
        self.is_paused = state in ("idle", "paused", "away")
        self.is_live = is_played and state in ("playing", "live")
        self.wants_releases = is_played and bool(self.mode.holds) and not self.is_paused
        self.wants_releases &= state != "over"

    def enter(self) -> None:
        session, store = self.session, self.store
        if self.state != "loading":
            return  # back from its replay
        if not store or self.is_shared:
            self._on("joined" if store else "autopilot")
        elif self._resumes_saved and store.is_resumable:
            if lobby := session.services.lobby:
                lobby.claim(session.services.owner, self.config.slot, session.now)
            self.deadline = session.now + LOAD_PATIENCE
            store.fetch_saved(self._on_saved)
        else:
            self._load()
        session.presence.activity = self

    def key(self, key: Key, action: str) -> None:
        self._key = key, action
        is_move = action in ("", *BUTTONS) and key.name in self.key_map.moves and self.store
        if key.kind != "press":
            if is_move and self.is_live:
                self._on("move")
        elif action == "quit":
            self._on("hidden")
            self.session.pop()
        elif self.state == "loading":
            self._on("key")
        elif self.help_page is not None:
            self.turn_help()
            self._on("move") if is_move and self.is_shared else self.resume()
        elif action == "help":
            self.interrupt(resumes=True)
            self.turn_help()
        elif self.config.autopilot and key.name in SPEED_KEYS:
            most = self.session.services.max_tick_rate
            self.room.change_speed(SPEED_KEYS[key.name], most, self.session.now)
            self.deadline = self.room.deadline or self.deadline
        else:
            if self.is_shared:
                self.session.notify("")
            events: list[Event] = [each for each in _KEY_EVENTS if each in (action, key.name)]
            if key.name in ("enter", "space") and self._guard.is_deliberate(self.session.now):
                events.append("retry")
            if (key.name, action) == (REPLAY_KEY, ""):
                events.append("watch")
            self._on("move", *events, "key") if is_move else self._on(*events, "key")

    def update(self) -> None:
        self._on("timer")

    def interrupt(self, resumes: bool) -> None:
        if not resumes:
            self._on("hidden")
        elif self.store:  # an autopilot plays on behind other windows
            self._on("blur")

    def resume(self) -> None:
        if self.help_page is None:
            self._on("focus")

    def wait_for_key(self) -> None:
        if self.room.clock and not self.is_shared:
            self.room.clock.catches_up = True

    def hand_over(self, slot: Slot, now: float) -> None:
        if (
            self.store
            and self.store.is_resumable
            and slot == self.config.slot
            and self.state != "over"
        ):
            self.session.now = now
            self.session.pop()
            self.session.notify("Your game has moved to your newer connection.")
            self.session.refresh()

    def leave(self) -> None:
        session, room, store = self.session, self.room, self.store
        session.presence.activity = None
        session.presence.tell_watchers()
        if isinstance(room, SharedRoom) and store and session.services.lobby:
            if self.has_picture and self.game.final_score(self.seat):
                store.finish(room.match)
            session.services.lobby.leave(room, self.seat)
        elif isinstance(room, SoloRoom) and store and not store.is_resumable:
            room.accept_crash()
            if self.game.ticks:
                store.finish(room.match)
        else:
            self._on("dropped")

    def _on_saved(self, saved: SavedRun | None) -> None:
        if self.state != "loading":
            if saved:
                self.session.notify("The disk was busy. Your saved run will be there next time.")
            return
        self.deadline = self.session.now
        try:
            self._saved = saved and (saved, Match(catalog.start(saved.run.setup), saved.run))
        except BadInput as error:
            self.session.notify(f"The saved run cannot be opened: {error}")

    def _on_shared_tick(self, now: float) -> None:
        self.has_picture = bool(self.room.match.players[self.seat])
        self._after_tick(now)
        self.session.refresh()

    def _after_tick(self, now: float) -> None:
        for seat, controls in enumerate(self._controls):
            if controls.is_unsure and (given := controls.overdue(now)):
                self._send(seat, given, now)
        if self.room.is_over:
            self._on("ended")
        elif self.store:
            self.store.checkpoint(self.room.match)

    def _send(self, seat: int, given: Input, now: float) -> None:
        room, session = self.room, self.session
        if isinstance(room, SoloRoom):
            room.send(seat, given, now)
            self.deadline = now if room.is_over else room.deadline
        elif isinstance(room, SharedRoom):
            is_off = session.settings.lag == "off"
            room.send(self.seat, given, None if is_off else session.latency, now)

    # Effects.

    def _keep_key(self) -> None:
        self._kept_keys = [*self._kept_keys, self._key][:MAX_KEPT_KEYS]

    def _load(self) -> None:
        if self._saved:
            saved, match = self._saved
            match.play_to(min(saved.run.ticks, match.game.ticks + SLICE_TICKS))
            if match.game.ticks < saved.run.ticks and match.game.status == "playing":
                return  # the deadline has passed, so the next slice follows at once
            self.room, self.store = self._room_for(match, self.config), self._store_for(saved)
        if self.store:
            self.store.fetch_best()
        self._on("restored" if self._saved else "fresh")
        self._saved = None

    def _use_kept_keys(self) -> None:
        for key, action in self._kept_keys:
            self.key(key, action)
            if self.session.presence.activity is not self:
                return
        if self.is_live:
            self._advance()

    def _start(self) -> None:
        self.room.start(self.session.now)
        self.deadline, self._started, self._has_moved = self.room.deadline, self.game.ticks, False

    def _steer(self) -> None:
        key, session, self._has_moved = self._key[0], self.session, True
        for seat, action in self.key_map.moves[key.name]:
            given = self._controls[seat].key(key, action, session.now, session.releases)
            self._send(seat, given, session.now)

    def _advance(self) -> None:
        session = self.session
        if self.is_live and (down_at := session.latency.down_at) and session.now >= down_at:
            session.notify("The link went silent, so the game is paused.")
            self._on("dropped")
            return
        self.room.advance(session.now)
        self.deadline = self.room.deadline
        self._after_tick(session.now)

    def _stop(self) -> None:
        self.room.stop()
        stretch = self.game.ticks - self._started, self.game.tick_rate, self._has_moved
        if self.store and self.store.fairness.pause(*stretch):
            self.store.become_practice("Stepping by pause")

    def _go_back(self) -> None:
        room, store = self.room, self.store
        if isinstance(room, SoloRoom) and store:
            if room.crash and store.fairness.undo_death():
                room.match.seek(room.crash.tick)
                store.finish(room.match)
                store.become_practice("A second unseen death fixed your score")
                room.match.seek(room.crash.tick - 1)
            room.drop_unseen(self.session.now)

    def _save(self) -> None:
        for seat, controls in enumerate(self._controls):
            self.room.match.send(seat, controls.let_go())
        if self.store:
            self.store.save(self.room.match)

    def _start_count(self) -> None:
        self.session.notify("")
        self._count, self.deadline = COUNT_FROM, self.session.now + COUNT_SECONDS

    def _count_down(self) -> None:
        self._count, self.deadline = self._count - 1, self.session.now + COUNT_SECONDS
        if not self._count:
            self._on("counted")

    def _finish(self) -> None:
        self.deadline = self.session.now + OUTRO_SECONDS
        if self.game.status == "playing":
            self.session.notify("This run is as long as a run can be, so it ends here.")
        if self.store:
            self.store.finish(self.room.match)

    def _play_outro(self) -> None:
        self._outro += 1
        self.deadline = self.session.now + OUTRO_SECONDS if self._outro < OUTRO_FRAMES else None
        if self._outro == OUTRO_FRAMES:
            self._guard.shown_at = self.session.now

    def _watch(self) -> None:
        if self.store and self._outro == OUTRO_FRAMES:
            self.session.push(ReplayScene(self.session, self.room.match.run(0, self.session.name)))

    def _restart(self) -> None:
        if self.store and not self.is_shared:
            self.store.discard()
        config = self.config.again(self.session.services.today())
        self.session.replace(PlayScene(self.session, config, resumes_saved=False))

    # The picture.

    def next_frame(self) -> float | None:
        is_celebrating = self._celebrated() is not None
        return self.session.now + OUTRO_SECONDS if is_celebrating else super().next_frame()

    def _celebrated(self) -> float | None:
        """For how long the confetti has been falling, if it is."""
        session, shown_at = self.session, self._guard.shown_at
        if not (shown_at and self.store and self.store.outcome.best_at) or session.is_link_slow:
            return None
        seconds = session.now - max(shown_at, self.store.outcome.best_at)
        return seconds if seconds < CONFETTI_SECONDS else None

    def draw(self) -> Frame:
        session, state, store = self.session, self.state, self.store
        note = store.note if store else f"Autopilot x{self.room.speed:g}"
        if self.is_shared or self.key_map.names:
            note = self.config.room and f"Room {self.config.room}"
        hints = self._hints[self.is_paused]
        if state == "over":
            hints = (
                ("space", "again"),
                *[(REPLAY_KEY, "replay")] * bool(store),
                *self.hints("quit"),
            )
        if state == "playing" and session.notice:
            hints = ((session.notice, ""),)  # nothing covers the board of someone who is playing
        frame = self.draw_game(note, hints, self._outro)
        if store:
            round_trip(frame, session.latency.round_trip)
        if self.is_paused:
            pill(frame, "Paused")
        elif state == "counting":
            pill(frame, f"Ready  {self._count}", "green")
        elif state in ("loading", "ready"):
            pill(frame, "Loading") if self._saved else pill(frame, "Move to start", "green")
        elif self._outro == OUTRO_FRAMES:
            self._draw_result(frame, hints)
        if state != "playing" or self.help_page is not None:
            self.draw_extras(frame)
        return frame

    def _draw_result(self, frame: Frame, hints: Hints) -> None:
        game, view, blocks = self.game, self.screen.view, self.session.blocks
        outcome = self.store.outcome if self.store else Outcome("Autopilot runs are not recorded.")
        title, ink = ending(game), "green" if game.status == "won" else "red"
        score: int | None = game.score
        lines = [(outcome.standing, "yellow"), (outcome.target, "text")]
        if game.winner is not None:
            title, ink, score, lines = f"{view.name_of(game.winner)} wins", "green", None, []
        elif outcome.best_at:
            ink = "yellow"
            if (seconds := self._celebrated()) is not None:
                confetti(frame, seconds, blocks)
        lines = [(view.verdict(), "dim"), *[("", "text")] * bool(lines), *lines, ("", "text")]
        lines.append(("   ".join(" ".join(hint) for hint in hints), "text"))
        result_card(frame, title, ink, score, lines, blocks)


_EFFECTS: dict[Effect, Callable[[PlayScene], None]] = {
    "keep_key": PlayScene._keep_key,
    "load": PlayScene._load,
    "use_kept_keys": PlayScene._use_kept_keys,
    "start": PlayScene._start,
    "steer": PlayScene._steer,
    "advance": PlayScene._advance,
    "stop": PlayScene._stop,
    "go_back": PlayScene._go_back,
    "save": PlayScene._save,
    "start_count": PlayScene._start_count,
    "count": PlayScene._count_down,
    "finish": PlayScene._finish,
    "outro": PlayScene._play_outro,
    "restart": PlayScene._restart,
    "watch": PlayScene._watch,
}
