"""Errors that are for people to read, and words for them."""


class BadInput(ValueError):
    """A bad option, file or command. The message is one line that names the cause."""


class Failure(Exception):
    """Something outside the program is in the way. The message is one line."""


def quote(value: object) -> str:
    """Someone's value, short and with no control characters, to go in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
