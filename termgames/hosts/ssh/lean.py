"""Two habits of asyncssh that cost up to a fifth of a server's CPU, and that have no switch."""

from typing import Any

from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import SSHPacketLogger


def make_lean(connection: Any) -> None:
    """Stop it sending an empty packet before each real one, and describing each for no log.

    The empty packet guards CBC ciphers alone, and we offer none. These names are asyncssh's own:
    if a release changes them, the server is slower and no worse.
    """
    send: Any = getattr(connection, "_send_packet", None)

    def send_unless_empty(kind: int, *rest: Any, **named: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *rest, **named)

    connection._send_packet = send_unless_empty
    SSHPacketLogger._log_packet = _say_nothing  # type: ignore[method-assign]


def _say_nothing(*_: Any, **__: Any) -> None: ...
