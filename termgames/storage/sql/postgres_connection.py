"""A connection to PostgreSQL that takes the queries as they are written, and never hangs."""

import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Thread
from typing import Any

import psycopg
from psycopg.abc import RV, Buffer, PQGen
from psycopg.adapt import Dumper, Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import Int8Dumper, IntLoader

from termgames.engine.errors import BadInput
from termgames.storage.sql import urls
from termgames.storage.store import StorageError

CONNECT_SECONDS = 3  # for each host
RECONNECT_SECONDS = 1.5  # that a call waits for a new connection
PROBE_SECONDS = 0.1  # the same, once an outage has begun
REST_SECONDS = 0.25  # after a failure to connect, in which calls fail without trying

# The URL's own options override these. The probes keep a firewall from dropping an idle link.
_DEFAULTS = {
    "connect_timeout": CONNECT_SECONDS,
    "fallback_application_name": "termgames",
    "keepalives_idle": 20,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
# libpq gives no code for a failure to connect.
_LASTING = re.compile(
    "authentication|password|not exist|pg_hba|permi|invalid|bad value|required|certificate"
)
NO_ANSWER = "PostgreSQL does not answer"


class Silent(psycopg.OperationalError):
    """A statement had no answer in time, so its connection has been closed."""


class PostgresConnection:
    def __init__(self, parameters: dict[str, Any], patience: float) -> None:
        """`patience` is how many seconds a statement may take."""
        self.raw = _TimedConnection.connect(
            autocommit=True, cursor_factory=psycopg.RawCursor, **parameters
        )
        self.raw.patience = patience
        adapters = self.raw.adapters
        adapters.register_dumper(int, Int8Dumper)
        adapters.register_loader("numeric", IntLoader)  # which is what `sum` gives
        adapters.register_dumper(str, _TextDumper)
        adapters.register_loader("text", _TextLoader)

    def execute(self, query: str, values: Sequence[Any] = (), /) -> psycopg.Cursor[Any]:
        return self.raw.execute(_numbered(query), values)

    def script(self, statements: str) -> Any:
        """Run statements in one round trip. Returns the last one's first value, if it has any."""
        cursor = self.raw.execute(statements, prepare=False)
        while cursor.nextset():
            pass
        row = cursor.fetchone() if cursor.description else None
        return row[0] if row else None

    @contextmanager
    def waiting(self, seconds: float) -> Iterator[None]:
        """For statements that may take longer than usual."""
        usual, self.raw.patience = self.raw.patience, max(seconds, self.raw.patience)
        try:
            yield
        finally:
            self.raw.patience = usual

    def close(self) -> None:
        self.raw.close()


class Connector:
    """Connects on a thread, so that during an outage calls fail at once and do not each wait."""

    def __init__(self, url: str, patience: float) -> None:
        self._parameters = {**_DEFAULTS, **_parse(url), "client_encoding": "UTF8"}
        self._patience = patience
        self._attempt: Future[PostgresConnection] | None = None
        self._wait_until = self._rest_until = 0.0
        self._is_down = self._has_connected = False

    def connect(self) -> PostgresConnection:
        now = time.monotonic()
        if not self._attempt or (_has_failed(self._attempt) and now >= self._rest_until):
            self._attempt = Future()
            self._wait_until = now + (PROBE_SECONDS if self._is_down else self._first_wait())
            Thread(target=self._run, args=[self._attempt], name="connect", daemon=True).start()
        wait([self._attempt], max(0, self._wait_until - now))
        self._is_down = True
        if not self._attempt.done():
            raise StorageError(NO_ANSWER, is_transient=True)
        if error := self._attempt.exception():
            # Once it has worked, even a refused password may pass, so the waiting scores stay.
            raise StorageError(str(error), self._has_connected or not _LASTING.search(str(error)))
        sql, self._attempt = self._attempt.result(), None
        self._is_down, self._has_connected = False, True
        return sql

    def rest(self, seconds: float) -> None:
        """Fail for a while without trying. A server can take connections and answer nothing."""
        self._attempt = Future()
        self._attempt.set_exception(StorageError(NO_ANSWER))
        self._rest_until = time.monotonic() + seconds

    def close(self) -> None:
        if self._attempt:
            self._attempt.add_done_callback(_abandon)
        self._attempt, self._is_down = None, False

    def _first_wait(self) -> float:
        """At the start there is time to try each host, and nobody is waiting to play."""
        hosts = str(self._parameters.get("host")).count(",") + 1
        return RECONNECT_SECONDS if self._has_connected else CONNECT_SECONDS * hosts + 1

    def _run(self, attempt: Future[PostgresConnection]) -> None:
        try:
            attempt.set_result(PostgresConnection(self._parameters, self._patience))
        except Exception as error:  # it belongs to whoever waits, not to this thread
            self._rest_until = time.monotonic() + REST_SECONDS
            attempt.set_exception(StorageError(f"cannot connect to PostgreSQL: {_cause(error)}"))


class _TimedConnection(psycopg.Connection[Any]):
    """No setting of libpq's or of TCP's notices a server that is frozen."""

    patience = float(CONNECT_SECONDS)

    def wait(self, gen: PQGen[RV], *arguments: Any, **options: Any) -> RV:
        return super().wait(self._timed(gen), *arguments, **options)

    def _timed(self, steps: PQGen[RV]) -> PQGen[RV]:
        """While nothing is ready, psycopg resumes this with 0 ten times a second."""
        deadline = time.monotonic() + self.patience
        try:
            wanted = next(steps)
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = steps.send(ready)
        except StopIteration as finished:
            value: RV = finished.value
            return value
        self.pgconn.finish()
        raise Silent


class _TextDumper(Dumper):
    """PostgreSQL's text cannot hold NUL, as SQLite's can. This escape keeps texts in order."""

    def dump(self, obj: str) -> bytes:
        return obj.encode().replace(b"\1", b"\1\2").replace(b"\0", b"\1\1")


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace("\1\1", "\0").replace("\1\2", "\1")


@lru_cache(maxsize=1024)
def _numbered(query: str) -> str:
    """With $1, $2 and so on for each `?` that is not in a string or a comment."""
    numbers = iter(range(1, len(query)))
    return re.sub(
        r"'[^']*'|--.*|\?",
        lambda found: f"${next(numbers)}" if found[0] == "?" else found[0],
        query,
    )


def _parse(url: str) -> dict[str, Any]:
    urls.check(url)
    with suppress(psycopg.Error, UnicodeError):  # whose messages quote the URL
        parameters = conninfo_to_dict(url)
        if all(str(value).isprintable() or "password" in key for key, value in parameters.items()):
            return parameters
    raise BadInput(urls.MALFORMED)


def _has_failed(attempt: Future[PostgresConnection]) -> bool:
    return attempt.done() and attempt.exception() is not None


def _abandon(attempt: Future[PostgresConnection]) -> None:
    if not _has_failed(attempt):
        attempt.result().close()


def _cause(error: Exception) -> str:
    """libpq's reason, without what it quotes: a slip in a URL can put a password in any part."""
    lines = str(error).split("\n")  # one or more for each address that it tried
    line = next((each for each in lines if "FATAL:" in each), lines[0])
    line = re.sub(
        r"^(.*?FATAL:|connection (failed|is bad): (connection to .*? failed: )?)", "", line
    )
    return re.sub(r""":? ?["'].*["']""", "", line).strip()
