"""What all scenes that show a game have in common: the stage, the help card, the notices."""

from termgames.app.controls import label
from termgames.app.session import Scene, Session
from termgames.app.stage import Stage
from termgames.app.widgets import Hints, card, notice_line
from termgames.engine.game import Game
from termgames.games import catalog
from termgames.terminal.canvas import Frame, Size

SPEED_KEYS = {"+": 2.0, "=": 2.0, "-": 0.5, "_": 0.5}


class StagedScene(Scene):
    can_be_watched = True

    def __init__(self, session: Session, game: Game) -> None:
        super().__init__(session)
        self.game = game
        self.mode = catalog.find(*game.origin)[1]
        self.keys = session.settings.keys
        self.shows_help = False
        self.seat = 0
        self._stage: Stage | None = None
        self._staged_for: object = None

    @property
    def stage(self) -> Stage:
        wanted = (self.game, self.session.size, self.session.blocks)
        if wanted != self._staged_for or not self._stage:
            self._stage, self._staged_for = self.make_stage(), wanted
        return self._stage

    def make_stage(self) -> Stage:
        return Stage(self.game, self.session.size, self.session.blocks)

    def needs(self) -> Size:
        return self.stage.view.needs

    def hints(self, *actions: str, **renamed: str) -> Hints:
        """Hints for actions, by their own names or by the words that are given."""
        words = renamed | {action: action for action in actions}
        return tuple((label((action,), self.keys), word) for action, word in words.items())

    def steering_hints(self) -> Hints:
        return tuple((label(actions, self.keys), word) for actions, word in self.mode.hints)

    def draw_extras(self, frame: Frame) -> None:
        notice_line(frame, self.session.notice)
        if self.shows_help:
            about = self.stage.view.help or self.mode.help
            lines = [(line, "text") for line in (*about, "")]
            if self.mode.holds and not self.session.releases:
                lines.append(("A direction stays on until you turn or stop.", "dim"))
            for hints in (self.steering_hints(), self.hints("pause", "restart", "quit")):
                lines.append(("   ".join(f"{key} {word}" for key, word in hints), "dim"))
            card(frame, " ".join(self.game.origin).capitalize(), "cyan", lines, centred=False)
