"""The settings that a server keeps for an account."""

import tomllib
from typing import Any

from termgames.storage.settings_file import edit


def without_name(text: str) -> str:
    """An account's name is not a setting: as one it would get round every check on names."""
    return edit(text, ("name",), None) if "name" in _load(text) else text


def merged(kept: str, other: str) -> str:
    """`kept`, with what only `other` sets. Keys come as a set, since two sets could clash."""
    import tomlkit  # slow to import

    first, second = _load(kept), _load(other)
    both = second | first
    for name, value in second.items():
        if name != "keys" and isinstance(value, dict) and isinstance(both[name], dict):
            both[name] = value | both[name]
    return kept if both == first else tomlkit.dumps(both)


def _load(text: str) -> dict[str, Any]:
    try:
        return {name.lower(): value for name, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError:
        return {}
