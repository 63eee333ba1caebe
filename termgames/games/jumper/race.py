"""The race: a climb by several, on one tower and above one lava."""

from typing import Any, Self

from termgames.api import Inputs, SharedGame
from termgames.games.jumper.body import BODY_WIDTH, TICK_RATE
from termgames.games.jumper.climb import Climb
from termgames.games.jumper.racer import MAX_LAG, NEVER, Past, Racer, advance
from termgames.games.jumper.tower import STOREY, WIDTH, ClimbTuning

LEAD = 12 * STOREY  # the lava hurries while it is further than this below the leader
HURRY = 2000  # thousandths of a pixel a tick
OUTLAST_POINTS = 100
BOTS_ALONE_TICKS = 3 * TICK_RATE  # for which a round goes on without any people


class SharedClimb(Climb, SharedGame):
    """It is the usual climb until it is shared.

    A fall is final only after MAX_LAG ticks, since a key that undoes it may be on its way.
    """

    def __init__(self, seed: int, tuning: ClimbTuning) -> None:
        super().__init__(seed, tuning)
        self.racers: list[Racer] = []  # the same as `bodies`, in a race
        self.out: tuple[int, ...] = ()  # seats, in the order that they fell
        self._bots: tuple[int, ...] = ()  # seats
        self._pasts: list[Past] = []
        self._prizes: tuple[int, ...] = ()  # by seat, for outlasting rivals
        self._lava = -tuning.lava_start * 1000
        self._last_tick = NEVER

    def share(self, seats: int) -> None:
        places = ((2 * seat + 1) * WIDTH // (2 * seats) - BODY_WIDTH // 2 for seat in range(seats))
        self.racers = [Racer(self.tuning, self.tower, x) for x in places]
        self.seats, self.bodies = seats, [*self.racers]
        self._pasts, self._prizes = [()] * seats, (0,) * seats

    def leave(self, seat: int) -> None:
        if seat not in self.out:
            racer = self.racers[seat]
            racer.is_burnt, racer.fell_at = True, min(racer.fell_at, self.ticks)
            self._pasts[seat] = ()

    def tick(self, inputs: Inputs) -> None:
        if not self.racers:
            super().tick(inputs)
            return
        self._raise_lava()
        racers, pasts, fallen, has_people = self.racers, self._pasts, [], False
        for seat, given in enumerate(inputs):
            racer = racers[seat]
            if given.seats_a_bot:
                self._bots += (seat,)
            if seat in self._bots or seat in self.out:
                racer.move(given, self._lava)
            else:
                racer, pasts[seat] = advance(racer, pasts[seat], given, self._lava)
                racers[seat] = self.bodies[seat] = racer
                has_people = True
            if self.ticks - racer.fell_at >= MAX_LAG and seat not in self.out:
                fallen.append(seat)
        if fallen:
            self._put_out(fallen)
        if not has_people:
            self._last_tick = min(self._last_tick, self.ticks + BOTS_ALONE_TICKS)
        self.score = self.score_of(0)
        if len(self.out) >= self.seats - 1 or self.ticks >= self._last_tick:
            self.status = "over"

    def _raise_lava(self) -> None:
        heights = [racer.highest for racer in self.racers if not racer.is_burnt] or [0]
        least = max(max(heights) - LEAD, min(heights) - self.tuning.lava_leash) * 1000
        self._lava += self.tuning.lava_rise(self.ticks) + max(0, min(HURRY, least - self._lava))

    def _put_out(self, fallen: list[int]) -> None:
        """Those who are left pass the score of any who fell, so scores agree with the ranking."""
        self.out += tuple(sorted(fallen, key=lambda seat: (self.score_of(seat), -seat)))
        best, points = self.score_of(self.out[-1]), OUTLAST_POINTS * len(fallen)
        self._prizes = tuple(
            prize + (seat not in self.out) * (points + max(0, best - self.score_of(seat)))
            for seat, prize in enumerate(self._prizes)
        )

    def score_of(self, seat: int) -> int:
        return self.bodies[seat].score + (self._prizes[seat] if self.racers else 0)

    def ranking(self) -> list[int]:
        """Those still in it go by height, and by score once it has ended."""
        left = [seat for seat in range(self.seats) if seat not in self.out]
        if self.status == "playing":
            left.sort(key=lambda seat: -self.bodies[seat].highest)
        else:
            left.sort(key=lambda seat: -self.score_of(seat))
        return [*left, *reversed(self.out)]

    @property
    def winner(self) -> int | None:
        return self.ranking()[0] if self.racers and self.status != "playing" else None

    @property
    def mark(self) -> int:
        """A race has none: a run's mark is not told its seat."""
        return 0 if self.racers else super().mark

    def copy(self) -> Self:
        twin = super().copy()
        if self.racers:
            twin.racers = [body for body in twin.bodies if isinstance(body, Racer)]
            twin._pasts = self._pasts.copy()
        return twin

    def reseed(self) -> None:
        super().reseed()
        self._pasts = [()] * len(self._pasts)  # which would bring the old tower back

    def state(self) -> dict[str, Any]:
        if not self.racers:
            return super().state()
        racers = [
            {**racer.pose(), "score": self.score_of(seat)} for seat, racer in enumerate(self.racers)
        ]
        return {**super().state(), "racers": racers, "out": list(self.out)}
