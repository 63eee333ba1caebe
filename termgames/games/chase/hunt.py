"""The hunt: waves of monsters among obstacles, against the clock."""

from typing import Any, NamedTuple, Self

from termgames.api import Inputs, shallow_copy
from termgames.games.chase.field import ACROSS, TILE, Field, middle_of, tile_at
from termgames.games.chase.hero import (
    BOX,
    LONG_AGO,
    MAX_X,
    MAX_Y,
    PIXEL,
    TICK_RATE,
    Chase,
    Hero,
    pixels,
    velocity,
)
from termgames.games.chase.monsters import Bat, Hare, Monster, Skull, Slime

PREY = (Slime, Hare, Bat)  # one more kind comes in with each wave
MAX_SKULLS = 3
CATCHES_FOR_STAR = 2  # in each wave that has a skull


class HuntTuning(NamedTuple):
    speed: int = 256  # pixels a second
    seconds: int = 45  # at the start, and at most
    first_catch_ticks: int = 105  # that a catch adds; each wave takes off:
    catch_ticks_lost: int = 4
    least_catch_ticks: int = 15
    bite_ticks: int = 120
    combo_ticks: int = 60
    max_combo: int = 5
    first_quota: int = 4
    prey_at_once: int = 3
    monster_speed: int = 90  # pixels a second in the first wave; each one adds:
    speed_gained: int = 7
    max_monster_speed: int = 175
    skull_from_wave: int = 2
    first_obstacles: int = 3
    max_obstacles: int = 9
    spawn_distance: int = 4  # tiles
    waking_ticks: int = 30
    extra_reach: int = 0  # pixels between two boxes that still count as a touch
    scare_ticks: int = 0  # for which a star scares the skulls; with 0 there are no stars
    skull_catch_ticks: int = 0  # as `first_catch_ticks`, for a scared skull
    combo_catch_ticks: int = 0  # that each step of a combo adds to the time of a catch
    waves_a_skull: int = 0  # another skull joins after so many waves; with 0, none does


# One for each revision of the rules.
TUNINGS = (
    HuntTuning(),
    HuntTuning(
        seconds=20,
        first_catch_ticks=12,
        catch_ticks_lost=2,
        least_catch_ticks=9,
        speed_gained=3,
        extra_reach=12,
        scare_ticks=150,
        skull_catch_ticks=90,
        combo_catch_ticks=33,
        waves_a_skull=8,
    ),
)


class Hunt(Chase):
    def __init__(self, seed: int, tuning: HuntTuning, players: int = 1) -> None:
        super().__init__(seed, tuning.seconds, players)
        self.tuning = tuning
        self.reach = BOX + tuning.extra_reach * PIXEL
        self.wave, self.scare_ends = 0, LONG_AGO
        self.last_gain = (LONG_AGO, 0)  # when the time last changed, and by how many ticks
        self._next_wave()

    def clone(self) -> Self:
        twin = super().clone()
        twin.monsters = [shallow_copy(monster) for monster in self.monsters]
        return twin

    def _next_wave(self) -> None:
        tuning = self.tuning
        self.wave += 1
        self.wave_began = self.ticks
        self.quota = self.to_catch = tuning.first_quota + self.wave - 1
        obstacles = min(tuning.first_obstacles + self.wave - 1, tuning.max_obstacles)
        self.field = Field(self.dice, obstacles, keep_clear=self._hero_tiles())
        self.monsters: list[Monster] = []
        kinds = PREY[: self.wave]
        for number in range(min(tuning.prey_at_once, self.to_catch)):
            self._spawn(kinds[number % len(kinds)])
        self._spawn_skulls()
        self.star: tuple[int, int] | None = None

    def _spawn_skulls(self) -> None:
        """As many as this wave should have."""
        waves, period = self.wave - self.tuning.skull_from_wave, self.tuning.waves_a_skull
        if waves >= 0:
            wanted = min(1 + (period and waves // period), MAX_SKULLS)
            for _ in range(wanted - len(self._skulls())):
                self._spawn(Skull)
        for skull in self._skulls():
            skull.is_scared = self.scare_left > 0

    def _skulls(self) -> list[Skull]:
        return [monster for monster in self.monsters if isinstance(monster, Skull)]

    def _hero_tiles(self) -> tuple[int, ...]:
        return tuple([tile_at(hero.x, hero.y) for hero in self.heroes])

    def _far_tile(self, distance: int) -> int:
        steps = self.field.steps_from(self._hero_tiles())
        least = min(distance, max(steps.values()))
        far = [tile for tile, count in steps.items() if count >= least]
        taken = [monster.tile for monster in self.monsters]
        return self.dice.pick([tile for tile in far if tile not in taken] or far)

    def _spawn(self, kind: type[Monster]) -> None:
        tuning = self.tuning
        tile = self._far_tile(tuning.spawn_distance + 2 * (kind is Skull))
        speed = tuning.monster_speed + tuning.speed_gained * (self.wave - 1)
        speed = min(speed, tuning.max_monster_speed)
        self.monsters.append(kind(tile, speed, tuning.waking_ticks, self.ticks))

    def tick(self, inputs: Inputs) -> None:
        for seat, given in enumerate(inputs):
            if actions := given.presses + given.held:
                hero, heading = self.heroes[seat], velocity(actions, self.tuning.speed)
                _run(hero, *heading, self.field)
                if heading != (0, 0):
                    hero.heading, hero.last_run = heading, self.ticks
        if self.ticks == self.scare_ends:
            self._spawn_skulls()
        for monster in self.monsters:
            if not monster.busy:
                monster.think(self.field, self._hero_tiles(), self.dice)
            monster.busy -= 1
            monster.x += monster.across
            monster.y += monster.down
        reach = self.reach
        for hero in self.heroes:
            x, y = hero.x, hero.y
            if self.star and abs(self.star[0] - x) <= reach and abs(self.star[1] - y) <= reach:
                self._take_star()
            for monster in self.monsters:
                if -reach <= monster.x - x <= reach and -reach <= monster.y - y <= reach:
                    self._meet(hero, monster)
                    break
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _take_star(self) -> None:
        self.star, self.scare_ends = None, self.ticks + self.tuning.scare_ticks
        for skull in self._skulls():
            skull.is_scared = True

    def _meet(self, hero: Hero, monster: Monster) -> None:
        tuning = self.tuning
        self.monsters.remove(monster)
        if not isinstance(monster, Skull):
            self._catch(hero, monster, tuning.first_catch_ticks)
            self._count_prey()
        elif self.scare_left:  # it comes back when the scare ends
            self._catch(hero, monster, tuning.skull_catch_ticks)
        else:
            self._add_time(-tuning.bite_ticks)
            hero.last_bite, hero.combo = self.ticks, 0
            self._spawn(Skull)

    def _catch(self, hero: Hero, monster: Monster, gain: int) -> None:
        """`gain` is the time that it would add in the first wave, with no combo."""
        tuning = self.tuning
        hero.combo = min(self.live_combo(hero) + 1, tuning.max_combo)
        self.reward(hero, monster.x, monster.y, monster.points * hero.combo)
        hero.last_prey = monster.kind
        gain += tuning.combo_catch_ticks * (hero.combo - 1)
        gain -= tuning.catch_ticks_lost * (self.wave - 1)
        self._add_time(max(gain, tuning.least_catch_ticks))

    def _add_time(self, ticks: int) -> None:
        ticks = min(ticks, self.ticks + self.tuning.seconds * TICK_RATE - self.last_tick)
        self.last_tick += ticks
        self.last_gain = (self.ticks, ticks)

    def _count_prey(self) -> None:
        tuning = self.tuning
        self.to_catch -= 1
        if not self.to_catch:
            self._next_wave()
            return
        if self.to_catch >= tuning.prey_at_once:
            self._spawn(self.dice.pick(PREY[: self.wave]))
        has_star = tuning.scare_ticks and self.wave >= tuning.skull_from_wave
        if has_star and self.quota - self.to_catch == CATCHES_FOR_STAR:
            self.star = middle_of(self._far_tile(tuning.spawn_distance))

    @property
    def scare_left(self) -> int:
        """The ticks for which skulls flee, and can be caught."""
        return max(0, self.scare_ends - self.ticks)

    def live_combo(self, hero: Hero) -> int:
        return hero.combo if self.ticks - hero.last_catch.tick <= self.tuning.combo_ticks else 0

    def combo_left(self, hero: Hero) -> int:
        """The ticks in which another catch would raise the combo."""
        return hero.combo and max(0, hero.last_catch.tick + self.tuning.combo_ticks - self.ticks)

    def state(self) -> dict[str, Any]:
        side = TILE // PIXEL
        return {
            **super().state(),
            "monsters": [pixels(monster.x, monster.y) for monster in self.monsters],
            "kinds": [monster.kind for monster in self.monsters],
            "obstacles": [
                [tile % ACROSS * side, tile // ACROSS * side, side, side]
                for tile in sorted(self.field.blocked)
            ],
            "wave": self.wave,
            "combo": self.live_combo(self.heroes[0]),
            "combo_seconds": self.combo_left(self.heroes[0]) / TICK_RATE,
            "star": self.star and pixels(*self.star),
            "scare_seconds": self.scare_left / TICK_RATE,
        }


def _run(hero: Hero, across: int, down: int, field: Field) -> None:
    x, y, is_clear = hero.x + across, hero.y + down, field.is_clear
    x = 0 if x < 0 else MAX_X if x > MAX_X else x
    y = 0 if y < 0 else MAX_Y if y > MAX_Y else y
    if is_clear(x, y):
        hero.x, hero.y = x, y
    elif across and down:
        if is_clear(x, hero.y):
            hero.x = x
        elif is_clear(hero.x, y):
            hero.y = y
    else:
        _slip_round(hero, x, y, abs(across + down), (bool(down), bool(across)), field)


def _slip_round(
    hero: Hero, x: int, y: int, speed: int, sideways: tuple[bool, bool], field: Field
) -> None:
    """Slide past a corner that the hero only clips: no one can aim that finely over SSH."""
    for reach in range(speed, BOX + 1, speed):
        for side in (-1, 1):
            across, down = sideways[0] * side, sideways[1] * side
            if field.is_clear(x + across * reach, y + down * reach):
                if field.is_clear(hero.x + across * speed, hero.y + down * speed):
                    hero.x, hero.y = hero.x + across * speed, hero.y + down * speed
                return
