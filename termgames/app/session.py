"""One player's session. It is fed keys, sizes and the time, and hands out frames."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from termgames.app.choice import MODES
from termgames.engine.errors import BadInput
from termgames.engine.run import MAX_INPUTS
from termgames.storage.clerk import Job, Outcome
from termgames.storage.database import StorageError
from termgames.storage.scores import Quota
from termgames.storage.settings import SettingKey, checked_edit, parse_settings
from termgames.terminal.canvas import Canvas, Frame, Size
from termgames.terminal.keys import FOCUS_GAINED, FOCUS_LOST, Key
from termgames.terminal.text import clip

if TYPE_CHECKING:
    from termgames.app.lobby import Lobby


class Services(NamedTuple):
    """What a host lends to a session, which does no I/O of its own."""

    ask: Callable[[Job, Callable[[Outcome], None]], None]  # for work on the disk
    today: Callable[[], str]  # the UTC date
    keep_setting: Callable[[SettingKey, Any], Job] | None = None
    owner: str = ""  # whose scores and saved runs these are
    is_guest: bool = False
    quota: Quota = Quota()
    max_inputs: int = MAX_INPUTS
    max_tick_rate: int = 10_000  # of an autopilot or a replay that is sped up
    lobby: Lobby | None = None
    # Calls back once the player is known to have got all that was sent so far.
    confirm: Callable[[Callable[[], None]], None] | None = None


class Scene(ABC):
    """One screen. A session keeps a stack of them, and shows the top one."""

    deadline: float | None = None  # when `update` is next due
    is_shared = False  # with other players: it cannot pause, and ticks on whatever is pressed
    can_be_watched = False

    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def key(self, key: Key, action: str) -> None:
        """Take a key, with the action that it is bound to, if any."""

    @abstractmethod
    def draw(self) -> Frame: ...

    @property
    def wants_releases(self) -> bool:
        return False

    def needs(self) -> Size:
        """The smallest window that its frames fit."""
        return (80, 24)

    def update(self) -> None:
        self.deadline = None

    def enter(self) -> None:
        """It has come to the top."""

    def interrupt(self, resumes: bool) -> None:
        """The player cannot see it for now. With `resumes`, a call to `resume` will follow."""

    def resume(self) -> None: ...

    def leave(self) -> None:
        """It is being closed."""


class Session:
    def __init__(self, services: Services, name: str, settings_text: str, **flags: Any) -> None:
        """`name` is for a player whose settings have none. `flags` beat the settings."""
        self.services = services
        self._name, self._settings_text, self._flags = name, settings_text, flags
        self._apply_settings()
        self.now = 0.0
        self.size: Size = (80, 24)
        self.blocks, self.releases = True, False  # what the terminal can do
        self.scenes: list[Scene] = []
        self.notice = ""  # something that went wrong
        self.is_stale = True  # whether a new frame is due
        self.exit_status: int | None = None
        self.wake: Callable[[], None] = lambda: None  # asks the host for a turn
        self.watchers: set[Session] = set()

    @property
    def name(self) -> str:
        return self.settings.name or self._name

    @property
    def deadline(self) -> float | None:
        return self.scenes[-1].deadline if self.scenes else None

    def key(self, key: Key, now: float) -> None:
        self.now = now
        if not self.scenes:
            return
        key = key._replace(name=self.settings.key_name(key.name, key.text))
        action = self.actions.get(key.name, "")
        if key == FOCUS_LOST:
            self.interrupt(now)
        elif key == FOCUS_GAINED:
            self.resume(now)
        elif action == "quit" or self._fits():
            self.scenes[-1].key(key, action)
        # A shared game's next tick shows the key, and a frame is most of what a seat costs.
        if self.scenes and not self.scenes[-1].is_shared:
            self.is_stale = True

    def update(self, now: float) -> None:
        self.now = now
        if self.scenes and (due := self.scenes[-1].deadline) is not None and due <= now:
            self.scenes[-1].update()
            self.is_stale = True
        if self.watchers and self.is_stale and self.scenes and self.scenes[-1].can_be_watched:
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.refresh()

    def resize(self, size: Size, blocks: bool, now: float) -> None:
        self.size, self.blocks, self.now, self.is_stale = size, blocks, now, True

    def interrupt(self, now: float) -> None:
        self.now, self.is_stale = now, True
        for scene in self.scenes[-1:]:
            scene.interrupt(resumes=True)

    def resume(self, now: float) -> None:
        self.now, self.is_stale = now, True
        for scene in self.scenes[-1:]:
            scene.resume()

    def draw(self) -> Frame:
        self.is_stale = False
        scene = self.scenes[-1]
        frame = scene.draw()
        if frame.width <= self.size[0] and frame.height <= self.size[1]:
            return frame
        scene.interrupt(resumes=False)
        return self._too_small(*scene.needs())

    def _fits(self) -> bool:
        columns, rows = self.scenes[-1].needs()
        return columns <= self.size[0] and rows <= self.size[1]

    def _too_small(self, columns: int, rows: int) -> Frame:
        frame = Frame(Canvas(min(self.size[0], 40), min(self.size[1], 3)))
        lines = [
            f"Needs {columns}x{rows}",
            "Window too small" if self.scenes[-1].is_shared else "Paused: window too small",
            "Now {}x{}".format(*self.size),
        ]
        for y, line in enumerate(lines):
            frame.centre(y, clip(line, frame.width), "dim" if y else "yellow")
        return frame

    def refresh(self) -> None:
        """Something that it shows has changed, by no doing of its own."""
        self.is_stale = True
        self.wake()

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        scene.enter()

    def replace(self, scene: Scene) -> None:
        self.scenes.pop().leave()
        self.push(scene)

    def pop(self) -> None:
        self.scenes.pop().leave()
        if self.scenes:
            self.scenes[-1].enter()
            self._tell_watchers()
        else:
            self.close(0)

    def close(self, exit_status: int) -> None:
        """End the session, saving whatever is in progress."""
        if self.exit_status is None:
            self.exit_status = exit_status
        while self.scenes:
            self.scenes.pop().leave()
        self._tell_watchers()

    def ask(
        self,
        job: Job,
        then: Callable[[Any], None] = lambda _: None,
        otherwise: Callable[[], None] = lambda: None,
    ) -> None:
        """Have a job done on the disk. If it fails, the player is told and plays on."""

        def deliver(outcome: Outcome) -> None:
            self.notice = outcome.news or self.notice
            if outcome.error is None:
                then(outcome.value)
            elif isinstance(outcome.error, StorageError | BadInput):
                lead = "Cannot save: " if isinstance(outcome.error, StorageError) else "Sorry, "
                self.notice = f"{lead}{outcome.error}"
                otherwise()
            else:
                raise outcome.error
            self.refresh()

        self.services.ask(job, deliver)

    def change_setting(self, path: SettingKey, value: Any) -> None:
        """Raises BadInput, and changes nothing, if the settings would be wrong."""
        before, text = self._settings_text, checked_edit(self._settings_text, path, value, MODES)

        def use(text: str) -> None:
            self._settings_text = text
            self._apply_settings()

        self._flags.pop(path[0], None)
        use(text)
        if keep := self.services.keep_setting:
            # On a server a name is the player's only if nobody else has it.
            is_claim = path == ("name",) and self.services.lobby is not None
            self.ask(keep(path, value), otherwise=lambda: use(before) if is_claim else None)

    def _apply_settings(self) -> None:
        flags = {name: value for name, value in self._flags.items() if value}
        self.settings = parse_settings(self._settings_text, MODES, strict=False)._replace(**flags)
        self.actions = {key: action for action, keys in self.settings.keys.items() for key in keys}
