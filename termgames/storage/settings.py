"""Settings, and what their TOML means."""

import re
import tomllib
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from termgames.engine.errors import BadInput, quote
from termgames.engine.options import Parser, one_of, whole_number
from termgames.terminal.layouts import FORMS, key_for, on_layout
from termgames.terminal.layouts import LAYOUTS as LAYOUTS
from termgames.terminal.text import clip, is_mark, plain, width
from termgames.terminal.theme import THEMES

MAX_NAME = 16  # columns
MAX_NESTING = 128  # dots and opening brackets in a file, outside strings and comments
NAMED_KEYS = (
    "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "home", "end", "insert", "delete", "pgup", "pgdown",
)  # fmt: skip
_VALID_KEYS = f"a key is one character, or one of {', '.join(NAMED_KEYS)}"
_RUSSIAN = "йцукенгшщзфывапролдячсмитьі"  # in `[keys]`, these mean the Latin letter on their key
# Other spaces, and joiners, which people put in names without seeing them.
_UNSEEN = str.maketrans("\u00a0\u202f\u3000", "   ", "\u200c\u200d")
# Characters that count as printable and show nothing: the empty Braille pattern, and fillers.
_BLANKS = " \u2800\u115f\u1160\u3164\uffa0\ufffc\U0001d159"
# Strings and comments are matched only to skip them.
_TOML_TOKEN = (
    r'(?s)"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*|(?P<long>\w{100})|(?P<nesting>[.\[{])"
)

SettingKey = tuple[str, ...]  # a setting's table, if it has one, and its key
GameSettings = Mapping[str, Mapping[str, Parser]]  # what each game's table may hold
Lag = Literal["auto", "off"] | int  # or a fixed delay in ms
Bindings = dict[str, tuple[str, ...]]  # the keys of each action


def default_keys(layout: str) -> Bindings:
    """A direction has its arrow, the letter where QWERTY has WASD, a vi key and a keypad digit."""
    directions = ("up", "down", "left", "right")
    letters = (on_layout(letter, layout) for letter in "wsad")
    vi_keys = "enhi" if layout == "colemak" else "kjhl"
    return {
        **{keys[0]: keys for keys in zip(directions, letters, vi_keys, "8246", strict=True)},
        "jump": ("space",),
        "pause": ("p", "escape"),
        "restart": ("g",) if layout == "colemak" else ("r",),
        "help": ("?",),
        "quit": ("x",) if layout == "azerty" else ("q",),
    }


DEFAULT_KEYS = default_keys(LAYOUTS[0])


class Settings(NamedTuple):
    name: str = ""
    theme: str = THEMES[0]
    ascii: bool = False
    games: Mapping[str, Mapping[str, Any]] = {}  # each game's mode and options, where set
    keys: Mapping[str, tuple[str, ...]] = DEFAULT_KEYS
    layout: str = LAYOUTS[0]
    lag: Lag = "auto"
    watching: bool = True  # on a server, whether others may watch
    challenges: bool = True  # and challenge

    def key_name(self, name: str, text: str) -> str:
        """The name under which to look a key up in `keys`, from its `Key.name` and `Key.text`.

        The decoder names another script's letter by its position on QWERTY. That is wrong if the
        letter itself is bound, or if the layout is another.
        """
        if text.isascii():
            return name
        if any(text.lower() in keys for keys in self.keys.values()):
            return text.lower()
        return name if text in FORMS else on_layout(name, self.layout)


def parse_settings(text: str, games: GameSettings, strict: bool = True) -> Settings:
    """Raises BadInput for the first thing that is wrong. Unless `strict`, it skips such things."""
    problems: list[str] = []
    settings = parse_leniently(text, games, problems)
    if strict and problems:
        raise BadInput(problems[0])
    return settings


def parse_name(value: Any) -> str:
    name = value.translate(_UNSEEN).strip() if isinstance(value, str) else ""
    letters = plain("".join(char for char in name if not is_mark(char)))
    fits = width(letters) <= MAX_NAME and len(name) <= 10 * MAX_NAME
    if fits and name.isprintable() and letters.strip(_BLANKS):
        return clip(name, MAX_NAME)
    raise BadInput(f"must be printable text of 1 to {MAX_NAME} columns, not {quote(value)}")


def _parse_switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"must be true or false, not {quote(value)}")
    return value


def _parse_lag(value: Any) -> Lag:
    try:
        lag: Lag = (one_of(("auto", "off")) if isinstance(value, str) else whole_number(0, 400))(
            value
        )
    except BadInput:
        raise BadInput(f"must be auto, off, or 0 to 400 (ms), not {quote(value)}") from None
    return lag


_PARSERS: dict[str, Parser] = {
    "name": parse_name,
    "theme": one_of(THEMES),
    "ascii": _parse_switch,
    "layout": one_of(LAYOUTS),
    "lag": _parse_lag,
    "watching": _parse_switch,
    "challenges": _parse_switch,
}


def load_toml(text: str) -> dict[str, Any]:
    """Deep nesting and huge numbers are refused first: tomllib is slow on them, or crashes."""
    nesting = 0
    for token in re.finditer(_TOML_TOKEN, text):
        nesting += token.lastgroup == "nesting"
        if token.lastgroup == "long" or nesting > MAX_NESTING:
            line = text.count("\n", 0, token.start()) + 1
            cause = "too long a number or word" if token["long"] else "too many dots and brackets"
            raise BadInput(f"line {line}: {cause} for settings")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}") from None


def parse_leniently(text: str, games: GameSettings, problems: list[str]) -> Settings:
    """The settings that can be used. What cannot is described in `problems`."""
    try:
        data = load_toml(text)
    except BadInput as error:
        data = {}
        problems.append(str(error))
    known = (*_PARSERS, "keys", *games)
    data = {key: value for key, value in data.items() if not _is_other_table(key, value, known)}
    found = _table(data, "", known, problems)
    by_game = {}
    for game, game_parsers in games.items():
        table = _table(found.pop(game, {}), game, game_parsers, problems)
        by_game[game] = _values(table, f"{game}.", game_parsers, problems)
    chosen = _table(found.pop("keys", {}), "keys", DEFAULT_KEYS, problems)
    settings = Settings(games=by_game, **_values(found, "", _PARSERS, problems))
    return settings._replace(keys=_bindings(chosen, settings.layout, problems))


def _is_other_table(name: str, value: Any, known: Collection[str]) -> bool:
    """It may be a plugin's that is not loaded, or not installed now, so it is left alone."""
    return isinstance(value, dict) and name.lower() not in known


def other_tables(text: str, games: Collection[str]) -> dict[str, str]:
    """The tables that are none of these games', each with advice if it looks like a mistake."""
    tables, advice = ("keys", *games), {}
    for name, table in load_toml(text).items():
        if _is_other_table(name, table, (*_PARSERS, *tables)):
            keys = {key.lower() for key in table}
            if meant := _nearest(name, tables, 0.65) or "keys" * bool(keys & DEFAULT_KEYS.keys()):
                advice[name] = f"did you mean [{meant}]?"
            elif misplaced := keys & _PARSERS.keys():
                advice[name] = f"`{min(misplaced)}` belongs above the first table"
            else:
                advice[name] = ""
    return advice


def _nearest(name: str, known: Collection[str], likeness: float = 0) -> str:
    from difflib import get_close_matches

    return "".join(get_close_matches(name[:40].lower(), known, 1, likeness))


def _table(data: Any, name: str, known: Collection[str], problems: list[str]) -> dict[str, Any]:
    """A table's known entries, by names in lower case."""
    if not isinstance(data, dict):
        problems.append(f"{name} must be a table, [{name}], with any of {', '.join(known)}")
        return {}
    entries: dict[str, Any] = {}
    for key, value in data.items():
        where = quote(f"{name}.{key}" if name else key)
        if key.lower() not in known:
            problems.append(
                f"unknown key {where}: the nearest is '{_nearest(key, known)}',"
                f" of {', '.join(known)}"
            )
        elif key.lower() in entries:
            problems.append(f"{where} is set twice, in different letter cases")
        else:
            entries[key.lower()] = value
    return entries


def _values(
    table: dict[str, Any], prefix: str, parsers: Mapping[str, Parser], problems: list[str]
) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        try:
            values[key] = parsers[key](value)
        except (ValueError, TypeError) as error:  # BadInput, or what a plugin's `int` raises
            problems.append(f"{prefix}{key} {error}")
    return values


def _bindings(chosen: dict[str, Any], layout: str, problems: list[str]) -> Bindings:
    """The keys of each action. A key that the file gives to one action leaves its usual one."""
    owners: dict[str, str] = {}
    for action, value in chosen.items():
        if value == []:
            problems.append(f"keys.{action} needs a key: {_VALID_KEYS}")
        for typed in value if isinstance(value, list) else [value]:
            if not (key := _parse_key(typed, layout)):
                problems.append(f"keys.{action} has {quote(typed)}, but {_VALID_KEYS}")
            elif owners.setdefault(key, action) != action:
                problems.append(
                    f"{quote(key)} is bound twice, to keys.{owners[key]} and keys.{action}:"
                    f" {_VALID_KEYS}"
                )
    bindings = {}
    for action, usual in default_keys(layout).items():
        own = tuple(key for key in owners if owners[key] == action)
        bindings[action] = own or tuple(key for key in usual if key not in owners)
        if not bindings[action]:
            problems.append(
                f"{quote(usual[0])} is bound twice, to keys.{owners.pop(usual[0])} and by default"
                f" to keys.{action}, which needs another: {_VALID_KEYS}"
            )
            rest = {each: [key for key in owners if owners[key] == each] for each in chosen}
            return _bindings(rest, layout, [])
    return bindings


def _parse_key(typed: Any, layout: str) -> str | None:
    key = typed.lower() if isinstance(typed, str) else ""
    key = {" ": "space", "esc": "escape"}.get(key, key)
    if len(key) == 1 and key.isprintable():
        return on_layout(key_for(key), layout) if key in _RUSSIAN else key
    return key if key in NAMED_KEYS else None
