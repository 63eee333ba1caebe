"""The hunt: waves of monsters among obstacles, against the clock or against other heroes."""

from typing import Any, NamedTuple, Self

from termgames.api import Dice, Inputs, SharedGame, shallow_copy
from termgames.games.chase.field import ACROSS, TILE, Field, middle_of, tile_at
from termgames.games.chase.hero import (
    BOX,
    LONG_AGO,
    PIXEL,
    TICK_RATE,
    Chase,
    Hero,
    pixels,
)
from termgames.games.chase.monsters import Bat, Hare, Monster, Skull, Slime
from termgames.games.chase.round import BITE_POINTS, ROUND_SECONDS, draw_starts, nearest, standing
from termgames.games.chase.running import run, run_with_lag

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
    only_prey: int = 0  # 1 for slimes alone, 2 for hares and 3 for bats
    extra_skulls: int = 0
    is_open: int = 0  # with 1 there are no obstacles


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


class Hunt(Chase, SharedGame):
    """With several seats it is a round, whose clock no catch or bite changes."""

    def __init__(self, seed: int, tuning: HuntTuning, players: int = 1) -> None:
        super().__init__(seed, tuning.seconds, players)
        self.tuning = tuning
        self.reach = BOX + tuning.extra_reach * PIXEL
        self.wave, self.scare_ends = 0, LONG_AGO
        self.last_gain = (LONG_AGO, 0)  # when the time last changed, and by how many ticks
        self._starts = self._hero_tiles()
        if players > 1:
            self.share(players)
        else:
            self._next_wave()

    def share(self, seats: int) -> None:
        self.dice, self.wave = Dice(self.seed), 0
        self.seats, self.heroes = seats, [Hero() for _ in range(seats)]
        self.last_tick, self._starts = ROUND_SECONDS * TICK_RATE, draw_starts(seats, self.dice)
        for hero, tile in zip(self.heroes, self._starts, strict=True):
            hero.x, hero.y = middle_of(tile)
        self._next_wave()

    def join(self, seat: int) -> None:
        self.heroes[seat].is_present = True

    def leave(self, seat: int) -> None:
        self.heroes[seat].is_present = False

    @property
    def is_round(self) -> bool:
        return self.seats > 1

    def ranking(self) -> list[int]:
        # The starts were drawn by lot, so they settle a dead heat.
        keys = [*zip(map(standing, self.heroes), self._starts, strict=True)]
        return sorted(range(self.seats), key=keys.__getitem__)

    @property
    def winner(self) -> int | None:
        if not self.is_round or self.status == "playing":
            return None
        first, second, *_ = self.ranking()
        return first if standing(self.heroes[first]) < standing(self.heroes[second]) else None

    def copy(self) -> Self:
        twin = super().copy()
        twin.monsters = [shallow_copy(monster) for monster in self.monsters]
        return twin

    def reseed(self) -> None:
        for monster in self.monsters:
            monster.redraw_pause(self.dice)

    def _next_wave(self) -> None:
        tuning = self.tuning
        self.wave += 1
        self.wave_began = self.ticks
        self.quota = self.to_catch = (tuning.first_quota + self.wave - 1) * self.seats
        obstacles = min(tuning.first_obstacles + self.wave - 1, tuning.max_obstacles)
        self.field = Field(self.dice, 0 if tuning.is_open else obstacles, self._hero_tiles())
        for hero in self.heroes:
            hero.trail = ()  # an obstacle may stand on it now
        self.monsters: list[Monster] = []
        kinds = self._kinds()
        for number in range(min(self._prey_at_once(), self.to_catch)):
            self._spawn(kinds[number % len(kinds)])
        self._spawn_skulls()
        self.star: tuple[int, int] | None = None

    def _kinds(self) -> tuple[type[Monster], ...]:
        only = self.tuning.only_prey
        return PREY[only - 1 : only] if only else PREY[: self.wave]

    def _prey_at_once(self) -> int:
        return self.tuning.prey_at_once + self.seats // 2

    def _spawn_skulls(self) -> None:
        """As many as this wave should have."""
        waves, period = self.wave - self.tuning.skull_from_wave, self.tuning.waves_a_skull
        if waves >= 0:
            wanted = min(1 + (period and waves // period), MAX_SKULLS) + self.tuning.extra_skulls
            for _ in range(wanted - len(self._skulls())):
                self._spawn(Skull)
        for skull in self._skulls():
            skull.is_scared = self.scare_left > 0

    def _skulls(self) -> list[Skull]:
        return [monster for monster in self.monsters if isinstance(monster, Skull)]

    def _hero_tiles(self) -> tuple[int, ...]:
        return tuple([tile_at(hero.x, hero.y) for hero in self.heroes if hero.is_present])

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
        move, present = run_with_lag if self.is_round else run, []
        for hero, given in zip(self.heroes, inputs, strict=True):
            if hero.is_present:
                move(hero, given, self.tuning.speed, self.field, self.ticks)
                present.append(hero)
        if not present:
            self.status = "over"
            return
        if self.ticks == self.scare_ends:
            self._spawn_skulls()
        for monster in self.monsters:
            if not monster.busy:
                monster.think(self.field, self._hero_tiles(), self.dice)
            monster.busy -= 1
            monster.x += monster.across
            monster.y += monster.down
        self._settle_meetings(present)
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _settle_meetings(self, heroes: list[Hero]) -> None:
        """Each monster meets the nearest hero in reach, and each hero one monster in a tick."""
        if self.star and (hero := self._toucher(heroes, *self.star)):
            hero.trail = ()
            self._take_star()
        wave = self.wave
        for monster in self.monsters.copy():
            if hero := self._toucher(heroes, monster.x, monster.y):
                hero.trail = ()
                heroes.remove(hero)
                self._meet(hero, monster)
                if self.wave != wave:
                    return

    def _toucher(self, heroes: list[Hero], x: int, y: int) -> Hero | None:
        reach, near = self.reach, []
        for hero in heroes:
            if -reach <= x - hero.x <= reach and -reach <= y - hero.y <= reach:
                near.append(hero)
        return nearest(near, x, y, self.dice) if near else None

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
            if self.is_round:
                hero.last_loss = min(BITE_POINTS, hero.score)
                self.add_points(hero, -hero.last_loss)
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
        if self.is_round:
            return
        ticks = min(ticks, self.ticks + self.tuning.seconds * TICK_RATE - self.last_tick)
        self.last_tick += ticks
        self.last_gain = (self.ticks, ticks)

    def _count_prey(self) -> None:
        tuning = self.tuning
        self.to_catch -= 1
        if not self.to_catch:
            self._next_wave()
            return
        if self.to_catch >= self._prey_at_once():
            self._spawn(self.dice.pick(self._kinds()))
        has_star = tuning.scare_ticks and self.wave >= tuning.skull_from_wave
        if has_star and self.quota - self.to_catch == CATCHES_FOR_STAR * self.seats:
            self.star = middle_of(self._far_tile(tuning.spawn_distance))

    @property
    def scare_left(self) -> int:
        """The ticks for which skulls flee, and can be caught."""
        return max(0, self.scare_ends - self.ticks)

    def is_waking(self, monster: Monster) -> bool:
        return self.ticks - monster.arrived < self.tuning.waking_ticks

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
            "velocities": [[monster.across, monster.down] for monster in self.monsters],
            "waking": [self.is_waking(monster) for monster in self.monsters],
            "obstacles": [
                [tile % ACROSS * side, tile // ACROSS * side, side, side]
                for tile in sorted(self.field.blocked)
            ],
            "wave": self.wave,
            "to_catch": self.to_catch,
            "star": self.star and pixels(*self.star),
            "scare_seconds": self.scare_left / TICK_RATE,
            **(self._round_state() if self.is_round else {}),
        }

    def _round_state(self) -> dict[str, Any]:
        heroes = self.heroes
        return {
            "heroes": [pixels(hero.x, hero.y) if hero.is_present else None for hero in heroes],
            "facings": [hero.facing() for hero in heroes],
            "scores": [hero.score for hero in heroes],
            "combos": [self.live_combo(hero) for hero in heroes],
            "combos_seconds": [self.combo_left(hero) / TICK_RATE for hero in heroes],
        }

    def seat_state(self, seat: int) -> dict[str, Any]:
        hero = self.heroes[seat]
        rivals = (each for each in self.heroes if each.is_present and each is not hero)
        return {
            **super().seat_state(seat),
            "combo": self.live_combo(hero),
            "combo_seconds": self.combo_left(hero) / TICK_RATE,
            "rivals": [pixels(rival.x, rival.y) for rival in rivals],
        }
