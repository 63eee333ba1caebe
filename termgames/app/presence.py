"""What the other sessions on a server may know of a player."""

import os
from collections.abc import Callable
from typing import Protocol

from termgames.app.preferences import Preferences
from termgames.app.room import Room
from termgames.app.shared_room import SharedRoom
from termgames.storage.cluster import Online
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


class Presence:
    def __init__(self, owner: str, name: str, preferences: Preferences) -> None:
        self.owner, self.name, self.is_here = owner, name, True
        self.id = os.urandom(8).hex()  # of the connection
        self.identity = owner  # a guest's is as much as the host can tell of who they are
        self._preferences = preferences
        self.activity: Activity | None = None
        self.is_watching = False
        self.watchers: set[Callable[[], object]] = set()
        self.tell: Callable[[str], None] = lambda text: None  # news; with "", only a redraw

    @property
    def allows_watching(self) -> bool:
        return self._preferences.settings.watching

    @property
    def public_room(self) -> SharedRoom | None:
        room = self.activity.room if self.activity else None
        return room if isinstance(room, SharedRoom) and not room.config.room else None

    def listed(self) -> Online:
        """As the Online list has it."""
        doing, settings, public = (
            "watching" * self.is_watching,
            self._preferences.settings,
            self.public_room,
        )
        if self.activity:
            room = self.activity.room
            game, mode = room.match.game.setup[:2]
            doing = f"{game} {mode}"
            if isinstance(room, SharedRoom):
                doing = room.kind + ", private" * bool(room.config.room)
        return Online(
            self.id, self.owner, self.identity, self.name, doing, public.kind if public else "",
            settings.watching, settings.challenges,
        )  # fmt: skip

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()
