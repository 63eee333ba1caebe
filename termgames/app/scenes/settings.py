"""The settings screen."""

from collections.abc import Sequence
from typing import Any

from termgames.app.choice import MODES
from termgames.app.scenes.lists import ListScene
from termgames.app.session import Session
from termgames.engine.errors import BadInput, quote
from termgames.games.catalog import GAMES
from termgames.storage.settings import DEFAULT_KEYS, MAX_NAME, SettingKey
from termgames.terminal.keys import Key
from termgames.terminal.text import clip
from termgames.terminal.theme import THEMES

SPEEDS = (4, 6, 8, 10, 12, 15, 20, 25, 30)
_USUAL_SPEED = {g: o.default for g in GAMES for o in GAMES[g].options() if o.name == "fps"}
# Each row's title, and the values that left and right go through.
ROWS: dict[SettingKey, tuple[str, Sequence[Any]]] = {
    ("name",): ("Name", ()),
    ("theme",): ("Theme", THEMES),
    ("ascii",): ("ASCII only", (False, True)),
    **{(game, "mode"): (f"{game.capitalize()} mode", modes) for game, modes in MODES.items()},
    **{(game, "fps"): (f"{game.capitalize()} speed", SPEEDS) for game in _USUAL_SPEED},
    **{("keys", action): (f"Key for {action}", ()) for action in DEFAULT_KEYS},
}


class SettingsScene(ListScene):
    title = "Settings"
    hints = (("↑↓", "choose"), ("←→", "change"), ("enter", "edit"), ("backspace", "default"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed: str | None = None  # while a name is being typed, or a key is awaited

    @property
    def _path(self) -> SettingKey:
        return list(ROWS)[self.selected]

    def _value(self, path: SettingKey) -> Any:
        settings = self.session.settings
        match path:
            case ("name",):
                return self.session.name
            case ("keys", action):
                return settings.keys[action]
            case (game, "mode"):
                return settings.games[game].get("mode", MODES[game][0])
            case (game, "fps"):
                return settings.games[game].get("fps", _USUAL_SPEED[game])
        return getattr(settings, path[0])

    def subtitle(self) -> str:
        is_guest = self.session.services.is_guest
        return "A guest's settings last for this visit. An SSH key keeps them." if is_guest else ""

    def rows(self) -> list[str]:
        rows = []
        for path, (title, choices) in ROWS.items():
            value = self._value(path)
            if self._typed is not None and path == self._path:
                value = f"{self._typed}_" if path == ("name",) else "press a key, or esc to keep"
            elif isinstance(value, tuple):
                value = "  ".join(value)
            elif isinstance(value, bool):
                value = "yes" if value else "no"
            rows.append(f"{title:20}{f'◀ {value} ▶' if choices else f'  {value}'}")
        return rows

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release":
            return
        if self._typed is None:
            if key.name in ("backspace", "delete") and self._path != ("name",):
                self._change(None)
            else:
                super().key(key, action)
        elif key.name == "escape":
            self._typed = None
        elif self._path[0] == "keys":
            self._bind(key.name, action)
        elif key.name == "enter":
            self._change(self._typed.strip())
        elif key.name == "backspace":
            self._typed = self._typed[:-1]
        else:
            self._typed = clip(self._typed + key.text, MAX_NAME)

    def _bind(self, key: str, bound_to: str) -> None:
        action = self._path[1]
        if bound_to not in ("", action):
            self.session.notice, self._typed = (
                f"{quote(key)} is already the key for {bound_to}",
                None,
            )
        else:
            arrow = [action] if self.session.actions.get(action) == action != key else []
            self._change([key, *arrow])

    def turn(self, step: int) -> None:
        if choices := ROWS[self._path][1]:
            value = self._value(self._path)
            if value not in choices:  # a speed from the file
                choices = sorted([*choices, value])
            self._change(choices[(choices.index(value) + step) % len(choices)])

    def pick(self) -> None:
        if ROWS[self._path][1]:
            self.turn(1)
        elif self._path == ("name",) and self.session.services.is_guest:
            self.session.notice = "Connect with an SSH key to hold a name"
        else:
            self._typed = ""

    def _change(self, value: Any) -> None:
        self._typed = None
        try:
            self.session.change_setting(self._path, value)
        except BadInput as error:
            self.session.notice = str(error)
