"""Pairs presses with releases under the kitty protocol, where a text key's press is plain text."""

from termgames.terminal.keys import FOCUS_LOST, Key

MAX_DOWN = 16
STRAY_WAIT = 0.5  # seconds
# The protocol reports no release for these. kitty 0.26 sends the press again in its place.
_NO_RELEASE = ("enter", "tab", "backspace")


class Keyboard:
    def __init__(self) -> None:
        self._has_releases = False
        self._down: dict[str, Key] = {}  # by name, oldest first
        self._last = ("", 0.0)  # the name and time of the last key before releases started

    def start_releases(self) -> list[Key]:
        """The terminal has confirmed the flags. Keys from before that may never get a release."""
        self._has_releases = True
        return self._release_all()

    def stop_releases(self) -> None:
        self._has_releases = False

    def take(self, key: Key, now: float) -> list[Key]:
        """The key as it really happened, with any releases that the terminal leaves out."""
        if key.kind == "release":
            return [self._release(key)]
        if not self._has_releases:
            self._last = (key.name, now)
        elif key == FOCUS_LOST:
            return [*self._release_all(), key]
        elif key.name in _NO_RELEASE:
            (name, pressed_at), self._last = self._last, ("", 0.0)
            is_stray = key.name == name and now - pressed_at < STRAY_WAIT
            return [] if is_stray else [key, key._replace(kind="release")]
        elif key.text and key.name in self._down:
            return [key._replace(kind="repeat")]
        if not key.name.startswith(("focus ", "ctrl+")):
            self._down.pop(key.name, None)
            self._down[key.name] = key
            if len(self._down) > MAX_DOWN:
                del self._down[next(iter(self._down))]
        return [key]

    def _release(self, key: Key) -> Key:
        name = key.name
        if key.text and name not in self._down:
            # A release names the key without Shift or Caps Lock: on AZERTY, `é` for `2`.
            shifted = [each for each, down in self._down.items() if _may_be_shifted(down.text)]
            name = shifted[-1] if shifted else name
        return self._down.pop(name, key)._replace(kind="release")

    def _release_all(self) -> list[Key]:
        down, self._down = self._down, {}
        return [key._replace(kind="release") for key in down.values()]


def _may_be_shifted(text: str) -> bool:
    return bool(text.strip()) and not text.islower()
