"""`termgames serve`: one process with its players, or a supervisor of several."""

import asyncio
import os
import socket
import sys
from collections.abc import Callable, Mapping

import asyncssh

from termgames.engine.errors import BadInput, Failure
from termgames.hosts.ssh.files import watch_members, watch_motd
from termgames.hosts.ssh.listener import accept, bind
from termgames.hosts.ssh.metrics import Status, serve_metrics
from termgames.hosts.ssh.node import ArcadeNode
from termgames.hosts.ssh.options import Options
from termgames.hosts.ssh.process import prepare_process, watch_signals
from termgames.hosts.ssh.supervisor import Supervisor
from termgames.storage.sql import describe
from termgames.storage.sql.backup import host_key
from termgames.storage.sql.snapshot import KEY_FILE
from termgames.terminal.text import plain


def serve(options: Options) -> int:
    if options.workers > 1 and sys.platform == "win32":
        raise BadInput("--workers needs Linux, macOS or BSD")
    for path, watch in ((options.authorized_keys, watch_members), (options.motd, watch_motd)):
        if path is not None:
            watch(path).check()
    prepare_process()
    key = _host_key(options)
    run = _supervise if options.workers > 1 else _serve_alone
    return asyncio.run(run(options, key, bind(options.host, options.port)))


async def _serve_alone(options: Options, key: asyncssh.SSHKey, sockets: list[socket.socket]) -> int:
    stopped, node = watch_signals(), ArcadeNode(options, key, os.urandom(6).hex())

    async def status() -> dict[int, Status]:
        return {0: node.status()}

    try:
        await node.start()
        loop = node.server.loop
        metrics = _metrics(
            options, lambda: asyncio.run_coroutine_threadsafe(status(), loop).result()
        )
        for listening in sockets:
            node.background(accept(listening, node.handshakes.take))
        _announce(options, key, sockets, metrics)
        return await node.run(stopped)
    finally:
        await node.close()


async def _supervise(options: Options, key: asyncssh.SSHKey, sockets: list[socket.socket]) -> int:
    stopped = watch_signals()
    supervisor = Supervisor(options, key.export_private_key())
    metrics, tasks = _metrics(options, supervisor.statuses), list[asyncio.Task[None]]()

    def when_ready() -> None:
        tasks.extend(asyncio.create_task(accept(each, supervisor.take)) for each in sockets)
        _announce(options, key, sockets, metrics)

    running = asyncio.create_task(supervisor.run(when_ready))
    running.add_done_callback(lambda _: stopped.put_nowait(0))
    status = await stopped.get()
    for task in tasks:
        task.cancel()
    supervisor.stop()
    if not await running and not status:
        raise Failure("a worker could not start")
    return status


def _metrics(options: Options, read: Callable[[], Mapping[int, Status]]) -> int | None:
    return None if options.metrics_port is None else serve_metrics(options.metrics_port, read)


def _announce(
    options: Options, key: asyncssh.SSHKey, sockets: list[socket.socket], metrics: int | None
) -> None:
    name = "THIS_HOST" if options.is_everywhere else options.host
    lines = [
        f"Play with:  ssh -p {sockets[0].getsockname()[1]} {name}",
        f"Host key:   {key.get_fingerprint()} (ED25519)",
        f"Data:       {plain(describe(options.place))}",
    ]
    if metrics:
        lines.append(f"Metrics:    http://127.0.0.1:{metrics}/metrics")
    print("\n".join(lines), flush=True)


def _host_key(options: Options) -> asyncssh.SSHKey:
    """A new arcade on PostgreSQL takes the data folder's, which players may know already."""
    path, new = os.path.join(options.folder, KEY_FILE), asyncssh.generate_private_key("ssh-ed25519")
    try:
        offered = new.export_private_key()
        if options.database and os.path.exists(path):
            offered = host_key(options.folder, offered)
            asyncssh.import_private_key(offered)
        return asyncssh.import_private_key(host_key(options.place, offered))
    except asyncssh.KeyImportError as error:
        raise Failure(f"{path}: not a host key: {error}") from None
