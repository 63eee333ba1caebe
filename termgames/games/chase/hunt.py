"""The hunt: waves of monsters among obstacles, against the clock."""

from typing import Any, NamedTuple

from termgames.engine.game import Actions
from termgames.games.chase.field import ACROSS, TILE, Field, tile_at
from termgames.games.chase.hero import BOX, MAX_X, MAX_Y, PIXEL, TICK_RATE, Chase, pixels, velocity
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
    def __init__(self, seed: int, tuning: HuntTuning) -> None:
        super().__init__(seed, tuning.seconds)
        self.tuning = tuning
        self.wave = 0
        self.combo = 1
        self.last_bite = -1000
        self._next_wave()

    def _next_wave(self) -> None:
        tuning = self.tuning
        self.wave += 1
        self.wave_began = self.ticks
        self.to_catch = tuning.first_quota + self.wave - 1
        obstacles = min(tuning.first_obstacles + self.wave - 1, tuning.max_obstacles)
        self.field = Field(self.dice, obstacles, keep_clear=tile_at(self.x, self.y))
        self.monsters: list[Monster] = []
        kinds = PREY[: self.wave]
        for number in range(min(tuning.prey_at_once, self.to_catch)):
            self._spawn(kinds[number % len(kinds)])
        if self.wave >= tuning.skull_from_wave:
            self._spawn(Skull)

    def _spawn(self, kind: type[Monster]) -> None:
        tuning = self.tuning
        steps = self.field.steps_from(tile_at(self.x, self.y))
        least = min(tuning.spawn_distance + 2 * (kind is Skull), max(steps.values()))
        far = [tile for tile, count in steps.items() if count >= least]
        taken = [monster.tile for monster in self.monsters]
        tile = self.dice.pick([tile for tile in far if tile not in taken] or far)
        speed = tuning.monster_speed + tuning.speed_gained * (self.wave - 1)
        self.monsters.append(kind(tile, min(speed, tuning.max_monster_speed), tuning.waking_ticks))

    def tick(self, presses: Actions, held: Actions) -> None:
        if presses or held:
            self._run(*velocity(presses + held, self.tuning.speed))
        x, y, met = self.x, self.y, None
        for monster in self.monsters:
            if not monster.busy:
                monster.think(self.field, tile_at(x, y), self.dice)
            monster.busy -= 1
            monster.x += monster.across
            monster.y += monster.down
            if -BOX <= monster.x - x <= BOX and -BOX <= monster.y - y <= BOX:
                met = met or monster
        if met:
            self._meet(met)
        if self.ticks >= self.last_tick:
            self.status = "over"

    def _run(self, across: int, down: int) -> None:
        x, y, is_clear = self.x + across, self.y + down, self.field.is_clear
        x = 0 if x < 0 else MAX_X if x > MAX_X else x
        y = 0 if y < 0 else MAX_Y if y > MAX_Y else y
        if is_clear(x, y):
            self.x, self.y = x, y
        elif across and down:
            if is_clear(x, self.y):
                self.x = x
            elif is_clear(self.x, y):
                self.y = y
        else:
            self._slip_round(x, y, abs(across + down), sideways=(bool(down), bool(across)))

    def _slip_round(self, x: int, y: int, speed: int, sideways: tuple[bool, bool]) -> None:
        """Slide past a corner that the hero only clips: no one can aim that finely over SSH."""
        for reach in range(speed, BOX + 1, speed):
            for side in (-1, 1):
                across, down = sideways[0] * side, sideways[1] * side
                if self.field.is_clear(x + across * reach, y + down * reach):
                    if self.field.is_clear(self.x + across * speed, self.y + down * speed):
                        self.x, self.y = self.x + across * speed, self.y + down * speed
                    return

    def _meet(self, monster: Monster) -> None:
        tuning = self.tuning
        self.monsters.remove(monster)
        if isinstance(monster, Skull):
            self.last_tick -= tuning.bite_ticks
            self.last_bite, self.combo = self.ticks, 0
            self._spawn(Skull)
            return
        self.combo = min(self.live_combo + 1, tuning.max_combo)
        self.score += monster.points * self.combo
        self.last_catch = (self.ticks, monster.x, monster.y, monster.points * self.combo)
        gain = tuning.first_catch_ticks - tuning.catch_ticks_lost * (self.wave - 1)
        self.last_tick += max(gain, tuning.least_catch_ticks)
        self.last_tick = min(self.last_tick, self.ticks + tuning.seconds * TICK_RATE)
        self.to_catch -= 1
        if not self.to_catch:
            self._next_wave()
        elif self.to_catch >= tuning.prey_at_once:
            self._spawn(self.dice.pick(PREY[: self.wave]))

    @property
    def live_combo(self) -> int:
        return self.combo if self.ticks - self.last_catch[0] <= self.tuning.combo_ticks else 0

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
            "combo": self.live_combo,
        }
