"""A bad link on loopback: delay with jitter, a limit on its rate, or sudden silence."""

import random
import select
import socket
import threading
import time
from collections import deque
from contextlib import suppress


class Relay:
    """Carries one connection. Like a real network, it takes all that it is given and queues it."""

    def __init__(self, to_port, delay=0.0, jitter=0.0):
        """`delay` is added each way."""
        self._to_port, self._delay, self._jitter = to_port, delay, jitter
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.rate = None  # bytes a second, toward the client
        self.is_cut = self._is_done = False
        self.backlog = self.most_backlog = 0  # bytes on their way to the client
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_done = True
        self._thread.join()
        self._listener.close()

    def _run(self):
        while not select.select([self._listener], [], [], 0.05)[0]:
            if self._is_done:
                return
        client, server = self._listener.accept()[0], socket.socket()
        server.connect(("127.0.0.1", self._to_port))
        with client, server, suppress(OSError):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._carry(client, server)

    def _carry(self, client, server):
        chance, free_at = random.Random(1), 0.0
        queues, open_ends = {client: deque(), server: deque()}, [client, server]
        while not self._is_done:
            for source in select.select(open_ends, [], [], 0.002)[0]:
                data, leaves = source.recv(256), time.monotonic()
                if not data:
                    open_ends.remove(source)
                if source is server:
                    self.backlog += len(data)
                    self.most_backlog = max(self.most_backlog, self.backlog)
                    if self.rate:
                        leaves = free_at = max(leaves, free_at) + len(data) / self.rate
                arrives = leaves + self._delay + chance.uniform(0, self._jitter)
                queues[client if source is server else server].append((arrives, data))
            for sink, queue in queues.items():
                while queue and queue[0][0] <= time.monotonic() and not self.is_cut:
                    if not (data := queue.popleft()[1]):
                        return
                    sink.sendall(data)
                    self.backlog -= len(data) if sink is client else 0
