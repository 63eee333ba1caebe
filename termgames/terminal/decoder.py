"""Bytes to keys and reports. However the bytes are split on the way, the result is the same."""

import re
from typing import NamedTuple

from termgames.terminal.keys import ESCAPE, Key, name_key

ESCAPE_WAIT = 0.3  # seconds for the rest of a sequence to follow its ESC over a slow link
ALT_WAIT = 0.05  # a letter this soon after ESC is Alt with that letter
GIVE_UP = 2.0  # seconds of silence that end a sequence or a paste which has lost its end
STRING_WAIT = 0.3  # seconds from a string's start to its end: Alt with `]` or `P` looks like one
MAX_SEQUENCE = 48  # bytes; no key or report is longer


class Report(NamedTuple):
    """A terminal's answer to one of our queries."""

    about: str  # `status`, `column` or `keyboard`
    value: int


_CHARACTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
_TOKEN = re.compile(
    rb"""
      (?P<paste>    \x1b\[200~ )
    | (?P<string>   \x1b[]PX^_] )
    | (?P<unfinished>
        (?: \x1b (?: \[M.{0,2} | \[\[ | \[[\x20-\x3f]* | O[0-9;]* | [\x20-\x2f]+ )?
          | \x1b? (?: [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2} )
        ) \Z )
    | (?P<mouse>    \x1b\[M... | \x1b\[\[[A-E] )           # and the Linux console's F1 to F5
    | (?P<sequence> \x1b (?: \[[\x20-\x3f]* | O[0-9;]* ) [\x40-\x7e] )
    | (?P<other>    \x1b (?: \[[\x20-\x3f]* | O[0-9;]* | [\x20-\x2f]*[\x20-\x7e] | %s ) )
    | (?P<key>      %s | . )
    """
    % (_CHARACTER, _CHARACTER),
    re.VERBOSE | re.DOTALL,
)
_STRING_END = re.compile(rb"\x07|\x1b\\|(?=\x03|\x1b[^\\])")
_ENDS = {"paste": re.compile(rb"\x1b\[201~"), "string": _STRING_END}
_REPORT = re.compile(rb"\x1b\[(?:(?P<status>0)n|\d+;(?P<column>\d+)R|\?(?P<keyboard>\d+)u)")


class Decoder:
    def __init__(self) -> None:
        self._rest = b""
        self._skipping_to: re.Pattern[bytes] | None = None
        self._last_fed = self._skipping_since = 0.0
        self.escape_deadline: float | None = None  # when a lone ESC becomes the Esc key

    @property
    def is_between_tokens(self) -> bool:
        return not self._rest and not self._skipping_to

    def feed(self, data: bytes, now: float) -> list[Key | Report]:
        """Decode what has arrived. Call it with nothing once `escape_deadline` has passed."""
        events: list[Key | Report] = []
        if self.escape_deadline is not None:
            is_late = now - self._last_fed > ALT_WAIT and data[:1] not in b"[O"
            if is_late or now >= self.escape_deadline:
                events.append(ESCAPE)
                self._rest, self.escape_deadline = b"", None
        if not data:
            return events
        was_alt = self._skipping_to is _STRING_END and now - self._skipping_since > STRING_WAIT
        if was_alt or now - self._last_fed > GIVE_UP:
            self._rest, self._skipping_to = b"", None
        data, self._rest, self._last_fed, at = self._rest + data, b"", now, 0
        while at < len(data):
            if self._skipping_to:
                if not (end := self._skipping_to.search(data, at)):
                    self._rest = data[at:][-5:]  # the end may have begun
                    break
                at, self._skipping_to = end.end(), None
                continue
            token = _TOKEN.match(data, at)
            assert token and token.lastgroup
            at = token.end()
            if token.lastgroup in _ENDS:
                self._skipping_to, self._skipping_since = _ENDS[token.lastgroup], now
            elif token.lastgroup == "unfinished":
                self._rest = token[0][: MAX_SEQUENCE + 1]
            elif token.lastgroup in ("key", "sequence") and (event := _event(token[0])):
                events.append(event)
        is_lone_escape = self._rest == b"\x1b" and not self._skipping_to
        self.escape_deadline = now + ESCAPE_WAIT if is_lone_escape else None
        return events


def _event(token: bytes) -> Key | Report | None:
    if len(token) > MAX_SEQUENCE:
        return None
    if report := _REPORT.fullmatch(token):
        assert report.lastgroup
        return Report(report.lastgroup, int(report[report.lastgroup]))
    text = token.decode(errors="ignore")
    return name_key(text) if text else None
