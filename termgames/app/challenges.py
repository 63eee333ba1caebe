"""Invitations to a private room, and the limits that keep them from being a nuisance."""

from termgames.app.presence import Invitation, Presence
from termgames.app.shared_room import SharedRoom
from termgames.engine.errors import BadInput

OPEN_SECONDS = 45
SENDER_SECONDS = 20  # between one player's challenges
TARGET_SECONDS = 120  # of quiet from everyone, after a challenge that was not accepted
PAIR_SECONDS = 15 * 60  # and from the same sender


class Challenges:
    def __init__(self) -> None:
        self._blocked: dict[tuple[str, str], float] = {}  # until when, by sender and target

    def check(self, sender: Presence, target: Presence, now: float) -> None:
        """Raises BadInput if the challenge may not be sent."""
        self._blocked = {pair: until for pair, until in self._blocked.items() if until > now}
        for is_refused, reason in (
            (not target.is_here, f"{target.name} has left"),
            (not target.allows_challenges, f"{target.name} takes no challenges"),
            ((sender.identity, target.identity) in self._blocked, f"you have asked {target.name}"),
            (("", target.identity) in self._blocked, f"{target.name} has just had a challenge"),
            ((sender.identity, "") in self._blocked, "you have just sent a challenge"),
        ):
            if is_refused:
                raise BadInput(reason)

    def send(self, sender: Presence, target: Presence, room: SharedRoom, now: float) -> None:
        self._blocked[sender.identity, ""] = now + SENDER_SECONDS
        self._blocked["", target.identity] = now + TARGET_SECONDS
        self._blocked[sender.identity, target.identity] = now + PAIR_SECONDS
        target.invitation = sent = Invitation(sender, room, now + OPEN_SECONDS)
        room.is_expecting = lambda now: target.is_here and self.pending(target, now) is sent
        target.tell("")

    def pending(self, target: Presence, now: float) -> Invitation | None:
        invitation = target.invitation
        is_open = invitation and now < invitation.expires and invitation.room.present
        return invitation if is_open else None

    def answer(self, target: Presence, accepts: bool) -> None:
        invitation, target.invitation = target.invitation, None
        if invitation and accepts:
            for sender in ("", invitation.sender.identity):
                self._blocked.pop((sender, target.identity), None)
        elif invitation:
            invitation.sender.tell(f"{target.name} has declined.")
