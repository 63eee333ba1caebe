"""The arena. One canvas serves everyone in a room, and each has a little laid over it."""

from functools import lru_cache

from termgames.api import BOT, Canvas, Cell, Frame, Moment, banner, clip, clock
from termgames.games.snake.arena import KILL_POINTS, ROUND_SECONDS, SEATS, Arena
from termgames.games.snake.core import Snake
from termgames.games.snake.view import scenery
from termgames.games.snake.view.pieces import GREEN, Skin
from termgames.games.snake.view.ranking import NEWS, Entry, Ranking
from termgames.games.snake.view.shared import SharedView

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
NEW_TICKS = 12  # for which a new snake is pointed out
NEWS_TICKS = 20  # for which a death is told
LAST_SECONDS = 10  # of a round, which are counted down
ROOM_HELP = (
    "Yours has the white head, with an arrow before it.",
    f"The most points in {ROUND_SECONDS // 60} minutes win the round.",
    "",
    f"A fruit is 1 point. A rival that runs into you is {KILL_POINTS},",
    "unless you meet head on. The dead are food.",
    "You keep your points when you crash. The edges connect.",
)


class ArenaView(SharedView[Arena]):
    skins = SKINS
    has_panel = True

    def __init__(self, game: Arena, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks)
        self._ranking = Ranking(canvas, self.layout, blocks, SKINS)
        self._shown: object = None
        self._ranked: object = None
        self._banner = lru_cache(2 * SEATS)(self._draw_banner)  # each shows for many ticks
        self.help = ROOM_HELP if game.is_shared else ()

    def setting(self) -> scenery.Setting:
        return scenery.PIT

    def draw(self, moment: Moment) -> Frame:
        game, seat = self.game, moment.seat
        if self._shown != (shown := (game, game.ticks, game.people, self.names)):
            self._shown = shown
            self._rank()
        snake = game.snakes[seat]
        is_wrecked = game.status == "over" and not game.is_shared and bool(snake.body)
        frame = self.draw_all(moment, is_wrecked)
        self._ranking.mark(frame, seat)
        if not game.is_shared:
            self.draw_meal(frame, moment)
        if is_wrecked:
            self.draw_wreck(frame, snake, moment)
        elif snake.body:
            self.draw_own_head(frame, snake, moment)
        elif death := game.deaths.get(seat):
            self.draw_burst(frame, death.cell, (game.ticks - death.tick) * 2, "orange")
        if game.status == "playing":
            self._draw_names(frame, snake)
            if not self.is_onlooker and (news := self._news(seat)):
                frame.over.update(self._banner(news))
        return frame

    def draw_for_all(self, frame: Frame, moment: Moment) -> None:
        game = self.game
        for seat, death in game.deaths.items():
            if not moment.is_plain and not game.snakes[seat].body:
                self.draw_burst(frame, death.cell, (game.ticks - death.tick) * 2, SKINS[seat].ink)

    def _draw_names(self, frame: Frame, own: Snake) -> None:
        """Rivals' only in a countdown, and not where they would cover most of the board."""
        game = self.game
        if game.is_shared and game.ticks <= 1 and self.layout.size > 1:
            for snake in game.snakes:
                if snake.body and snake is not own:
                    self.draw_name(frame, snake, own.seat)
        if own.body and game.ticks - game.born[own.seat] < NEW_TICKS:
            self.draw_name(frame, own, own.seat)

    def _draw_banner(self, news: str) -> dict[int, Cell]:
        banner(frame := Frame(self.canvas), clip(news, self.canvas.width - 4))
        return frame.over

    def _rank(self) -> None:
        game = self.game
        scores = game.points[:] if game.is_shared else [snake.score for snake in game.snakes]
        if self._ranked != (ranked := (scores, game.people, self.names, game.deaths.copy())):
            self._ranked = ranked
            seats = game.ranking() if game.is_shared else filter(game.is_playing, range(SEATS))
            entries = [self._entry(seat, scores[seat]) for seat in seats]
            self._ranking.show(sorted(entries, key=lambda entry: -entry.score))
            latest = sorted(game.deaths, key=lambda seat: -game.deaths[seat].tick)[:NEWS]
            self._ranking.tell([self._obituary(seat) for seat in latest])
        if game.is_shared:
            self._ranking.show_time(game.ticks_left / (ROUND_SECONDS * game.tick_rate))

    def _obituary(self, seat: int) -> str:
        cause = self.game.deaths[seat].cause
        name = clip(self._name(seat), 8)
        return f"{name} got tangled" if cause == seat else f"{name} hit {self._name(cause)}"

    def _entry(self, seat: int, score: int) -> Entry:
        game = self.game
        stars = 0 if (is_person := seat in game.people) else game.strength(seat)
        meals, kills = game.snakes[seat].score, game.kills[seat]
        return Entry(seat, self._name(seat), score, is_person, stars, meals, kills)

    def name_of(self, seat: int) -> str:
        is_bot = seat not in self.game.people and self.game.is_playing(seat)
        return BOTS[seat] + BOT if is_bot else super().name_of(seat)

    def _name(self, seat: int) -> str:
        return self.name_of(seat) or ("a rival" if self.game.is_shared else "You")

    def _news(self, seat: int) -> str:
        game = self.game
        if not game.snakes[seat].body:
            return self._cause_of_death(seat)
        for other, death in game.deaths.items():
            is_fresh = game.ticks - death.tick < NEWS_TICKS and not game.snakes[other].body
            if is_fresh and death.cause == seat:
                is_kill = game.is_shared and death.killer(other) == seat
                return f"{self._name(other)} ran into you" + f"  +{KILL_POINTS}" * is_kill
        if game.is_shared and game.ticks_left <= LAST_SECONDS * game.tick_rate:
            return f"{clock(game.ticks_left, game.tick_rate)} left"
        return ""

    def _cause_of_death(self, seat: int) -> str:
        if not (death := self.game.deaths.get(seat)):
            return ""
        if death.cause == seat:
            return "You ran into yourself"
        rival = self._name(death.cause)
        return f"You met {rival} head on" if death.is_head_on else f"You ran into {rival}"

    def status(self) -> str:
        game = self.game
        if game.is_shared:
            return _time(game.ticks_left, game.tick_rate)
        return f"♥ {game.lives}"

    def verdict(self) -> str:
        game = self.game
        if game.is_shared:
            ranking = game.ranking()
            place = ranking.index(self.seat) + 1 if self.seat in ranking else len(ranking)
            return f"Place {place} of {len(ranking)}."
        return (
            f"You ate {game.score}." if game.status == "playing" else f"{self._cause_of_death(0)}."
        )


@lru_cache(maxsize=64)
def _time(ticks: int, tick_rate: int) -> str:
    return f"Time {clock(ticks, tick_rate)}"
