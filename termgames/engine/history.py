"""The inputs that a script has given to a game, kept for its replay."""

from functools import reduce
from typing import Any, Self

from termgames.engine.inputs import Inputs


class History:
    """A linked list, newest first. It never changes, so a game's clones share it at no cost."""

    __slots__ = ("_earlier", "_inputs")

    def __init__(self, earlier: "History | None" = None, inputs: Inputs = ()) -> None:
        self._earlier, self._inputs = earlier, inputs

    def by_tick(self) -> list[Inputs]:
        ticks, node = [], self
        while node._earlier:
            ticks.append(node._inputs)
            node = node._earlier
        return ticks[::-1]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Flat, since pickle would recurse once for each tick."""
        return _from_ticks, (self.by_tick(),)


def _from_ticks(ticks: list[Inputs]) -> History:
    return reduce(History, ticks, History())
