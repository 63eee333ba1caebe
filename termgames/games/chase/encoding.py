"""The chase for a learner: numbers from -1 to 1. Places are measured from the hero."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgames.api import IDLE, Encoding, Input
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import ACROSS, DOWN, TILE, middle_of, tile_at
from termgames.games.chase.hero import MAX_X, MAX_Y, TICK_RATE, WIDTH, Chase, Hero
from termgames.games.chase.hunt import MAX_SKULLS, PREY, Hunt
from termgames.games.chase.monsters import Monster, Skull
from termgames.games.chase.round import ROUND_SECONDS

MAX_PREY = 5  # at once, with four heroes
MONSTER_NUMBERS = 9
SIGHT = range(-2, 3)  # tiles each way, in which obstacles are observed
FAST = 600  # pixels a second
_WAYS = "up", "up right", "right", "down right", "down", "down left", "left", "up left"
ACTIONS = (IDLE, *(Input(held=tuple(way.split())) for way in _WAYS))


class ClassicEncoding(Encoding[Classic]):
    actions = ACTIONS

    def observe(self, game: Classic, seat: int) -> NDArray[Any]:
        hero = game.heroes[seat]
        return _array([*_own(game, hero, game.tuning.seconds), *_toward(hero, *game.monster)])


class HuntEncoding(Encoding[Hunt]):
    actions = ACTIONS

    def observe(self, game: Hunt, seat: int) -> NDArray[Any]:
        hero, tuning = game.heroes[seat], game.tuning
        numbers = _own(game, hero, ROUND_SECONDS if game.is_round else tuning.seconds)
        numbers += (
            game.live_combo(hero) / tuning.max_combo,
            game.combo_left(hero) / tuning.combo_ticks,
            game.scare_left / max(1, tuning.scare_ticks),
        )
        numbers += (1, *_toward(hero, *game.star)) if game.star else (0, 0, 0)
        monsters = sorted(game.monsters, key=lambda monster: _gap(hero, monster))
        for is_skull, most in ((False, MAX_PREY), (True, MAX_SKULLS)):
            nearest = [each for each in monsters if isinstance(each, Skull) == is_skull][:most]
            for monster in nearest:
                numbers += _monster(game, hero, monster)
            numbers += [0] * MONSTER_NUMBERS * (most - len(nearest))
        numbers += _surroundings(game, hero)
        for rival in sorted(game.heroes, key=lambda rival: _gap(hero, rival)):
            numbers += _toward(hero, rival.x, rival.y) if rival is not hero else ()
        return _array(numbers)


def _own(game: Chase, hero: Hero, seconds: int) -> list[float]:
    time = (game.last_tick - game.ticks) / (seconds * TICK_RATE)
    return [2 * hero.x / MAX_X - 1, 2 * hero.y / MAX_Y - 1, time]


def _monster(game: Hunt, hero: Hero, monster: Monster) -> list[float]:
    motion = monster.across / FAST, monster.down / FAST
    kinds = (isinstance(monster, kind) for kind in PREY)
    return [1, *_toward(hero, monster.x, monster.y), *motion, game.is_waking(monster), *kinds]


def _surroundings(game: Hunt, hero: Hero) -> list[float]:
    """The way to the middle of the hero's tile, and which of the tiles round it are closed."""
    tile = tile_at(hero.x, hero.y)
    (middle_x, middle_y), (y, x) = middle_of(tile), divmod(tile, ACROSS)
    closed = (
        not (0 <= x + right < ACROSS and 0 <= y + down < DOWN)
        or tile + down * ACROSS + right in game.field.blocked
        for down in SIGHT
        for right in SIGHT
    )
    return [2 * (middle_x - hero.x) / TILE, 2 * (middle_y - hero.y) / TILE, *closed]


def _toward(hero: Hero, x: int, y: int) -> tuple[float, float]:
    return (x - hero.x) / WIDTH, (y - hero.y) / WIDTH


def _gap(hero: Hero, other: Hero | Monster) -> int:
    return (other.x - hero.x) ** 2 + (other.y - hero.y) ** 2


def _array(numbers: list[float]) -> NDArray[Any]:
    return np.array(numbers, np.float32).clip(-1, 1)
