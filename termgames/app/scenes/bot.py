"""Watching one's own bot, or playing against it. Nothing of it is stored."""

from termgames.app.bot_room import BotRoom, Opponent
from termgames.app.config import GameConfig
from termgames.app.game_screen import ending
from termgames.app.outcome import Outcome
from termgames.app.scenes.play import PlayScene
from termgames.app.session import Session
from termgames.app.widgets import pill
from termgames.bots.seating import for_players, most_players, seat_name, start_match
from termgames.terminal.canvas import Frame

NOTICED_SECONDS = 0.5  # of waiting for the bot, after which the screen says so


class BotScene(PlayScene):
    unstored = Outcome("A game with a bot is not ranked.")

    def __init__(self, session: Session, config: GameConfig, bot: Opponent) -> None:
        self._bot, self._bot_name = bot, seat_name(bot.name)
        self._is_rival = not config.ghost and most_players(config.setup) > 1
        names = (*[session.name] * self._is_rival, self._bot_name)
        match = start_match(for_players(config.setup, 2) if self._is_rival else config.setup, names)
        room = self._room = BotRoom(match, config.frame_rate, bot, seat=len(names) - 1)
        super().__init__(session, config._replace(autopilot=not self._is_rival), room=room)
        self.names, self.has_replay = names, True

    @property
    def player(self) -> str:
        return self.names[0]

    def _scene_for(self, config: GameConfig) -> PlayScene:
        return BotScene(self.session, config, self._bot)

    def _begin_unstored(self) -> None:
        """It is loading until the bot has a first move, so that an early error shows at once."""
        self.deadline = self.session.now

    def update(self) -> None:
        if self.state != "loading":
            super().update()
        elif self._room.answer(self.session.now) is not None:
            self._on("fresh" if self._is_rival else "autopilot")

    def _note(self) -> str:
        lead = f"  {super()._note()}" if self._ghost else ""
        return f"{'Against ' * self._is_rival}{self._bot_name} x{self.room.speed:g}{lead}"

    def _title(self) -> str:
        if not self._is_rival:
            return ending(self.game, self._bot_name)
        return "You win" if self.game.winner == 0 else super()._title()

    def draw(self) -> Frame:
        frame, since = super().draw(), self._room.waiting_since
        if self.state == "loading" or (
            self.state == "playing" and since and self.session.now - since > NOTICED_SECONDS
        ):
            pill(frame, f"Waiting for {self._bot_name}")
        return frame
