"""Settings: what they mean, and `config.toml`, which holds them."""

import os
import tomllib
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput, quote
from termgames.engine.options import checked, one_of, parse_fps
from termgames.terminal.text import key_for, plain, width
from termgames.terminal.theme import THEMES

MAX_NAME = 16  # columns
MAX_BYTES = 64 * 1024
DEFAULT_KEYS = {
    "up": ("up", "w", "k"),
    "down": ("down", "s", "j"),
    "left": ("left", "a", "h"),
    "right": ("right", "d", "l"),
    "jump": ("space",),
    "pause": ("p", "escape"),
    "restart": ("r",),
    "help": ("?",),
    "quit": ("q",),
}
NAMED_KEYS = (
    "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "home", "end", "insert", "delete", "pgup", "pgdown",
)  # fmt: skip
# Other spaces, and joiners, which people put in names without seeing them.
_UNSEEN = str.maketrans("\u00a0\u202f\u3000", "   ", "\u200c\u200d")

SettingKey = tuple[str, ...]  # a setting's table, if it has one, and its key
Modes = Mapping[str, Collection[str]]  # by game


class Settings(NamedTuple):
    name: str = ""
    theme: str = THEMES[0]
    ascii: bool = False
    games: Mapping[str, Mapping[str, Any]] = {}  # each game's `mode` and `fps`, where set
    keys: Mapping[str, tuple[str, ...]] = DEFAULT_KEYS


def parse_settings(text: str, modes: Modes) -> Settings:
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}") from None
    found = _table(data, "", ("name", "theme", "ascii", "keys", *modes))
    games = {}
    for game in modes:
        parsers = {"mode": one_of(modes[game]), "fps": parse_fps}
        values = _table(found.pop(game, {}), game, parsers)
        games[game] = {key: checked(f"{game}.{key}", parsers[key], values[key]) for key in values}
    keys = _bindings(_table(found.pop("keys", {}), "keys", DEFAULT_KEYS))
    parsers = {"name": parse_name, "theme": one_of(THEMES), "ascii": _parse_switch}
    values = {key: checked(key, parsers[key], value) for key, value in found.items()}
    return Settings(games=games, keys=keys, **values)


def parse_name(value: Any) -> str:
    name = value.translate(_UNSEEN).strip() if isinstance(value, str) else ""
    if name.isprintable() and 0 < width(plain(name)) <= MAX_NAME:
        return plain(name)
    raise BadInput(f"must be printable text of 1 to {MAX_NAME} columns, not {quote(value)}")


def _parse_switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"must be true or false, not {quote(value)}")
    return value


def _table(data: Any, name: str, known: Collection[str]) -> dict[str, Any]:
    """A table's entries, by names in lower case."""
    if not isinstance(data, dict):
        raise BadInput(f"{name} must be a table, [{name}], with any of {', '.join(known)}")
    entries: dict[str, Any] = {}
    for key, value in data.items():
        where = quote(f"{name}.{key}" if name else key)
        if key.lower() not in known:
            from difflib import get_close_matches

            nearest = get_close_matches(key.lower(), known, 1, 0)[0]
            raise BadInput(
                f"unknown key {where}: the nearest is '{nearest}', of {', '.join(known)}"
            )
        if key.lower() in entries:
            raise BadInput(f"{where} is set twice, in different letter cases")
        entries[key.lower()] = value
    return entries


def _bindings(chosen: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    """The keys of each action. A key that the file gives to one action leaves its usual one."""
    valid = f"a key is one character, or one of {', '.join(NAMED_KEYS)}"
    owners: dict[str, str] = {}
    for action, value in chosen.items():
        for typed in value if isinstance(value, list) else [value]:
            key = key_for(typed) if isinstance(typed, str) else ""
            key = "escape" if key == "esc" else key
            if key not in NAMED_KEYS and not (len(key) == 1 and key.isprintable()):
                raise BadInput(f"keys.{action} has {quote(typed)}, but {valid}")
            if owners.setdefault(key, action) != action:
                raise BadInput(
                    f"{quote(key)} is bound twice, to keys.{owners[key]} and keys.{action}: {valid}"
                )
    for action, keys in DEFAULT_KEYS.items():
        if action not in chosen:
            owners |= {key: action for key in keys if key not in owners}
    bindings = {a: tuple(key for key in owners if owners[key] == a) for a in DEFAULT_KEYS}
    for action, keys in bindings.items():
        if not keys and action in chosen:
            raise BadInput(f"keys.{action} needs a key: {valid}")
        if not keys:
            key = DEFAULT_KEYS[action][0]
            raise BadInput(
                f"{quote(key)} is bound twice, to keys.{owners[key]} and by default to"
                f" keys.{action}, which needs another: {valid}"
            )
    return bindings


def edit(text: str, path: SettingKey, value: Any) -> str:
    """Change one setting in TOML text, and keep its comments. None removes the setting."""
    import tomlkit  # slow to import, and only the settings screen needs it

    document = tomlkit.parse(text)
    table: Any = document
    for depth, name in enumerate(path, 1):
        name = next((key for key in table if key.lower() == name), name)
        if depth < len(path):
            table = table.setdefault(name, tomlkit.table())
        elif value is None:
            table.pop(name, None)
        else:
            table[name] = value
    return tomlkit.dumps(document)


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


def change_file(path: str, setting: SettingKey, value: Any, modes: Modes) -> None:
    """Edit the file as it is now, since the player may have it open too. It is replaced whole."""
    path = os.path.realpath(path)  # keep a link to a dotfiles folder
    text = read_file(path)
    parse_settings(text, modes)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.new"
    with open(draft, "w", encoding="utf-8") as file:
        file.write(edit(text, setting, value))
    if os.path.exists(path):
        os.chmod(draft, os.stat(path).st_mode)
    os.replace(draft, path)
