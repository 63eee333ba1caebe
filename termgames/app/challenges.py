"""Invitations to a private room, and the limits that keep them from being a nuisance.

Every process of an arcade hears of each step, so the two players may be anywhere.
"""

import json
from collections.abc import Callable
from typing import Literal, NamedTuple

from termgames.app.presence import Presence
from termgames.app.shared_room import SharedRoom
from termgames.engine.errors import BadInput
from termgames.storage.cluster import Notice, Online

OPEN_SECONDS = 45
SENDER_SECONDS = 20  # between one player's challenges
TARGET_SECONDS = 120  # of quiet from everyone, after a challenge that was not accepted
PAIR_SECONDS = 15 * 60  # and from the same sender
Step = Literal["sent", "accepted", "declined", "withdrawn"]


class Party(NamedTuple):
    id: str
    identity: str
    name: str


class Challenge(NamedTuple):
    sender: Party
    target: Party
    kind: str
    room: str


class Challenges:
    def __init__(self, find: Callable[[str], Presence | None]) -> None:
        """`find` gives this process's player by the id of their connection."""
        self._find = find
        self.post: Callable[[Notice], None] = lambda notice: None  # to the other processes
        self._open: dict[str, tuple[Challenge, float]] = {}  # and until when, by the target's id
        self._blocked: dict[tuple[str, str], float] = {}  # until when, by sender and target

    def check(self, sender: Presence, target: Online, now: float) -> None:
        """Raises BadInput if the challenge may not be sent."""
        for pair, reason in (
            ((sender.identity, target.identity), f"you have asked {target.name}"),
            (("", target.identity), f"{target.name} has just had a challenge"),
            ((sender.identity, ""), "you have just sent a challenge"),
        ):
            if self._blocked.get(pair, now) > now:
                raise BadInput(reason)

    def send(self, sender: Presence, target: Online, room: SharedRoom, now: float) -> None:
        parties = (Party(each.id, each.identity, each.name) for each in (sender, target))
        sent = Challenge(next(parties), next(parties), room.kind, room.config.room or "")
        room.is_expecting = lambda now: self.pending(target, now) == sent
        self._announce("sent", sent, now)

    def pending(self, target: Presence | Online, now: float) -> Challenge | None:
        challenge, until = self._open.get(target.id, (None, now))
        return challenge if now < until else None

    def answer(self, challenge: Challenge, accepts: bool, now: float) -> None:
        self._announce("accepted" if accepts else "declined", challenge, now)

    def withdraw(self, sender: Presence, now: float) -> None:
        for challenge, until in list(self._open.values()):
            if challenge.sender.id == sender.id and now < until:
                self._announce("withdrawn", challenge, now)

    def hear(self, notice: Notice, now: float) -> None:
        """Take what another process has posted."""
        step, (sender, target, *room) = json.loads(notice.text)
        self._apply(step, Challenge(Party(*sender), Party(*target), *room), now)

    def _announce(self, step: Step, challenge: Challenge, now: float) -> None:
        self._apply(step, challenge, now)
        self.post(Notice("challenge", text=json.dumps([step, challenge])))

    def _apply(self, step: Step, challenge: Challenge, now: float) -> None:
        sender, target = challenge.sender, challenge.target
        self._open = {key: value for key, value in self._open.items() if value[1] > now}
        self._blocked = {pair: until for pair, until in self._blocked.items() if until > now}
        self._open.pop(target.id, None)
        if step == "sent":
            self._open[target.id] = challenge, now + OPEN_SECONDS
            self._blocked[sender.identity, ""] = now + SENDER_SECONDS
            self._blocked["", target.identity] = now + TARGET_SECONDS
            self._blocked[sender.identity, target.identity] = now + PAIR_SECONDS
        elif step == "accepted":
            for asker in ("", sender.identity):
                self._blocked.pop((asker, target.identity), None)
        elif step == "declined" and (player := self._find(sender.id)):
            player.tell(f"{target.name} has declined.")
        if player := self._find(target.id):
            player.tell("")
