"""One player's session. It is fed keys, sizes and the time, and gives frames and disk requests."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from termgames.app.preferences import Preferences
from termgames.app.presence import Presence
from termgames.app.transfer import Transfer
from termgames.app.widgets import announce, too_small
from termgames.engine.errors import BadInput
from termgames.engine.run import MAX_INPUTS
from termgames.storage.settings import SettingKey, Settings
from termgames.storage.store import GUEST, AnyRequest, Job, Request, SavedRun, Slot, StorageError
from termgames.terminal.canvas import Frame, Size
from termgames.terminal.keys import FOCUS_GAINED, FOCUS_LOST, Key
from termgames.terminal.latency import Latency

if TYPE_CHECKING:  # only a server has one
    from termgames.app.lobby import Lobby

T = TypeVar("T")
SMALLEST = (46, 14)
# By owner and slot: what will be saved there once the writes that are waiting are done.
Unsaved = dict[tuple[str, Slot], tuple[SavedRun | None]]


class Services(NamedTuple):
    """What a host lends to a session, which does no I/O of its own."""

    submit: Callable[[AnyRequest], None]  # to the storage thread
    today: Callable[[], str]  # the UTC date
    keep_setting: Callable[[SettingKey, Any], Job[None]] | None = None
    owner: str = ""  # whose scores and saved runs these are
    max_inputs: int = MAX_INPUTS
    max_tick_rate: int = 10_000  # of an autopilot or a replay that is sped up
    lobby: Lobby | None = None
    ssh_command: str = ""  # that reaches this server
    day_left: Callable[[], int] = lambda: 0  # seconds of the UTC day
    unsaved: Unsaved | None = None  # that of all its sessions
    key: str = ""  # on a server, the fingerprint of the key that the player came in with

    @property
    def is_guest(self) -> bool:
        return self.owner == GUEST


class Scene(ABC):
    """One screen. A session keeps a stack of them, and shows the top one."""

    deadline: float | None = None  # when `update` is next due
    is_live = False  # someone is playing in it now, so its time must not slip
    is_shared = False  # with other players: it cannot pause, and each tick brings a frame
    is_watching = False  # it shows something that is worth staying for without a key
    wants_releases = False
    has_logo = False  # at its top, which is then the least useful part

    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def key(self, key: Key, action: str) -> None:
        """Take a key, with the action that it is bound to, if any."""

    @abstractmethod
    def draw(self) -> Frame: ...

    def needs(self) -> Size:
        """The smallest window that its frames fit."""
        return SMALLEST

    def update(self) -> None:
        self.deadline = None

    def next_frame(self) -> float | None:
        """When to draw again, though nothing is updated."""
        return None

    def look_ahead(self) -> Iterator[float] | None:
        """If it can: steps through its next few updates as if no key came, and then goes back.

        After each it can be drawn, and yields the `deadline` that would follow.
        """
        return None

    def enter(self) -> None:
        """It has come to the top."""

    def interrupt(self, resumes: bool) -> None:
        """The player cannot see it for now. With `resumes`, a call to `resume` will follow."""

    def resume(self) -> None: ...

    def defer_update(self) -> None:
        """The next `update` is late on purpose, and must catch up."""

    def leave(self) -> None:
        """It is being closed."""


class Session:
    def __init__(self, services: Services, name: str, preferences: Preferences) -> None:
        """`name` is for a player whose settings have none."""
        self.services, self.preferences = services, preferences
        self.presence = Presence(services.owner, name, preferences)
        self.presence.tell = self._tell
        self.unsaved: Unsaved = {} if services.unsaved is None else services.unsaved
        self.last_modes: dict[str, str] = {}  # by game
        self.farewells: dict[str, str] = {}  # lines to print at the end, by their subjects
        self.now = self.last_active = 0.0
        self.size: Size = (80, 24)
        self.blocks, self.releases = True, False  # what the terminal can do
        self.latency, self.is_server_busy = Latency(), False
        self.is_plain = False  # without decoration, for a slow link or a busy server
        self.scenes: list[Scene] = []
        self.notice = ""  # something that the player must be told
        self.announcement = self.greeting = ""  # from the host; the greeting goes at the first key
        self.may_return = True  # to a seat in a room, if it is closed from outside
        self.transfer: Transfer | None = None  # why it closed, if its player is going on elsewhere
        self.is_stale = True  # whether a new frame is due
        self.exit_status: int | None = None
        self.wake: Callable[[], None] = lambda: None  # asks the host for a turn

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def name(self) -> str:
        return self.settings.name or self.presence.name

    @property
    def canvas_size(self) -> Size:
        """For a screen that fills the window."""
        return max(self.size[0], SMALLEST[0]), max(self.size[1], SMALLEST[1])

    @property
    def is_live(self) -> bool:
        return bool(self.scenes) and self.scenes[-1].is_live

    def key(self, key: Key, now: float) -> None:
        self.now = self.last_active = now
        if not self.scenes:
            return
        scene, key = self.scenes[-1], key._replace(name=self.settings.key_name(key.name, key.text))
        action = self.preferences.actions.get(key.name, "")
        if key == FOCUS_LOST:
            scene.interrupt(resumes=True)
        elif key == FOCUS_GAINED:
            scene.resume()
        elif action == "quit" or self._fits():
            self.greeting = ""
            scene.key(key, action)
        # A shared game's next tick shows the key, and a frame is most of what a seat costs.
        self.is_stale |= not scene.is_shared

    def update(self, now: float) -> None:
        self.now = now
        if (due := self.scenes[-1].deadline) is not None and due <= now:
            self.scenes[-1].update()
            self.is_stale = True
        if self.is_stale and self.scenes:
            scene = self.scenes[-1]
            if not scene.is_shared and not self._fits():
                scene.interrupt(resumes=False)
            if scene.is_watching:
                self.last_active = now
            if self.presence.activity:
                self.presence.tell_watchers()

    def resize(self, size: Size, blocks: bool) -> None:
        self.size, self.blocks, self.is_stale = size, blocks, True

    def draw(self) -> Frame:
        scene = self.scenes[-1]
        frame = scene.draw()
        if frame.width <= self.size[0] and frame.height <= self.size[1]:
            if text := self.announcement or self.greeting:
                announce(frame, text, scene.has_logo, self.now if scene.is_live else None)
            return frame
        return too_small(self.size, scene.needs(), is_paused=not scene.is_shared)

    def _fits(self) -> bool:
        columns, rows = self.scenes[-1].needs()
        return columns <= self.size[0] and rows <= self.size[1]

    def refresh(self) -> None:
        """Something that it shows has changed, by no doing of its own."""
        self.is_stale = True
        self.wake()

    def _tell(self, text: str) -> None:
        self.notify(text or self.notice)
        self.refresh()

    def notify(self, text: str) -> None:
        """Show a line until the player moves on. The empty one takes it away."""
        self.notice, self.is_stale = text, self.is_stale or text != self.notice

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        scene.enter()

    def replace(self, scene: Scene) -> None:
        self.scenes.pop().leave()
        self.push(scene)

    def pop(self) -> None:
        self.scenes.pop().leave()
        self.is_stale = True
        if self.scenes:
            self.scenes[-1].enter()
        else:
            self.close(0)

    def transfer_to(self, transfer: Transfer) -> None:
        self.transfer = transfer
        self.notify("")
        self.close(0)

    def close(self, exit_status: int) -> None:
        """End the session, saving whatever is in progress."""
        if self.exit_status is None:
            self.exit_status = exit_status
        while self.scenes:
            self.scenes.pop().leave()
        self.presence.is_here = False
        self.presence.tell_watchers()

    def ask(
        self,
        job: Job[T],
        then: Callable[[T], object] = lambda _: None,
        otherwise: Callable[[Exception], object] = lambda _: None,
        key: Hashable = None,
    ) -> None:
        """Have a job done on the disk. If it fails, the player is told and plays on.

        A job with a `key` is a write that is retried, until it works or a newer one has its key.
        """
        complaint = ""

        def succeeded(value: T) -> None:
            if self.notice == complaint:
                self.notify("")
            then(value)
            self.refresh()

        def failed(error: Exception) -> None:
            nonlocal complaint
            if not isinstance(error, StorageError | BadInput):
                raise error
            complaint = f"{'Sorry,' if isinstance(error, BadInput) else 'Cannot save:'} {error}"
            self.notify(complaint)
            otherwise(error)
            self.refresh()

        self.services.submit(Request(job, succeeded, failed, key is not None, key))
