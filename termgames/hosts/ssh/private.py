"""Every use of asyncssh's private names. Without any of them, the server still plays and scores."""

from collections.abc import Callable
from typing import Any

from asyncssh import SSHServerConnection, constants, packet

CAN_PING = hasattr(SSHServerConnection, "_make_global_request")


def stop_packet_logging() -> None:
    """asyncssh describes every packet even when nothing is logged, and has no switch for that."""
    packet.SSHPacketLogger._log_packet = lambda *_, **__: None  # type: ignore[method-assign]


def stop_empty_packets(connection: Any) -> None:
    """asyncssh sends one before each real packet. That guards CBC ciphers, and we offer none."""
    send: Any = getattr(connection, "_send_packet", None)

    def send_unless_empty(kind: int, *rest: Any, **named: Any) -> None:
        if kind != constants.MSG_IGNORE:
            send(kind, *rest, **named)

    connection._send_packet = send_unless_empty


def ping(connection: SSHServerConnection, then: Callable[[], None]) -> None:
    """Call back once the client has read all that has been sent, if it ever does."""

    async def wait() -> None:
        await connection._make_global_request(b"keepalive@openssh.com")  # a refusal will do
        if not connection.is_closed():
            then()

    if CAN_PING and not connection.is_closed():
        connection.create_task(wait())
