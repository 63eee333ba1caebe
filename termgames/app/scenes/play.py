"""Playing any game at one terminal. These are the effects that `play_states` names."""

from collections.abc import Callable, Iterator

from termgames.api.view import OUTRO_FRAMES
from termgames.app.config import GameConfig
from termgames.app.controls import Controls
from termgames.app.ghost import Ghost
from termgames.app.play_states import TRANSITIONS, Effect, Event, State
from termgames.app.records import Records
from termgames.app.room import PilotRoom, Room
from termgames.app.run_store import RunStore, remember_mode
from termgames.app.scenes.game import SLICE_TICKS, SPEED_KEYS
from termgames.app.scenes.play_picture import OUTRO_SECONDS, REPLAY_KEY, PlayPicture
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Session
from termgames.app.solo_room import SoloRoom
from termgames.engine.errors import BadInput
from termgames.engine.inputs import BUTTONS, Input
from termgames.engine.match import Match
from termgames.games import catalog
from termgames.storage.store import Slot
from termgames.terminal.keys import Key

COUNT_FROM, COUNT_SECONDS = 3, 0.5
LOAD_PATIENCE = 2.0  # seconds to wait for a busy disk before playing without it
MAX_KEPT_KEYS = 16
_KEY_EVENTS: tuple[Event, ...] = ("pause", "restart", "enter", "space")


class PlayScene(PlayPicture):
    def __init__(
        self,
        session: Session,
        config: GameConfig,
        resumes_saved: bool = True,
        room: Room | None = None,
    ) -> None:
        """With a `room`, the keyboard has at most the first seat, and nothing is stored."""
        self.session = session
        if room:
            super().__init__(session, room, config, seats=1)
        else:
            match = Match(catalog.start(config.setup))
            super().__init__(session, self._room_for(match, config), config, match.game.seats)
        self._resumes_saved = resumes_saved
        self.store = None if config.autopilot or room else self._store_for(Records())
        self._controls = [Controls(self.mode) for _ in self.key_map.names or [0]]
        self._key, self._kept_keys = (Key(""), ""), list[tuple[Key, str]]()
        self._has_moved, self._started, self._stalled_at = False, 0, 0.0

    def _room_for(self, match: Match, config: GameConfig) -> Room:
        if config.autopilot:
            return PilotRoom(match, config.frame_rate)
        session = self.session
        lag, inputs = session.settings.lag, session.services.max_inputs
        if isinstance(lag, int) and session.services.lobby:
            lag = "auto"  # a server measures, since its ranks are compared
        return SoloRoom(match, config.frame_rate, inputs, lambda: session.latency, lag)

    def _store_for(self, found: Records) -> RunStore:
        store = RunStore(self.session, self.config, self.seat, found)
        store.fairness.is_practice |= len(self.key_map.names) > 1  # a duel has no one to rank
        return store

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
        self.state, self.deadline, is_played = state, None, not self.config.autopilot
        self.is_paused = state in ("idle", "paused", "away", "stalled")
        self.is_live = is_played and state == "playing"
        self.wants_releases = is_played and bool(self.mode.holds) and not self.is_paused
        self.wants_releases &= state != "over"

    def enter(self) -> None:
        session, store = self.session, self.store
        if self.state != "loading":
            return  # back from its replay
        if store:
            if store.is_resumable and (lobby := session.services.lobby):
                lobby.claim(session.services.owner, self.config.slot, session.now)
            self.deadline = session.now + LOAD_PATIENCE
            store.look_up(self._resumes_saved and not self.config.ghost, self._on_found)
        else:
            self._begin_unstored()
        session.presence.activity = self

    def _begin_unstored(self) -> None:
        self._on("autopilot")

    def key(self, key: Key, action: str) -> None:
        self._key = key, action
        if self.session.latency.confirmed >= self._stalled_at:
            self._on("confirmed")
        is_move = action in ("", *BUTTONS) and key.name in self.key_map.moves
        is_move &= not self.config.autopilot
        if key.kind != "press":
            if is_move and self.is_live:
                self._on("move")
        elif action == "quit":
            self.interrupt(resumes=False)
            self.session.pop()
        elif self.state == "loading":
            self._on("key")
        elif self.help_page is not None:
            self.turn_help()
            self.resume()
        elif action == "help":
            self.interrupt(resumes=True)
            self.turn_help()
        elif not (self.store or is_move) and key.name in SPEED_KEYS:
            most = self.session.services.max_tick_rate
            self.room.change_speed(SPEED_KEYS[key.name], most, self.session.now)
            self.deadline = self.room.deadline or self.deadline
        else:
            if not is_move:
                self._settle()
            events: list[Event] = [each for each in _KEY_EVENTS if each in (action, key.name)]
            if key.name in ("enter", "space") and self._guard.is_deliberate(self.session.now):
                events.append("retry")
            if (key.name, action) == (REPLAY_KEY, ""):
                events.append("watch")
            if is_move:
                events.insert(0, "move")
            self._on(*events, "key")

    def update(self) -> None:
        self._on("timer")

    def interrupt(self, resumes: bool) -> None:
        self._settle()
        if not resumes:
            self._on("hidden")
        elif not self.config.autopilot:  # an autopilot plays on behind other windows
            self._on("blur")

    def _settle(self) -> None:
        """A pause must not undo a crash that its player has seen."""
        if isinstance(self.room, SoloRoom):
            self.room.settle(self.session.now)
            if self.room.is_over:
                self._on("ended")

    def resume(self) -> None:
        if self.help_page is None:
            self._on("focus")

    def look_ahead(self) -> Iterator[float] | None:
        # Held keys and a ghost are brought up to date outside the match, so they cannot go ahead.
        if self.is_live and not (self.mode.holds or self._ghost):
            room, view = self.room, self.screen.view
            if view.draws_ahead and isinstance(room, SoloRoom) and not room.crash:
                return room.look_ahead(view.is_outdated)
        return None

    def defer_update(self) -> None:
        if self.room.clock:
            self.room.clock.catches_up = True

    def hand_over(self, slot: Slot, now: float) -> None:
        if self.store and slot == self.config.slot and self.state != "over":  # so it is on top
            self.session.now = now
            self.session.pop()
            self.session.presence.tell("Your game has moved to your newer connection.")

    def leave(self) -> None:
        session, room, store = self.session, self.room, self.store
        session.presence.activity = None
        session.presence.tell_watchers()
        if isinstance(room, SoloRoom) and store and not store.is_resumable:
            room.accept_crash()
            if self.game.ticks:
                store.finish(room.match)
        else:
            self._on("dropped")

    def _on_found(self, found: Records) -> None:
        if self.state != "loading":
            if found.saved:
                self.session.notify("The disk was busy. Your saved run will be there next time.")
            return
        self.deadline = self.session.now
        try:
            if found.saved:
                self._restoring = Match(catalog.start(found.saved.run.setup), found.saved.run)
        except BadInput as error:
            self.session.notify(f"The saved run cannot be opened: {error}")
            found = found._replace(saved=None)
        self._found = found

    def _after_tick(self, now: float) -> None:
        for seat, controls in enumerate(self._controls):
            if controls.is_unsure and (given := controls.overdue(now)):
                self._send(seat, given, now)
        if self._ghost:
            self._ghost.keep_up(self.game)
        if self.room.is_over:
            self._on("ended")
        elif self.store:
            self.store.checkpoint(self.room.match)

    def _send(self, seat: int, given: Input, now: float) -> None:
        if isinstance(room := self.room, SoloRoom):
            room.send(seat, given, now)
            self.deadline = now if room.is_over else room.deadline
        else:
            room.match.send(seat, given)

    # Effects.

    def _keep_key(self) -> None:
        self._kept_keys = [*self._kept_keys, self._key][:MAX_KEPT_KEYS]

    def _load(self) -> None:
        found, match = self._found, self._restoring
        if match and found.saved:
            last = found.saved.run.ticks
            match.play_to(min(last, match.game.ticks + SLICE_TICKS))
            if match.game.ticks < last and match.game.status == "playing":
                return  # the deadline has passed, so the next slice follows at once
            self.room, self._restoring = self._room_for(match, self.config), None
        self.store = store = self._store_for(found)
        if store.fairness.is_practice and found.leader and found.leader.setup == self.game.setup:
            self._ghost = Ghost(found.leader)
            self._ghost.keep_up(self.game)
        self._on("restored" if match else "fresh")

    def _use_kept_keys(self) -> None:
        for key, action in self._kept_keys:
            self.key(key, action)
            if self.session.presence.activity is not self:
                return
        if self.is_live:
            self._advance()

    def _start(self) -> None:
        if self.store and not (self.game.ticks or self.config.is_daily or self.config.ghost):
            remember_mode(self.session, *self.config.setup[:2])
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
            self.store.become_practice(self.room.match, "Stepping by pause")

    def _go_back(self) -> None:
        room, store = self.room, self.store
        if isinstance(room, SoloRoom) and store:
            if room.crash and store.fairness.undo_death():
                room.match.seek(room.crash.tick)
                store.finish(room.match)
                store.become_practice(room.match, "A second unseen death fixed your score")
                room.match.seek(room.crash.tick - 1)
            room.drop_unseen(self.session.now)
            self._stalled_at = self.session.now
            self.session.latency.ask_soon()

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
        if self.has_replay and self._outro == OUTRO_FRAMES:
            self.session.push(ReplayScene(self.session, self.room.match.run(0, self.player)))

    def _restart(self) -> None:
        if self.store:
            self.store.abandon(self.room.match)
        config = self.config.again(self.session.services.today())
        self.session.replace(self._scene_for(config))

    def _scene_for(self, config: GameConfig) -> "PlayScene":
        return PlayScene(self.session, config, resumes_saved=False)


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
