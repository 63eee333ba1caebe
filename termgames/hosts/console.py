"""A session joined to a terminal: bytes and the time go in, and bytes come out.

Every host is a loop round one of these. It does no I/O itself.
"""

import signal
import time
from collections.abc import Callable
from datetime import UTC, datetime

from termgames.app.session import Session
from termgames.terminal.canvas import Frame, Size
from termgames.terminal.encoder import Encoder
from termgames.terminal.escape_codes import escape_codes_for
from termgames.terminal.latency import Latency
from termgames.terminal.link import Link
from termgames.terminal.palette import palette_for
from termgames.terminal.profile import Profile

INTERRUPTED = 128 + signal.SIGINT
SLOW_SECONDS = 8  # after a skipped frame, for which the picture does without decoration
Ping = Callable[[Callable[[float], None]], None]  # calls back with the time of the answer


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def day_left() -> int:
    return 86400 - int(time.time()) % 86400


class Console:
    owns_screen = True
    encoder: Encoder  # unless curses paints

    def __init__(
        self,
        session: Session,
        profile: Profile,
        size: Size,
        is_remote: bool = False,
        ping: Ping | None = None,
    ) -> None:
        """`ping` is a way to check the link of a terminal that answers no queries."""
        self.session, self.link, self.size = session, Link(profile), size
        self.wants_suspend, self.drawn_at = False, 0.0
        session.latency = self.link.pacer.latency
        self._ping, self._pings = ping, Latency(times_keys=False)
        session.latency.is_remote = self._pings.is_remote = is_remote
        self._painted_for: object = None
        self._next_frame: float | None = None
        self._slow_until = 0.0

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
            session.resize(self.size, palette_for(profile, session.settings.theme).blocks)
        # A lone ESC is a pause or half an arrow. The game waits to learn which, so neither is late.
        if link.decoder.escape_deadline is None:
            session.update(now)
        else:
            session.scenes[-1].defer_update()
        if not session.scenes:
            return b""
        scene = session.scenes[-1]
        link.want_releases(scene.wants_releases)
        data = link.take_replies()
        if self._next_frame is not None and now >= self._next_frame:
            session.is_stale, self._next_frame = True, None
        if session.is_stale:
            if is_blocked or not link.pacer.is_clear(now):
                if is_blocked or link.pacer.has_queue:  # and not just a burst on a long link
                    self._slow_until = now + SLOW_SECONDS
                return data + link.pacer.retry(now)
            session.is_stale, self.drawn_at = False, now
            session.is_plain = now < self._slow_until or session.is_server_busy
            data += link.pacer.remeasure(now) + self.paint(session.draw(), now)
            self._next_frame = scene.next_frame()
            if scene.is_live or session.latency.is_wanted:
                data += self._query(now, watches_link=not scene.is_shared)
        return data

    def _query(self, now: float, watches_link: bool) -> bytes:
        """Keep `session.latency` up to date."""
        pacer, session = self.link.pacer, self.session
        if pacer.round_trip is not None:
            session.latency = pacer.latency
            return pacer.ask(now) if pacer.latency.is_query_due(now, watches_link) else b""
        session.latency = self._pings
        if self._ping and self._pings.is_query_due(now, watches_link):
            self._pings.asked(now)
            self._ping(self._pings.answered)
        return b""

    @property
    def deadline(self) -> float | None:
        """When `pump` is next due, if no input comes first."""
        if not self.session.scenes:
            return None
        due = self.link.decoder.escape_deadline or self.session.scenes[-1].deadline
        for other in (self.link.pacer.retry_at, self._next_frame):
            due = other if due is None or (other is not None and other < due) else due
        return due

    def start_painting(self, profile: Profile, theme: str) -> None:
        self.encoder = Encoder(escape_codes_for(profile, theme), self.size)

    def paint(self, frame: Frame, now: float) -> bytes:
        data = self.encoder.encode(frame)
        return data + self.link.pacer.count(len(data), now)
