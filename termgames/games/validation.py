"""What a listing must be, for the command line, the menu and the settings to hold it."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from termgames.api import Listing, Mode, Option, Rooms, Twist
from termgames.engine.errors import BadInput, quote

# The commands, the menu's other rows, and the top level of config.toml.
RESERVED_GAMES = frozenset({
    "admin", "check", "completion", "doctor", "help", "replay", "scores", "serve", "termgames",
    "keys", "link", "tournament",
    "daily", "online", "replays", "settings",
    "ascii", "challenges", "lag", "layout", "name", "theme", "watching",
})  # fmt: skip
# The flags that stand beside a game's own, and the parameters that its options are passed with.
RESERVED_OPTIONS = frozenset({
    "ascii", "autopilot", "backend", "bot", "daily", "ghost", "help", "mode", "room", "seed",
    "theme", "version",
    "games", "jobs", "json", "replays", "timeout", "versus",
    "command", "data_dir", "database", "day", "game", "is_forced", "name", "record", "seats",
    "settings",
})  # fmt: skip
_NAME = r"[a-z][a-z0-9_-]{0,15}"


def validate(listing: object) -> Listing:
    """Raises BadInput for the first thing that is wrong. It loads no rules and no view."""
    if not isinstance(listing, Listing):
        raise BadInput(f"it gives {quote(listing)}, which is not a Listing")
    _names("game", [listing.name], RESERVED_GAMES)
    _tuple_of(Mode, listing.modes, "modes")
    if not listing.modes:
        raise BadInput("it has no modes")
    _names("mode", [mode.name for mode in listing.modes])
    _tuple_of(Twist, listing.twists, "twists")
    _tuple_of(str, tuple(twist.name for twist in listing.twists), "the names of twists")
    for mode in listing.modes:
        _mode(mode, listing.frame_rate)
    return listing


def _mode(mode: Mode[Any], frame_rate: Option | None) -> None:
    _tuple_of(str, (mode.blurb,), f"{mode.name}'s blurb")
    _tuple_of(str, mode.help, f"{mode.name}'s help")
    _tuple_of(int, mode.medals, f"{mode.name}'s medals")
    if len(mode.medals) not in (0, 3):
        raise BadInput(f"{mode.name}'s medals must be three scores, not {quote(mode.medals)}")
    if not isinstance(mode.rooms, Rooms | None):
        raise BadInput(f"{mode.name}'s rooms must be a Rooms, not {quote(mode.rooms)}")
    if mode.rooms and not 2 <= mode.rooms.crowd <= mode.rooms.seats <= 8:
        raise BadInput(f"{mode.name}'s rooms must have 2 <= crowd <= seats <= 8")
    _tuple_of(Option, mode.options, f"{mode.name}'s options")
    options = [*mode.options, *filter(None, [frame_rate])]
    _names("option", [option.name for option in options], RESERVED_OPTIONS)
    settings = {option.name for option in options if option.setting}
    for option in options:
        if not option.name.isidentifier():
            raise BadInput(f"the option {quote(option.name)} is a keyword argument: use _ for -")
        _tuple_of(str, (option.metavar, option.help, option.setting), f"{option.name}'s texts")
        if option.replaces and settings & {option.name, option.replaces}:
            raise BadInput(f"{option.name} replaces {option.replaces}, so neither can be a setting")


def _names(kind: str, names: Sequence[Any], reserved: Collection[str] = ()) -> None:
    for name in names:
        if not (isinstance(name, str) and re.fullmatch(_NAME, name)):
            rule = "up to 16 of a-z, 0-9, - and _, with a letter first"
            raise BadInput(f"the {kind} {quote(name)} needs a name of {rule}")
        if name in reserved or names.count(name) > 1:
            raise BadInput(f"the {kind} {quote(name)} has a name that is taken")


def _tuple_of(kind: type, things: object, what: str) -> None:
    if not isinstance(things, tuple | list) or isinstance(things, kind):
        raise BadInput(f"{what} must be a tuple of {kind.__name__}, not {quote(things)}")
    for thing in things:
        if not isinstance(thing, kind) or (isinstance(thing, str) and not thing.isprintable()):
            wanted = "a line of text" if kind is str else f"a {kind.__name__}"
            raise BadInput(f"in {what}, {quote(thing)} is not {wanted}")
