"""The arena. One canvas serves everyone in a room, and each has a little laid over it."""

from termgames.api.art import banner
from termgames.api.view import Moment
from termgames.games.snake.arena import SEATS, Arena
from termgames.games.snake.board import UP
from termgames.games.snake.core import Snake
from termgames.games.snake.view import scenery
from termgames.games.snake.view.board import SnakeView, facing
from termgames.games.snake.view.gliding import GlidingPainter
from termgames.games.snake.view.pieces import GREEN, Piece, Skin
from termgames.games.snake.view.ranking import NEWS, Entry, Ranking
from termgames.terminal.canvas import Canvas, Cell, Frame
from termgames.terminal.text import clip

BOTS = ("Boa", "Asp", "Nag", "Sly", "Zig", "Zag", "Hiss", "Fang")
SKINS = (
    GREEN._replace(bands=("seat0",), marks=": "),
    Skin("light cyan", "cyan", "dark cyan", "dark teal", "stripe", ("seat1",), "/ "),
    Skin("light orange", "orange", "dark orange", "light yellow", "rings", ("seat2",), "= "),
    Skin("light pink", "pink", "dark pink", "dark purple", "dashes", ("seat3",), "~ "),
    Skin("light blue", "blue", "dark blue", "yellow", "bands", ("seat4",), "+ "),
    Skin("light yellow", "yellow", "dark yellow", "dark orange", "spots", ("seat5",), "\\ "),
    Skin("light purple", "purple", "dark purple", "pink", "checks", ("seat6",), "o "),
    Skin("light orange", "brown", "dark orange", "brown", "plain", ("seat7",), "% "),
)
OWN_HEAD = Skin("bright", "bright", "text", "bright", "plain", ("bright",))
NEW_TICKS = 12  # for which a new snake is pointed out
NEWS_TICKS = 20  # for which a death is told


class ArenaView(SnakeView[Arena]):
    skins = SKINS
    has_panel = is_shareable = True

    def __init__(self, game: Arena, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._ranking = Ranking(canvas, self.layout, blocks, SKINS)
        self._shown: object = None
        self._ranked: object = None
        self._ends: dict[object, dict[int, Cell]] = {}  # in this tick, for all who see them alike

    def setting(self) -> scenery.Setting:
        return scenery.PIT

    def draw(self, moment: Moment) -> Frame:
        game, seat = self.game, moment.seat
        if self._shown != (shown := (game, game.ticks, game.people, self.names)):
            self._shown, self._ends = shown, {}
            self.catch_up()
            self._rank()
        frame, snake = Frame(self.canvas, self._all_ends(moment)), game.snakes[seat]
        self._ranking.mark(frame, seat)
        if not game.is_shared:
            self.draw_meal(frame, moment)
        if game.status == "over" and snake.body:
            self.draw_wreck(frame, snake, moment)
        elif snake.body:
            self._draw_own_head(frame, snake, moment)
        elif death := game.deaths.get(seat):
            self.draw_burst(frame, death.cell, (game.ticks - death.tick) * 2, "orange")
        if game.status == "playing" and (news := self._news(seat)):
            banner(frame, clip(news, frame.width - 4))
        return frame

    def _all_ends(self, moment: Moment) -> dict[int, Cell]:
        """Every snake's gliding ends, but for the viewer's own when it is about to turn."""
        if not isinstance(painter := self.painter, GlidingPainter):
            return {}
        game, own = self.game, self.game.snakes[moment.seat]
        is_turning = facing(own, moment) != own.facing(())
        is_apart = is_turning or game.status == "over"
        glide = painter.tube.glide(moment.fraction)
        key = glide, moment.fraction == 1, moment.is_plain, own.seat if is_apart else None
        if key not in self._ends:
            frame, plain = Frame(self.canvas), moment._replace(upcoming=())
            snakes = [each for each in game.snakes if each.body and not (is_apart and each is own)]
            poses = [self.pose(painter, snake, plain) for snake in snakes]
            for snake, pose in zip(snakes, poses, strict=True):
                painter.draw_ends(frame, snake, pose, self.tracker.pieces)
            for snake, pose in zip(snakes, poses, strict=True):
                painter.draw_head(frame, snake, pose, SKINS[snake.seat], "")
            for seat, death in game.deaths.items():
                if not moment.is_plain and not game.snakes[seat].body:
                    self.draw_burst(
                        frame, death.cell, (game.ticks - death.tick) * 2, SKINS[seat].ink
                    )
            self._ends[key] = frame.over
        return self._ends[key].copy()

    def _draw_own_head(self, frame: Frame, snake: Snake, moment: Moment) -> None:
        game, painter, cell = self.game, self.painter, snake.body[0]
        way = facing(snake, moment)
        ahead = self.board.moves[way][cell]
        is_clear = ahead not in self.tracker.pieces
        if isinstance(painter, GlidingPainter):
            pose = self.pose(painter, snake, moment)
            if way != snake.facing(()):
                painter.draw_ends(frame, snake, pose, self.tracker.pieces)
            has_pointer = is_clear and pose.face != "bite"
            painter.draw_head(frame, snake, pose, OWN_HEAD, "pointer" * has_pointer)
        else:
            painter.draw(frame, cell, Piece("own head", OWN_HEAD, ahead=way))
            if is_clear:
                painter.point(frame, ahead, way)
        if game.ticks - game.born[snake.seat] < NEW_TICKS:
            (x, y), away = self.place(cell), 2 + self.layout.dots // 3
            y += -away if y > away and (way != UP or y + away >= frame.height) else away
            frame.text(max(0, x - 2), y, " You ", "page", "bright")

    def _rank(self) -> None:
        game = self.game
        scores = [snake.score for snake in game.snakes]
        if self._ranked != (ranked := (scores, game.people, self.names, game.deaths.copy())):
            self._ranked = ranked
            seats = sorted(filter(game.is_playing, range(SEATS)), key=lambda seat: -scores[seat])
            self._ranking.show([self._entry(seat) for seat in seats])
            latest = sorted(game.deaths, key=lambda seat: -game.deaths[seat].tick)[:NEWS]
            self._ranking.tell([self._obituary(seat) for seat in latest])

    def _obituary(self, seat: int) -> str:
        cause = self.game.deaths[seat].cause
        name = clip(self._name(seat), 8)
        return f"{name} got tangled" if cause == seat else f"{name} hit {self._name(cause)}"

    def _entry(self, seat: int) -> Entry:
        game = self.game
        stars = 0 if (is_person := seat in game.people) else game.strength(seat)
        return Entry(seat, self._name(seat), game.snakes[seat].score, is_person, stars)

    def _name(self, seat: int) -> str:
        if seat not in self.game.people and self.game.is_playing(seat):
            return f"{BOTS[seat]} bot"
        return self.name_of(seat) or ("a rival" if self.game.is_shared else "You")

    def _news(self, seat: int) -> str:
        game = self.game
        if not game.snakes[seat].body:
            return self._cause_of_death(seat)
        for other, death in game.deaths.items():
            is_fresh = game.ticks - death.tick < NEWS_TICKS and not game.snakes[other].body
            if is_fresh and death.cause == seat:
                return f"{self._name(other)} ran into you"
        return ""

    def _cause_of_death(self, seat: int) -> str:
        if not (death := self.game.deaths.get(seat)):
            return ""
        if death.cause == seat:
            return "You ran into yourself"
        rival = self._name(death.cause)
        return f"You met {rival} head on" if death.is_head_on else f"You ran into {rival}"

    def status(self) -> str:
        return "" if self.game.is_shared else f"♥ {self.game.lives}"

    def verdict(self) -> str:
        if self.game.is_shared or self.game.status == "playing":
            return f"Your best life ate {self.game.best[0]}."
        return f"{self._cause_of_death(0)}."
