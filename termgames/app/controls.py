"""Keys to inputs. Holding is settled here, so cores and replays never see a terminal's habits."""

from collections.abc import Mapping
from typing import Any

from termgames.api import Game, Mode
from termgames.engine.inputs import BUTTONS, DIRECTIONS, Actions, Input
from termgames.storage.settings import Settings, default_keys
from termgames.terminal.keys import Key

# Seconds. A key that is held down is sent again after FIRST_REPEAT at most, and then every REPEAT.
FIRST_REPEAT, REPEAT = 0.75, 0.12
CHORD = 0.07  # two directions this close together are a diagonal
_STOP_KEYS = ("space", "enter")  # by seat, where two share the keyboard
_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


class KeyMap:
    """Which seat each key belongs to, and what it does there."""

    def __init__(self, settings: Settings, mode: Mode[Any], game: Game, seats: int = 1) -> None:
        self.keys: Mapping[str, tuple[str, ...]] = {**mode.keys, **settings.keys}
        self.names: tuple[str, ...] = ()  # of the seats, where two share the keyboard
        bound = {key: action for action, keys in settings.keys.items() for key in keys}
        moves = [(key, 0, action) for action in BUTTONS for key in settings.keys[action]]
        moves += [(k, 0, a) for a, keys in mode.keys.items() for k in keys if k not in bound]
        if seats > 1:
            usual = default_keys(settings.layout)
            letters = {
                way: next(
                    (k for k in settings.keys[way] if k.isalpha() and k != way), usual[way][1]
                )
                for way in ("up", "left", "down", "right")
            }
            moves = [(key, 0, way) for way, key in letters.items()]
            moves += [(key, 1, way) for way in DIRECTIONS for key in (way, usual[way][-1])]
            moves += [(key, seat, a) for seat, key in enumerate(_STOP_KEYS) for a in mode.stops]
            self.names = "".join(letters.values()).upper(), "Arrows"
        self.moves: dict[str, list[tuple[int, str]]] = {}
        for key, seat, action in moves:
            if action in game.actions:
                self.moves.setdefault(key, []).append((seat, action))

    def label(self, actions: Actions) -> str:
        """How the line of hints names the keys for some actions."""
        firsts = tuple(self.keys[action][0] for action in actions)
        return "arrows" if firsts == DIRECTIONS else "".join(_LABELS.get(k, k) for k in firsts)


class Controls:
    """One seat's keys. Where no release is reported, a direction stays on until the next one."""

    def __init__(self, mode: Mode[Any]) -> None:
        self._mode = mode
        self._down: dict[tuple[str, str], str] = {}  # actions, by the key and action
        self._last_action, self._last_time, self._chord = "", 0.0, CHORD
        self.is_unsure = False  # whether the last key was a press or a held key's first repeat
        self._if_held: dict[tuple[str, str], str] = {}  # what is down, if a repeat follows

    def key(self, key: Key, action: str, now: float, releases: bool) -> Input:
        since, is_same = now - self._last_time, action == self._last_action
        is_press, is_chord = key.kind == "press", False
        if key.kind == "release":
            self._down.pop((key.name, action), None)
        elif releases:
            if action in self._mode.holds:
                self._down[key.name, action] = action
        elif action in self._down.values() and is_same and since < FIRST_REPEAT:
            is_press, self.is_unsure = False, since >= REPEAT
            if self._if_held and since < REPEAT:
                self._down = self._if_held
            else:  # a tap ends a diagonal at once, and only a repeat after it shows a held one
                self._if_held, self._down = self._down, {("", action): action}
        else:
            is_chord = since < self._chord and _is_across(action, self._last_action)
            self._press(action, keeps_last=is_chord)
        self._last_action, self._last_time = action, now
        self._chord = since if is_chord else CHORD  # of three quick keys, the closer two pair up
        return self._input((action,) * is_press)

    def overdue(self, now: float) -> Input | None:
        """The press that `is_unsure` held back, once no repeat has followed it."""
        if now - self._last_time < REPEAT:
            return None
        self._press(self._last_action, keeps_last=False)
        return self._input((self._last_action,))

    def let_go(self) -> Input:
        """For a pause: a release may come while another window has the keyboard."""
        self._down.clear()
        self.is_unsure = False
        return Input()

    def _press(self, action: str, keeps_last: bool) -> None:
        self.is_unsure, self._if_held = False, {}
        if action in self._mode.holds:
            kept = [self._last_action] * (keeps_last and self._last_action in self._down.values())
            self._down = {("", each): each for each in (*kept, action)}
        elif action in self._mode.stops:
            self._down.clear()

    def _input(self, presses: Actions) -> Input:
        return Input(presses, tuple(dict.fromkeys(self._down.values())))


def _is_across(action: str, other: str) -> bool:
    return {action, other} <= set(DIRECTIONS) and (
        DIRECTIONS.index(action) % 2 != DIRECTIONS.index(other) % 2
    )
