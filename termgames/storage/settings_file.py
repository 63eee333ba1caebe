"""Reading `config.toml`, and changing one setting in it or in an account's TOML."""

import os
from typing import Any

from termgames.engine.errors import BadInput
from termgames.storage.settings import (
    GameSettings,
    SettingKey,
    load_toml,
    parse_leniently,
    parse_settings,
)

MAX_BYTES = 64 * 1024


def edit(text: str, setting: SettingKey, value: Any) -> str:
    """Change one setting in TOML text, and keep all else. None removes the setting.

    Text that is not TOML holds no settings, and is replaced.
    """
    import tomlkit  # slow to import, and only the settings screen needs it

    try:
        wanted = load_toml(text)
    except BadInput:
        text, wanted = "", {}
    _assign(wanted, setting, value)
    # Without a final newline, tomlkit may add the setting to the end of the last line.
    document = tomlkit.parse(text if text[-1:] in "\n" else text + "\n")
    _assign(document, setting, value)
    edited = tomlkit.dumps(document)
    if _without_empty_tables(load_toml(edited)) != _without_empty_tables(wanted):
        raise BadInput(f"{'.'.join(setting)} cannot be changed here: edit config.toml")
    return edited


def _without_empty_tables(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value != {}}


def _assign(table: dict[str, Any], setting: SettingKey, value: Any) -> None:
    name = next((key for key in table if key.lower() == setting[0]), setting[0])
    if len(setting) == 1 and value is None:
        table.pop(name, None)
    elif len(setting) == 1:
        table[name] = value
    elif isinstance(table.get(name), dict):
        _assign(table[name], setting[1:], value)
    elif value is not None:
        table.pop(name, None)
        table[name] = {setting[1]: value}


def checked_edit(text: str, setting: SettingKey, value: Any, games: GameSettings) -> str:
    """`edit`, but it raises BadInput for a wrong change. What was wrong before may stay so."""
    before: list[str] = []
    after: list[str] = []
    parse_leniently(text, games, before)
    parse_leniently(edited := edit(text, setting, value), games, after)
    if new := [problem for problem in after if problem not in before]:
        raise BadInput(new[0])
    return edited


def read_file(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError:
        raise BadInput("not UTF-8 text: save it as UTF-8") from None
    except OSError as error:
        raise BadInput(error.strerror) from None
    if len(text) > MAX_BYTES:
        raise BadInput(f"too large for settings: the limit is {MAX_BYTES // 1024} KiB")
    return text


def change_file(path: str, setting: SettingKey, value: Any, games: GameSettings) -> None:
    """Edit the file as it is now, since the player may have it open too. It is replaced whole."""
    path = os.path.realpath(path)  # keep a link to a dotfiles folder
    text = read_file(path)
    parse_settings(text, games)
    text = checked_edit(text, setting, value, games)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.new"
    with open(draft, "w", encoding="utf-8") as file:
        file.write(text)
    if os.path.exists(path):
        os.chmod(draft, os.stat(path).st_mode)
    os.replace(draft, path)
