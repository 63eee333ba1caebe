"""Several workers on one port: this process deals out the connections, and replaces the dead.

Each worker has one socket to it. Connections go down that, and the worker's status comes back.
"""

import asyncio
import json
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
RESTART_SECONDS = 1  # at least, between two starts of a worker
CONNECTION, DRAIN = b"c", b"d"


class Assignment(NamedTuple):
    """What a worker reads from its standard input, where no other user can see it."""

    options: Options
    host_key: bytes
    node_id: str
    number: int
    channel: int  # a file descriptor


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process, channel: socket.socket) -> None:
        self.process, self.channel = process, channel
        self.status: Status | None = None
        self.heard_at = 0.0

    def send(self, kind: bytes, *descriptors: int) -> bool:
        if sys.platform != "win32":
            with suppress(OSError):  # it has just died, or is not reading
                return bool(socket.send_fds(self.channel, [kind], descriptors))
        return False


class Supervisor:
    def __init__(self, options: Options, host_key: bytes, arcade_id: str) -> None:
        self._options, self._host_key, self._id = options, host_key, arcade_id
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

    async def _keep_running(self, number: int) -> None:
        while not self._is_stopping:
            began = monotonic()
            worker = self._workers[number] = await self._start(number)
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

    async def _start(self, number: int) -> _Worker:
        channel, theirs = socket.socketpair()
        with theirs:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "termgames.hosts.ssh.worker", stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )  # fmt: skip
            node_id = f"{self._id}-{number + 1}"
            assert process.stdin
            process.stdin.write(
                pickle.dumps(
                    Assignment(self._options, self._host_key, node_id, number, theirs.fileno())
                )
            )
            process.stdin.close()
        channel.setblocking(False)
        log.info("worker %d is process %d", number + 1, process.pid)
        return _Worker(process, channel)

    async def _listen(self, number: int, worker: _Worker) -> None:
        """Until the worker has gone."""
        reader, writer = await asyncio.open_connection(sock=worker.channel)
        with suppress(ConnectionError, ValueError):
            async for line in reader:
                worker.status, worker.heard_at = Status(*json.loads(line)), monotonic()
                self._started[number].set()
                if worker.status.draining and not self._is_stopping:
                    self._drain()
        writer.close()

    def _drain(self) -> None:
        """A worker that was starting may have missed the host's notice."""
        self._is_stopping = True
        for worker in self._workers.values():
            worker.send(DRAIN)
