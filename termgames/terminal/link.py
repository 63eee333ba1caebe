"""One terminal's modes, our queries to it and its answers. It never waits."""

from termgames.terminal.decoder import Decoder, Report
from termgames.terminal.keyboard import Keyboard
from termgames.terminal.keys import Key
from termgames.terminal.pacer import Pacer
from termgames.terminal.profile import Charset, Profile, capabilities

# Focus reports, bracketed paste and no wrapping; and the reverse.
_MODES_ON, _MODES_OFF = b"\x1b[?1004h\x1b[?2004h\x1b[?7l", b"\x1b[?1004l\x1b[?2004l\x1b[?7h"
# The kitty keyboard protocol, with flags 1 (an unambiguous Esc) and 2 (releases).
_KEYBOARD_QUERY, _KEYBOARD_ON, _KEYBOARD_OFF = b"\x1b[?u", b"\x1b[>3u", b"\x1b[<u"
_REPORTS_RELEASES = 2
_STATUS = b"\x1b[0n"
# One ambiguous-width and one narrow character, then a query for the cursor's column. Neither has a
# byte that an 8-bit terminal would take for a control.
_WIDTH_PROBE = "\x1b[H·⠿\x1b[6n\r     ".encode()
_CHARSET_BY_COLUMN: dict[int, Charset] = {4: "narrow", 6: "ascii"}


class Restorer:
    """Watches what another process's Link sends, to undo its modes if that process is lost."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self._protocol_is_on = profile, False

    def see(self, data: bytes) -> None:
        on, off = data.rfind(_KEYBOARD_ON), data.rfind(_KEYBOARD_OFF)
        self._protocol_is_on = on > off if on != off else self._protocol_is_on

    def restore(self) -> bytes:
        return _KEYBOARD_OFF * self._protocol_is_on + Link(self._profile).close(0)


class Link:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.releases = False  # whether the terminal is able to report that a key was let go
        self.decoder, self.pacer = Decoder(), Pacer()
        self._keyboard = Keyboard()
        self._replies = b""
        self._is_open = self._is_probing = False
        self._has_protocol = self._protocol_is_on = self._wants_releases = False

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
        self._switch_protocol(False)
        # Its answer comes after any key release or keyboard report that is on its way.
        last_query = self.pacer.ask(now) if self._has_protocol else b""
        self._is_open = self._has_protocol = False
        # curses has left the alternate screen already, and keyboard flags belong to a screen.
        enter: bytes = b"" if own_screen else term.enter_fullscreen.encode()
        # GNU screen and mosh have no alternate screen, and would leave the prompt in the picture.
        leave: str = term.normal + term.clear + term.exit_fullscreen + term.normal_cursor
        return enter + self.take_replies() + _MODES_OFF + leave.encode() + last_query

    def want_releases(self, wanted: bool) -> None:
        """Ask for releases only while they are needed: if the link drops, the shell gets them."""
        if wanted != self._wants_releases:
            self._wants_releases = wanted
            self._switch_protocol(wanted and self.releases and self._has_protocol)

    @property
    def settles_by(self) -> float:
        """When to give up on answers that are still due."""
        return self.pacer.asked_at + (0.7 if self.pacer.round_trip is None else 2.0)

    def receive(self, data: bytes, now: float) -> list[Key]:
        keys = []
        for event in self.decoder.feed(data, now):
            if isinstance(event, Key):
                keys += self._keyboard.take(event, now)
            elif event.about == "status":
                self.pacer.answered(now)
            elif event.about == "column":
                self._learn_widths(event)
            elif self._is_open:
                keys += self._learn_keyboard(event, now)
        return keys

    def absorb(self, data: bytes, now: float) -> bool:
        """In place of `receive`: take a lone status answer, if nothing is waiting for it."""
        pacer = self.pacer
        is_routine = data == _STATUS and pacer.retry_at is None and self.decoder.is_between_tokens
        if is_routine and pacer.round_trip is not None:
            pacer.answered(now)
            return True
        return False

    def take_replies(self) -> bytes:
        """Mode changes and queries that are due. They go out before the next frame."""
        replies, self._replies = self._replies, b""
        return replies

    def _learn_widths(self, report: Report) -> None:
        if self._is_probing:  # at any other time, this report is F3 with a modifier
            self._is_probing = False
            if charset := _CHARSET_BY_COLUMN.get(report.value):
                self.profile = self.profile._replace(charset=charset)

    def _learn_keyboard(self, report: Report, now: float) -> list[Key]:
        if not self._has_protocol:
            # Some terminals have only part of the protocol, so try the flags and read them back.
            self._has_protocol = True
            self._switch_protocol(True)
            self._switch_protocol(self._wants_releases)
            self._replies += self.pacer.ask(now)
            return []
        self.releases = bool(report.value & _REPORTS_RELEASES)
        is_confirmed = self._protocol_is_on and self.releases
        self._switch_protocol(self._wants_releases and self.releases)
        return self._keyboard.start_releases() if is_confirmed else []

    def _switch_protocol(self, on: bool) -> None:
        if on != self._protocol_is_on:
            self._protocol_is_on = on
            self._replies += _KEYBOARD_ON + _KEYBOARD_QUERY if on else _KEYBOARD_OFF
            self._keyboard.stop_releases()
