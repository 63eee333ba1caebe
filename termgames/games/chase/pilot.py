"""The chase's autopilots."""

from termgames.engine.game import Actions, Pilot
from termgames.games.chase.classic import Classic
from termgames.games.chase.field import middle_of, tile_at
from termgames.games.chase.hero import PIXEL, Chase
from termgames.games.chase.hunt import Hunt

NEAR_ENOUGH = 8 * PIXEL


def _toward(game: Chase, x: int, y: int) -> Actions:
    across = () if abs(x - game.x) < NEAR_ENOUGH else ("right" if x > game.x else "left",)
    down = () if abs(y - game.y) < NEAR_ENOUGH else ("down" if y > game.y else "up",)
    return across + down


def classic_pilot(game: Classic) -> Pilot:
    return lambda: _toward(game, *game.monster)


def hunt_pilot(game: Hunt) -> Pilot:
    """Takes the shortest path to the nearest prey, and gives the skull a wide berth."""

    def pilot() -> Actions:
        field, here = game.field, tile_at(game.x, game.y)
        skulls = [field.steps_from(m.tile) for m in game.monsters if m.kind == "skull"]
        prey = min(
            (monster for monster in game.monsters if monster.kind != "skull"),
            key=lambda monster: field.steps_from(here)[tile_at(monster.x, monster.y)],
        )
        steps = field.steps_from(tile_at(prey.x, prey.y))
        if steps[here] <= 1:
            return _toward(game, prey.x, prey.y)

        def cost(tile: int) -> int:
            return steps[tile] + sum(4 * max(0, 2 - skull[tile]) for skull in skulls)

        return _toward(game, *middle_of(min(field.exits[here], key=cost)))

    return pilot
