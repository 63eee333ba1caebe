"""Several workers on one port: this process deals out the connections, and replaces the dead.

Each worker has one socket to it. Connections go down that, and the worker's status comes back.
"""

import asyncio
import json
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from termgames.hosts.ssh.metrics import Status
from termgames.hosts.ssh.options import Options
from termgames.hosts.ssh.scheduler import log

STATUS_SECONDS = 1
STALLED_SECONDS = 4  # without a status, after which a worker is given no connections
HUNG_SECONDS, START_SECONDS = 15, 60  # and after which it is killed, once it runs and before
STOP_SECONDS = 9.5  # that a worker gets to save and stop
RESTART_SECONDS = 1  # at least, between two starts of a worker
CONNECTION, DRAIN = b"c", b"d"


class Assignment(NamedTuple):
    """What a worker reads from its standard input, where no other user can see it."""

    options: Options
    host_key: bytes
    node_id: str
    predecessor: str  # the id of the node that it replaces, or ""
    number: int
    channel: int  # a file descriptor


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process, channel: socket.socket) -> None:
        self.process, self.channel = process, channel
        self.status: Status | None = None
        self.heard_at = 0.0

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()

    def send(self, kind: bytes, *descriptors: int) -> bool:
        if sys.platform != "win32":
            with suppress(OSError):  # it has just died, or is not reading
                return bool(socket.send_fds(self.channel, [kind], descriptors))
        return False


class Supervisor:
    def __init__(self, options: Options, host_key: bytes) -> None:
        self._options, self._host_key = options, host_key
        self._workers: dict[int, _Worker] = {}
        self._started = [asyncio.Event() for _ in range(options.workers)]
        self._turn, self._is_stopping = 0, False

    async def run(self, when_ready: Callable[[], object]) -> bool:
        """Until every worker has stopped for good. Returns whether they all started."""

        async def announce() -> None:
            for started in self._started:
                await started.wait()
            when_ready()

        announcing = asyncio.create_task(announce())
        await asyncio.gather(*map(self._keep_running, range(self._options.workers)))
        announcing.cancel()
        return all(started.is_set() for started in self._started)

    def statuses(self) -> dict[int, Status]:
        workers = sorted(self._workers.copy().items())
        return {number: worker.status for number, worker in workers if worker.status}

    def take(self, sock: socket.socket) -> None:
        """The workers take turns, unless they are busy or stalled."""
        now, count = monotonic(), self._options.workers

        def rank(number: int) -> tuple[bool, bool, int]:
            worker = self._workers[number]
            is_busy = bool(worker.status and worker.status.busy)
            return now - worker.heard_at > STALLED_SECONDS, is_busy, (number - self._turn) % count

        with sock:
            for number in sorted(self._workers, key=rank):
                if self._workers[number].send(CONNECTION, sock.fileno()):
                    self._turn = number + 1
                    return

    def stop(self) -> None:
        self._is_stopping = True
        for worker in self._workers.values():
            with suppress(OSError):
                worker.channel.shutdown(socket.SHUT_WR)
            asyncio.get_running_loop().call_later(STOP_SECONDS, worker.kill)

    async def _keep_running(self, number: int) -> None:
        node_id = ""
        while not self._is_stopping:
            began, predecessor, node_id = monotonic(), node_id, os.urandom(6).hex()
            worker = self._workers[number] = await self._start(number, node_id, predecessor)
            if self._is_stopping:
                self.stop()
            await self._listen(number, worker)
            del self._workers[number]
            status = await worker.process.wait()
            if not self._started[number].is_set():
                self.stop()
            elif status and not self._is_stopping:
                log.warning("worker %d ended with status %d, and is replaced", number + 1, status)
                await asyncio.sleep(began + RESTART_SECONDS - monotonic())
            elif not status:
                self._drain()

    async def _start(self, number: int, node_id: str, predecessor: str) -> _Worker:
        channel, theirs = socket.socketpair()
        with theirs:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "termgames.hosts.ssh.worker", stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )  # fmt: skip
            ids = node_id, predecessor, number, theirs.fileno()
            assert process.stdin
            process.stdin.write(pickle.dumps(Assignment(self._options, self._host_key, *ids)))
            process.stdin.close()
        channel.setblocking(False)
        log.info("worker %d is process %d", number + 1, process.pid)
        return _Worker(process, channel)

    async def _listen(self, number: int, worker: _Worker) -> None:
        """Until the worker has gone."""
        reader, writer = await asyncio.open_connection(sock=worker.channel)
        with suppress(ConnectionError, ValueError):
            while line := await self._next_status(worker, reader):
                worker.status, worker.heard_at = Status(*json.loads(line)), monotonic()
                self._started[number].set()
                if worker.status.draining and not self._is_stopping:
                    self._drain()
        writer.close()

    async def _next_status(self, worker: _Worker, reader: asyncio.StreamReader) -> bytes:
        try:
            async with asyncio.timeout(HUNG_SECONDS if worker.status else START_SECONDS):
                return await reader.readline()
        except TimeoutError:
            log.warning("process %d does not answer, and is killed", worker.process.pid)
            worker.kill()
            return b""

    def _drain(self) -> None:
        """A worker that was starting may have missed the host's notice."""
        self._is_stopping = True
        for worker in self._workers.values():
            worker.send(DRAIN)
