"""What a server's sessions share: who is here, and the rooms that they play in together."""

from collections.abc import Callable, Hashable
from typing import Protocol
from weakref import WeakValueDictionary

from termgames.app.config import EVERY_TICK, GameConfig
from termgames.app.game_screen import GameScreen
from termgames.app.room import MAX_REWIND, Room
from termgames.engine.errors import BadInput, quote
from termgames.engine.inputs import MAX_LAG, Input
from termgames.engine.match import Match
from termgames.engine.run import MAX_TICKS
from termgames.games import catalog
from termgames.storage.store import Slot
from termgames.terminal.latency import Latency

TickListener = Callable[[float], object]  # takes the time
LAG_MARGIN = 0.05  # seconds


class Activity(Protocol):
    """A game in progress, as far as other sessions may know it."""

    @property
    def room(self) -> Room: ...
    @property
    def seat(self) -> int: ...
    @property
    def is_paused(self) -> bool: ...

    def hand_over(self, slot: Slot, now: float) -> None:
        """Save and close, if this is the run of that slot."""


class Presence:
    """One connected player."""

    def __init__(self, owner: str, name: str) -> None:
        self.owner, self.name, self.is_here = owner, name, True
        self.activity: Activity | None = None
        self.watchers: set[Callable[[], object]] = set()

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()


class SharedRoom(Room):
    def __init__(self, config: GameConfig, inputs: int) -> None:
        super().__init__(Match(catalog.start(config.setup)), EVERY_TICK, MAX_TICKS, inputs)
        self.config = config
        self.seats: dict[int, TickListener] = {}
        self.screens: WeakValueDictionary[Hashable, GameScreen] = WeakValueDictionary()

    def advance(self, now: float) -> None:
        super().advance(now)
        for listener in tuple(self.seats.values()):
            listener(now)

    def send(self, seat: int, given: Input, latency: Latency | None, now: float) -> None:
        """The room cannot go back for one player, so it tells the rules how late the input is.

        Only a steady round trip counts: holding an answer back at a bad moment gains nothing.
        """
        if latency and latency.times_keys and latency.is_tracked:
            most = min(MAX_REWIND, (latency.round_trip or 0) + LAG_MARGIN)
            lag = self.tick - self.tick_at(max(latency.seen(now), now - most))
            given = given._replace(lag=min(lag, MAX_LAG))
        self.match.send(seat, given)


class Lobby:
    def __init__(self, run_room: Callable[[SharedRoom], None], max_inputs: int) -> None:
        """`run_room` starts a new room's clock, and advances it until that stops."""
        self._run_room, self._max_inputs = run_room, max_inputs
        self.players: dict[Presence, None] = {}  # in order of arrival
        self.rooms: list[SharedRoom] = []

    def join(self, config: GameConfig, name: str, listener: TickListener) -> tuple[SharedRoom, int]:
        """Seat a player in the named room; or, with no name, in the first that has a seat."""
        for room in self.rooms:
            theirs = room.config
            if (theirs.room, theirs.setup[:2]) != (config.room, config.setup[:2]) or room.is_over:
                continue
            if config.is_seeded and config.setup.seed != theirs.setup.seed:
                raise BadInput(f"the room {quote(config.room)} is open already, on another seed")
            for seat in range(room.match.game.seats):
                if seat not in room.seats:
                    room.seats[seat] = listener
                    room.match.send(seat, Input(player=name))
                    return room, seat
            if config.room:
                raise BadInput(f"the room {quote(config.room)} is full")
        self.rooms.append(SharedRoom(config, self._max_inputs))
        self._run_room(self.rooms[-1])
        return self.join(config, name, listener)

    def leave(self, room: SharedRoom, seat: int) -> None:
        del room.seats[seat]
        room.match.send(seat, Input(player=""))
        if not room.seats:
            room.stop()
            self.rooms.remove(room)

    def claim(self, owner: str, slot: Slot, now: float) -> None:
        """Have a player's other connections, which may well be dead, give up a run."""
        for player in self.players:
            if player.owner == owner and player.activity:
                player.activity.hand_over(slot, now)
