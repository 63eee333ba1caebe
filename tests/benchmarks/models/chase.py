"""Players of the chase, who run in eight directions on either kind of terminal."""

from functools import lru_cache

from termgames.engine.inputs import Input
from termgames.games.chase.field import ACROSS, Field, middle_of, tile_at
from termgames.games.chase.hero import BOX, PIXEL, WIDTH
from tests.benchmarks.models.person import KEYS
from tests.benchmarks.models.runner import Runner

# It starts along an axis when it is this far out, and stops when it is this near.
OUT_OF_LINE, IN_LINE = 24 * PIXEL, 8 * PIXEL
_AXES = (("left", "right"), ("up", "down"))
_search = lru_cache(maxsize=256)(Field.search_from)


class ChasePlayer(Runner):
    def pose(self, figure):
        return set(figure.held)

    def fingering(self, figure, given):
        """Without releases, it presses all of a new direction's keys at once."""
        if not self.releases:
            return super().fingering(figure, given)
        held, self._fingers = self._fingers, given.held
        downs = [KEYS[way] for way in given.held if way not in held]
        ups = [f"\x1b[1;1:3{KEYS[way][-1]}" for way in held if way not in given.held]
        return downs + ups or [KEYS[given.held[0]]]

    _fingers = ()  # the keys that it has down

    def run_at(self, figure, x, y):
        hero, ways = figure.game.heroes[0], ()
        for gap, (back, forth) in zip((x - hero.x, y - hero.y), _AXES, strict=True):
            way = forth if gap > 0 else back
            ways += (way,) * (abs(gap) > (IN_LINE if way in figure.held else OUT_OF_LINE))
        return Input(ways, ways) if ways and set(ways) != set(figure.held) else None


class Catcher(ChasePlayer):
    """Runs straight at the monster, and on until it sees the catch."""

    def setting(self, game):
        return game.score

    def empty(self, game):
        game.monster = (2 * WIDTH, 0)

    def imagine(self, figure, given):
        super().imagine(figure, given)
        if figure.game.heroes[0].touches(*self.sight.game.monster):
            figure.taken.add(self.sight.game.monster)

    def decide(self, figure, ahead):
        return None if figure.taken else self.run_at(figure, *self.sight.game.monster)


class Hunter(ChasePlayer):
    """Runs at where the nearest prey is heading, round the obstacles and the skull."""

    def setting(self, game):
        return game.wave

    def empty(self, game):
        game.monsters = []

    def decide(self, figure, ahead):
        game, hero = self.sight.game, figure.game.heroes[0]
        field, here = game.field, tile_at(hero.x, hero.y)
        prey, danger = [], set()
        for monster in game.monsters:
            x, y = monster.x + monster.across * ahead, monster.y + monster.down * ahead
            if not (0 <= x <= WIDTH - BOX and tile_at(x, y) in field.exits):
                x, y = monster.x, monster.y
            if monster.kind == "skull":
                danger |= {tile_at(x, y), *field.exits[tile_at(x, y)]}
            elif not hero.touches(x, y):
                prey.append((x, y))
        if not prey or here not in field.exits:
            return None
        x, y = min(prey, key=lambda at: abs(at[0] - hero.x) + abs(at[1] - hero.y))
        steps = _search(field, (tile_at(x, y),), frozenset(danger - {here}))
        if here not in steps:  # the skull is in every way there, so it takes the risk
            steps, danger = field.steps_from((tile_at(x, y),)), set()
        tile, avoided = here, field.blocked | danger - {here}
        while steps[tile]:
            onward = min((each for each in field.exits[tile] if each in steps), key=steps.get)
            if tile != here and not avoided.isdisjoint(_between(here, onward)):
                return self.run_at(figure, *middle_of(tile))
            tile = onward
        return self.run_at(figure, x, y)


def _between(tile, other):
    """The tiles of the rectangle that has these corners."""
    (top, bottom), (left, right) = map(
        sorted, zip(divmod(tile, ACROSS), divmod(other, ACROSS), strict=True)
    )
    return [y * ACROSS + x for y in range(top, bottom + 1) for x in range(left, right + 1)]
