"""From a choice of game to the scene that plays it."""

from termgames.app.config import GameConfig, room_command, room_kinds
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.room import RoomScene
from termgames.app.session import Scene, Session
from termgames.app.transfer import Transfer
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
    if lobby and (challenge := lobby.challenges.pending(session.presence, session.now)):
        notice_line(frame, f"{challenge.sender.name} challenges you: {challenge.kind}. Accept? y/n")


def answer_invitation(session: Session, key: Key) -> bool:
    """Returns whether the key was an answer."""
    lobby = session.services.lobby
    challenge = lobby and lobby.challenges.pending(session.presence, session.now)
    if not (lobby and challenge and key.name in ("y", "n")):
        return False
    make_config = room_kinds().get(challenge.kind)  # another machine may have more games
    lobby.challenges.answer(challenge, key.name == "y" and bool(make_config), session.now)
    if key.name == "y" and make_config:
        config = make_config(challenge.room)
        try:
            if lobby.find(challenge.sender.id):
                session.push(RoomScene(session, config, lobby))
            else:
                session.transfer_to(Transfer("run", room_command(config)))
        except BadInput as error:
            session.notify(f"Sorry, {error}")
    return True
