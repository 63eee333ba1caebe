"""Every use of asyncssh's private names. Without any of them, the server still plays and scores."""

from collections.abc import Callable
from typing import Any

from asyncssh import SSHServerConnection, constants, packet

CAN_PING = hasattr(SSHServerConnection, "_make_global_request")


def spare_packets_work() -> None:
    """For every connection of this process: drop what asyncssh does for each packet needlessly."""
    # It describes every packet even when nothing is logged, and has no switch for that.
    logger: Any = packet.SSHPacketLogger
    logger.log_sent_packet = logger.log_received_packet = _log_nothing
    # It sets its keepalive's timer anew for each packet that comes. A steady beat does as well.
    connection: Any = SSHServerConnection
    connection._reset_keepalive_timer = _note_life


def _log_nothing(self: object, kind: int, number: int, data: object, note: str = "") -> None:
    pass


def _note_life(connection: Any) -> None:
    connection._keepalive_count = 0
    if not connection._keepalive_timer and connection._auth_complete:
        connection._set_keepalive_timer()


def stop_empty_packets(connection: Any) -> None:
    """asyncssh sends one before each real packet. That guards CBC ciphers, and we offer none."""
    send: Any = getattr(connection, "_send_packet", None)

    def send_unless_empty(kind: int, parts: object, handler: object = None) -> None:
        if kind != constants.MSG_IGNORE:
            send(kind, parts, handler)

    connection._send_packet = send_unless_empty


def ping(connection: SSHServerConnection, then: Callable[[], None]) -> None:
    """Call back once the client has read all that has been sent, if it ever does."""

    async def wait() -> None:
        await connection._make_global_request(b"keepalive@openssh.com")  # a refusal will do
        if not connection.is_closed():
            then()

    if CAN_PING and not connection.is_closed():
        connection.create_task(wait())
