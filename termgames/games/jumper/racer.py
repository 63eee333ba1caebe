"""One seat of a race.

A room cannot go back for one player. But racers never touch, so one alone can be taken back to
the tick that its player saw, and moved forward again with the key that was pressed there.
"""

from typing import NamedTuple

from termgames.api import Actions, Input, shallow_copy
from termgames.games.jumper.climb import Climber
from termgames.games.jumper.tower import ClimbTuning, Tower

MAX_LAG = 12  # ticks by which a key may be put back
NEVER = 2**32


class Racer(Climber):
    """A climber whose lava is the race's."""

    def __init__(self, tuning: ClimbTuning, tower: Tower, x: int) -> None:
        super().__init__(tuning, tower)
        self.x, self.fell_at = x, NEVER
        self.held: Actions = ()
        # No rule reads these: its last landing, and how far a late key has just moved it.
        self.landed, self.slip = 0, (0, 0)
        self._next_lava = self._lava

    @property
    def shown(self) -> tuple[int, int]:
        """Where to draw it, so that it glides to where a late key has put it."""
        return self.x - self.slip[0], self.height - self.slip[1]

    def move(self, given: Input, lava: int) -> None:
        """One tick, with the lava in thousandths of a pixel."""
        if self.is_burnt:
            self.ticks, self._lava = self.ticks + 1, lava
            return
        self._next_lava, self.held = lava, given.held
        self.tick(given)
        if self.is_burnt:
            self.fell_at = self.ticks
        if self.slip != (0, 0):
            self.slip = int(self.slip[0] * 3 / 5), int(self.slip[1] * 3 / 5)

    def land(self, height: int) -> None:
        super().land(height)
        self.landed = height

    def _raise_lava(self) -> None:
        self._lava = self._next_lava


class Step(NamedTuple):
    before: Racer  # a copy, which never changes
    lava: int


Past = tuple[Step, ...]  # the latest ticks since a racer's last key


def advance(racer: Racer, past: Past, given: Input, lava: int) -> tuple[Racer, Past]:
    """One tick. A late key gives another object in the racer's place."""
    if not given.presses and given.held == racer.held:
        past = (*past[1 - MAX_LAG :], Step(shallow_copy(racer), lava))
        racer.move(given, lava)
        return racer, past
    if not (given.lag and past):
        racer.move(given, lava)
        return racer, ()
    undone = past[-given.lag :]
    redone, past = shallow_copy(undone[0].before), ()
    redone.move(given, undone[0].lava)
    for level in (*(step.lava for step in undone[1:]), lava):
        redone, past = advance(redone, past, Input((), given.held), level)
    x, height = racer.shown
    redone.slip = (redone.x - x) * 3 // 5, (redone.height - height) * 3 // 5
    redone.in_view_from = racer.in_view_from
    return redone, past
