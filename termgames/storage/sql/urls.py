"""PostgreSQL's URLs, and keeping their passwords out of sight."""

import re

from termgames.engine.errors import BadInput

# Stricter than libpq, which takes the rest of a password that has a bare @, / or ? for a host or a
# database, and then quotes it.
_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d{1,5})?"
_URL = (
    r"(?P<scheme>postgres(?:ql)?://)(?:[^:@/?]*(?::[^@/?]*)?@)?"
    rf"(?P<where>{_HOST}(?:,{_HOST})*(?:/[\w.%$+-]*)?)(?:\?(?:\w+=[^@=&]*(?:&|\Z))*)?"
)
_MEANT_AS_URL = r"(?i)://|^\s*postgres(ql)?:|:[^/\\]*@|password\s*="
_ESCAPED_MARK = r"(?i)%(3A|3D|40)"  # :, = or @
MALFORMED = (
    "the database's URL must be like postgresql://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE,"
    " with libpq's options, and with any of @ / ? % & = or a space in a password percent-encoded"
)


def is_url(place: str) -> bool:
    """Even a mistyped one, which must not become the name of a folder."""
    return not place.startswith(("/", ".")) and bool(re.search(_MEANT_AS_URL, place))


def check(url: str) -> None:
    if not _parse(url):
        raise BadInput(MALFORMED)


def without_secrets(url: str) -> str:
    """The hosts and the database's name alone."""
    parts = _parse(url)
    return parts["scheme"] + parts["where"] if parts else "the database"


def _parse(url: str) -> re.Match[str] | None:
    parts = re.fullmatch(_URL, url)
    is_clear = parts and url.isprintable() and not re.search(_ESCAPED_MARK, parts["where"])
    return parts if is_clear else None
