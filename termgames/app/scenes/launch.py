"""From a choice of game to the scene that plays it."""

from termgames.app.choice import Choice
from termgames.app.scenes.play import PlayScene
from termgames.app.session import Scene, Session


def game_scene(session: Session, choice: Choice) -> Scene:
    if not (lobby := session.services.lobby):
        return PlayScene(session, choice)
    from termgames.app.scenes.online import open_online  # local play starts sooner without it

    return open_online(session, choice, lobby)
