"""`termgames serve`: start, listen, and shut down."""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from functools import partial

import asyncssh

from termgames.engine.errors import Failure
from termgames.hosts.ssh.door import Door
from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.server import Server, log
from termgames.hosts.ssh.visit import ENVIRONMENT
from termgames.storage.database import Database
from termgames.terminal.text import plain

KEY_FILE = "ssh_host_ed25519_key"
CLOSING = "The arcade is closing. Runs of players with a key are saved."
CLOSING_SECONDS = 3  # for clients to take their last bytes
# The client chooses. OpenSSH takes ChaCha20 whenever it is offered, and that doubles the cost of a
# frame; Dropbear has no GCM. The larger Diffie-Hellman groups would hold the loop for 18 ms.
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr")
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-256")
KEY_EXCHANGES = "mlkem768x25519*,curve25519-sha256*,ecdh-sha2-nistp256"


class PlainFormatter(logging.Formatter):
    """Clients choose names and commands, and none may put controls or lines into the log."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record)).rstrip()

    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join(map(plain, super().format(record).split("\n")))


def serve(host: str, port: int, folder: str, limits: Limits) -> int:
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # each connection is a file, and the usual limit is 1,024
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    return asyncio.run(_serve(host, port, folder, limits))


async def _serve(host: str, port: int, folder: str, limits: Limits) -> int:
    key, server = host_key(folder), Server(Database(folder), limits)
    stopped_by: asyncio.Queue[int] = asyncio.Queue()

    def stop(number: int, _: object) -> None:
        server.loop.call_soon_threadsafe(stopped_by.put_nowait, number)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, stop)
    try:
        listener = await listen(server, host, port, key)
        name = {"0.0.0.0": "THIS_HOST", "::": "THIS_HOST"}.get(host, host)
        print(f"Play with:  ssh -p {listener.get_port()} {name}")
        print(f"Host key:   {key.get_fingerprint()} (ED25519)")
        print(f"Data:       {plain(folder)}", flush=True)
        gc.freeze()  # a full collection would otherwise walk every module while players wait
        number = await stopped_by.get()
        listener.close()
    finally:
        await shut_down(server)
    return 128 + number


def host_key(folder: str) -> asyncssh.SSHKey:
    path = os.path.join(folder, KEY_FILE)
    try:
        os.makedirs(folder, 0o700, exist_ok=True)
        if not os.path.exists(path):
            with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Failure(f"{error.filename or path}: {error.strerror}") from None
    except asyncssh.KeyImportError as error:
        raise Failure(f"{path}: not a host key: {error}") from None


async def listen(
    server: Server, host: str, port: int, key: asyncssh.SSHKey
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            backlog=1024,
            config=None,
            server_factory=partial(Door, server),
            server_host_keys=[key],
            kex_algs=KEY_EXCHANGES,
            encryption_algs=CIPHERS,
            mac_algs=MACS,
            compression_algs=None,
            gss_host=None,
            login_timeout=0,  # the door has its own
            max_startups=max(server.limits.players, 100),  # a whole class logs in at once
            max_auth_tries=20,
            keepalive_interval=30,
            keepalive_count_max=3,
            accept_env=ENVIRONMENT,
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            window=64 * 1024,
        )
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Failure(f"cannot listen on {host} port {port}: {cause}") from None


async def shut_down(server: Server) -> None:
    server.log_load()
    server.is_closing = True
    for player in list(server.players.values()):
        player.dismiss(CLOSING)
    closings = [asyncio.create_task(door.connection.wait_closed()) for door in server.doors]
    if closings:
        await asyncio.wait(closings, timeout=CLOSING_SECONDS)
    for door in list(server.doors):
        door.connection.abort()
    await asyncio.to_thread(server.clerk.close)
