"""What a server's sessions share: who is here, and the rooms that they play in together."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from termgames.app.controls import Controls
from termgames.app.room import Room
from termgames.app.stage import Stage
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import SharedGame, seated
from termgames.engine.run import Setup
from termgames.games import catalog

if TYPE_CHECKING:
    from termgames.app.session import Session


class SharedRoom(Room):
    game: SharedGame

    def __init__(self, setup: Setup, name: str) -> None:
        game = catalog.new_game(setup.game, setup.mode)  # no one player chooses its speed or seed
        assert isinstance(game, SharedGame)
        game.share()
        super().__init__(game, game.tick_rate, self._tick)
        self.name = name
        self.seats: dict[int, tuple[Session, Controls]] = {}
        self.stages: WeakValueDictionary[Hashable, Stage] = WeakValueDictionary()

    def _tick(self) -> None:
        presses: list[str] = []
        for seat, (_, controls) in self.seats.items():
            if controls.presses:
                presses += (seated(action, seat) for action in controls.take() if action != "jump")
        self.game.step(*presses)

    def advance(self, now: float) -> None:
        super().advance(now)
        for session, _ in self.seats.values():
            session.refresh()


class Lobby:
    def __init__(self, run_room: Callable[[SharedRoom], None]) -> None:
        """`run_room` starts a new room's clock, and advances it until that stops."""
        self._run_room = run_room
        self.sessions: dict[Session, None] = {}  # in order of arrival
        self.rooms: list[SharedRoom] = []

    def join(
        self, setup: Setup, name: str, session: Session, controls: Controls
    ) -> tuple[SharedRoom, int]:
        """Seat a player in the named room; or, with no name, in the first that has a seat."""
        for room in self.rooms:
            if room.name == name and room.game.origin == setup[:2]:
                if (seat := room.game.join(session.name)) is not None:
                    room.seats[seat] = session, controls
                    return room, seat
                if name:
                    raise BadInput(f"the room {quote(name)} is full")
        self.rooms.append(SharedRoom(setup, name))
        self._run_room(self.rooms[-1])
        return self.join(setup, name, session, controls)

    def leave(self, room: SharedRoom, seat: int) -> None:
        del room.seats[seat]
        room.game.leave(seat)
        if not room.seats:
            room.stop()
            self.rooms.remove(room)
