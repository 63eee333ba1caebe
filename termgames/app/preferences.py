"""One player's settings as they stand: their text, with the command's flags over it."""

from typing import Any

from termgames.app.config import GAME_SETTINGS
from termgames.storage.settings import SettingKey, other_tables, parse_settings
from termgames.storage.settings_file import checked_edit


class Preferences:
    def __init__(self, text: str, **flags: Any) -> None:
        self.flags = {name: value for name, value in flags.items() if value}
        self.load(text)

    def load(self, text: str) -> None:
        self.text = text
        self.settings = parse_settings(text, GAME_SETTINGS, strict=False)._replace(**self.flags)
        self.actions = {key: action for action, keys in self.settings.keys.items() for key in keys}

    def change(self, setting: SettingKey, value: Any) -> None:
        """Raises BadInput, and changes nothing, if the value is wrong."""
        text = checked_edit(self.text, setting, value, GAME_SETTINGS)
        self.flags.pop(setting[0], None)
        self.load(text)


def mistaken_tables(text: str) -> list[str]:
    """A line for each table in config.toml that is ignored, and looks like a mistake."""
    suspects = {name: hint for name, hint in other_tables(text, GAME_SETTINGS).items() if hint}
    if not suspects:
        return []
    from termgames.games.plugins import installed

    plugins = {plugin.name for plugin in installed()}
    return [
        f"config.toml: [{name}] is ignored, as no such game is installed: {advice}"
        for name, advice in suspects.items()
        if name.lower() not in plugins
    ]
