"""A real server and asyncssh's clients, all in the test's own event loop."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from itertools import count

import asyncssh

from termgames.hosts.ssh.limits import Limits
from termgames.hosts.ssh.listener import accept, bind
from termgames.hosts.ssh.node import ArcadeNode
from termgames.hosts.ssh.options import Options
from termgames.storage import places
from tests.support import PATIENCE
from tests.support.emulator import Emulator

NUMBERS = count()


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


KEY, HOST_KEY = new_key(), new_key()


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), PATIENCE))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


class Client(asyncssh.SSHClientSession):
    def __init__(self):
        self.terminal = Emulator()

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, _):
        if (answers := self.terminal.feed(data)) and not self.channel.is_closing():
            self.channel.write(answers)

    def send(self, keys):
        self.channel.write(keys.encode())
        return self

    async def sees(self, text):
        await until(lambda: text in self.terminal.text.replace("\n", ""))
        return self

    async def exit_status(self):
        await self.channel.wait_closed()
        return self.channel.get_exit_status()


class Arcade:
    def __init__(self, node, port):
        self.node, self.server, self.port, self.connections = node, node.server, port, []

    async def connect(self, key=None, **options):
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, known_hosts=None, config=None, agent_path=None,
            password="", **{"username": "player", "client_keys": key and [key]} | options,
        )  # fmt: skip
        self.connections.append(connection)
        return connection

    async def play(self, command, key=None, user="player", source="127.0.0.1", **options):
        options = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None} | options
        connection = await self.connect(key, username=user, local_addr=(source, 0))
        return (await connection.create_session(Client, command, **options))[1]

    @property
    def games(self):
        return [player.session.scenes[-1].game for player in self.server.players]


@asynccontextmanager
async def arcade(options={}, **limits):  # noqa: B006 (it is never changed)
    options = Options(places.server_folder(), limits=Limits(**limits), **options)
    node = ArcadeNode(options, HOST_KEY, f"node {next(NUMBERS)}")
    await node.start()
    (listening,) = bind("127.0.0.1", 0)
    node.background(accept(listening, node.handshakes.take))
    host = Arcade(node, listening.getsockname()[1])
    try:
        yield host
    finally:
        for connection in host.connections:
            connection.abort()
        await node.close()
