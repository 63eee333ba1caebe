"""Stock asyncssh with AES-GCM: it takes keys, and writes fixed bytes to each client at a rate."""

import asyncio
import sys
from contextlib import suppress

import asyncssh

channels = set()


class Session(asyncssh.SSHServerSession):
    def connection_made(self, channel):
        self.channel = channel

    def exec_requested(self, command):
        return True

    def session_started(self):
        channels.add(self.channel)

    def connection_lost(self, error):
        channels.discard(self.channel)


class Server(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def session_requested(self):
        return Session()


async def main(size, rate):
    listener = await asyncssh.listen(
        "127.0.0.1", 0, server_factory=Server, encoding=None, line_editor=False, config=None,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encryption_algs=["aes128-gcm@openssh.com"],
    )  # fmt: skip
    print(f"ssh -p {listener.get_port()}", flush=True)
    loop, frame = asyncio.get_running_loop(), b"x" * size
    due = loop.time()
    while True:
        await asyncio.sleep((due := due + 1 / rate) - loop.time())
        for channel in channels:
            with suppress(BrokenPipeError):
                channel.write(frame)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:3])))
