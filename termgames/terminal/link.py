"""The conversation with one terminal: its modes, our queries and its answers. It never waits."""

from termgames.terminal.decoder import Decoder, Report
from termgames.terminal.keys import Key
from termgames.terminal.pacer import Pacer
from termgames.terminal.profile import Charset, Profile, capabilities

# Focus reports, marked pastes and no wrapping; and the reverse.
_MODES_ON, _MODES_OFF = b"\x1b[?1004h\x1b[?2004h\x1b[?7l", b"\x1b[?1004l\x1b[?2004l\x1b[?7h"
# The kitty keyboard protocol, with every key's press, repeat, release, place and text.
_KEYBOARD_QUERY, _KEYBOARD_ON, _KEYBOARD_OFF = b"\x1b[?u", b"\x1b[>31u", b"\x1b[<u"
_REPORTS_RELEASES = 2
# One ambiguous-width and one narrow character, then a query for the cursor's column. Neither has a
# byte that an 8-bit terminal would take for a control.
_WIDTH_PROBE = "\x1b[H·⠿\x1b[6n\r     ".encode()
_CHARSET_BY_COLUMN: dict[int, Charset] = {4: "narrow", 6: "ascii"}


class Link:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.releases = False  # whether the terminal reports that a key was let go
        self.decoder, self.pacer = Decoder(), Pacer()
        self._replies = b""
        self._is_open = self._keyboard_is_on = self._is_probing = False

    def open(self, now: float, own_screen: bool = True, probe: bool = True) -> bytes:
        """What to send first. `own_screen` is false where curses switches screens itself."""
        term = capabilities(self.profile.kind)
        self._is_open, self._is_probing = True, probe and self.profile.charset == "unicode"
        screen = (term.enter_fullscreen + term.hide_cursor).encode() if own_screen else b""
        widths = _WIDTH_PROBE if self._is_probing else b""
        return screen + _MODES_ON + widths + _KEYBOARD_QUERY + self.pacer.ask(now)

    def close(self, now: float, own_screen: bool = True) -> bytes:
        """What to send last. Read on until `pacer.unanswered` is 0, or answers reach the shell."""
        term = capabilities(self.profile.kind)
        keyboard = _KEYBOARD_OFF if self._keyboard_is_on else b""
        self._is_open = self._keyboard_is_on = self.releases = False
        self._replies = b""
        screen = term.normal + (term.exit_fullscreen or term.clear) + term.normal_cursor
        # Its answer comes after any key release that is on its way.
        last_query = self.pacer.ask(now) if keyboard else b""
        return keyboard + _MODES_OFF + (screen.encode() if own_screen else b"") + last_query

    @property
    def settles_by(self) -> float:
        """When to give up on answers that are still due."""
        return self.pacer.asked_at + (0.7 if self.pacer.round_trip is None else 2.0)

    def receive(self, data: bytes, now: float) -> list[Key]:
        keys = []
        for event in self.decoder.feed(data, now):
            if isinstance(event, Key):
                keys.append(event)
            else:
                self._learn(event, now)
        return keys

    def take_replies(self) -> bytes:
        """What the terminal's answers call for. It goes out before the next frame."""
        replies, self._replies = self._replies, b""
        return replies

    def _learn(self, report: Report, now: float) -> None:
        if report.about == "status":
            self.pacer.answered(now)
        elif report.about == "column" and self._is_probing:  # later, it is F3 with a modifier
            self._is_probing = False
            if charset := _CHARSET_BY_COLUMN.get(report.value):
                self.profile = self.profile._replace(charset=charset)
        elif report.about == "keyboard" and self._is_open:
            if self._keyboard_is_on:
                self.releases = bool(report.value & _REPORTS_RELEASES)
            else:
                self._keyboard_is_on = True
                self._replies += _KEYBOARD_ON + _KEYBOARD_QUERY + self.pacer.ask(now)
