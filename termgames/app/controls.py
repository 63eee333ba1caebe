"""Keys to actions. Holding is settled here, so cores and replays never see a terminal's habits."""

from collections.abc import Mapping

from termgames.engine.game import ACTIONS, DIRECTIONS, Actions, seated
from termgames.engine.listing import Mode
from termgames.engine.run import MAX_ACTIONS
from termgames.storage.settings import DEFAULT_KEYS
from termgames.terminal.keys import Key

AUTO_REPEAT = 0.12  # seconds: the same direction again this soon is a key held down
DUEL_KEYS = {
    **dict(zip("wdsa", DIRECTIONS, strict=True)),
    **{arrow: seated(arrow, 1) for arrow in DIRECTIONS},
}
_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


class Controls:
    """Gathers one player's input for the next tick."""

    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self.presses: Actions = ()
        self.held: Actions = ()
        self._down: dict[str, str] = {}  # actions, by the keys that hold them
        self._last = ("", 0.0)

    def key(self, key: Key, action: str, now: float, releases: bool) -> None:
        """Without `releases`, a direction stays on until another direction or a stop key."""
        (last_action, last_time), self._last = self._last, (action, now)
        is_new = key.kind == "press"
        if key.kind == "release":
            self._down.pop(key.name, None)
        elif action in self._mode.holds:
            if not releases:
                is_new = not (action == last_action and now - last_time < AUTO_REPEAT)
                self._down.clear()
            self._down[key.name] = action
        elif action in self._mode.stops and not releases:
            self._down.clear()
        self.held = tuple(dict.fromkeys(self._down.values()))
        if is_new and len(self.presses) < MAX_ACTIONS:
            self.presses += (action,)

    def take(self) -> Actions:
        presses, self.presses = self.presses, ()
        return presses

    def let_go(self) -> None:
        """For a pause: a release may come while another window has the keyboard."""
        self._down.clear()
        self.held = ()


def duel_bindings(keys: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """The keys of the other actions, less those that steer in a duel."""
    return {
        action: tuple(key for key in keys[action] if key not in DUEL_KEYS) or usual
        for action, usual in DEFAULT_KEYS.items()
        if action not in ACTIONS
    }


def label(actions: Actions, keys: Mapping[str, tuple[str, ...]]) -> str:
    """How the line of hints names the keys for some actions."""
    if actions == DIRECTIONS and all(keys[each][0] == DEFAULT_KEYS[each][0] for each in actions):
        return "arrows"
    return "".join(_LABELS.get(keys[action][0], keys[action][0]) for action in actions)
