"""The tower with rivals on it."""

from termgames.api import Canvas, Cell, Frame, Moment, clip, width
from termgames.games.jumper.body import TICK_RATE
from termgames.games.jumper.race import SharedClimb
from termgames.games.jumper.racer import Racer
from termgames.games.jumper.view.base import NARROW, SPARK_TICKS
from termgames.games.jumper.view.climb import ClimbView
from termgames.games.jumper.view.figure import HUE, Figure
from termgames.games.jumper.view.names import cells_of, mend, shortened
from termgames.games.jumper.view.strip import Label, Strip

# By seat. A viewer's own figure has the hue that it has alone.
HUES = ("lime", "pink", "purple", "orange", "text", "brown", "yellow", "blue")
LINGER_TICKS = TICK_RATE  # for which the view stays where its player fell
NEWS_TICKS = 2 * TICK_RATE  # for which a fall is announced
INTRO_TICKS = 2 * TICK_RATE  # in which a player's own tag says "You"


class RaceView(ClimbView):
    help = (
        "Race up the tower. The last one above the lava wins.",
        "It follows the leader, so do not be left behind.",
        "Rivals cannot touch you, your coins or your stones.",
        "",
        "Jump again in the air to go twice as high. Springs /\\/\\",
        "throw you, lifts <==> move, and stones :::: crumble.",
        "",
        "Fall in the lava and it throws you out, on fire.",
        "Touch it again before the fire is out, and you are out.",
    )

    def __init__(self, game: SharedClimb, canvas: Canvas, blocks: bool) -> None:
        self._followed = 0
        super().__init__(game, canvas, blocks)
        self._strip = Strip(self._layout, game.tuning.pixels_a_point)
        self._backdrop.margin = self._strip.background()
        self._figures = [Figure(self.camera, self.size, blocks, hue) for hue in HUES]
        self._known: dict[int, str] = {}
        self._labelled: object = None
        self._labels: list[Label] = []
        self._tags: list[list[Cell]] = []

    @property
    def body(self) -> Racer:
        return self.game.racers[self._followed]

    def draw(self, moment: Moment) -> Frame:
        game, seat = self.game, self.seat
        is_watching = game.ticks - game.racers[seat].fell_at > LINGER_TICKS
        self._followed = game.ranking()[0] if is_watching else seat
        self._label()
        frame = super().draw(moment)
        self._strip.draw(frame, game.racers, game.out, self._labels)
        if game.status == "playing" and not self.is_onlooker:
            self._announce(frame)
        mend(frame, tuple(self._known.values()), frame.over)
        return frame

    def _announce(self, frame: Frame) -> None:
        game = self.game
        if self._followed != self.seat:
            leader = clip(self._labels[self._followed].name, 16)
            frame.centre(0, f" You are out. Watching {leader} ", "page", "orange")
        elif game.out and game.ticks - game.racers[game.out[-1]].fell_at < NEWS_TICKS:
            name = clip(self._labels[game.out[-1]].name, 16)
            news = "You are out" if game.out[-1] == self.seat else f"{name} is out"
            frame.centre(0, f" {news} ", "page", "text")

    def _label(self) -> None:
        is_new = self.game.ticks < INTRO_TICKS and not self.is_onlooker
        if (labelled := (self.seat, self.names, is_new, self.is_onlooker)) == self._labelled:
            return
        self._labelled, seats = labelled, range(self.game.seats)
        # A seat that is left loses its name, but stays in the strip.
        self._known |= {seat: name for seat, name in enumerate(self.names) if name}
        names = [self._known.get(seat, f"P{seat + 1}") for seat in seats]
        self._labels = [Label(name, hue, "page") for name, hue in zip(names, HUES, strict=False)]
        if not self.is_onlooker:
            self._labels[self.seat] = Label("You" if is_new else names[self.seat], "page", HUE)
        self._tags = [_tag(label, 2 * self.size - 1) for label in self._labels]

    def _draw_climbers(self, frame: Frame, moment: Moment) -> None:
        game, followed, dry = self.game, self.body, self._above_lava(frame)
        now = game.ticks + 4 * moment.outro
        seats = [seat for seat, racer in enumerate(game.racers) if self._is_seen(racer, now)]
        seats.sort(key=lambda seat: seat != self._followed)
        self._draw_tags(dry, seats)
        for seat in reversed(seats):
            racer, figure = game.racers[seat], self._figures[seat]
            figure = self._figure if seat == self.seat and not self.is_onlooker else figure
            if racer is followed:
                self._trail.draw(frame, racer, now, figure.hue)
                self.draw_points(frame, racer, now, moment)
            if racer.is_burnt:
                age = now - racer.fell_at
                figure.draw(dry, racer, (racer.x, racer.height - age), now, True)
            else:
                age = now - racer.lit_at
                figure.draw(frame, racer, racer.shown, now, racer.burning > 0)
            if age < SPARK_TICKS:
                self._splash(frame, racer, age)

    def _is_seen(self, racer: Racer, now: int) -> bool:
        row = self.camera.cell(0, racer.height)[1]
        return -1 <= row < self.canvas.height + self.size and now - racer.fell_at <= LINGER_TICKS

    def _draw_tags(self, frame: Frame, seats: list[int]) -> None:
        """A name that would cover an earlier one goes in the row above, or is left out."""
        taken = [0] * frame.height  # a bit for each column
        for seat in seats:
            racer, tag = self.game.racers[seat], self._tags[seat]
            x, y = self._figure.above(racer.shown)
            left = max(0, min(x - len(tag) // 2, frame.width - len(tag)))
            columns = (2 << len(tag)) - 1 << left  # with a space after it
            for row in () if racer.is_burnt else (y, y - 1, y - 2):
                if 0 <= row < frame.height and not taken[row] & columns:
                    taken[row] |= columns
                    frame.stamp(frame.index(left, row), enumerate(tag))
                    break

    def status(self) -> str:
        game, status = self.game, super().status()
        left = f"{game.seats - len(game.out)} left"
        if self._followed != self.seat or self.body.is_burnt:
            return left
        return status if self.canvas.width < NARROW or width(status) > 28 else f"{left}  {status}"

    def verdict(self) -> str:
        return f"{self.name_of(self.game.ranking()[0]) or 'A rival'} stayed above the lava."


def _tag(label: Label, columns: int) -> list[Cell]:
    name = shortened(label.name, columns)
    return cells_of(name, width(name), label.ink, label.on)
