"""What a host can do to the players of an arcade."""

from typing import NamedTuple, Protocol

from termgames.storage.bans import Ban, Bans


class Player(NamedTuple):
    owner: str
    name: str
    keys: tuple[str, ...]  # fingerprints
    scores: int
    created: int | None  # Unix time; None if it is from before that was kept
    seen: int | None  # when they last signed in
    is_banned: bool


class Action(NamedTuple):
    """A line in the log of what hosts have done."""

    time: int
    who: str
    command: str
    detail: str


class Moderation(Protocol):
    """A name may be in any letter case. One that nobody has raises BadInput."""

    def players(self) -> list[Player]:
        """In order of name."""

    def find(self, name: str) -> Player: ...

    def ban(self, target: str, seconds: int | None = None, reason: str = "") -> Ban:
        """Ban a name's keys, an address or a range, in place of any earlier ban. None is for good.

        A bare IPv6 address means its /64.
        """

    def unban(self, target: str) -> Ban:
        """`target` may also be a banned key, or the last name of a player who is forgotten."""

    def bans(self) -> Bans:
        """Those in force."""

    def rename(self, old: str, new: str) -> Player:
        """Nobody can then take the old name or a look-alike, until a host gives it out again."""

    def forget(self, name: str) -> None:
        """Delete all of a player's data, and end their connections. A ban stays."""

    def log(self, who: str, command: str, detail: str = "", owner: str = "") -> None:
        """`owner` is whom it was done to. The detail goes when they are forgotten."""

    def actions(self, most: int | None = None) -> list[Action]:
        """The latest in the log, oldest first."""
