"""From a choice of game to the scene that plays it."""

from termgames.app.config import GameConfig
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.room import RoomScene
from termgames.app.session import Scene, Session
from termgames.app.widgets import notice_line
from termgames.engine.errors import BadInput
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key


def game_scene(session: Session, config: GameConfig) -> Scene:
    if config.room is not None and (lobby := session.services.lobby):
        return RoomScene(session, config, lobby)
    return PlayScene(session, config)


def show_invitation(session: Session, frame: Frame) -> None:
    """On the screens between games. A challenge never interrupts a run."""
    lobby = session.services.lobby
    if lobby and (invitation := lobby.challenges.pending(session.presence, session.now)):
        kind = f"{invitation.room.config.setup.game} {invitation.room.spec.name}"
        notice_line(frame, f"{invitation.sender.name} challenges you: {kind}. Accept? y/n")


def answer_invitation(session: Session, key: Key) -> bool:
    """Returns whether the key was an answer."""
    lobby = session.services.lobby
    invitation = lobby and lobby.challenges.pending(session.presence, session.now)
    if not (lobby and invitation and key.name in ("y", "n")):
        return False
    lobby.challenges.answer(session.presence, key.name == "y")
    if key.name == "y":
        try:
            session.push(RoomScene(session, invitation.room.config, lobby, invitation.room))
        except BadInput as error:
            session.notify(f"Sorry, {error}")
    return True
