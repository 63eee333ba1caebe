"""The settings screen."""

from collections.abc import Sequence
from typing import Any

from termgames.api import Option
from termgames.app.config import MODES
from termgames.app.run_store import remember_mode
from termgames.app.scenes.lists import ListScene
from termgames.app.session import Session
from termgames.engine.errors import BadInput, quote
from termgames.engine.options import checked
from termgames.games.catalog import GAMES
from termgames.storage.settings import DEFAULT_KEYS, LAYOUTS, MAX_NAME, SettingKey, parse_name
from termgames.terminal.keys import Key
from termgames.terminal.text import clip
from termgames.terminal.theme import THEMES

NAME, ACCOUNT = ("name",), ("account",)
ONLY_ON_A_SERVER = (ACCOUNT, ("watching",), ("challenges",))


def _options() -> dict[SettingKey, Option]:
    return {
        (game, option.name): option
        for game, listing in GAMES.items()
        for option in listing.options()
        if option.presets and option.setting
    }


def _all_rows() -> dict[SettingKey, tuple[str, Sequence[Any]]]:
    """Each row's title, and the values that left and right go through."""
    return {
        NAME: ("Name", ()),
        ("theme",): ("Theme", THEMES),
        ("ascii",): ("ASCII only", (False, True)),
        **{(game, "mode"): (f"{game.capitalize()} mode", modes) for game, modes in MODES.items()},
        **{key: (f"{key[0].capitalize()} {o.setting}", o.presets) for key, o in _options().items()},
        ("lag",): ("Lag compensation", ("auto", "off")),
        ("layout",): ("Keyboard", LAYOUTS),
        ("watching",): ("Others may watch", (True, False)),
        ("challenges",): ("Take challenges", (True, False)),
        ACCOUNT: ("Account", ()),
        **{("keys", action): (f"Key for {action}", ()) for action in DEFAULT_KEYS},
    }


class SettingsScene(ListScene):
    title, ink = "Settings", "purple"
    hints = (("↑↓", "choose"), ("←→", "change"), ("enter", "edit"), ("backspace", "default"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        is_served = session.services.lobby is not None
        self._known, self._options = _all_rows(), _options()
        self._rows = [row for row in self._known if is_served or row not in ONLY_ON_A_SERVER]
        self._typed: str | None = None  # while a name is being typed, or a key is awaited

    @property
    def _setting(self) -> SettingKey:
        return self._rows[self.selected]

    def _value(self, setting: SettingKey) -> Any:
        settings = self.session.settings
        match setting:
            case ("name",):
                return self.session.name
            case ("account",):
                return "keys and linking" if self.session.services.key else "needs an SSH key"
            case ("keys", action):
                return settings.keys[action]
            case (game, "mode"):
                return settings.games[game].get("mode", MODES[game][0])
            case (game, option):
                return settings.games[game].get(option, self._options[game, option].default)
        return getattr(settings, setting[0])

    def subtitle(self) -> str:
        is_guest = self.session.services.is_guest
        return "With an SSH key, settings are kept." if is_guest else ""

    def rows(self) -> list[str]:
        rows = []
        for setting in self._rows:
            (title, choices), value = self._known[setting], self._value(setting)
            if self._typed is not None and setting == self._setting:
                value = f"{self._typed}_" if setting == NAME else "press a key, or esc"
            elif isinstance(value, tuple):
                value = "  ".join(value)
            elif isinstance(value, bool):
                value = "yes" if value else "no"
            rows.append(f"{title:16} {f'◀ {value} ▶' if choices else f'  {value}'}")
        return rows

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release":
            return
        if self._typed is None:
            super().key(key, action)
        elif key.name == "escape":
            self._typed = None
        elif self._setting[0] == "keys":
            self._bind(key.name, action)
        elif key.name == "enter":
            self._change(self._typed.strip())
        elif key.name == "backspace":
            self._typed = self._typed[:-1]
        else:
            self._typed = clip(self._typed + key.text, MAX_NAME)

    def reset(self) -> None:
        if self._setting not in (NAME, ACCOUNT):
            self._change(None)

    def _bind(self, key: str, bound_to: str) -> None:
        action = self._setting[1]
        if bound_to not in ("", action):
            self.session.notify(f"{quote(key)} is already the key for {bound_to}")
            self._typed = None
        else:
            arrow = (
                [action] if self.session.preferences.actions.get(action) == action != key else []
            )
            self._change([key, *arrow])

    def turn(self, step: int) -> None:
        if choices := self._known[self._setting][1]:
            value = self._value(self._setting)
            if value not in choices:  # a number from the file
                choices = (
                    [*choices, value] if isinstance(choices[0], str) else sorted([*choices, value])
                )
            self._change(choices[(choices.index(value) + step) % len(choices)])

    def pick(self) -> None:
        if self._known[self._setting][1]:
            self.turn(1)
        elif self._setting == NAME and self.session.services.is_guest:
            self.session.notify("Connect with an SSH key to hold a name")
        elif self._setting == ACCOUNT:
            self._open_account()
        else:
            self._typed = ""

    def _open_account(self) -> None:
        from termgames.app.scenes.account import AccountScene  # only a server needs it

        if self.session.services.key:
            self.session.push(AccountScene(self.session))
        else:
            self.session.notify("Connect with an SSH key to have an account")

    def _change(self, value: Any) -> None:
        session, setting, self._typed = self.session, self._setting, None
        owner, keep = session.services.owner, session.services.keep_setting
        try:
            if setting == NAME and session.services.lobby:  # it is theirs if nobody else has it
                name = checked("name", parse_name, value)
                session.ask(
                    lambda store: store.rename(owner, name),
                    lambda _: setattr(session.presence, "name", name),
                )
            else:
                session.preferences.change(setting, value)
                if setting[1:] == ("mode",):  # or the menu would stay on the last one played
                    remember_mode(session, setting[0], self._value(setting))
                if keep:
                    session.ask(keep(setting, value), key=(owner, setting))
        except BadInput as error:
            session.notify(str(error))
