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
from asyncssh.kex import get_kex_algs

from termgames.engine.errors import Failure
from termgames.hosts.ssh.connection import SshConnection
from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.private import stop_packet_logging
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.session import ENVIRONMENT
from termgames.storage.sql import open_store
from termgames.terminal.text import plain

KEY_FILE = "ssh_host_ed25519_key"
# For the sessions to end, for the disk, and for clients to take their last bytes.
SESSION_SECONDS, DISK_SECONDS, CLIENT_SECONDS = 6.5, 1.5, 1
MOST_FILES = 2**16
# The client chooses. OpenSSH takes ChaCha20 whenever it is offered, and that doubles the cost of a
# frame; Dropbear has no GCM. The larger Diffie-Hellman groups would hold the loop for 18 ms.
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr")
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-256")
KEY_EXCHANGES = ("mlkem768x25519", "curve25519-sha256", "ecdh-sha2-nistp256")


class PlainFormatter(logging.Formatter):
    """Clients choose names and commands, and none may put controls or lines into the log."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record)).rstrip()

    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join(map(plain, super().format(record).split("\n")))


def serve(host: str, port: int, folder: str, limits: Limits, advertised: str) -> int:
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    if sys.platform != "win32":
        import resource

        # Each connection is a file. macOS says that there is no hard limit, but has one.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for most in (hard if hard > 0 else MOST_FILES, MOST_FILES, 10240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
                break
    return asyncio.run(_serve(host, port, folder, limits, advertised))


async def _serve(host: str, port: int, folder: str, limits: Limits, advertised: str) -> int:
    key, server = (
        host_key(folder),
        Server(open_store(folder, server=True, quota=limits.quota), limits, advertised),
    )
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
        lost = await shut_down(server)
    if lost:
        log.warning("closed. Scores, saves or settings that could not be stored: %d", lost)
    else:
        log.info("closed, with everything stored")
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
    stop_packet_logging()
    known = [name.decode() for name in get_kex_algs()]  # not every `cryptography` has ML-KEM
    try:
        return await asyncssh.listen(
            host,
            port,
            backlog=1024,
            config=None,
            server_factory=partial(SshConnection, server),
            server_host_keys=[key],
            kex_algs=[name for start in KEY_EXCHANGES for name in known if name.startswith(start)],
            encryption_algs=CIPHERS,
            mac_algs=MACS,
            compression_algs=None,
            gss_host=None,
            login_timeout=0,  # SshConnection has its own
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


async def shut_down(server: Server) -> int:
    """Returns how many writes were lost."""
    server.log_load()
    server.is_closing = True
    for player in server.players:
        player.end("The arcade is closing.")
    if server.sessions:
        await asyncio.wait(server.sessions, timeout=SESSION_SECONDS)
    lost = await asyncio.to_thread(server.worker.close, DISK_SECONDS)
    if closings := [asyncio.create_task(each.wait_closed()) for each in server.connections]:
        await asyncio.wait(closings, timeout=CLIENT_SECONDS)
    for connection in list(server.connections):
        connection.abort()
    return lost
