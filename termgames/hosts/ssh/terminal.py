"""An SSH channel as a terminal: bounded input, a size, and a way to say goodbye."""

from collections.abc import Callable, Mapping
from time import monotonic

import asyncssh

from termgames.hosts.ssh import private
from termgames.hosts.ssh.limits import Limits, TokenBucket
from termgames.terminal.text import plain

PACKET_COST = 32  # bytes that a packet counts for beside its own, so that tiny ones are not free
# asyncssh would queue 128 MiB for a client that grants a large window and then does not read.
PING_EVERY, MAX_UNCONFIRMED = 32 * 1024, 96 * 1024  # bytes


def absorb_nothing(data: bytes, now: float) -> bool:
    return False


class SshTerminal(asyncssh.SSHServerSession[bytes]):
    def __init__(self, limits: Limits, on_start: Callable[["SshTerminal"], None]) -> None:
        self._limits, self._on_start = limits, on_start
        self._input = TokenBucket(limits.input_rate, limits.input_burst)
        self.on_change: Callable[[], None] = lambda: None
        self.absorb: Callable[[bytes, float], bool] = absorb_nothing  # input that is no change
        self.unread, self.received_at = b"", 0.0
        self.size = (80, 24)
        self.is_open = True
        self.has_pty = self.is_oversized = self.is_flooded = self.input_has_ended = False
        self._is_paused = False  # by the client's window
        self._sent = self._pinged = self._confirmed = 0  # bytes

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._on_start(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """A side of 0 means that the client does not know it (RFC 4254)."""
        asked = width or self.size[0], height or self.size[1]
        widest, tallest = self._limits.window
        self.size = min(asked[0], widest), min(asked[1], tallest)
        self.has_pty, self.is_oversized = True, self.size != asked
        self.data_received(b"", None)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        now = monotonic()
        self._input.spend(len(data) + PACKET_COST, now)
        if self._input.clear_at > now or len(self.unread) > self._limits.input_burst:
            self.is_flooded = True
            self.channel.pause_reading()
        elif not self.unread and self.absorb(data, now):
            return
        else:
            self.unread, self.received_at = self.unread + data, now
        self.on_change()

    def eof_received(self) -> bool:
        self.input_has_ended = True
        self.on_change()
        return True  # there may still be scores to print

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self.on_change()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        self.on_change()

    # What the server calls.

    @property
    def is_blocked(self) -> bool:
        """Whether the client has stopped taking what we send."""
        is_behind = private.CAN_PING and self._sent - self._confirmed > MAX_UNCONFIRMED
        return self._is_paused or is_behind

    def write(self, data: bytes) -> None:
        try:
            self.channel.write(data)
        except BrokenPipeError:  # it is closed, and `connection_lost` has come or is on its way
            return
        self._sent += len(data) + PACKET_COST
        if self._sent - self._pinged >= PING_EVERY:
            self.ping()

    def ping(self, then: Callable[[float], None] = lambda _: None) -> None:
        """Call back with the time once the client has read all that has been sent."""
        sent = self._pinged = self._sent

        def confirm() -> None:
            self._confirmed = sent
            then(monotonic())
            self.on_change()

        if self.is_open:
            private.ping(self.channel.get_extra_info("connection"), confirm)

    def finish(self, status: int, text: str = "", is_error: bool = False) -> None:
        if self.is_open and not self.channel.is_closing():
            data = (text.replace("\n", "\r\n") if self.has_pty else text).encode()
            self.channel.write(data, asyncssh.EXTENDED_DATA_STDERR if is_error else None)
            self.channel.exit(status)

    def complain(self, status: int, message: str) -> None:
        self.finish(status, f"termgames: {plain(message)}\n", is_error=not self.has_pty)
