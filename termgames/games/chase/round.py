"""What keeps a round of several heroes fair: no seat is favoured at the start or in a tie."""

from collections.abc import Sequence

from termgames.api import Dice
from termgames.games.chase.field import ACROSS, DOWN
from termgames.games.chase.hero import Hero

ROUND_SECONDS = 90
BITE_POINTS = 50  # since the clock is everyone's
_CENTRE = DOWN // 2 * ACROSS + ACROSS // 2
# The corners of a rectangle round the centre. The first two are opposite.
_STARTS = tuple(_CENTRE + offset for offset in (-ACROSS - 2, ACROSS + 2, ACROSS - 2, 2 - ACROSS))


def draw_starts(seats: int, dice: Dice) -> tuple[int, ...]:
    """A tile for each seat, by lot."""
    tiles = list(_STARTS[:seats])
    return tuple(tiles.pop(dice.below(len(tiles))) for _ in range(seats))


def nearest(heroes: Sequence[Hero], x: int, y: int, dice: Dice) -> Hero:
    """Of heroes that touch something in the same tick. A dead heat is settled by lot."""
    gaps = [(hero.x - x) ** 2 + (hero.y - y) ** 2 for hero in heroes]
    level = [hero for hero, gap in zip(heroes, gaps, strict=True) if gap == min(gaps)]
    return dice.pick(level) if len(level) > 1 else level[0]


def standing(hero: Hero) -> tuple[int, int]:
    """Lower is better. Of equal scores, the one that was reached first leads."""
    return -hero.score, hero.scored_at
