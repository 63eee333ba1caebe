"""What all scenes that show a game have in common: its screen, the help card, the notices."""

from termgames.api.view import Moment
from termgames.app.cards import help_pages
from termgames.app.controls import KeyMap
from termgames.app.game_screen import GameScreen, ScreenCache
from termgames.app.room import Room
from termgames.app.session import Scene, Session
from termgames.app.widgets import Hints, Line, card, notice_line, round_trip, watchers
from termgames.engine.game import Game
from termgames.engine.inputs import DIRECTIONS
from termgames.games import catalog
from termgames.terminal.canvas import Frame, Size

SPEED_KEYS = {"+": 2.0, "=": 2.0, "-": 0.5, "_": 0.5}
GLIDE_RATE = 30  # frames a second
SLICE_TICKS = 1000  # rerun at a time, so that a long run holds nobody else up


class GameScene(Scene):
    is_own = False  # whether this session's own game is in it, and not a recording
    is_onlooker = False  # whether `seat` is someone else's

    def __init__(self, session: Session, room: Room, seat: int = 0, seats: int = 1) -> None:
        """`seats` is how many this keyboard plays."""
        super().__init__(session)
        self.room, self.seat, self.mode = room, seat, catalog.mode_of(room.match.game.setup)
        self.key_map = KeyMap(session.settings, self.mode, self.game, seats)
        self.names = self.key_map.names  # of the seats, where the match does not know them
        self.screens = ScreenCache()
        self.help_page: int | None = None  # while the help is showing

    @property
    def game(self) -> Game:
        return self.room.match.game

    @property
    def screen(self) -> GameScreen:
        return self.screens.get(self.room.match, self.session.size, self.session.blocks)

    def needs(self) -> Size:
        return self.screen.needs

    def next_frame(self) -> float | None:
        clock, session = self.room.clock, self.session
        if clock and self.screen.view.glides and not session.is_plain:
            return clock.next_part(session.now, min(GLIDE_RATE, self.room.frame_rate))
        return None

    def hints(self, *actions: str, **renamed: str) -> Hints:
        """Hints for actions, by their own names or by the words that are given."""
        words = renamed | {action: action for action in actions}
        return tuple((self.key_map.label((action,)), word) for action, word in words.items())

    def steering_hints(self) -> Hints:
        if names := self.key_map.names:
            return (names[0].lower(), "against"), (names[1].lower(), "")
        return tuple((self.key_map.label(actions), word) for actions, word in self.mode.hints)

    def draw_game(self, note: str, hints: Hints, outro: int) -> Frame:
        room = self.room
        is_plain = self.session.is_plain
        fraction = 0.5 if is_plain else room.fraction(self.session.now)
        upcoming = room.match.upcoming() if self.is_own else ()
        moment = Moment(self.seat, fraction, upcoming, outro, is_plain, self.is_onlooker)
        frame, session = self.screen.draw(moment, note, hints, self.names), self.session
        if self.is_own:
            round_trip(frame, session.latency.round_trip)
            watchers(frame, len(session.presence.watchers) * session.presence.allows_watching)
        return frame

    def turn_help(self) -> None:
        """Open the help, or turn to its next page, or close it after the last."""
        page = 0 if self.help_page is None else self.help_page + 1
        self.help_page = page if page < len(self._help_pages()) else None

    def _help_pages(self) -> list[list[Line]]:
        screen = self.screen
        lines = [(line, "text") for line in (*(screen.view.help or self.mode.help), "")]
        if self.mode.holds and not self.session.releases:
            lines.append(("A direction stays on until you turn or stop.", "dim"))
            if set(DIRECTIONS) <= set(self.mode.holds):
                lines.append(("Two at the same moment make a diagonal.", "dim"))
        commands = ("quit",) if self.is_shared else ("pause", "restart", "quit")
        for hints in (self.steering_hints(), self.hints(*commands)):
            lines.append(("   ".join(f"{key} {word}" for key, word in hints), "dim"))
        return help_pages(lines, (screen.canvas.width, screen.canvas.height))

    def draw_extras(self, frame: Frame) -> None:
        notice_line(frame, self.session.notice)
        if self.help_page is not None:
            title, pages = " ".join(self.game.setup[:2]).capitalize(), self._help_pages()
            card(frame, title, "cyan", pages[min(self.help_page, len(pages) - 1)], centred=False)
