"""A room for someone's own bot, alone or against the person at the keyboard."""

from typing import Any, Protocol

from termgames.app.room import Room
from termgames.engine.game import Game
from termgames.engine.inputs import Actions, Input
from termgames.engine.match import Match

PATIENCE = 0.02  # seconds of each turn for which keys and frames may wait for the bot


class Opponent(Protocol):
    """What a host lends: a bot that thinks while the session goes on."""

    name: str

    def start(self, game: Game, seat: int) -> None:
        """Begin a game, and ask for its first move."""

    def ask(self, state: dict[str, Any]) -> None: ...

    def answer(self, until: float) -> Actions | None:
        """To the last question, or None if it has not come by then."""


class BotRoom(Room):
    """The game waits for a slow bot, so it plays just as it would in a tournament."""

    def __init__(self, match: Match, frame_rate: int, bot: Opponent, seat: int) -> None:
        super().__init__(match, frame_rate)
        self._bot, self._seat = bot, seat
        self._now = 0.0
        self.waiting_since: float | None = None
        bot.start(match.game, seat)

    def answer(self, now: float) -> Actions | None:
        presses = self._bot.answer(now + PATIENCE)
        self.waiting_since = (self.waiting_since or now) if presses is None else None
        return presses

    def advance(self, now: float) -> None:
        self._now = now
        super().advance(now)

    def step(self) -> None:
        if (presses := self.answer(self._now)) is None:
            self.tick = self.match.game.ticks
            return
        self.match.send(self._seat, Input(presses))
        super().step()
        if not self.is_over:
            self._bot.ask(self.match.game.snapshot(self._seat))

    def fraction(self, now: float) -> float:
        return super().fraction(now) if self.waiting_since is None else 1.0
