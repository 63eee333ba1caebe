"""Follows a game from frame to frame, and says which cells have changed."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence

from termgames.games.snake.board import Board, opposite
from termgames.games.snake.core import Snake, SnakeGame
from termgames.games.snake.view.pieces import BEATS, FRUIT, STAR, Piece, Skin

DIGESTION = 30  # steps for which a bulge shows


class _Seen:
    """A snake as it last was, so that only its two ends need to be laid again."""

    def __init__(self, tapers: bool) -> None:
        self._source: object = None  # the snake's own deque: a new life or a clone has another
        self._body: deque[int] = deque()
        self._steps = 0
        self._bulges: set[int] = set()  # the steps of the meals that show
        self._tail_length = 1 + tapers

    def follow(self, snake: Snake, gone: list[int]) -> Collection[int]:
        """Go some steps on or back. Returns the places to lay again, and adds to the cells left."""
        body, shown, steps = snake.body, self._body, snake.steps - self._steps
        is_same, length, old_bulges = body is self._source, len(body), self._bulges
        if is_same and not steps and length == len(shown):
            return ()
        self._source, self._steps = body, snake.steps
        self._bulges = {meal for meal in snake.meals if snake.steps - meal < DIGESTION}
        if length and -len(shown) < steps < length:
            stale = {0}
            for _ in range(-steps):
                gone.append(shown.popleft())
            for place in range(steps, 0, -1):
                shown.appendleft(body[place - 1])
                stale.add(place)
            while len(shown) > length:
                gone.append(shown.pop())
            stale.update(range(max(len(shown) - self._tail_length, 0), length))
            while len(shown) < length:
                shown.append(body[len(shown)])
            if is_same or shown == body:
                for meal in self._bulges ^ old_bulges:
                    if 0 <= snake.steps - meal < length:
                        stale.add(snake.steps - meal)
                return stale
        gone += shown
        self._body = body.copy()
        return range(length)


class Tracker:
    def __init__(self, board: Board, skins: Sequence[Skin], tapers: bool) -> None:
        """With `tapers`, the piece before the tail is of its own kind."""
        self.pieces: dict[int, Piece] = {}
        self._board, self._skins, self._tapers = board, skins, tapers
        self._seen = [_Seen(tapers) for _ in skins]
        self._food: set[int] = set()
        self._star: int | None = None

    def catch_up(self, game: SnakeGame, star: int | None) -> tuple[Iterable[int], Iterable[int]]:
        """Returns the cells that have changed, and those of them where fruit came or went."""
        gone: list[int] = []
        laid: dict[int, Piece] = {}
        for snake in game.snakes:
            if places := self._seen[snake.seat].follow(snake, gone):
                self._lay(snake, places, laid)
        fruit: set[int] = set()
        if game.food != self._food or star != self._star:
            fruit = (game.food ^ self._food) | game.food.intersection((star, self._star))
            gone += self._food - game.food
            for cell in fruit & game.food:
                laid[cell] = STAR if cell == star else FRUIT[cell * 7 // 3 % len(FRUIT)]
            self._food, self._star = game.food.copy(), star
        for cell in gone:
            self.pieces.pop(cell, None)
        self.pieces.update(laid)
        return (*gone, *laid), fruit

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
