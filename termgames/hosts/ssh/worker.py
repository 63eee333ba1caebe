"""One of `serve --workers`' processes. The supervisor runs this module."""

import asyncio
import json
import pickle
import socket
import sys

import asyncssh

from termgames.engine.errors import BadInput, Failure
from termgames.hosts.ssh.node import ArcadeNode
from termgames.hosts.ssh.process import prepare_process, watch_signals
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.supervisor import DRAIN, STATUS_SECONDS, Assignment

assert sys.platform != "win32"
ORPHANED = 1  # as an exit status


async def work(assignment: Assignment) -> int:
    options, key, node_id, predecessor, number, descriptor = assignment
    loop, channel = asyncio.get_running_loop(), socket.socket(fileno=descriptor)
    channel.setblocking(False)
    stopped = watch_signals()
    node = ArcadeNode(options, asyncssh.import_private_key(key), node_id)

    def receive() -> None:
        try:
            kind, descriptors, *_ = socket.recv_fds(channel, 1, 1)
        except ConnectionError:
            kind, descriptors = b"", []
        for each in descriptors:
            node.handshakes.take(socket.socket(fileno=each))
        if kind == DRAIN:
            node.moderation.is_draining.set()
        elif not kind:  # the supervisor is stopping, or has been killed
            loop.remove_reader(channel)
            stopped.put_nowait(ORPHANED)

    async def report() -> None:
        while True:
            await loop.sock_sendall(channel, json.dumps(node.status()).encode() + b"\n")
            await asyncio.sleep(STATUS_SECONDS)

    try:
        await node.start(number, predecessor)
        loop.add_reader(channel, receive)
        node.background(report())
        return await node.run(stopped)
    finally:
        await node.close()


def main() -> int:
    assignment: Assignment = pickle.load(sys.stdin.buffer)
    prepare_process(f"[{assignment.number + 1}] ")
    try:
        return asyncio.run(work(assignment))
    except (BadInput, Failure) as error:
        log.error("%s", error)
        return 1


if __name__ == "__main__":
    sys.exit(main())
