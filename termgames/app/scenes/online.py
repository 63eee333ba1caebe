"""With other people on a server: a seat in a shared room, and watching someone play."""

from functools import partial

from termgames.app.choice import Choice
from termgames.app.controls import Controls
from termgames.app.keeper import new_token
from termgames.app.lobby import Lobby
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.staged import StagedScene
from termgames.app.session import Scene, Session
from termgames.app.stage import Stage
from termgames.app.widgets import card, pill
from termgames.engine.game import ACTIONS
from termgames.games import catalog
from termgames.storage import scores
from termgames.terminal.canvas import Canvas, Frame, Size
from termgames.terminal.keys import Key


class SeatScene(StagedScene):
    """The room runs on whatever one player does, so there is no pause."""

    is_shared = True

    def __init__(self, session: Session, choice: Choice, lobby: Lobby) -> None:
        self._lobby = lobby
        self._controls = Controls(catalog.find(*choice.setup[:2])[1])
        self.room, seat = lobby.join(choice.setup, choice.room, session, self._controls)
        super().__init__(session, self.room.game)
        self.seat = seat
        self._hints = self.steering_hints() + self.hints("help", "quit")
        self._note = f"Room {choice.room}" if choice.room else ""

    def make_stage(self) -> Stage:
        blocks = self.session.blocks
        stage = self.room.stages.get((blocks, self._hints))
        if not stage:
            stage = Stage(self.game, self.session.size, blocks, has_seats=True)
            stage.view.canvas.encoded = {}  # drawn and encoded once for all who share it
            self.room.stages[blocks, self._hints] = stage
        return stage

    def key(self, key: Key, action: str) -> None:
        if action in ACTIONS:
            self._controls.key(key, action, self.session.now, self.session.releases)
        if key.kind == "press":
            self.session.notice = ""
            self.shows_help = action == "help" and not self.shows_help
            if action == "quit":
                self.session.pop()

    def draw(self) -> Frame:
        frame = self.stage.draw(self._note, self._hints, self._controls.presses, 0, self.seat)
        self.draw_extras(frame)
        return frame

    def leave(self) -> None:
        session, best = self.session, self.room.game.best_of(self.seat)
        self._lobby.leave(self.room, self.seat)
        if best:
            table, owner = scores.Table(*self.game.origin, "online"), session.services.owner
            result = scores.Result(new_token(), table, owner, session.name, best, "over", None)
            session.ask(partial(scores.record, result=result, quota=session.services.quota))


def live_scene(session: Session) -> PlayScene | SeatScene | None:
    """The game that a player is in, if any."""
    scene = session.scenes[-1] if session.scenes else None
    return scene if isinstance(scene, PlayScene | SeatScene) else None


class WatchScene(Scene):
    """Follows a player from one game to the next."""

    def __init__(self, session: Session, player: Session) -> None:
        super().__init__(session)
        self._player = player
        self._stage: Stage | None = None
        self._staged_for: object = None
        player.watchers.add(session)

    def key(self, key: Key, action: str) -> None:
        if key.kind == "press" and (action == "quit" or key.name == "escape"):
            self.session.pop()

    def needs(self) -> Size:
        return self._stage.view.needs if self._stage else (40, 12)

    def draw(self) -> Frame:
        scene, session, name = live_scene(self._player), self.session, self._player.name
        wanted = (scene.game, session.size, session.blocks) if scene else None
        if wanted != self._staged_for:
            has_seats = isinstance(scene, SeatScene)
            self._stage = Stage(*wanted, has_seats=has_seats) if wanted else None
            self._staged_for = wanted
        if not scene or not self._stage:
            frame = Frame(Canvas(40, 12))
            where = "is between games" if self._player.scenes else "has left"
            card(frame, "Watching", "cyan", [(f"{name} {where}.", "text"), ("esc back", "dim")])
            return frame
        frame = self._stage.draw(f"Watching {name}", (("esc", "back"),), seat=scene.seat)
        if isinstance(scene, PlayScene) and scene.state in ("paused", "over"):
            won = "You win" if scene.game.status == "won" else "Game over"
            pill(frame, "Paused" if scene.state == "paused" else won)
        return frame

    def leave(self) -> None:
        self._player.watchers.discard(self.session)


def open_online(session: Session, choice: Choice, lobby: Lobby) -> Scene:
    if catalog.find(*choice.setup[:2])[1].online and not choice.autopilot:
        return SeatScene(session, choice, lobby)
    # The same player's run moves here from any other connection, which may well be dead.
    for other in lobby.sessions if not (choice.autopilot or session.services.is_guest) else ():
        scene = live_scene(other)
        if (
            other.services.owner == session.services.owner
            and isinstance(scene, PlayScene)
            and scene.keeper
            and scene.keeper.slot == choice.slot
        ):
            other.now, other.notice = session.now, "Your game has moved to your newer connection."
            other.pop()
            other.refresh()
    return PlayScene(session, choice)
