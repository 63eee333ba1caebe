"""One connection, until its session starts: whether it may come in, and as whom."""

import os
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import asyncssh

from termgames.hosts.ssh.files import MEMBERS_ONLY
from termgames.hosts.ssh.private import stop_empty_packets
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.session import run_session
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.hosts.ssh.visitor import Visitor
from termgames.storage.store import GUEST

LINGER_SECONDS = 2  # after its session, for the client to hang up first
ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
LONGEST_WORD = 256  # of a user name or a variable: the rest is ignored


class SshConnection(asyncssh.SSHServer):
    """It allows one session. asyncssh refuses forwarding unless it is asked for here."""

    def __init__(
        self, server: Server, address: str, own_address: tuple[str, int], is_excess: bool
    ) -> None:
        """Behind a proxy, the addresses are those of the connection to the proxy.

        `is_excess` says that its address has too many connections already.
        """
        self._server, self._id = server, os.urandom(8).hex()
        self._address, self._own_address, self._is_excess = address, own_address, is_excess
        self._candidate: asyncssh.SSHKey | None = None
        self._key: asyncssh.SSHKey | None = None
        self._has_had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, self.connection = self._server, conn
        stop_empty_packets(conn)
        server.connections.add(conn)
        # asyncssh's own timer ends with the login, which `ssh -N` would outlive.
        seconds = server.limits.login_seconds
        reason = f"Sorry, a game must start within {seconds:g} seconds."
        self._timer = server.loop.call_later(seconds, self._refuse, reason)

    def connection_lost(self, exc: Exception | None) -> None:
        server = self._server
        self._timer.cancel()
        if isinstance(exc, asyncssh.IllegalUserName):
            server.note_refusal(self._address, f"its user name is not allowed in SSH: {exc}")
        server.connections.discard(self.connection)

    def _refuse(self, reason: str) -> None:
        self._server.note_refusal(self._address, reason)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def begin_auth(self, username: str) -> bool:
        if self._is_excess:
            most = self._server.limits.per_address
            self._refuse(f"Sorry, one address may have {most} connections at once.")
        self._candidate = None  # a client may start again under another name
        # A script in batch mode can answer no prompt, so it comes in by this name with none.
        return username != GUEST or self._is_excess or bool(self._server.members)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before the signature is checked, and anyone can offer another's public key.
        members = self._server.members
        self._candidate = key if not members or members.get().admit(key, self._address) else None
        return bool(self._candidate)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, Sequence[tuple[str, bool]]]:
        self._candidate = None
        if self._server.members:
            self._refuse(MEMBERS_ONLY)
        return "", "", "", ()  # no questions: this is the way in for guests

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        self._candidate = None
        return not self._server.members

    def auth_completed(self) -> None:
        self._key = self._candidate

    def session_requested(self) -> SshTerminal | bool:
        is_first, self._has_had_session = not self._has_had_session, True
        return is_first and SshTerminal(self._server.limits, self._start)

    def _start(self, terminal: SshTerminal) -> None:
        self._timer.cancel()
        server, channel = self._server, terminal.channel
        sent = channel.get_environment_bytes()
        environment = {name: sent.get(name.encode(), b"").decode("latin-1") for name in ENVIRONMENT}
        environment["TERM"] = channel.get_terminal_type() or ""
        visitor = Visitor(
            self._id, self._address, channel.get_extra_info("username")[:LONGEST_WORD],
            self._key.get_fingerprint() if self._key else "", int(time.time()),
            {name: text[:LONGEST_WORD] for name, text in environment.items()}, self._ssh_command(),
        )  # fmt: skip
        if self._key and server.members:
            server.member_keys[self._id] = self._key
        server.spawn(run_session(server, terminal, visitor)).add_done_callback(self._end)

    def _end(self, _: object) -> None:
        self._server.member_keys.pop(self._id, None)
        if self.connection in self._server.connections:
            self._timer = self._server.loop.call_later(LINGER_SECONDS, self.connection.abort)

    def _ssh_command(self) -> str:
        host, port = self._own_address
        if advertised := self._server.options.advertised:
            url = urlsplit(f"//{advertised}")
            host, port = url.hostname or host, url.port or port
        return f"ssh -t{f' -p {port}' * (port != 22)} {host}"
