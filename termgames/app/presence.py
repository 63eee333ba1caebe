"""What the other sessions on a server may know of a player."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from termgames.app.preferences import Preferences
from termgames.app.room import Room
from termgames.app.shared_room import SharedRoom
from termgames.storage.store import Slot


class Activity(Protocol):
    """A game in progress."""

    @property
    def room(self) -> Room: ...
    @property
    def seat(self) -> int: ...
    @property
    def is_paused(self) -> bool: ...

    def hand_over(self, slot: Slot, now: float) -> None:
        """Save and close, if this is the run of that slot."""


class Invitation(NamedTuple):
    sender: "Presence"
    room: SharedRoom
    expires: float


class Presence:
    def __init__(self, owner: str, name: str, preferences: Preferences) -> None:
        self.owner, self.name, self.is_here = owner, name, True
        self.identity = owner  # a guest's is as much as the host can tell of who they are
        self._preferences = preferences
        self.activity: Activity | None = None
        self.invitation: Invitation | None = None
        self.watchers: set[Callable[[], object]] = set()
        self.tell: Callable[[str], None] = lambda text: None  # news; with "", only a redraw

    @property
    def allows_watching(self) -> bool:
        return self._preferences.settings.watching

    @property
    def allows_challenges(self) -> bool:
        return self._preferences.settings.challenges

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()
