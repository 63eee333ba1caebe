"""A session joined to a terminal: bytes and the time go in, and bytes come out.

Every host is a loop round one of these. It does no I/O itself.
"""

import signal
from datetime import UTC, datetime

from termgames.app.session import Session
from termgames.terminal.canvas import Frame, Size
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.link import Link
from termgames.terminal.palette import palette_for
from termgames.terminal.profile import Profile

INTERRUPTED = 128 + signal.SIGINT


def today() -> str:
    return datetime.now(UTC).date().isoformat()


class Console:
    owns_screen = True

    def __init__(self, session: Session, profile: Profile, size: Size) -> None:
        self.session, self.link, self.size = session, Link(profile), size
        self.wants_suspend = False
        self.last_key = 0.0
        self._painted_for: object = None

    def open(self, now: float) -> bytes:
        self.repaint()
        return self.link.open(now, self.owns_screen, probe=not self.session.settings.ascii)

    def close(self, now: float) -> bytes:
        return self.link.close(now, self.owns_screen)

    def resize(self, size: Size) -> None:
        self.size = size
        self.repaint()

    def repaint(self) -> None:
        self._painted_for, self.session.is_stale = None, True

    def feed(self, data: bytes, now: float) -> None:
        session = self.session
        for key in self.link.receive(data, now):
            self.last_key = now
            if not key.name.startswith("ctrl+"):
                session.releases = self.link.releases
                session.key(key, now)
            elif key.kind != "press":
                continue
            elif key.name == "ctrl+c":
                session.now = now
                session.close(INTERRUPTED)
            elif key.name == "ctrl+z":
                self.wants_suspend = True
            elif key.name == "ctrl+l":
                self.repaint()

    def pump(self, now: float, is_blocked: bool = False) -> bytes:
        """Let the session do what is due, and return what there is to send."""
        session, link = self.session, self.link
        if link.decoder.escape_deadline is not None:
            self.feed(b"", now)
        if session.exit_status is not None:
            return b""
        look = (link.profile, session.settings.theme, session.settings.ascii)
        if look != self._painted_for:
            self._painted_for = look
            profile = link.profile._replace(charset="ascii") if look[2] else link.profile
            self.start_painting(profile, session.settings.theme)
            session.resize(self.size, palette_for(profile, session.settings.theme).blocks, now)
        # While ESC may be a pause or half an arrow, time stands still: either way it is not late.
        if link.decoder.escape_deadline is None:
            session.update(now)
        link.want_releases(bool(session.scenes) and session.scenes[-1].wants_releases)
        data = link.take_replies()
        if session.is_stale and session.scenes:
            if not is_blocked and link.pacer.is_clear(now):
                data += self.paint(session.draw(), now)
            else:
                data += link.pacer.retry(now)
        return data

    @property
    def deadline(self) -> float | None:
        """When `pump` is next due, if no input comes first."""
        due = self.link.decoder.escape_deadline or self.session.deadline
        retry = self.link.pacer.retry_at
        return due if retry is None else retry if due is None else min(due, retry)

    def start_painting(self, profile: Profile, theme: str) -> None:
        self._encoder = Encoder(escape_codes_for(profile, theme), self.size)

    def paint(self, frame: Frame, now: float) -> bytes:
        data = self._encoder.encode(frame)
        return data + self.link.pacer.count(len(data), now)
