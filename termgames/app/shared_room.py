"""A room on a server, in which people and bots play any game in rounds.

    waiting --> counting --> playing --> podium
                   ^                       |
                   '-----------------------'

A named room leaves `waiting` and `podium` when everyone is ready, and a public one by the clock.
"""

import os
from collections.abc import Callable, Hashable
from typing import Literal, Protocol
from weakref import WeakValueDictionary

from termgames.app.config import EVERY_TICK, GameConfig
from termgames.app.game_screen import GameScreen
from termgames.app.room import MAX_REWIND, Room
from termgames.engine.inputs import BOT, IDLE, MAX_LAG, Input
from termgames.engine.match import Match
from termgames.engine.run import MAX_TICKS
from termgames.games import catalog
from termgames.terminal.latency import Latency

Phase = Literal["waiting", "counting", "playing", "podium"]
COUNT_SECONDS, PODIUM_SECONDS = 3.0, 7.0
POLL_SECONDS = 0.25  # between looks at the members, outside play
SEAT_KEPT_SECONDS = 30  # in a room that has nobody else in it
LAG_MARGIN = 0.05  # seconds
BOTS = ("Ace", "Bit", "Cog", "Dot", "Elk", "Fig", "Gem", "Hob")


def room_kind(config: GameConfig) -> str:
    """Such as "snake duel"."""
    rooms = catalog.mode_of(config.setup).rooms
    return f"{config.setup.game} {rooms.name if rooms else ''}"


class Client(Protocol):
    """A player's end of a room."""

    def on_change(self, now: float) -> None: ...

    def give_way(self, now: float) -> None:
        """Leave, if the link is down, for the same player's newer connection."""


class Member:
    def __init__(self, identity: str, name: str, client: Client) -> None:
        self.identity, self.name = identity, name
        self.client: Client | None = client  # None while the player has dropped
        self.seat: int | None = None  # None for a latecomer
        self.token = ""  # of the round's score
        self.is_ready = False


class SharedRoom(Room):
    def __init__(self, config: GameConfig, inputs: int) -> None:
        super().__init__(Match(catalog.start(config.setup)), EVERY_TICK, MAX_TICKS, inputs)
        rooms = catalog.mode_of(config.setup).rooms
        assert rooms
        self.config, self.spec = config, rooms
        self.kind = room_kind(config)
        self.members: list[Member] = []
        self.names: list[str] = []  # by seat: whoever had it last
        self.phase: Phase = "waiting"
        self.phase_ends = self.offset = 0.0  # the offset staggers its ticks
        self.is_expecting: Callable[[float], bool] = lambda now: False  # an invited player
        self.screens: WeakValueDictionary[Hashable, GameScreen] = WeakValueDictionary()
        self._bots: dict[int, Callable[[], Input]] = {}
        self._next_poll: float | None = None
        self._attended_at = 0.0
        self._shown: object = None

    @property
    def deadline(self) -> float | None:
        """None once it has closed."""
        return self.clock.deadline if self.clock else self._next_poll

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.client]

    def seats_at_once(self, now: float) -> bool:
        """Whether a newcomer would be playing within a few seconds."""
        if self.phase == "podium":
            return self.phase_ends - now < 1.5
        return self.phase != "playing" or self.spec.drop_in

    def add(self, member: Member, now: float) -> None:
        self.members.append(member)
        self._next_poll = self._next_poll or now
        if self.phase == "playing" and self.spec.drop_in and not self.config.room:
            taken = {each.seat for each in self.members}
            self._seat(member, next(seat for seat in range(self.spec.seats) if seat not in taken))
        elif self.phase in ("waiting", "counting"):
            self._deal(now)

    def remove(self, member: Member, may_return: bool, now: float) -> None:
        """A player who has dropped keeps their seat for the round."""
        member.client, is_seated = None, self.phase == "playing" and member.seat is not None
        if is_seated:
            self.match.send(member.seat or 0, IDLE if may_return else Input(player=""))
        if not (is_seated and may_return):
            self.members.remove(member)
        if self.phase in ("waiting", "counting") and self.members:
            self._deal(now)
        elif not self.members:
            self.close()

    def rename(self, identity: str, name: str, now: float) -> None:
        """The round's record keeps the old name, which storage never shows."""
        for member in self.members:
            if member.identity == identity:
                old, member.name = member.name, name
                self.names = [name if each == old else each for each in self.names]
                self.match.players = tuple(name if n == old else n for n in self.match.players)
        if self.phase in ("waiting", "counting"):
            self._deal(now)

    def close(self) -> None:
        self.stop()
        self._next_poll = None

    def send(self, seat: int, given: Input, latency: Latency | None, now: float) -> None:
        """The room cannot go back for one player, so it tells the rules how late the input is.

        Only a steady round trip counts: holding an answer back at a bad moment gains nothing.
        """
        if latency and latency.times_keys and latency.is_tracked:
            most = min(MAX_REWIND, (latency.round_trip or 0) + LAG_MARGIN)
            lag = self.tick - self.tick_at(max(latency.seen(now), now - most))
            given = given._replace(lag=min(lag, MAX_LAG))
        self.match.send(seat, given)

    def advance(self, now: float) -> None:
        present = self.present
        if present:
            self._attended_at = now
        elif self.phase != "playing" or now - self._attended_at > SEAT_KEPT_SECONDS:
            self.close()
            return
        if self.phase == "playing":
            super().advance(now)
            if self.is_over:
                self._end_round(now)
        else:
            self._next_poll = now + POLL_SECONDS
            self._poll(present, now)
        waiting = self.phase != "playing" and (self.count(now), [m.is_ready for m in present])
        if (shown := (self.match, self.tick, self.phase, waiting)) != self._shown:
            self._shown = shown
            for member in present:
                if member.client:
                    member.client.on_change(now)

    def count(self, now: float) -> int:
        """Whole seconds until the next phase, where the clock brings that."""
        return max(0, -int((now - self.phase_ends + 1e-6) // 1))

    def step(self) -> None:
        for seat, bot in self._bots.items():
            self.match.send(seat, bot())
        super().step()

    def _poll(self, present: list[Member], now: float) -> None:
        is_due = now >= self.phase_ends - 1e-6
        is_ready = all(member.is_ready for member in present) and not self.is_expecting(now)
        if self.phase == "counting" and is_due:
            self.phase, length = "playing", 1 / self.match.game.tick_rate
            self.start(now + (self.offset - now) % length)
        elif self.phase == "podium" and (is_ready or (is_due and not self.config.room)):
            self.config = self.config.again("")
            self._deal(now)
        elif self.phase == "waiting" and is_ready:
            self.phase, self.phase_ends = "counting", now + COUNT_SECONDS

    def _deal(self, now: float) -> None:
        """Set up the next round for whoever is here, and show its first tick."""
        spec, people = self.spec, len(self.members)
        seats = spec.seats if spec.drop_in else max(people, spec.crowd)
        self.match = Match(game := catalog.start(self.config.setup._replace(seats=seats)))
        self.names, self._bots = [""] * seats, {}
        for seat, member in enumerate(self.members):
            self._seat(member, seat)
        if bot := catalog.mode_of(game.setup).rules().bot:
            for seat in range(people, seats):
                self._bots[seat], self.names[seat] = bot(game, seat), BOTS[seat % 8] + BOT
                self.match.send(seat, Input(player=self.names[seat]))
        self.match.play_to(1)
        if self.config.room and not all(member.is_ready for member in self.members):
            self.phase = "waiting"
        elif self.phase != "counting":
            self.phase, self.phase_ends = "counting", now + COUNT_SECONDS

    def _seat(self, member: Member, seat: int) -> None:
        member.seat, member.token, self.names[seat] = seat, os.urandom(12).hex(), member.name
        self.match.send(seat, Input(player=member.name))

    def _end_round(self, now: float) -> None:
        self.phase, self.phase_ends, self._next_poll = "podium", now + PODIUM_SECONDS, now
        self.members = self.present
        for member in self.members:
            member.is_ready = False
