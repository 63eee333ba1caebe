"""What Snake's modes add to the picture."""

from termgames.engine.game import Actions
from termgames.games.snake.core import SnakeGame
from termgames.games.snake.maze import Maze
from termgames.games.snake.modes import Arcade, Duel
from termgames.games.snake.view import SnakeView
from termgames.games.snake.view.tiles import STAR, Thing
from termgames.games.view import View
from termgames.games.view.art import banner
from termgames.terminal.canvas import Frame, Size

PLAYERS = ("WASD", "Arrows")


def classic(game: SnakeGame, size: Size, blocks: bool) -> View[Duel] | View[SnakeGame]:
    return DuelView(game, size, blocks) if isinstance(game, Duel) else SnakeView(game, size, blocks)


class ArcadeView(SnakeView[Arcade]):
    def thing_at(self, cell: int) -> Thing:
        return STAR if cell == self.game.bonus else super().thing_at(cell)

    def status(self) -> str:
        game = self.game
        left = -(-(game.bonus_ends - game.ticks) // game.tick_rate)
        star = f"★ {left}s  " if game.bonus is not None else ""
        combo = f"Combo x{game.combo}  " if game.combo > 1 else ""
        return f"{star}{combo}Stage {game.stage}"


class MazeView(SnakeView[Maze]):
    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        frame, game = super().draw(pending, afterglow), self.game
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

    def draw(self, pending: Actions = (), afterglow: int = 0, seat: int = 0) -> Frame:
        frame, game = super().draw(pending, afterglow), self.game
        if game.next_board:
            left = [PLAYERS[snake.seat] for snake in game.snakes if not snake.crashed]
            banner(frame, f"Round to {left[0]}" if left else "A draw")
        elif game.hold or not game.ticks:
            for snake in game.snakes:
                x, y = self.place(snake.body[1])
                frame.text(x - 1, y - 1 if snake.seat else y + 1, PLAYERS[snake.seat], "bright")
        return frame

    def status(self) -> str:
        return f"{PLAYERS[0]} {self.game.wins[0]} : {self.game.wins[1]} {PLAYERS[1]}"

    def verdict(self) -> str:
        wins = self.game.wins
        return f"{PLAYERS[wins.index(max(wins))]} wins, {max(wins)} to {min(wins)}."
