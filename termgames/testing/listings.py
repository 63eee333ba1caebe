"""The check of a game's listing."""

import json
from contextlib import suppress
from typing import Any

from termgames.api import Mode, Option
from termgames.app.trial import try_out
from termgames.engine.errors import BadInput, quote
from termgames.engine.inputs import BUTTONS
from termgames.games import catalog
from termgames.games.validation import validate
from termgames.terminal.text import width
from termgames.testing.subject import Subject

BLURB_COLUMNS, HELP_COLUMNS, HELP_LINES = 50, 56, 9
NONSENSE: tuple[object, ...] = ("", "nonsense", -1, 0.5, True, [], {})


def listing_is_sound(subject: Subject) -> None:
    listing = validate(subject.listing)
    try_out(listing)
    for mode in listing.modes:
        subject.at(setup := catalog.make_setup(listing.name, mode.name, 1, {}))
        _check_texts(mode)
        actions = catalog.start(setup).actions
        if keyless := set(actions) - {*BUTTONS, *mode.keys}:
            raise BadInput(f"the action {min(keyless)!r} has no key: give it one in `keys`")
        if unknown := set(mode.holds) - set(actions):
            raise BadInput(f"`holds` has {min(unknown)!r}, which is not in `actions`")
        for name, value in setup.tuning.items():
            if type(value) is not int:
                raise BadInput(f"the tuning {name!r} is {quote(value)}, and not a whole number")
    for option in listing.options():
        subject.place = f"{listing.name} --{option.name}"
        _check_option(option)


def _check_texts(mode: Mode[Any]) -> None:
    if width(mode.blurb) > BLURB_COLUMNS:
        raise BadInput(f"the blurb is wider than {BLURB_COLUMNS} columns")
    if len(mode.help) > HELP_LINES or any(width(line) > HELP_COLUMNS for line in mode.help):
        raise BadInput(f"the help is more than {HELP_LINES} lines of {HELP_COLUMNS} columns")


def _check_option(option: Option) -> None:
    for given in (option.default, *option.presets):
        if given is not None:
            value = option.parse(given)
            if option.parse(json.loads(json.dumps(value))) != value:
                raise BadInput(f"`parse` gives {quote(value)}, which a replay would not give back")
    for given in NONSENSE:
        try:
            with suppress(BadInput):
                option.parse(given)
        except Exception as error:
            kind = type(error).__name__
            raise BadInput(f"`parse` raises {kind} for {given!r}, and not BadInput") from error
