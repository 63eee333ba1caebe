"""Options, defined once for the command line, SSH, settings, replays and the Python API."""

from collections.abc import Callable, Collection
from contextlib import suppress
from operator import index
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput, quote

# Takes what a person typed, or a value from JSON, TOML or Python, and returns it as JSON data.
Parser = Callable[[Any], Any]


class Option(NamedTuple):
    name: str
    metavar: str
    help: str
    parse: Parser
    default: Any = None  # never changed once released: tables and old runs leave it out
    label: Callable[[Any], str] = str  # how a value reads in the title of a table of scores
    key: Callable[[Any], Any] = lambda value: value  # the JSON that tells its tables apart
    replaces: str | None = None  # another option, which has no meaning beside this one
    read: Callable[[str], Any] | None = None  # loads the value from a file that a player names
    served: Callable[[Any], str | None] | None = None  # a reason for a server to refuse a value
    setting: str = ""  # what the settings call it, if they can hold it
    presets: tuple[Any, ...] = ()  # the values that the settings screen offers


def whole_number(low: int, high: int) -> Parser:
    def parse(value: Any) -> int:
        number = value
        if isinstance(value, str) and value.isdecimal() and len(value) < 30:
            number = int(value)
        elif not isinstance(value, int):
            with suppress(TypeError):
                number = index(value)  # such as NumPy's
        if type(number) is not int or not low <= number <= high:
            raise BadInput(f"must be a whole number from {low} to {high}, not {quote(value)}")
        return number

    return parse


def one_of(names: Collection[str]) -> Parser:
    def parse(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in names:
            raise BadInput(f"must be one of {', '.join(names)}, not {quote(value)}")
        return value.lower()

    return parse


def checked(name: str, parse: Parser, value: object) -> Any:
    """Parse a value, and say whose it was if it is wrong."""
    try:
        return parse(value)
    except BadInput as error:
        raise BadInput(f"{name} {error}") from None


parse_seed = whole_number(0, 2**63 - 1)
