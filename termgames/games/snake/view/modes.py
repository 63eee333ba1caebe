"""What Snake's modes add to the picture."""

from termgames.api import Frame, Moment, banner
from termgames.games.snake.core import SnakeGame
from termgames.games.snake.maze import Maze
from termgames.games.snake.modes import Arcade
from termgames.games.snake.view import scenery
from termgames.games.snake.view.board import SnakeView

ClassicView = SnakeView[SnakeGame]
_LEVEL_SETTINGS = (scenery.GARDEN, scenery.CASTLE, scenery.DESERT, scenery.ICE, scenery.NEON)


class ArcadeView(SnakeView[Arcade]):
    def setting(self) -> scenery.Setting:
        return scenery.NEON

    def star(self) -> int | None:
        return self.game.bonus

    def draw(self, moment: Moment) -> Frame:
        frame = super().draw(moment)
        if self.game.next_board:
            self.announce(frame, "Ouch!", "OUCH!", "red")
        elif self.game.hold:
            banner(frame, f"Stage {self.game.stage}")
        return frame

    def status(self) -> str:
        game = self.game
        left = -(-(game.bonus_ends - game.ticks) // game.tick_rate)
        star = f"★ {left}s  " if game.bonus is not None else ""
        combo = f"{'Combo ' * (not self.is_narrow)}x{game.combo}  " if game.combo > 1 else ""
        lives = f"  ♥ {game.lives}" if game.tuning.spare_lives else ""
        return f"{star}{combo}Stage {game.stage}{lives}"


class MazeView(SnakeView[Maze]):
    def setting(self) -> scenery.Setting:
        game = self.game
        is_cleared = game.next_board not in (None, game.board)  # the level has gone up already
        return _LEVEL_SETTINGS[(game.level - 1 - is_cleared) % len(_LEVEL_SETTINGS)]

    def draw(self, moment: Moment) -> Frame:
        frame, game = super().draw(moment), self.game
        if game.next_board and game.snakes[0].crashed:
            self.announce(frame, "Ouch!", "OUCH!", "red")
        elif game.next_board:
            self.announce(frame, "Level cleared", "CLEARED!", "yellow")
        elif game.hold:
            banner(frame, f"Level {game.level}: {game.board.name}")
        return frame

    def status(self) -> str:
        game = self.game
        fruit = f"{'Fruit ' * (not self.is_narrow)}{game.eaten}/{game.quota}"
        return f"Level {game.level}  {fruit}  ♥ {game.lives}"

    def verdict(self) -> str:
        return f"You reached level {self.game.level}."
