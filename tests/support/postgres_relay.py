"""A link to PostgreSQL on loopback that can drop all packets, or lose the answer to a commit."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class PostgresRelay:
    def __init__(self, url):
        self._port = urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self.is_dropping = False  # a connection that loses bytes is silent from then on
        self.loses = lambda: False  # asked at each commit, whose answer then goes with the link
        self._peers, self._silent, self._doomed = {}, set(), set()
        self._is_done = False
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_done = True
        self._thread.join()
        for end in (self._listener, *self._peers):
            end.close()

    def forget_connections(self):
        """As a firewall does to idle ones, without a word to either end."""
        self._silent |= {*self._peers}

    def _run(self):
        while not self._is_done:
            heard = [self._listener, *(self._peers.keys() - self._silent)]
            for source in select.select(heard, [], [], 0.02)[0]:
                with suppress(OSError):
                    self._accept() if source is self._listener else self._carry(source)

    def _accept(self):
        client = self._listener.accept()[0]
        server = socket.create_connection(("127.0.0.1", self._port))
        self._peers |= {client: server, server: client}
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _carry(self, source):
        sink, data = self._peers[source], b""
        if self.is_dropping or source in self._silent:
            self._silent |= {source, sink}
            return
        with suppress(ConnectionError):
            data = source.recv(2**16)
        if not data or source in self._doomed:
            self._silent |= {source, sink}
            source.close(), sink.close()
            return
        if b"COMMIT\0" in data and data.startswith(b"Q") and self.loses():
            self._doomed.add(sink)
        sink.sendall(data)
