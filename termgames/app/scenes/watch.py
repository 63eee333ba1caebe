"""Watching another player, from one game to the next."""

from termgames.api.view import Moment
from termgames.app.decoration import stars
from termgames.app.game_screen import GameScreen, ScreenCache, ending
from termgames.app.presence import Presence
from termgames.app.session import Scene, Session
from termgames.app.widgets import card, pill
from termgames.terminal.canvas import Canvas, Frame, Size
from termgames.terminal.keys import Key


class WatchScene(Scene):
    def __init__(self, session: Session, player: Presence) -> None:
        super().__init__(session)
        self._player, self._screens = player, ScreenCache()
        player.watchers.add(self._on_change)
        session.presence.is_watching = True
        player.tell("")

    def _on_change(self) -> None:
        self.is_watching = self._player.activity is not None and self._player.allows_watching
        self.session.refresh()

    def key(self, key: Key, action: str) -> None:
        if key.kind == "press" and (action == "quit" or key.name == "escape"):
            self.session.pop()

    def _screen(self) -> GameScreen | None:
        activity, session = self._player.activity, self.session
        if not activity or not self._player.allows_watching:
            return None
        return self._screens.get(activity.room.match, session.size, session.blocks)

    def needs(self) -> Size:
        return screen.needs if (screen := self._screen()) else super().needs()

    def draw(self) -> Frame:
        activity, name, screen = self._player.activity, self._player.name, self._screen()
        if not activity or not screen:
            stars(canvas := Canvas(*self.session.canvas_size))
            frame = Frame(canvas)
            where = "is between games" if self._player.is_here else "has left"
            where = where if self._player.allows_watching else "does not want to be watched"
            card(frame, "Watching", "cyan", [(f"{name} {where}.", "text"), ("esc back", "dim")])
            return frame
        moment = Moment(activity.seat, is_onlooker=True)
        frame = screen.draw(moment, f"Watching {name}", (("esc", "back"),))
        if activity.is_paused or activity.room.is_over:
            pill(frame, "Paused" if activity.is_paused else ending(screen.match.game, name))
        return frame

    def leave(self) -> None:
        self.session.presence.is_watching = False
        self._player.watchers.discard(self._on_change)
        self._player.tell("")
