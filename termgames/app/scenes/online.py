"""Who is on the server, and the ways to play with them."""

from collections.abc import Callable
from functools import partial

from termgames.app.config import GameConfig, room_kinds
from termgames.app.lobby import Lobby, private_name
from termgames.app.presence import Presence
from termgames.app.scenes.launch import answer_invitation, show_invitation
from termgames.app.scenes.lists import ListScene
from termgames.app.scenes.room import RoomScene
from termgames.app.scenes.watch import WatchScene
from termgames.app.session import Session
from termgames.app.shared_room import SharedRoom
from termgames.engine.errors import BadInput
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import fit

REFRESH_SECONDS = 2


class ActionsScene(ListScene):
    """Each row does something, with the kind of room that left and right choose."""

    ink = "blue"
    hints = (("←→", "game"), ("↑↓", "choose"), ("enter", "go"))

    def __init__(self, session: Session, lobby: Lobby, kind: int = 0) -> None:
        super().__init__(session)
        self.lobby, self.kind, self._kinds = lobby, kind, list(room_kinds())
        self._actions: list[tuple[str, Callable[[], object]]] = []

    def actions(self) -> list[tuple[str, Callable[[], object]]]:
        raise NotImplementedError

    def config(self, name: str) -> GameConfig:
        return room_kinds()[self._kinds[self.kind]](name)

    def enter(self) -> None:
        self.update()

    def update(self) -> None:
        self._actions = self.actions()
        self.selected = min(self.selected, len(self._actions) - 1)
        self.deadline = self.session.now + REFRESH_SECONDS

    def subtitle(self) -> str:
        return f"◀ {self._kinds[self.kind].capitalize()} ▶"

    def turn(self, step: int) -> None:
        self.kind = (self.kind + step) % len(self._kinds)
        self.update()

    def rows(self) -> list[str]:
        return [text for text, _ in self._actions]

    def key(self, key: Key, action: str) -> None:
        if not answer_invitation(self.session, key):
            super().key(key, action)

    def pick(self) -> None:
        try:
            self._actions[self.selected][1]()
        except BadInput as error:
            self.session.notify(f"Sorry, {error}.")

    def enter_room(self, config: GameConfig, room: SharedRoom | None = None) -> RoomScene:
        self.session.push(scene := RoomScene(self.session, config, self.lobby, room))
        return scene

    def draw(self) -> Frame:
        show_invitation(self.session, frame := super().draw())
        return frame


class OnlineScene(ActionsScene):
    title = "Online"

    def actions(self) -> list[tuple[str, Callable[[], object]]]:
        session, public = self.session, self.config("")
        rooms = (r for r in self.lobby.rooms if r.config.setup[:2] == public.setup[:2])
        playing = sum(len(room.present) for room in rooms if not room.config.room)
        actions: list[tuple[str, Callable[[], object]]] = [
            (f"Play in public ({playing} there now)", partial(self.enter_room, public)),
            ("Open a private room", lambda: self.enter_room(self.config(private_name()))),
        ]
        for other in self.lobby.players:
            if other is not session.presence:
                actions.append((fit(other.name, 18) + _doing(other), partial(self._open, other)))
        return actions

    def _open(self, player: Presence) -> None:
        self.session.push(PlayerScene(self.session, self.lobby, self.kind, player))


class PlayerScene(ActionsScene):
    title = "Player"

    def __init__(self, session: Session, lobby: Lobby, kind: int, player: Presence) -> None:
        super().__init__(session, lobby, kind)
        self._player = player

    def actions(self) -> list[tuple[str, Callable[[], object]]]:
        player = self._player
        actions: list[tuple[str, Callable[[], object]]] = [
            (f"Watch {player.name}", self._watch),
            (f"Challenge {player.name}", self._challenge),
        ]
        room = player.activity.room if player.activity else None
        if isinstance(room, SharedRoom) and not room.config.room:
            join = partial(self.enter_room, room.config, room)
            actions.append((f"Join {player.name}'s {room.spec.name}", join))
        return actions

    def _watch(self) -> None:
        if not self._player.allows_watching:
            raise BadInput(f"{self._player.name} does not want to be watched")
        self.session.push(WatchScene(self.session, self._player))

    def _challenge(self) -> None:
        session, challenges = self.session, self.lobby.challenges
        challenges.check(session.presence, self._player, session.now)
        room = self.enter_room(self.config(private_name())).room
        challenges.send(session.presence, self._player, room, session.now)


def _doing(player: Presence) -> str:
    if not player.activity:
        return "-"
    room = player.activity.room
    game, mode = room.match.game.setup[:2]
    if isinstance(room, SharedRoom):
        return f"{game} {room.spec.name}" + ", private" * bool(room.config.room)
    return f"{game} {mode}"
