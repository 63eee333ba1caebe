"""The hunt: waves of monsters among obstacles, against the clock."""

from typing import Any, NamedTuple, Self

from termgames.api import Inputs, shallow_copy
from termgames.games.chase.field import ACROSS, TILE, Field, tile_at
from termgames.games.chase.hero import (
    BOX,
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


class Hunt(Chase):
    def __init__(self, seed: int, tuning: HuntTuning, players: int = 1) -> None:
        super().__init__(seed, tuning.seconds, players)
        self.tuning = tuning
        self.wave = 0
        self._next_wave()

    def clone(self) -> Self:
        twin = super().clone()
        twin.monsters = [shallow_copy(monster) for monster in self.monsters]
        return twin

    def _next_wave(self) -> None:
        tuning = self.tuning
        self.wave += 1
        self.wave_began = self.ticks
        self.to_catch = tuning.first_quota + self.wave - 1
        obstacles = min(tuning.first_obstacles + self.wave - 1, tuning.max_obstacles)
        self.field = Field(self.dice, obstacles, keep_clear=self._hero_tiles())
        self.monsters: list[Monster] = []
        kinds = PREY[: self.wave]
        for number in range(min(tuning.prey_at_once, self.to_catch)):
            self._spawn(kinds[number % len(kinds)])
        if self.wave >= tuning.skull_from_wave:
            self._spawn(Skull)

    def _hero_tiles(self) -> tuple[int, ...]:
        return tuple([tile_at(hero.x, hero.y) for hero in self.heroes])

    def _spawn(self, kind: type[Monster]) -> None:
        tuning = self.tuning
        steps = self.field.steps_from(self._hero_tiles())
        least = min(tuning.spawn_distance + 2 * (kind is Skull), max(steps.values()))
        far = [tile for tile, count in steps.items() if count >= least]
        taken = [monster.tile for monster in self.monsters]
        tile = self.dice.pick([tile for tile in far if tile not in taken] or far)
        speed = tuning.monster_speed + tuning.speed_gained * (self.wave - 1)
        self.monsters.append(kind(tile, min(speed, tuning.max_monster_speed), tuning.waking_ticks))

    def tick(self, inputs: Inputs) -> None:
        for seat, given in enumerate(inputs):
            if actions := given.presses + given.held:
                _run(self.heroes[seat], *velocity(actions, self.tuning.speed), self.field)
        for monster in self.monsters:
            if not monster.busy:
                monster.think(self.field, self._hero_tiles(), self.dice)
            monster.busy -= 1
            monster.x += monster.across
            monster.y += monster.down
        for hero in self.heroes:
            x, y = hero.x, hero.y
            for monster in self.monsters:
                if -BOX <= monster.x - x <= BOX and -BOX <= monster.y - y <= BOX:
                    self._meet(hero, monster)
                    break
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _meet(self, hero: Hero, monster: Monster) -> None:
        tuning = self.tuning
        self.monsters.remove(monster)
        if isinstance(monster, Skull):
            self.last_tick -= tuning.bite_ticks
            hero.last_bite, hero.combo = self.ticks, 0
            self._spawn(Skull)
            return
        hero.combo = min(self.live_combo(hero) + 1, tuning.max_combo)
        self.reward(hero, monster.x, monster.y, monster.points * hero.combo)
        gain = tuning.first_catch_ticks - tuning.catch_ticks_lost * (self.wave - 1)
        self.last_tick += max(gain, tuning.least_catch_ticks)
        self.last_tick = min(self.last_tick, self.ticks + tuning.seconds * TICK_RATE)
        self.to_catch -= 1
        if not self.to_catch:
            self._next_wave()
        elif self.to_catch >= tuning.prey_at_once:
            self._spawn(self.dice.pick(PREY[: self.wave]))

    def live_combo(self, hero: Hero) -> int:
        return hero.combo if self.ticks - hero.last_catch[0] <= self.tuning.combo_ticks else 0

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
