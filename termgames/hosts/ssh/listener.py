"""From a listening port to an SSH connection, with the client's own address if a proxy gives it."""

import asyncio
import errno
import ipaddress
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import asyncssh
from proxyprotocol import ProxyProtocolChecksumError, ProxyProtocolSyntaxError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.reader import ProxyProtocolReader

from termgames.engine.errors import Failure
from termgames.hosts.ssh.connection import ENVIRONMENT, SshConnection
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.transport import server_options
from termgames.hosts.ssh.visitor import network_of

HEADER_SECONDS = 5
MOST_HANDSHAKES = 1000  # at once: a whole school may log in together
LONGEST_HEADER_LINE = 107  # bytes, in version 1 of the PROXY protocol


def bind(host: str, port: int) -> list[socket.socket]:
    """A socket for each of the host's addresses, all on one port."""
    sockets: list[socket.socket] = []
    try:
        found = socket.getaddrinfo(host or None, port, 0, socket.SOCK_STREAM, 0, socket.AI_PASSIVE)
        for family, *_, address in dict.fromkeys(found):
            try:
                where = (address[0], port, *address[2:])
                sockets.append(socket.create_server(where, family=family, backlog=1024))
                port = sockets[0].getsockname()[1]
            except OSError as error:  # `localhost` names ::1 even where IPv6 is off
                is_absent = error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
                if not is_absent or (address == found[-1][-1] and not sockets):
                    raise
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise Failure(f"cannot listen on {host} port {port}: {cause}") from None
    return sockets


async def accept(listening: socket.socket, take: Callable[[socket.socket], None]) -> None:
    """Until it is cancelled, which closes the socket."""
    with listening:
        listening.setblocking(False)
        while True:
            try:
                take((await asyncio.get_running_loop().sock_accept(listening))[0])
                await asyncio.sleep(0)
            except OSError as error:  # most likely out of file descriptors
                log.warning("cannot accept a connection: %s", error.strerror)
                await asyncio.sleep(1)


class Handshakes:
    """Takes a process's accepted sockets, and counts them by address until they close."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._options = server_options(server.host_key, accept_env=ENVIRONMENT)
        self._tasks: set[asyncio.Task[None]] = set()
        self._networks: Counter[str] = Counter()

    def take(self, sock: socket.socket) -> None:
        if len(self._tasks) - len(self._server.sessions) >= MOST_HANDSHAKES:
            sock.close()
            return
        self._tasks.add(task := asyncio.create_task(self._serve(sock)))
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, sock: socket.socket) -> None:
        server, most = self._server, self._server.limits.per_address
        try:
            sock.setblocking(False)
            client, own = await self._addresses(sock)
        except (OSError, EOFError):  # gone already, as after a health check
            sock.close()
            return
        count = self._networks[network := network_of(client)]
        if count >= most + max(most, 8):
            sock.close()  # a polite refusal costs a key exchange, which a flood is not worth
            return
        self._networks[network] += 1
        try:
            await server.scheduler.pace_login()
            factory = partial(SshConnection, server, client, own, count >= most)
            with suppress(OSError, asyncssh.Error):  # it is closed, and SshConnection knows why
                opened = await asyncssh.run_server(
                    sock, None, self._options, server_factory=factory
                )
                await opened.wait_closed()
        finally:
            self._networks[network] -= 1
            if not self._networks[network]:
                del self._networks[network]

    async def _addresses(self, sock: socket.socket) -> tuple[str, tuple[str, int]]:
        """The client's address, and the address and port that it connected to."""
        peer, own = _address(sock.getpeername()), sock.getsockname()[:2]
        if not any(peer in network for network in self._server.options.proxies):
            return str(peer), own
        try:
            async with asyncio.timeout(HEADER_SECONDS):
                header = await ProxyProtocolReader(ProxyProtocolDetect()).read(_Unbuffered(sock))
        except (TimeoutError, ValueError, ProxyProtocolSyntaxError, ProxyProtocolChecksumError):
            self._server.note_refusal(str(peer), "it is in --proxy-from, and sent no PROXY header")
            raise EOFError from None
        if isinstance(header.peername, tuple) and isinstance(header.sockname, tuple):
            return str(_address(header.peername)), header.sockname[:2]
        return str(peer), own  # the proxy's own connection


def _address(sockaddr: tuple[Any, ...]) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    parsed = ipaddress.ip_address(sockaddr[0].partition("%")[0])
    return getattr(parsed, "ipv4_mapped", None) or parsed


class _Unbuffered:
    """Reads no further than it is asked to, since what follows the header is for SSH."""

    def __init__(self, sock: socket.socket) -> None:
        self._sock = sock

    async def readexactly(self, n: int) -> bytes:
        data = b""
        while len(data) < n:
            if not (more := await asyncio.get_running_loop().sock_recv(self._sock, n - len(data))):
                raise EOFError
            data += more
        return data

    async def readline(self) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            if len(line) > LONGEST_HEADER_LINE:
                raise ValueError
            line += await self.readexactly(1)
        return line
