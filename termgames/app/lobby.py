"""What a server's sessions share: who is here, and the rooms that they play in together."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from termgames.app.challenges import Challenges
from termgames.app.config import GameConfig
from termgames.app.presence import Presence
from termgames.app.shared_room import Member, SharedRoom
from termgames.engine.errors import BadInput, quote
from termgames.storage.cluster import Online
from termgames.storage.store import Slot

if TYPE_CHECKING:  # a game that starts without the menu need not load it
    from termgames.app.preview import Preview

CODE_LETTERS, CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6  # none looks like another
CROWD = 20  # players


class Lobby:
    def __init__(self, run_room: Callable[[SharedRoom], None], max_inputs: int) -> None:
        """`run_room` advances a new room at each of its deadlines."""
        self._run_room, self._max_inputs = run_room, max_inputs
        self._rooms: list[SharedRoom] = []
        self.players: dict[Presence, None] = {}  # in order of arrival
        self.previews: dict[tuple[str, str], Preview] = {}  # the menu's, by game and mode
        self.challenges = Challenges(self.find)
        # Of the arcade's other processes: how many players they have, and the first of them.
        self.others, self.elsewhere = 0, list[Online]()
        self._listed, self._listed_at = list[Online](), float("-inf")

    @property
    def population(self) -> int:
        return len(self.players) + self.others

    def find(self, connection: str) -> Presence | None:
        return next((player for player in self.players if player.id == connection), None)

    def remove(self, player: Presence, now: float) -> None:
        self.players.pop(player, None)
        if challenge := self.challenges.pending(player, now):
            self.challenges.answer(challenge, False, now)

    def rename(self, player: Presence, name: str, now: float) -> None:
        player.name = name
        for room in self.rooms:
            room.rename(player.identity, name, now)

    def online(self, now: float) -> list[Online]:
        """This process's players, who have no `node`, and then the others."""
        if len(self.players) < CROWD or now - self._listed_at > 1:  # a crowd shares one list
            here = {player.id: player.listed() for player in self.players}
            others = (each for each in self.elsewhere if each.id not in here)
            self._listed, self._listed_at = [*here.values(), *others], now
        return self._listed

    @property
    def rooms(self) -> list[SharedRoom]:
        """Those that are open."""
        self._rooms = [room for room in self._rooms if room.deadline is not None]
        return self._rooms

    def join(
        self, config: GameConfig, member: Member, now: float, room: SharedRoom | None = None
    ) -> tuple[SharedRoom, Member]:
        """Enter `room`, or the named one, or a public one. The member may be an earlier one."""
        alike = [
            each
            for each in ([room] if room and room.deadline is not None else self.rooms)
            if (each.config.room, each.config.setup[:2]) == (config.room, config.setup[:2])
        ]
        for each in alike:
            for old in tuple(each.members):
                if old.identity == member.identity and old.client:
                    old.client.give_way(now)
                if old.identity == member.identity and not old.client and old in each.members:
                    old.client = member.client
                    return each, old
        for each in alike:
            if each.deadline is None:
                continue
            if config.is_seeded and config.setup.seed != each.config.setup.seed:
                raise BadInput(f"the room {quote(config.room)} is open already, on another seed")
            is_asked_for = bool(config.room) or each is room
            if len(each.members) < each.spec.seats and (is_asked_for or each.seats_at_once(now)):
                each.add(member, now)
                return each, member
            if is_asked_for:
                raise BadInput(f"the room {quote(config.room or 'public')} is full")
        new = SharedRoom(config, self._max_inputs)
        new.add(member, now)
        self.rooms.append(new)
        self._run_room(new)
        return new, member

    def claim(self, owner: str, slot: Slot, now: float) -> None:
        """Have a player's other connections, which may well be dead, give up a run."""
        for player in self.players:
            if player.owner == owner and player.activity:
                player.activity.hand_over(slot, now)


def private_name() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
