"""A tournament's games, in an order that no number of cores changes."""

from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from termgames.bots.bot import Limits
from termgames.bots.entrants import Entrant
from termgames.bots.faults import Fault
from termgames.bots.pool import Pool
from termgames.bots.referee import Pairing, Result
from termgames.bots.schedule import game_count, schedule
from termgames.engine.game import Setup

LOAD_SECONDS = 10  # at least
TIMEOUTS_TO_WITHDRAW = 5
GAMES_AHEAD = 64  # for each job: how far the others may run on past a long game


class Tournament(NamedTuple):
    setup: Setup  # whose seed each game replaces
    entrants: Sequence[Entrant]
    seats: int  # that entrants take in one game
    seeds: range
    move_seconds: float
    max_ticks: int
    keeps_replays: bool

    @property
    def games(self) -> int:
        return game_count(len(self.entrants), self.seats, self.seeds)

    def pairings(self) -> Iterator[Pairing]:
        limits = Limits(self.move_seconds, max(self.move_seconds, LOAD_SECONDS))
        for seed, seating in schedule(len(self.entrants), self.seats, self.seeds):
            setup = self.setup._replace(seed=seed)
            entrants = tuple(self.entrants[number] for number in seating)
            yield Pairing(setup, entrants, limits, self.max_ticks, self.keeps_replays)


class Withdrawals:
    """A bot that has only ever run out of time forfeits its other games without playing them."""

    def __init__(self) -> None:
        self._faults: dict[Entrant, Fault] = {}
        self._timeouts = Counter[Entrant]()
        self._cleared: set[Entrant] = set()  # those that have played a game in time

    def applied(self, pairing: Pairing) -> Pairing:
        seats = enumerate(pairing.entrants)
        withdrawn = {seat: self._faults[each] for seat, each in seats if each in self._faults}
        return pairing._replace(withdrawn=withdrawn)

    def note(self, pairing: Pairing, result: Result) -> None:
        for seat, entrant in enumerate(pairing.entrants):
            fault = result.faults.get(seat)
            if fault and fault.is_timeout and entrant not in self._cleared:
                self._timeouts[entrant] += 1
                if fault.kind != "timeout" or self._timeouts[entrant] >= TIMEOUTS_TO_WITHDRAW:
                    self._faults.setdefault(entrant, fault)
            elif fault or not result.faults:  # a game that a rival cut short shows nothing
                self._cleared.add(entrant)


def play_all(tournament: Tournament, jobs: int) -> Generator[tuple[Pairing, Result], None, None]:
    """In the order of the schedule. Closing this ends every process."""
    pool, withdrawals, pairings = Pool(), Withdrawals(), tournament.pairings()
    threads, is_done = ThreadPoolExecutor(jobs), False

    def play(pairing: Pairing) -> tuple[Pairing, Result]:
        pairing = withdrawals.applied(pairing)
        return pairing, pool.play(pairing)

    try:
        waiting = deque(threads.submit(play, each) for each in islice(pairings, jobs * GAMES_AHEAD))
        while waiting:
            pairing, result = waiting.popleft().result()
            if withdrawals.applied(pairing) != pairing:  # it began before a withdrawal was known
                pairing, result = play(pairing)
            withdrawals.note(pairing, result)
            waiting.extend(threads.submit(play, each) for each in islice(pairings, 1))
            yield pairing, result
        is_done = True
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        pool.close(at_once=not is_done)
        threads.shutdown()
