"""The duel, on one keyboard and in a room."""

from termgames.api import Frame, Moment, banner, clip, clock
from termgames.games.snake.duel import MAX_ROUNDS, ROUND_POINTS, ROUND_SECONDS, Duel
from termgames.games.snake.view import scenery
from termgames.games.snake.view.board import SnakeView
from termgames.games.snake.view.pieces import GREEN, PURPLE
from termgames.games.snake.view.shared import SharedView

WARNING_SECONDS = 5


class DuelView(SnakeView[Duel]):
    help: tuple[str, ...] = (
        "Two players on one keyboard. Outlast the other snake",
        "to take a round. The first to three rounds wins.",
        "",
        "Both move at once, so a head-on crash is a draw.",
    )

    def setting(self) -> scenery.Setting:
        return scenery.DESERT

    def draw(self, moment: Moment) -> Frame:
        frame, game = super().draw(moment), self.game
        if not game.next_board:
            self.draw_notes(frame, moment)
        elif (seat := game.round_winner) is None:
            self.announce(frame, "A draw", "DRAW", "bright")
        else:
            score = "{} : {}".format(*game.wins)
            self.announce(frame, f"Round to {self.name_of(seat)}", score, self.skins[seat].ink)
        return frame

    def draw_notes(self, frame: Frame, moment: Moment) -> None:
        """Say which snake is whose, before they move."""
        game, away = self.game, 1 + self.layout.dots // 3
        for snake in game.snakes if game.hold or not game.ticks else ():
            x, y = self.place(snake.body[len(snake.body) // 2])
            name = self.name_of(snake.seat)
            frame.text(x - 1, y - away if snake.seat else y + away, name, "bright", "floor")

    def status(self) -> str:
        first, second = (clip(self.name_of(seat), 8 if self.is_narrow else 14) for seat in (0, 1))
        return "{} {} : {} {}".format(first, *self.game.wins, second)

    def verdict(self) -> str:
        wins = self.game.wins
        return f"{max(wins)} rounds to {min(wins)}."

    def name_of(self, seat: int) -> str:
        return super().name_of(seat) or ("WASD", "Arrows")[seat]


class RoomDuelView(DuelView, SharedView[Duel]):
    help = (
        "Yours has the white head. Outlast the other snake",
        "to take a round. The first to three rounds wins.",
        "",
        f"After {ROUND_SECONDS} seconds, the longer snake takes the round.",
        f"A head-on crash is a draw. There are {MAX_ROUNDS} rounds at most.",
        f"A round is {ROUND_POINTS} points, and a fruit is 1.",
    )
    skins = (GREEN._replace(marks="= "), PURPLE)  # with no marks, its head would be white too

    def draw_snakes(self, moment: Moment) -> Frame:
        game = self.game
        if game.next_board or game.status != "playing":
            return super().draw_snakes(moment)
        frame = self.draw_all(moment)
        self.draw_meal(frame, moment)
        self.draw_own_head(frame, game.snakes[moment.seat], moment)
        return frame

    def draw_notes(self, frame: Frame, moment: Moment) -> None:
        game = self.game
        if game.hold or game.ticks <= 1:
            for snake in game.snakes:
                self.draw_name(frame, snake, moment.seat)
        elif 0 < game.ticks_left <= WARNING_SECONDS * game.tick_rate and game.status == "playing":
            banner(frame, "Time is short: the longer snake wins")

    def status(self) -> str:
        game = self.game
        first, second = (clip(self.name_of(seat), 7 if self.is_narrow else 11) for seat in (0, 1))
        time = clock(game.ticks_left, game.tick_rate)
        return "{}  {}-{}  {}  {}".format(first, *game.wins, second, time)

    def name_of(self, seat: int) -> str:
        """Empty for a player who has left."""
        return SnakeView.name_of(self, seat)
