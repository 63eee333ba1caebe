"""Who is on the server, and the ways to play with them."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from termgames.app.config import GameConfig, room_kinds
from termgames.app.lobby import Lobby, private_name
from termgames.app.scenes.launch import answer_invitation, show_invitation
from termgames.app.scenes.lists import ListScene
from termgames.app.scenes.room import RoomScene
from termgames.app.scenes.watch import WatchScene
from termgames.app.session import Scene, Session
from termgames.app.transfer import Transfer
from termgames.engine.errors import BadInput
from termgames.storage.cluster import Online
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import fit

REFRESH_SECONDS = 1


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

    def enter_room(self, config: GameConfig) -> RoomScene:
        self.session.push(scene := RoomScene(self.session, config, self.lobby))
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
        for other in self.lobby.online(session.now):
            if other.id != session.presence.id:
                text = fit(other.name, 18) + (other.doing or "-")
                actions.append((text, partial(self._open, other)))
        return actions

    def _open(self, player: Online) -> None:
        self.session.push(PlayerScene(self.session, self.lobby, self.kind, player))


class PlayerScene(ActionsScene):
    title = "Player"

    def __init__(self, session: Session, lobby: Lobby, kind: int, player: Online) -> None:
        super().__init__(session, lobby, kind)
        self._player = player

    def _latest(self) -> Online | None:
        online = self.lobby.online(self.session.now)
        return next((each for each in online if each.id == self._player.id), None)

    def _present(self) -> Online:
        if not (player := self._latest()):
            raise BadInput(f"{self._player.name} has left")
        return player

    def actions(self) -> list[tuple[str, Callable[[], object]]]:
        name, latest = self._player.name, self._latest()
        actions: list[tuple[str, Callable[[], object]]] = [
            (f"Watch {name}", partial(self._visit, "watch")),
            (f"Challenge {name}", self._challenge),
        ]
        if latest and latest.room:
            actions.append(
                (f"Join {name}'s {latest.room.split()[1]}", partial(self._visit, "join"))
            )
        return actions

    def _visit(self, action: Literal["watch", "join"]) -> None:
        player = self._present()
        transfer = Transfer(action, player.id, player.node)
        if action == "watch" and not player.allows_watching:
            raise BadInput(f"{player.name} does not want to be watched")
        if player.node:
            self.session.transfer_to(transfer)
        else:
            self.session.push(visiting_scene(self.session, self.lobby, transfer))

    def _challenge(self) -> None:
        session, challenges, player = self.session, self.lobby.challenges, self._present()
        if not player.allows_challenges:
            raise BadInput(f"{player.name} takes no challenges")
        challenges.check(session.presence, player, session.now)
        room = self.enter_room(self.config(private_name())).room
        challenges.send(session.presence, player, room, session.now)


def visiting_scene(session: Session, lobby: Lobby, transfer: Transfer) -> Scene:
    """To watch or to join a player in this process."""
    if not (player := lobby.find(transfer.target)):
        raise BadInput("that player has left")
    if transfer.action == "watch":
        return WatchScene(session, player)
    if not (room := player.public_room):
        raise BadInput(f"{player.name} has left that room")
    return RoomScene(session, room.config, lobby, room)
