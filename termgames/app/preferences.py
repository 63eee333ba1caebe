"""One player's settings as they stand: their text, with the command's flags over it."""

from typing import Any

from termgames.app.config import GAME_SETTINGS
from termgames.storage.settings import SettingKey, checked_edit, parse_settings


class Preferences:
    def __init__(self, text: str, **flags: Any) -> None:
        self._flags = {name: value for name, value in flags.items() if value}
        self.load(text)

    def load(self, text: str) -> None:
        self.text = text
        self.settings = parse_settings(text, GAME_SETTINGS, strict=False)._replace(**self._flags)
        self.actions = {key: action for action, keys in self.settings.keys.items() for key in keys}

    def change(self, setting: SettingKey, value: Any) -> None:
        """Raises BadInput, and changes nothing, if the value is wrong."""
        text = checked_edit(self.text, setting, value, GAME_SETTINGS)
        self._flags.pop(setting[0], None)
        self.load(text)
