"""A place in a shared room: waiting, playing or watching a round, and its podium."""

from termgames.api.view import OUTRO_FRAMES
from termgames.app.cards import podium_card, waiting_card
from termgames.app.config import GameConfig, room_command
from termgames.app.controls import Controls
from termgames.app.lobby import Lobby
from termgames.app.run_store import RunStore
from termgames.app.scenes.game import GameScene
from termgames.app.session import Session
from termgames.app.shared_room import PODIUM_SECONDS, Member, SharedRoom
from termgames.app.widgets import pill
from termgames.engine.inputs import BUTTONS, Input
from termgames.storage.store import Slot
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key

READING_SECONDS = 1.5  # of a podium, in which a key that is still being pressed does not count
KEY_SECONDS = 0.06  # a move gets a frame of its own if the next tick is further off than this


class RoomScene(GameScene):
    """The room runs on whatever one player does, so there is no pause."""

    room: SharedRoom
    is_shared = is_own = True
    is_paused = False

    def __init__(
        self, session: Session, config: GameConfig, lobby: Lobby, room: SharedRoom | None = None
    ) -> None:
        member = Member(session.presence.identity, session.name, self)
        room, self._member = lobby.join(config, member, session.now, room)
        super().__init__(session, room)
        self._lobby, self._controls = lobby, Controls(self.mode)
        self._store: RunStore | None = None  # of the round that is being played
        self._hints = self.steering_hints() + self.hints("help", "quit")
        self._is_quitting = self._has_moved = False
        self._share_screen()

    def _share_screen(self) -> None:
        """A slow link's picture has no decoration, so it cannot serve the others."""
        self.screens.share(self.room.screens, (self._hints, self.session.is_plain))

    def enter(self) -> None:
        self.session.presence.activity = self
        self.on_change(self.session.now)

    def on_change(self, now: float) -> None:
        room, seat = self.room, self._member.seat
        is_seated = seat is not None and room.match.players[seat] == self._member.name
        self.seat = seat if seat is not None and is_seated else self.game.ranking()[0]
        self.is_onlooker = not is_seated
        self.is_live = is_seated and room.phase == "playing"
        self.is_watching = room.phase == "playing" and not is_seated
        self.wants_releases = bool(self.mode.holds) and room.phase in ("counting", "playing")
        if self.is_live:
            if not self._store:
                self._store = RunStore(
                    self.session, room.config, self.seat, token=self._member.token
                )
            if self._controls.is_unsure and (given := self._controls.overdue(now)):
                self._send(given, now)
            self._store.checkpoint(room.match)
        elif self._store:
            self._finish(self._store)
            self._store, self._has_moved, self._controls = None, False, Controls(self.mode)
        self.session.refresh()

    def _finish(self, store: RunStore) -> None:
        if self._has_moved or self.game.final_score(self.seat):
            store.finish(self.room.match)

    def key(self, key: Key, action: str) -> None:
        session, room = self.session, self.room
        moves = self.key_map.moves.get(key.name, []) if action in ("", *BUTTONS) else []
        for _, move in moves if self.is_live else ():
            self._has_moved = True
            self._send(self._controls.key(key, move, session.now, session.releases), session.now)
            session.is_stale |= (room.deadline or 0) - session.now > KEY_SECONDS
        if key.kind != "press":
            return
        session.notify("")
        if action == "quit":
            self._is_quitting = True
            session.pop()
        elif action == "help" or self.help_page is not None:
            self.turn_help()
            session.refresh()
        elif room.phase in ("waiting", "podium") and (moves or key.name in ("enter", "space")):
            shown_for = session.now - room.phase_ends + PODIUM_SECONDS
            self._member.is_ready |= room.phase == "waiting" or shown_for > READING_SECONDS

    def _send(self, given: Input, now: float) -> None:
        latency = None if self.session.settings.lag == "off" else self.session.latency
        self.room.send(self.seat, given, latency, now)

    def give_way(self, now: float) -> None:
        session = self.session
        if (down_at := session.latency.down_at) is not None and now >= down_at:
            session.now = now
            session.pop()
            session.presence.tell("Your seat has gone to your newer connection.")

    def hand_over(self, slot: Slot, now: float) -> None:
        """A seat is no saved run."""

    def leave(self) -> None:
        session = self.session
        may_return = session.may_return and not self._is_quitting
        if self._store and not may_return:
            self._finish(self._store)
        elif self._store:
            self._store.save(self.room.match)
        self.room.remove(self._member, may_return, session.now)
        self._lobby.challenges.withdraw(session.presence, session.now)
        session.presence.activity = None
        session.presence.tell_watchers()

    def draw(self) -> Frame:
        session, room, game = self.session, self.room, self.game
        self._share_screen()
        name = room.config.room
        outro = OUTRO_FRAMES if room.phase == "podium" else 0
        note = f"Room {name}{', practice' if room.config.is_seeded else ''}" if name else ""
        frame = self.draw_game(note, self._hints, outro)
        if self.is_watching and self._member.seat is None:
            pill(frame, "You play in the next round", "cyan")
        elif room.phase == "counting":
            pill(frame, f"Ready  {max(1, room.count(session.now))}", "green")
        elif room.phase == "waiting":
            people = [(member.name, member.is_ready) for member in room.present]
            command = f"{session.services.ssh_command} {room_command(room.config)}"
            waiting_card(frame, f"Room {name}", people, command, self._prompt())
        elif room.phase == "podium":
            view, ranking = self.screen.view, game.ranking()
            ranked = [
                (view.name_of(seat) or room.names[seat], game.final_score(seat)) for seat in ranking
            ]
            title = "You win" if ranking[0] == self._member.seat else f"{ranked[0][0]} wins"
            if game.winner is None and len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
                title = "A draw"
            podium_card(frame, title, ranked, self._prompt(), session.blocks)
        self.draw_extras(frame)
        return frame

    def _prompt(self) -> str:
        room = self.room
        if not room.config.room:
            return f"Next round in {room.count(self.session.now)}"
        if not self._member.is_ready:
            return (
                "Press Enter when you are ready"
                if room.phase == "waiting"
                else "Enter for a rematch"
            )
        late = [member.name for member in room.present if not member.is_ready]
        return f"Waiting for {', '.join(late) or 'an answer'}"
