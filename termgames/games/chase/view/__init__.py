"""The chase's views. They say what is on the field, and a painter draws it as pixels or as text."""

from termgames.api import Canvas, Frame, Moment
from termgames.games.chase.classic import Classic
from termgames.games.chase.hero import TICK_RATE, Hero
from termgames.games.chase.hunt import Hunt
from termgames.games.chase.monsters import Monster
from termgames.games.chase.view.common import INKS, ChaseView, is_lit
from termgames.games.chase.view.painter import BURST_TICKS, POPUP_TICKS, Look, Scene

WAVES_A_PLACE = 2
RISING_TICKS, STARTLED_TICKS = 12, 10  # the first and the last part of waking
HURT_TICKS, TWINKLE_TICKS = 12, 8
ARRIVAL_TICKS, FIDGET_TICKS = 8, 10  # of the classic chase's monster
WARNING_TICKS = 48  # before a scare ends
COMBO_INKS = ("bright", "yellow", "orange", "pink", "light cyan")


def combo_ink(combo: int) -> str:
    return COMBO_INKS[max(1, min(combo, len(COMBO_INKS))) - 1]


class HuntView(ChaseView[Hunt]):
    def __init__(self, game: Hunt, canvas: Canvas, blocks: bool) -> None:
        super().__init__(game, canvas, blocks, game.reach)

    def scene(self) -> Scene:
        return Scene((self.game.wave - 1) // WAVES_A_PLACE, self.game.field.blocked)

    def draw_play(self, frame: Frame, moment: Moment, now: int) -> None:
        game, hero, place = self.game, self.game.heroes[0], self.hero_places()[0]
        share = game.combo_left(hero) / game.tuning.combo_ticks
        self.painter.gauge("right", f"x{hero.combo}", share, combo_ink(hero.combo))
        self._draw_gauges(frame, game.tuning.seconds, now)
        self.draw_ghost(frame, now)
        self._draw_wave(frame, now)
        if not moment.is_plain:
            self._draw_effects(frame, hero, place, now)
        self.draw_points(frame, hero, now, combo_ink(hero.combo))
        self._draw_loss(frame, hero, place, now, f"-{game.tuning.bite_ticks // TICK_RATE}s")
        self._draw_quarry(frame, now, moment.is_plain)
        self._draw_hunter(frame, 0, place, now)

    def _draw_wave(self, frame: Frame, now: int) -> None:
        game = self.game
        is_new_wave = game.wave > 1 and now - game.wave_began < game.tuning.waking_ticks
        if is_new_wave and not self.is_counting_down:
            self.painter.headline(frame, f"WAVE {game.wave}", "bright")

    def _draw_quarry(self, frame: Frame, now: int, is_plain: bool) -> None:
        if star := self.game.star:
            pose = 0 if is_plain else now // TWINKLE_TICKS % 2
            self.painter.figure(frame, *star, Look("star", "yellow", pose))
        for monster in self.game.monsters:
            self._draw_monster(frame, monster, now, is_plain)

    def _draw_hunter(self, frame: Frame, seat: int, place: tuple[int, int], now: int) -> None:
        flash = "red" if now - self.game.heroes[seat].last_bite < HURT_TICKS else ""
        self.draw_hero(frame, seat, place, now, flash, "yellow" if self._looks_scared() else "")

    def _looks_scared(self) -> bool:
        left = self.game.scare_left
        return left > WARNING_TICKS or (left > 0 and is_lit(left))

    def _draw_gauges(self, frame: Frame, seconds: int, now: int) -> None:
        """They come first, since half-covered cells of a frame take the rest from the canvas."""
        game, tuning = self.game, self.game.tuning
        share = game.scare_left and game.scare_left / tuning.scare_ticks
        self.painter.gauge("left", "*", share, "yellow" if self._looks_scared() else "red")
        tick, gain = game.last_gain
        self.draw_time(frame, seconds, -gain if now - tick < HURT_TICKS else 0)

    def _draw_effects(self, frame: Frame, hero: Hero, place: tuple[int, int], now: int) -> None:
        """They go under the figures, so that they never hide a skull."""
        game, painter = self.game, self.painter
        self.draw_burst(frame, hero, now)
        if (bitten := now - hero.last_bite) < BURST_TICKS:
            painter.burst(frame, *place, bitten, "red")
        if game.scare_left and game.tuning.scare_ticks - game.scare_left < BURST_TICKS:
            painter.burst(frame, *place, game.tuning.scare_ticks - game.scare_left, "yellow")
        if left := game.combo_left(hero):
            painter.underline(frame, *place, left / game.tuning.combo_ticks, combo_ink(hero.combo))

    def _draw_loss(
        self, frame: Frame, hero: Hero, place: tuple[int, int], now: int, text: str
    ) -> None:
        if (bitten := now - hero.last_bite) < POPUP_TICKS:
            self.painter.popup(frame, *place, bitten, text, "red")

    def _draw_monster(self, frame: Frame, monster: Monster, now: int, is_plain: bool) -> None:
        name, x, y, painter = monster.kind, monster.x, monster.y, self.painter
        age, waking = now - monster.arrived, self.game.tuning.waking_ticks
        is_walking = (monster.across or monster.down) and not is_plain
        pose = 1 + painter.stride(x, y) if is_walking else 0
        if name == "skull" and self._looks_scared():
            name = "scared"
        ink, sunk = INKS[name], 0
        if age < waking:
            if age >= waking - STARTLED_TICKS:
                painter.remark(frame, x, y, "!", "red" if name == "skull" else "bright")
            elif not monster.arrived:  # the first ones are there from the start, asleep
                painter.remark(frame, x, y, "z", "text")
            else:
                painter.hole(frame, x, y)
                sunk = max(0, 3 - 3 * age // RISING_TICKS)
        painter.figure(frame, x, y, Look(name, ink, pose, monster.faces_left, sunk=sunk))

    def status(self) -> str:
        game, clock = self.game, super().status()
        if self.canvas.width < 60:
            return f"W{game.wave}  Left {game.to_catch:<2} {clock}"
        return f"Wave {game.wave}  Left {game.to_catch:<2}  {clock}"

    def verdict(self) -> str:
        return f"Time ran out in wave {self.game.wave}."


class ClassicView(ChaseView[Classic]):
    def scene(self) -> Scene:
        """One place for the whole minute: repainting would cost a slow link a catch."""
        return Scene(self.game.seed, has_ring=True)

    def draw_play(self, frame: Frame, moment: Moment, now: int) -> None:
        game, painter, places = self.game, self.painter, self.hero_places()
        self.draw_time(frame, game.tuning.seconds)
        self.draw_ghost(frame, now)
        age, ink = now - game.arrived, INKS[game.kind]
        is_new = game.arrived > 0 and age < ARRIVAL_TICKS
        pose = 0 if moment.is_plain else age // FIDGET_TICKS % 2
        faces_left = places[moment.seat][0] < game.monster[0]
        # It shows whole at once, since the player has to find it.
        look = Look(game.kind, ink, pose, faces_left, halo="bright" if is_new else "")
        for hero in game.heroes:
            if not moment.is_plain:
                self.draw_burst(frame, hero, now)
            self.draw_points(frame, hero, now, "yellow")
        painter.figure(frame, *game.monster, look)
        for seat, place in enumerate(places):
            self.draw_hero(frame, seat, place, now)

    def verdict(self) -> str:
        return "Time is up."
