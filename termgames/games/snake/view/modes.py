"""What Snake's modes add to the picture."""

from termgames.api.art import banner
from termgames.api.view import Moment
from termgames.games.snake.core import SnakeGame
from termgames.games.snake.maze import Maze
from termgames.games.snake.modes import Arcade, Duel
from termgames.games.snake.view.board import SnakeView
from termgames.games.snake.view.tiles import STAR, Thing
from termgames.terminal.canvas import Frame

ClassicView = SnakeView[SnakeGame]


class ArcadeView(SnakeView[Arcade]):
    def fruit_at(self, cell: int) -> Thing:
        return STAR if cell == self.game.bonus else super().fruit_at(cell)

    def status(self) -> str:
        game = self.game
        left = -(-(game.bonus_ends - game.ticks) // game.tick_rate)
        star = f"★ {left}s  " if game.bonus is not None else ""
        combo = f"Combo x{game.combo}  " if game.combo > 1 else ""
        return f"{star}{combo}Stage {game.stage}"


class MazeView(SnakeView[Maze]):
    def draw(self, moment: Moment) -> Frame:
        frame, game = super().draw(moment), self.game
        if game.next_board:
            banner(frame, "Ouch!" if game.snakes[0].crashed else "Level cleared")
        elif game.hold:
            banner(frame, f"Level {game.level}: {game.board.name}")
        return frame

    def status(self) -> str:
        game = self.game
        return f"Level {game.level}  Fruit {game.eaten}/{game.quota}  ♥ {game.lives}"

    def verdict(self) -> str:
        return f"You reached level {self.game.level}."


class DuelView(SnakeView[Duel]):
    help = (
        "Two players on one keyboard. Outlast the other snake",
        "to take a round. The first to three rounds wins.",
        "",
        "Both move at once, so a head-on crash is a draw.",
    )

    def draw(self, moment: Moment) -> Frame:
        frame, game = super().draw(moment), self.game
        if game.next_board:
            left = [self.name_of(snake.seat) for snake in game.snakes if not snake.crashed]
            banner(frame, f"Round to {left[0]}" if left else "A draw")
        elif game.hold or not game.ticks:
            for snake in game.snakes:
                x, y = self.place(snake.body[1])
                frame.text(
                    x - 1, y - 1 if snake.seat else y + 1, self.name_of(snake.seat), "bright"
                )
        return frame

    def status(self) -> str:
        return "{} {} : {} {}".format(self.name_of(0), *self.game.wins, self.name_of(1))

    def verdict(self) -> str:
        wins = self.game.wins
        return f"{max(wins)} rounds to {min(wins)}."

    def name_of(self, seat: int) -> str:
        return super().name_of(seat) or ("WASD", "Arrows")[seat]
