"""One connection, until its session starts: whether it may come in, and as whom."""

import asyncio
import ipaddress
from collections.abc import Sequence

import asyncssh

from termgames.hosts.ssh.private import stop_empty_packets
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.session import run_session
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.storage.store import GUEST

LINGER_SECONDS = 2  # after its session, for the client to hang up first


def network_of(address: str) -> str:
    """What counts as one address. One IPv6 customer has a whole /64."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


class SshConnection(asyncssh.SSHServer):
    """It allows one session. asyncssh refuses forwarding unless it is asked for here."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._candidate = self._fingerprint = ""
        self._has_had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, self.connection = self._server, conn
        stop_empty_packets(conn)
        self._address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._network = network_of(self._address)
        server.connections.add(conn)
        server.addresses[self._network] += 1
        self._excess = server.addresses[self._network] - server.limits.per_address
        # asyncssh's own timer ends with the login, which `ssh -N` would outlive.
        seconds = server.limits.login_seconds
        reason = f"Sorry, a game must start within {seconds:g} seconds."
        self._timer = server.loop.call_later(seconds, self._refuse, reason)
        if self._excess > max(server.limits.per_address, 8):
            conn.abort()  # a polite refusal costs a key exchange, which a flood is not worth

    def connection_lost(self, exc: Exception | None) -> None:
        server = self._server
        self._timer.cancel()
        if isinstance(exc, asyncssh.IllegalUserName):
            log.info("refused %s: its user name is not allowed in SSH: %s", self._address, exc)
        server.connections.discard(self.connection)
        server.addresses[self._network] -= 1
        if not server.addresses[self._network]:
            del server.addresses[self._network]

    def _refuse(self, reason: str) -> None:
        log.info("refused %s: %s", self._address, reason)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def begin_auth(self, username: str) -> bool:
        if self._excess > 0:
            most = self._server.limits.per_address
            self._refuse(f"Sorry, one address may have {most} connections at once.")
        self._candidate = ""  # a client may start again under another name
        return username != GUEST or self._excess > 0  # a script in batch mode can answer no prompt

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before the signature is checked, and anyone can offer another's public key.
        self._candidate = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, Sequence[tuple[str, bool]]]:
        self._candidate = ""
        return "", "", "", ()  # no questions: this is the way in for guests

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        self._candidate = ""
        return True

    def auth_completed(self) -> None:
        self._fingerprint = self._candidate

    def session_requested(self) -> SshTerminal | bool:
        is_first, self._has_had_session = not self._has_had_session, True
        return is_first and SshTerminal(self._server.limits, self._start)

    def _start(self, terminal: SshTerminal) -> None:
        self._timer.cancel()
        owner = self._fingerprint or GUEST
        session = run_session(self._server, terminal, self._address, self._network, owner)
        task = asyncio.create_task(session)
        self._server.sessions.add(task)
        task.add_done_callback(self._end)

    def _end(self, task: asyncio.Task[None]) -> None:
        self._server.sessions.discard(task)
        if self.connection in self._server.connections:
            self._timer = self._server.loop.call_later(LINGER_SECONDS, self.connection.abort)
