"""The error for input that a person can put right."""


class BadInput(ValueError):
    """A bad option, file or command. The message is one line that names the cause."""


def quote(value: object) -> str:
    """Someone's value, short and with no control characters, to go in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
