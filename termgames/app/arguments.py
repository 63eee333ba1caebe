"""What the definitions of the commands share."""

import argparse
from collections.abc import Callable
from typing import Any

from termgames.engine.errors import BadInput
from termgames.engine.options import Parser

AddPath = Callable[..., None]  # to a parser: a flag, its metavar, its help and any other settings


def escaped(about: str) -> str:
    """argparse takes a help text for a format."""
    return about.replace("%", "%%")


def typed(parse: Parser) -> Callable[[str], Any]:
    """A parser as an argument's `type`."""

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except BadInput as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert
