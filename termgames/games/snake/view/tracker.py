"""Follows a game from frame to frame, and says which cells have changed."""

from collections import deque
from collections.abc import Iterable, Sequence

from termgames.games.snake.board import Board, opposite
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.view.pieces import BEATS, FRUIT, STAR, Piece, Skin

DIGESTION = 30  # steps for which a bulge shows


class _Seen:
    """A snake as it last was, so that only its two ends need to be laid again."""

    def __init__(self) -> None:
        self.source: object = None  # the snake's own deque: a new life or a clone has another
        self.body: deque[int] = deque()
        self.steps = 0
        self.meals: tuple[int, ...] = ()


class Tracker:
    def __init__(self, board: Board, skins: Sequence[Skin], tapers: bool) -> None:
        """With `tapers`, the piece before the tail is of its own kind."""
        self.pieces: dict[int, Piece] = {}
        self._board, self._skins, self._tapers = board, skins, tapers
        self._seen = [_Seen() for _ in skins]
        self._food: set[int] = set()
        self._star: int | None = None

    def catch_up(self, game: SnakeGame, star: int | None) -> tuple[Iterable[int], Iterable[int]]:
        """Returns the cells that have changed, and those of them where fruit came or went."""
        gone: list[int] = []
        laid: dict[int, Piece] = {}
        for snake, seen in zip(game.snakes, self._seen, strict=False):
            body, shown, steps = snake.body, seen.body, snake.steps - seen.steps
            if body is not seen.source or steps >= len(body):
                gone += shown
                seen.source, seen.body = body, body.copy()
                self._lay(snake, range(len(body)), laid)
            elif steps:
                shown.extendleft([body[index] for index in range(steps - 1, -1, -1)])
                while len(shown) > len(body):
                    gone.append(shown.pop())
                self._lay(snake, self._stale(snake, seen), laid)
            seen.steps, seen.meals = snake.steps, snake.meals
        fruit: set[int] = set()
        if game.food != self._food or star != self._star:
            fruit = (game.food ^ self._food) | game.food.intersection((star, self._star))
            gone += self._food - game.food
            for cell in fruit & game.food:
                laid[cell] = STAR if cell == star else FRUIT[cell * 7 // 3 % len(FRUIT)]
            self._food, self._star = game.food.copy(), star
        for cell in gone:
            del self.pieces[cell]
        self.pieces.update(laid)
        return (*gone, *laid), fruit

    def _stale(self, snake: Snake, seen: _Seen) -> set[int]:
        """The places in a snake that look different after some steps."""
        last = len(snake.body) - 1
        stale = {*range(snake.steps - seen.steps + 1), last}
        if self._tapers:
            stale.add(max(last - 1, 0))
        for meal in seen.meals:
            is_over = snake.steps - meal >= DIGESTION or meal not in snake.meals
            if is_over and seen.steps - meal < DIGESTION and snake.steps - meal <= last:
                stale.add(snake.steps - meal)
        return stale

    def _lay(self, snake: Snake, places: Iterable[int], laid: dict[int, Piece]) -> None:
        body, way_to, skin = snake.body, self._board.way_to, self._skins[snake.seat]
        last = len(body) - 1
        for index in places:
            cell, step = body[index], snake.steps - index
            ahead = way_to(cell, body[index - 1]) if index else snake.heading
            if index < last:
                back = way_to(cell, body[index + 1])
            elif self._tapers and snake.trail in self._board.neighbours(cell):
                back = way_to(cell, snake.trail)
                back = opposite(ahead) if back == ahead else back
            else:
                back = opposite(ahead)
            if not index:
                kind, ahead = "head", opposite(back)
            elif index == last:
                kind = "tail"
            elif index == last - 1 and self._tapers:
                kind = "taper"
            else:
                kind = "bulge" if index < DIGESTION and step in snake.meals else "body"
            laid[cell] = Piece(kind, skin, back, ahead, (step + 2) % BEATS)
