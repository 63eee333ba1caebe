"""How `termgames admin` makes a server on its machine read the database at once.

An empty server sleeps. The datagram carries nothing and allows nothing: it only wakes it.
"""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

ANSWER_SECONDS = 1.5
MESSAGE = b"termgames"
Wake = Callable[[Callable[[], object]], None]  # calls back once the database has been read


def wake(port: int) -> bool:
    """Wait until the server has read the database. Returns false if it is surely not running."""
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.settimeout(ANSWER_SECONDS)
        try:
            sock.connect(("127.0.0.1", port))
            sock.send(MESSAGE)
            return sock.recv(len(MESSAGE)) == MESSAGE
        except TimeoutError:
            return True
        except ConnectionError:
            return False


async def listen_for_wakes(on_wake: Wake) -> tuple[asyncio.DatagramTransport, int]:
    class Listener(asyncio.DatagramProtocol):
        def datagram_received(self, data: bytes, addr: Any) -> None:
            if data == MESSAGE:
                on_wake(partial(transport.sendto, MESSAGE, addr))

    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        Listener, ("127.0.0.1", 0)
    )
    return transport, transport.get_extra_info("sockname")[1]
