"""An SSH channel as a terminal: bounded input, a size, and a way to say goodbye."""

from collections.abc import Callable
from time import monotonic

import asyncssh

from termgames.hosts.ssh.limits import Allowance, Limits
from termgames.terminal.text import plain

PACKET_COST = 32  # bytes that a packet counts for beside its own, so that tiny ones are not free
# asyncssh would queue 128 MiB for a client that grants a large window and then does not read.
PING_EVERY, MAX_UNCONFIRMED = 32 * 1024, 96 * 1024  # bytes


class Wire:
    def __init__(
        self, channel: asyncssh.SSHServerChannel[bytes], limits: Limits, on_end: Callable[[], None]
    ) -> None:
        self._channel, self._limits, self._on_end = channel, limits, on_end
        self._allowance = Allowance(limits.input_rate, limits.input_burst)
        self.on_change: Callable[[], None] = lambda: None
        self.unread = b""
        self.size = (80, 24)
        self.is_open = True
        self.has_terminal = self.is_oversized = False
        self._is_paused = False  # by the client's window
        self._sent = self._pinged = self._confirmed = 0  # bytes
        self.is_flooded = self.input_has_ended = False

    def receive(self, data: bytes) -> None:
        now = monotonic()
        self._allowance.spend(len(data) + PACKET_COST, now)
        if self._allowance.clear_at > now or len(self.unread) > self._limits.input_burst:
            self.is_flooded = True
            self._channel.pause_reading()
        else:
            self.unread += data
        self.on_change()

    def resize(self, columns: int, rows: int) -> None:
        """A side of 0 means that the client does not know it (RFC 4254)."""
        asked = columns or self.size[0], rows or self.size[1]
        widest, tallest = self._limits.window
        self.size = min(asked[0], widest), min(asked[1], tallest)
        self.has_terminal, self.is_oversized = True, self.size != asked
        self.receive(b"")

    def end_input(self) -> None:
        self.input_has_ended = True
        self.on_change()

    @property
    def is_blocked(self) -> bool:
        """Whether the client has stopped taking what we send."""
        return self._is_paused or self._sent - self._confirmed > MAX_UNCONFIRMED

    def pause(self) -> None:
        self._is_paused = True

    def resume(self) -> None:
        self._is_paused = False
        self.on_change()

    def write(self, data: bytes) -> None:
        try:
            self._channel.write(data)
        except BrokenPipeError:  # it is closed, and `hang_up` has come or is on its way
            return
        self._sent += len(data) + PACKET_COST
        if self._sent - self._pinged >= PING_EVERY:
            self.ping(self.on_change)

    def ping(self, then: Callable[[], None]) -> None:
        """Call back once the client has read all that has been sent, if it ever does."""

        async def wait(connection: asyncssh.SSHServerConnection, sent: int) -> None:
            # asyncssh has no public way to ask. Any reply will do, and a refusal is the usual one.
            await connection._make_global_request(b"keepalive@openssh.com")
            if self.is_open and not connection.is_closed():
                self._confirmed = sent
                then()

        if self.is_open:
            connection = self._channel.get_extra_info("connection")
            connection.create_task(wait(connection, self._sent))
            self._pinged = self._sent

    def finish(self, status: int, text: str = "", is_error: bool = False) -> None:
        if self.has_terminal:
            text = text.replace("\n", "\r\n")
        if self.is_open and not self._channel.is_closing():
            self._channel.write(text.encode(), asyncssh.EXTENDED_DATA_STDERR if is_error else None)
            self._channel.exit(status)
        self._end()

    def complain(self, status: int, message: str) -> None:
        self.finish(status, f"termgames: {plain(message)}\n", is_error=not self.has_terminal)

    def hang_up(self) -> None:
        self._end()
        self.on_change()

    def _end(self) -> None:
        if self.is_open:
            self.is_open = False
            self._on_end()
