"""The chase's autopilots, and the bots that fill a room."""

from collections.abc import Callable
from functools import lru_cache

from termgames.api import Actions, Dice, Input, Pilot, seated
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import Field, middle_of, tile_at
from termgames.games.chase.hero import PIXEL, Hero
from termgames.games.chase.hunt import Hunt
from termgames.games.chase.monsters import Monster, Skull

NEAR_ENOUGH = 8 * PIXEL
SAFE_TICKS = 15  # with less of a scare left, a skull is a danger again
RIVAL_STEPS = 3
LOOKS_A_LAPSE = 60  # of a bot, on average
_search = lru_cache(maxsize=64)(Field.search_from)


def _toward(hero: Hero, x: int, y: int) -> Actions:
    across = () if abs(x - hero.x) < NEAR_ENOUGH else ("right" if x > hero.x else "left",)
    down = () if abs(y - hero.y) < NEAR_ENOUGH else ("down" if y > hero.y else "up",)
    return across + down


def classic_pilot(game: Classic) -> Pilot:
    return lambda: _toward(game.heroes[0], *game.monster)


def hunt_pilot(game: Hunt) -> Pilot:
    pilots = [_hunter(game, seat) for seat in range(game.seats)]
    return lambda: tuple(seated(way, seat) for seat, pilot in enumerate(pilots) for way in pilot())


def hunt_bot(game: Hunt, seat: int) -> Callable[[], Input]:
    """The autopilot with a person's faults: it looks only now and then, and stops to think."""
    hero, pilot, dice = game.heroes[seat], _hunter(game, seat), Dice(game.seed + seat + 1)
    glance, pause = dice.between(2, 3), dice.between(4, 7)  # ticks
    given, next_look, scored_at = Input(), pause, 0

    def bot() -> Input:
        nonlocal given, next_look, scored_at
        if game.ticks >= next_look:
            if hero.scored_at != scored_at or not dice.below(LOOKS_A_LAPSE):
                given, next_look = Input(), game.ticks + dice.between(pause // 2, pause)
            else:
                given, next_look = Input(held=pilot()), game.ticks + glance
            scored_at = hero.scored_at
        return given

    return bot


def _hunter(game: Hunt, seat: int) -> Pilot:
    """Sticks to one prey until it is caught, and goes round the skull unless it is scared."""
    hero = game.heroes[seat]
    prey: Monster | None = None

    def cost(monster: Monster) -> int:
        """Prey that a rival is nearer to seems further off, so that bots spread out."""
        steps = game.field.steps_from((monster.tile,))
        own = steps[tile_at(hero.x, hero.y)]
        rivals = (each for each in game.heroes if each.is_present and each is not hero)
        return own + RIVAL_STEPS * any(steps[tile_at(each.x, each.y)] < own for each in rivals)

    def pilot() -> Actions:
        nonlocal prey
        field, here = game.field, tile_at(hero.x, hero.y)
        skulls = [monster for monster in game.monsters if isinstance(monster, Skull)]
        if game.scare_left > SAFE_TICKS:
            skulls = []
        if not prey or prey not in game.monsters or prey in skulls:
            prey = min((monster for monster in game.monsters if monster not in skulls), key=cost)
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
