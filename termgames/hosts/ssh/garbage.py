"""When a server collects all its garbage. That stops every game, for 0.1 s with 500 players.

Python does it whenever the heap has grown by a quarter, so again and again while a crowd arrives.
But the garbage that only a full collection finds is mostly what connections leave behind them.
"""

import gc

FEWEST_DEPARTURES = 500
LONGEST_SECONDS = 600  # between collections, for any other garbage
_NEVER = 2**30


def stop_full_collections() -> None:
    """Leave them to a `Collector`. They need not walk the modules, which are loaded by now."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)


class Collector:
    def __init__(self, now: float) -> None:
        self.arrivals = 0  # connections since the last collection, and the players who saw it
        self._collected_at = now

    def collect(self, now: float, players: int) -> None:
        """All of it once as many have gone as are here, which at most doubles their memory."""
        is_overdue = now - self._collected_at > LONGEST_SECONDS
        if is_overdue or self.arrivals - players >= max(players, FEWEST_DEPARTURES):
            self.arrivals, self._collected_at = players, now
            gc.collect()
        else:
            # While as many objects die as are made, Python lets the young ones pile up.
            gc.collect(1)
