"""A hunt of several heroes.

All that every player sees goes on the canvas, so that a room draws and encodes it once. Only the
mark on a player's own hero lies over it.
"""

from functools import lru_cache

from termgames.api import Canvas, Cell, Easing, Frame, Moment, by_column, width
from termgames.games.chase.field import TILE
from termgames.games.chase.hero import Hero
from termgames.games.chase.hunt import Hunt
from termgames.games.chase.round import BITE_POINTS, ROUND_SECONDS
from termgames.games.chase.view import HuntView
from termgames.games.chase.view.common import HERO_INKS

GLIDE_TICKS = 6  # after a late key has moved a hero
STANDING_COLUMNS = 22  # for one seat, at most
_RULES = (
    f"The best score after {ROUND_SECONDS} seconds wins.",
    "Whoever gets to a monster first catches it.",
    "Quick catches make a combo, worth up to five times.",
    "",
    f"The skull (xx) takes {BITE_POINTS} points, and your combo.",
    "A star (**) scares it, and then anyone can catch it.",
    "",
)
_IN_A_ROOM = "Your hero is the one whose name is lit up."
_ON_ONE_KEYBOARD = "Space stops the letters, and Enter the arrows."


@lru_cache(maxsize=256)
def _start_of(name: str, columns: int) -> str:
    """All of it, or as much of its first word as fits. An ellipsis would take too much room."""
    glyphs = by_column(name if width(name) <= columns else name.partition(" ")[0])
    is_cut_in_two = len(glyphs) > columns and not glyphs[columns]
    return "".join(glyphs[: columns - is_cut_in_two])


def _write(frame: Frame, covered: set[int], x: int, y: int, text: str, ink: str, on: str) -> None:
    """Leave out the glyphs that would hide a covered cell, which is counted from the top left."""
    start, glyphs = y * frame.stride + x, by_column(text)
    if covered.isdisjoint(range(start, start + len(glyphs))):
        frame.text(x, y, text, ink, on)
        return
    for at, glyph in enumerate(glyphs):
        if glyph and covered.isdisjoint(range(start + at, start + at + width(glyph))):
            frame.text(x + at, y, glyph, ink, on)


def _place(hero: Hero, now: int) -> tuple[int, int]:
    tick, across, down = hero.last_shift
    kept = Easing.KEPT ** (now - tick + 1) if now - tick < GLIDE_TICKS else 0
    return hero.x + int(across * kept), hero.y + int(down * kept)


class RoundView(HuntView):
    is_shareable = True

    def __init__(self, game: Hunt, canvas: Canvas, blocks: bool) -> None:
        # The scenery is kept apart, with the same stride, to paint the figures out with.
        scenery = Canvas(canvas.stride, canvas.height).region(0, 0, canvas.width, canvas.height)
        super().__init__(game, scenery, blocks)
        self._shown, self._is_room = canvas, bool(game.setup.seats)
        self.help = (*_RULES, _IN_A_ROOM if self._is_room else _ON_ONE_KEYBOARD)
        self._drawn_for: object = None
        self._standings_for: object = None
        self._standings = Frame(scenery)
        self._over: dict[int, Cell] = {}
        self._quarry: set[int] = set()  # the cells of monsters and the star
        self._names = [f"P{seat + 1}" for seat in range(game.seats)]

    def draw(self, moment: Moment) -> Frame:
        game = self.game
        if (
            state := (game, game.ticks, moment.outro, moment.is_plain, self.names)
        ) != self._drawn_for:
            self._drawn_for = state
            # Someone who leaves keeps their name.
            self._names = [self.name_of(seat) or name for seat, name in enumerate(self._names)]
            self._show(super().draw(Moment(outro=moment.outro, is_plain=moment.is_plain)).over)
        frame, self._seat = Frame(self._shown), moment.seat
        if self._is_room and game.heroes[moment.seat].is_present:
            self._mark_own(frame, moment.seat, game.ticks + 3 * moment.outro)
        return frame

    def _mark_own(self, frame: Frame, seat: int, now: int) -> None:
        """A player's own hero is in front of any rival, and its name is lit."""
        heroes = self.game.heroes
        x, y = place = _place(heroes[seat], now)
        if any(abs(hero.x - x) < TILE and abs(hero.y - y) < TILE for hero in heroes[seat + 1 :]):
            self._draw_hunter(frame, seat, place, now)
        _write(frame, self._quarry, *self._tag(seat, place, ">{}<"), "page", "bright")

    def _show(self, over: dict[int, Cell]) -> None:
        """Bring the canvas up to date with the scenery, and with what lies over that."""
        scenery, shown = self.canvas.whole, self._shown
        version = scenery.version
        scenery.commit()
        stale = self._over.keys() | (scenery.changed if scenery.version != version else ())
        shown.stamp(shown.origin, [(at, scenery.cells[at]) for at in stale.difference(over)])
        shown.stamp(shown.origin, over.items())
        self._over = over

    def draw_play(self, frame: Frame, moment: Moment, now: int) -> None:
        heroes = self.game.heroes
        places = {seat: _place(hero, now) for seat, hero in enumerate(heroes) if hero.is_present}
        self._draw_gauges(frame, ROUND_SECONDS, now)
        self._draw_wave(frame, now)
        has_headline = frame.index(frame.width // 2, frame.height - 1) in frame.over
        for seat, place in places.items():
            hero = heroes[seat]
            if not moment.is_plain:
                self._draw_effects(frame, hero, place, now)
            self.draw_points(frame, hero, now, HERO_INKS[seat])
            if hero.last_loss:
                self._draw_loss(frame, hero, place, now, f"-{hero.last_loss}")
        figures = Frame(self.canvas)
        self._draw_quarry(figures, now, moment.is_plain)
        self._quarry = set(figures.over)
        for seat, place in places.items():
            self._draw_hunter(figures, seat, place, now)
        frame.over.update(figures.over)
        covered = set(figures.over)
        for seat, place in places.items():
            _write(frame, covered, *self._tag(seat, place), HERO_INKS[seat], "page")
        if not has_headline:  # which a small window puts on the same row
            self._draw_standings(frame, covered)

    def _tag(self, seat: int, place: tuple[int, int], form: str = "{}") -> tuple[int, int, str]:
        """The cell where a hero's name starts, and the name: overhead, unless the wall is there."""
        columns, (above, below) = self.canvas.width, self.painter.rows_beside(*place)
        text = form.format(_start_of(self._names[seat], max(3, min(columns // 13, 8))))
        left = self.painter.cell(*place)[0] - width(text) // 2
        return max(0, min(left, columns - width(text))), above if above > 0 else below, text

    def _draw_standings(self, frame: Frame, covered: set[int]) -> None:
        """On the near wall, in the order of the seats. They are written again only on a change."""
        game, last_row = (
            self.game,
            range(frame.index(0, frame.height - 1), frame.index(0, frame.height)),
        )
        rows = [(hero.score, game.live_combo(hero), hero.is_present) for hero in game.heroes]
        if (state := (rows, self._names, covered.intersection(last_row))) != self._standings_for:
            self._standings_for, self._standings = state, Frame(self.canvas)
            each = min(frame.width // game.seats, STANDING_COLUMNS)
            left, has_combos = (frame.width - each * game.seats) // 2, each > 15
            for seat, (score, combo, is_present) in enumerate(rows):
                name = _start_of(self._names[seat], each - 6 - 3 * has_combos)
                text = f" {name} {score}" + f" x{combo}" * (has_combos and combo > 1)
                text += " " * (each - width(text))
                x, ink = left + seat * each, HERO_INKS[seat] if is_present else "dim"
                _write(self._standings, covered, x, frame.height - 1, text, ink, "page")
        frame.over.update(self._standings.over)

    def verdict(self) -> str:
        scores = " to ".join(str(self.game.score_of(seat)) for seat in self.game.ranking())
        return f"{scores}." if self.game.winner is not None else f"A draw: {scores}."
