"""The life of a process that has players: it joins the arcade, runs, and leaves it."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import ExitStack
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from asyncssh import SSHKey

from termgames.engine.errors import Failure
from termgames.hosts.ssh.garbage import stop_full_collections
from termgames.hosts.ssh.link import listen_for_links
from termgames.hosts.ssh.listener import Handshakes
from termgames.hosts.ssh.metrics import Status
from termgames.hosts.ssh.moderation import CLOSED, Moderation
from termgames.hosts.ssh.options import Options
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.stay import stay
from termgames.hosts.wake import listen_for_wakes
from termgames.storage.store import Request

# For the sessions to end, for the disk, and for clients to take their last bytes.
SESSION_SECONDS, DISK_SECONDS, CLIENT_SECONDS = 6.5, 1.5, 1


class ArcadeNode:
    def __init__(self, options: Options, host_key: SSHKey, node_id: str) -> None:
        server = self.server = Server(options, host_key, node_id)
        self.handshakes, self.moderation = Handshakes(server), Moderation(server)
        server.sync.on_notice = self.moderation.hear
        server.sync.on_poll = self.moderation.check_members
        self._to_close = ExitStack()

    def background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run it until the node closes."""
        self._to_close.callback(asyncio.create_task(work).cancel)

    def status(self) -> Status:
        return self.server.status()._replace(draining=self.moderation.is_draining.is_set())

    async def start(self, number: int = 0, predecessor: str = "") -> None:
        """`number` counts a machine's workers from 0, and `predecessor` is one that has died."""
        server, sync = self.server, self.server.sync
        if server.options.is_linked:
            sync.node = sync.node._replace(link=await self._open_link(number))
        if not server.options.database:
            transport, port = await listen_for_wakes(sync.wake)
            self._to_close.callback(transport.close)
            sync.node = sync.node._replace(wake_port=port)
        if predecessor:
            self._strike_off(predecessor)
        await sync.step()
        await sync.catch_up()
        self.background(sync.run())

    async def run(self, stopped: asyncio.Queue[int]) -> int:
        """Until it is stopped or has drained. Returns the exit status."""

        async def drain() -> None:
            await self.moderation.is_draining.wait()
            await self.moderation.drain()
            stopped.put_nowait(0)

        self.background(drain())
        stop_full_collections()
        return await stopped.get()

    async def close(self) -> None:
        server = self.server
        server.log_load()
        server.is_closing = True
        for player in server.players:
            player.end(CLOSED)
        for pipe in server.pipes:
            pipe.end(CLOSED)
        if server.sessions:
            await asyncio.wait(server.sessions, timeout=SESSION_SECONDS)
        self._to_close.close()
        self._strike_off(server.sync.node.id)
        if lost := await asyncio.to_thread(server.worker.close, DISK_SECONDS):
            log.warning("closed. Scores, saves or settings that could not be stored: %d", lost)
        else:
            log.info("closed, with everything stored")
        if closings := [asyncio.create_task(each.wait_closed()) for each in server.connections]:
            await asyncio.wait(closings, timeout=CLIENT_SECONDS)
        for connection in list(server.connections):
            connection.abort()

    def _strike_off(self, node_id: str) -> None:
        """If this fails, the node's silence tells the others soon enough."""
        self.server.worker.submit(Request(lambda store: store.cluster.strike_off(node_id), id, id))

    async def _open_link(self, number: int) -> str:
        """Returns its address. Only an arcade on PostgreSQL can have other machines."""
        server, options = self.server, self.server.options
        given = urlsplit(f"//{options.link}")
        host = name = (given.hostname or options.host) if options.database else "127.0.0.1"
        if options.database and options.is_everywhere:
            host, name = options.host or "0.0.0.0", given.hostname or socket.gethostname()
        port = given.port + number if given.port else 0
        try:
            listener = await listen_for_links(
                host, port, server.host_key, server.limits, partial(stay, server), server.spawn
            )
        except (OSError, OverflowError) as error:
            raise Failure(f"cannot listen for links on {host} port {port}: {error}") from None
        self._to_close.callback(listener.close)
        return f"{f'[{name}]' if ':' in name else name}:{listener.get_port()}"
