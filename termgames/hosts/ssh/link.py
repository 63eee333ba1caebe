"""Pipes a player to another process of the arcade, where their room or their other game is.

The link is SSH too. All of an arcade's processes have its host key, and each end proves that.
The command is the visitor and where they are going, and standard error brings back the ending.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

import asyncssh

from termgames.app.transfer import Transfer
from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.loop import FLOODED, HUNG_UP
from termgames.hosts.ssh.private import stop_empty_packets
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.hosts.ssh.transport import CIPHERS, server_options
from termgames.hosts.ssh.visitor import Ending, Visitor
from termgames.terminal.link import Restorer
from termgames.terminal.profile import detect

CONNECT_SECONDS = 2
LOST = "Sorry, the server that had your game has stopped."
Play = Callable[[SshTerminal, Visitor, Transfer], Awaitable[Ending]]


class Unreachable(Exception):
    """The other process did not answer. The message says how."""


class Pipe(asyncssh.SSHClientSession[bytes]):
    """The near end: it passes keys and sizes one way, and frames the other."""

    def __init__(self, terminal: SshTerminal, visitor: Visitor) -> None:
        self._terminal, self.visitor, self._size = terminal, visitor, terminal.size
        self._ending, self._is_closed = b"", asyncio.Event()
        self._cut_short = Ending(visitor, 1, LOST)
        self._restorer = Restorer(detect(visitor.environment))

    async def run(self, link: str, key: asyncssh.SSHKey, transfer: Transfer) -> Ending:
        terminal, address = self._terminal, urlsplit(f"//{link}")
        try:
            connection = await asyncssh.connect(
                address.hostname or "", address.port or 0, config=None, agent_path=None,
                username="link", client_keys=[key], known_hosts=([key.convert_to_public()], [], []),
                x509_trusted_certs=None, gss_host=None, encryption_algs=CIPHERS,
                compression_algs=None, connect_timeout=CONNECT_SECONDS, keepalive_interval=3,
                keepalive_count_max=3,
            )  # fmt: skip
        except (OSError, asyncssh.Error) as error:
            raise Unreachable(str(error) or "no answer") from None
        stop_empty_packets(connection)
        try:
            with suppress(OSError, asyncssh.Error):
                self._channel, _ = await connection.create_session(
                    lambda: self, json.dumps([self.visitor, transfer]), term_type="link",
                    term_size=self._size, encoding=None, window=32 * 1024,
                )  # fmt: skip
                terminal.on_change = self._pass_on
                self._pass_on()
                await self._is_closed.wait()
        finally:
            terminal.on_change = lambda: None
            connection.close()
        if self._ending.endswith(b"\n"):
            visitor, *rest, transfer = json.loads(self._ending)
            return Ending._make((Visitor(*visitor), *rest, transfer and Transfer(*transfer)))
        terminal.write(self._restorer.restore())
        return self._cut_short

    def end(self, message: str, status: int = 1) -> None:
        """The far end takes this for a dropped connection, and saves."""
        self._cut_short = Ending(self.visitor, status, message)
        self._is_closed.set()

    def _pass_on(self) -> None:
        terminal, channel = self._terminal, self._channel
        if terminal.is_flooded:
            self.end(FLOODED)
        elif not terminal.is_open or (terminal.input_has_ended and not terminal.unread):
            self.end("", HUNG_UP)
        elif not channel.is_closing():
            if terminal.size != self._size:
                self._size = terminal.size
                channel.change_terminal_size(*self._size)
            if data := terminal.unread:
                terminal.unread = b""
                channel.write(data)
            if not terminal.is_blocked:
                channel.resume_reading()

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if datatype:
            self._ending += data
        elif not self._is_closed.is_set():
            self._restorer.see(data)
            self._terminal.write(data)
            if self._terminal.is_blocked:
                self._channel.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_closed.set()


class _FarEnd(asyncssh.SSHServer):
    def __init__(self, limits: Limits, start: Callable[[SshTerminal], None]) -> None:
        self._limits, self._start = limits, start

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        stop_empty_packets(conn)

    def session_requested(self) -> SshTerminal:
        return SshTerminal(self._limits, self._start)


async def listen_for_links(
    host: str,
    port: int,
    key: asyncssh.SSHKey,
    limits: Limits,
    play: Play,
    spawn: Callable[[Awaitable[None]], object],
) -> asyncssh.SSHAcceptor:
    """`spawn` runs a session as a task."""

    async def serve(terminal: SshTerminal) -> None:
        visitor, transfer = json.loads(terminal.channel.get_command() or "")
        ending = await play(terminal, Visitor(*visitor), Transfer(*transfer))
        terminal.finish(0, json.dumps(ending) + "\n", is_error=True)

    def start(terminal: SshTerminal) -> None:
        spawn(serve(terminal))

    allowed = asyncssh.import_authorized_keys(key.export_public_key().decode())
    options = server_options(
        key, authorized_client_keys=allowed, login_timeout=10, keepalive_interval=3
    )
    return await asyncssh.listen(
        host, port, options=options, config=None, backlog=1024, max_startups=200,
        server_factory=lambda: _FarEnd(limits, start),
    )  # fmt: skip
