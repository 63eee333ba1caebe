"""The arena. One canvas serves everyone in a room, and each has a small mark laid over it."""

from itertools import islice

from termgames.api.art import banner, burst
from termgames.api.view import Moment
from termgames.games.snake.arena import SEATS, Arena
from termgames.games.snake.core import Snake
from termgames.games.snake.view.board import SnakeView
from termgames.games.snake.view.tiles import Thing
from termgames.terminal.canvas import Canvas, Frame, Size
from termgames.terminal.text import fit

SKINS = (": ", "/ ", "= ", "o ", "+ ", "\\ ", "~ ", "% ")
BOTS = ("Boa", "Asp", "Nag", "Sly", "Zig", "Zag", "Hiss", "Fang")
BODIES = [Thing("body", f"seat{seat}", 0, skin) for seat, skin in enumerate(SKINS)]
HEADS = [Thing("head", "bright", way) for way in range(4)]
PANEL_LEFT, PANEL_TOP = 65, 3
RANKING_TICKS = 30  # a ranking that moved on every tick would cost more than the game
NEW_TICKS = 12  # for which a new snake is pointed out


class ArenaView(SnakeView[Arena]):
    has_faces, is_shareable = False, True

    @classmethod
    def measure(cls, game: Arena, space: Size, blocks: bool) -> Size:
        return 80, 22

    def __init__(self, game: Arena, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._ranking: list[int] = []
        self._ranked: object = None
        canvas.text(PANEL_LEFT + 1, 1, "Ranking", "dim")

    def corner(self) -> tuple[int, int]:
        return 1, 1

    def marked(self) -> list[int]:
        return super().marked()[::2]  # the board is busy enough

    def segments(self, snake: Snake, count: int) -> dict[int, Thing]:
        return dict.fromkeys(islice(snake.body, count), BODIES[snake.seat])

    def draw(self, moment: Moment) -> Frame:
        self.catch_up()
        game, frame, seat = self.game, Frame(self.canvas), moment.seat
        if self._ranked != (stamp := (game.ticks // RANKING_TICKS, self.names)):
            self._ranked = stamp
            self._draw_ranking()
        if seat in self._ranking:
            frame.put(
                PANEL_LEFT - 1, PANEL_TOP + 2 * self._ranking.index(seat), ("▶", "bright", "page")
            )
        if not game.is_shared:
            self.draw_meal(frame, moment.outro)
        snake = game.snakes[seat]
        if game.status == "over" and snake.body:
            self.draw_wreck(frame, snake, moment.outro)
        elif snake.body:
            self.paint(frame, snake.body[0], HEADS[snake.facing(moment.presses(seat))])
            if game.ticks - game.born[seat] < NEW_TICKS:
                banner(frame, "Your head is white")
        elif snake.crashed:
            age = game.ticks - game.due[seat] + game.tuning.respawn_ticks
            burst(frame, *self.place(snake.target), age * 4, "orange")
            banner(frame, "Ouch!")
        return frame

    def _draw_ranking(self) -> None:
        game, canvas = self.game, self.canvas
        seats = [seat for seat in self._ranking or range(SEATS) if game.is_playing(seat)]
        seats += [seat for seat in range(SEATS) if game.is_playing(seat) and seat not in seats]
        self._ranking = sorted(seats, key=lambda seat: -game.snakes[seat].score)
        for place in range(SEATS):
            y = PANEL_TOP + 2 * place
            if place >= len(seats):
                canvas.text(PANEL_LEFT, y, " " * 15, on="page")
                continue
            seat = self._ranking[place]
            is_person = seat in game.people
            name = (self.name_of(seat) or "You") if is_person else f"{BOTS[seat]} bot"
            canvas.text(PANEL_LEFT, y, SKINS[seat], "floor", f"seat{seat}")
            line = f" {fit(name, 8)} {game.snakes[seat].score:>3}"
            canvas.text(PANEL_LEFT + 2, y, line, "text" if is_person else "dim", "page")

    def status(self) -> str:
        return "" if self.game.is_shared else f"♥ {self.game.lives}"

    def verdict(self) -> str:
        return f"Your best life ate {self.game.best[0]}."
