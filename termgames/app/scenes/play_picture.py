"""What play at one terminal looks like in each of its states, up to the result's card."""

from termgames.api.view import OUTRO_FRAMES
from termgames.app.cards import result_card
from termgames.app.config import GameConfig
from termgames.app.decoration import CONFETTI_SECONDS, confetti
from termgames.app.game_screen import ending
from termgames.app.ghost import Ghost
from termgames.app.outcome import Outcome
from termgames.app.play_states import State
from termgames.app.records import Records
from termgames.app.retry_guard import RetryGuard
from termgames.app.room import Room
from termgames.app.run_store import RunStore
from termgames.app.scenes.game import GameScene
from termgames.app.session import Session
from termgames.app.widgets import Hints, notice_line, pill
from termgames.engine.match import Match
from termgames.terminal.canvas import Frame

OUTRO_SECONDS = 0.05  # a frame
REPLAY_KEY = "v"


class PlayPicture(GameScene):
    """It draws these attributes, and `PlayScene` changes them."""

    is_own = True
    unstored = Outcome("Autopilot runs are not recorded.")

    def __init__(self, session: Session, room: Room, config: GameConfig, seats: int) -> None:
        super().__init__(session, room, seats=seats)
        self.config, self.has_replay = config, not config.autopilot
        self.store: RunStore | None = None
        self.state: State = "loading"
        self.is_paused = False
        self._found = Records()
        self._restoring: Match | None = None  # the saved run, while it is being rerun
        self._ghost = Ghost(config.ghost) if config.ghost else None
        self._guard = RetryGuard()
        self._count = self._outro = 0
        self._play_hints = self.steering_hints() + self.hints("pause", "help", "quit")

    @property
    def player(self) -> str:
        """Who has the first seat."""
        return self.session.name

    def steering_hints(self) -> Hints:
        return (("+ -", "speed"),) if self.config.autopilot else super().steering_hints()

    def next_frame(self) -> float | None:
        is_celebrating = self._celebrated() is not None
        return self.session.now + OUTRO_SECONDS if is_celebrating else super().next_frame()

    def _celebrated(self) -> float | None:
        """For how long the confetti has been falling, if it is."""
        session, shown_at = self.session, self._guard.shown_at
        if not (shown_at and self.store and self.store.outcome.is_best) or session.is_plain:
            return None
        seconds = session.now - max(shown_at, self.store.outcome_at)
        return seconds if seconds < CONFETTI_SECONDS else None

    def _note(self) -> str:
        """What follows the score."""
        if self._ghost or self.key_map.names:
            return f"Ghost: {self._ghost.lead(self.game)}" if self._ghost else ""
        return self.store.note if self.store else f"Autopilot x{self.room.speed:g}"

    def _title(self) -> str:
        """Of the result's card."""
        winner = self.game.winner
        return ending(self.game) if winner is None else f"{self.screen.view.name_of(winner)} wins"

    def draw(self) -> Frame:
        session, state = self.session, self.state
        view, hints = self.screen.view, self._play_hints
        view.ghost, view.marks = self._ghost and self._ghost.game, self._found.marks
        if self.is_paused:
            hints = self.hints("help", "quit", pause="continue", restart="start anew")
        if state == "over":
            hints = (
                ("space", "again"),
                *[(REPLAY_KEY, "replay")] * self.has_replay,
                *self.hints("quit"),
            )
        if state == "playing" and session.notice:
            hints = ((session.notice, ""),)  # nothing covers the board of someone who is playing
        frame = self.draw_game(self._note(), hints, self._outro)
        if self.is_paused:
            pill(frame, "Paused")
        elif state == "counting":
            pill(frame, f"Ready  {self._count}", "green")
        elif state in ("loading", "ready"):
            pill(frame, "Loading" if self._restoring else "Move to start", "green")
        elif self._outro == OUTRO_FRAMES:
            self._draw_result(frame, hints)
            lobby = session.services.lobby
            if lobby and (invitation := lobby.challenges.pending(session.presence, session.now)):
                notice_line(frame, f"{invitation.sender.name} challenges you: see the menu.")
        if state != "playing" or self.help_page is not None:
            self.draw_extras(frame)
        return frame

    def _draw_result(self, frame: Frame, hints: Hints) -> None:
        game, view, blocks = self.game, self.screen.view, self.session.blocks
        outcome = self.store.outcome if self.store else self.unstored
        ink = "green" if game.status == "won" else "red"
        score: int | None = game.score
        lines = [(outcome.standing, "yellow"), (outcome.target, "text")]
        lines += [(outcome.medal, "orange")] * bool(outcome.medal)
        if game.winner is not None:
            ink, score, lines = "green", None, []
        elif outcome.is_best:
            ink = "yellow"
            if (seconds := self._celebrated()) is not None:
                confetti(frame, seconds, blocks)
        lines = [(view.verdict(), "dim"), *[("", "text")] * bool(lines), *lines, ("", "text")]
        lines.append(("   ".join(" ".join(hint) for hint in hints), "text"))
        result_card(frame, self._title(), ink, score, lines, blocks)
