"""The chase's autopilots."""

from functools import lru_cache

from termgames.api import Actions, Pilot
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import Field, middle_of, tile_at
from termgames.games.chase.hero import PIXEL, Hero
from termgames.games.chase.hunt import Hunt
from termgames.games.chase.monsters import Monster, Skull

NEAR_ENOUGH = 8 * PIXEL
SAFE_TICKS = 15  # with less of a scare left, a skull is a danger again
_search = lru_cache(maxsize=64)(Field.search_from)


def _toward(hero: Hero, x: int, y: int) -> Actions:
    across = () if abs(x - hero.x) < NEAR_ENOUGH else ("right" if x > hero.x else "left",)
    down = () if abs(y - hero.y) < NEAR_ENOUGH else ("down" if y > hero.y else "up",)
    return across + down


def classic_pilot(game: Classic) -> Pilot:
    return lambda: _toward(game.heroes[0], *game.monster)


def hunt_pilot(game: Hunt) -> Pilot:
    """Sticks to one prey until it is caught, and goes round the skull unless it is scared."""
    hero = game.heroes[0]
    prey: Monster | None = None

    def pilot() -> Actions:
        nonlocal prey
        field, here = game.field, tile_at(hero.x, hero.y)
        skulls = [monster for monster in game.monsters if isinstance(monster, Skull)]
        if game.scare_left > SAFE_TICKS:
            skulls = []
        if not prey or prey not in game.monsters or prey in skulls:
            prey = min(
                (monster for monster in game.monsters if monster not in skulls),
                key=lambda monster: field.steps_from((here,))[monster.tile],
            )
        danger = {tile for skull in skulls for tile in (skull.tile, skull.came_from)}
        goal, place = prey.tile, (prey.x, prey.y)
        if game.star and skulls:
            goal, place = tile_at(*game.star), game.star
        steps = _search(field, (goal,), frozenset(danger - {here}))
        if steps.get(here, 0) <= 1:
            return _toward(hero, *place)
        onward = min((tile for tile in field.exits[here] if tile in steps), key=steps.__getitem__)
        return _toward(hero, *middle_of(onward))

    return pilot
