"""A PostgreSQL database: its schema, its transactions and their retries, and its errors."""

import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from zlib import crc32

import psycopg
from psycopg import errors

from termgames.engine.errors import BadInput
from termgames.storage.sql import schema
from termgames.storage.sql.database import (
    BEING_RESTORED,
    SHORT_LOCK_SECONDS,
    UNSTORABLE,
    Connection,
    Database,
)
from termgames.storage.sql.postgres_connection import (
    NO_ANSWER,
    Connector,
    PostgresConnection,
    Silent,
)
from termgames.storage.store import StorageError, T

TRIES = 8  # beside other writes, after which a write runs alone so that it cannot starve
QUEUES = 32  # empty tables, which are there to be locked
BACKOFF_SECONDS = 0.004  # the longest pause after one conflict. It grows with each
ROW_LOCK_SECONDS = 0.1  # a longer wait may be a deadlock, which PostgreSQL takes a second to find
LEAST_LOCK_SECONDS = 1.5
ANSWER_SECONDS = 1.0  # for a statement, besides its wait for a lock
CREATE_SECONDS = 20  # for the schema, which another server may be making

# Advisory locks. Every server's connection shares the second.
CREATING, SERVING = 0x7465726D_00000001, 0x7465726D_00000002

_OWN_SCHEMA = f"""
    CREATE TABLE arcade (version INTEGER NOT NULL, host_key BYTEA);
    INSERT INTO arcade (version) VALUES ({schema.VERSION});
    {"".join(f"CREATE TABLE queue_{number} ();" for number in range(QUEUES))}
    CREATE OR REPLACE FUNCTION unix_time() RETURNS BIGINT LANGUAGE sql STABLE
        AS 'SELECT floor(extract(epoch FROM statement_timestamp()))::BIGINT'"""
_CONFLICTS = (
    errors.SerializationFailure,
    errors.DeadlockDetected,
    errors.LockNotAvailable,
    errors.UniqueViolation,
)
# SQLSTATEs: the connection, a standby, a stalled transaction, a rollback, resources, a lock, an
# operator, and the disk.
_TRANSIENT = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58")


class _Kind(NamedTuple):
    """Of transaction. It locks tables first, because that alone comes before its snapshot."""

    begin: str
    lock: str  # the mode in which it locks the table `arcade`
    queue: str = ""
    is_impatient: bool = False  # with the locks of rows

    def statements(self, lock_wait: float) -> str:
        steps = [f"BEGIN ISOLATION LEVEL {self.begin}", _lock_timeout(lock_wait)]
        if self.queue:
            steps += [f"LOCK queue_{crc32(ascii(self.queue).encode()) % QUEUES} IN EXCLUSIVE MODE"]
        steps += [f"LOCK arcade IN {self.lock} MODE"]
        if self.is_impatient:
            steps += [_lock_timeout(min(lock_wait, ROW_LOCK_SECONDS))]
        return "; ".join([*steps, "SELECT version FROM arcade"])


_READ = _Kind("REPEATABLE READ READ ONLY", "ACCESS SHARE")
_WRITE = _Kind("SERIALIZABLE", "ROW SHARE")
_UPDATE = _Kind("READ COMMITTED; SET LOCAL synchronous_commit = off", "ROW SHARE")
_ALONE = _Kind("READ COMMITTED", "ACCESS EXCLUSIVE")


class PostgresDatabase(Database):
    """Connects on first use, and again whenever the connection has gone."""

    def __init__(self, url: str, *, is_server: bool, create: bool, lock_seconds: float) -> None:
        self._is_server, self._create = is_server, create
        self._lock_seconds = max(lock_seconds, LEAST_LOCK_SECONDS)
        self._patience = self._lock_seconds + ANSWER_SECONDS
        self._connector = Connector(url, self._patience)
        self._sql: PostgresConnection | None = None
        self._locked_out_until = 0.0

    def read(self, work: Callable[[Connection], T]) -> T:
        with self._translating_errors():
            return self._transact(_READ, work)

    def write(self, work: Callable[[Connection], T], queue: str = "") -> T:
        return self._retry(_WRITE._replace(queue=queue), work)

    def update(self, work: Callable[[Connection], T]) -> T:
        return self._retry(_UPDATE, work)

    def alone(self, work: Callable[[PostgresConnection], T]) -> T:
        """Once, and with even readers kept out."""
        with self._translating_errors():
            return self._transact(_ALONE, work)

    def take_warning(self) -> str:
        return ""

    def close(self) -> None:
        self._connector.close()
        self._disconnect()

    def _retry(self, kind: _Kind, work: Callable[[Connection], T]) -> T:
        with self._translating_errors():
            for tried in range(1, TRIES + 1):
                with suppress(*_CONFLICTS):
                    return self._transact(kind._replace(is_impatient=True), work)
                time.sleep(random.uniform(0, BACKOFF_SECONDS * tried))
            return self._transact(kind._replace(lock="EXCLUSIVE"), work)

    def _transact(self, kind: _Kind, work: Callable[[PostgresConnection], T]) -> T:
        try:
            with self._translating_errors():  # so that a long wait for these locks is not retried
                sql = self._begin(kind.statements(self._lock_wait()))
            value = work(sql)
            sql.script("COMMIT")
        except BaseException:
            self._roll_back()
            raise
        return value

    def _begin(self, statements: str) -> PostgresConnection:
        is_old = self._sql is not None
        sql = self._sql or self._open()
        try:
            version = sql.script(statements)
        except errors.UndefinedTable:
            sql.script("ROLLBACK")
            self._create_schema(sql)
            version = sql.script(statements)
        except psycopg.Error:
            if not (is_old and sql.raw.closed):
                raise
            self._disconnect()  # it died while it was idle
            return self._begin(statements)
        if version != schema.VERSION:  # no earlier one was ever on PostgreSQL
            raise StorageError("the database is from a newer termgames")
        return sql

    def _open(self) -> PostgresConnection:
        sql = self._connector.connect()
        try:
            if sql.raw.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
                raise StorageError("the database's encoding must be UTF8")
            # A machine that vanishes must give up its locks. A scan of a whole table, however
            # small, would conflict with every write to it. Those that remain would set off the JIT.
            sql.script(
                f"SET idle_in_transaction_session_timeout = {round(2000 * self._patience)};"
                " SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5;"
                " SET tcp_keepalives_count = 3; SET enable_seqscan = off; SET jit = off"
            )
            is_shut_out = f"SELECT NOT pg_try_advisory_lock_shared({SERVING})"
            if self._is_server and sql.script(is_shut_out):
                raise StorageError(BEING_RESTORED, is_transient=True)
        except BaseException:
            sql.close()
            raise
        self._sql = sql
        return sql

    def _create_schema(self, sql: PostgresConnection) -> None:
        if not self._create:
            raise StorageError("there is no arcade in this database")
        with sql.waiting(CREATE_SECONDS):
            sql.script(
                f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({CREATING})"
            )
            if "arcade" not in table_names(sql):
                sql.script(_OWN_SCHEMA)
                create_tables(sql)
            sql.script("COMMIT")

    def _roll_back(self) -> None:
        if self._sql:
            try:
                self._sql.raw.rollback()
            except psycopg.Error:
                self._disconnect()

    def _disconnect(self) -> None:
        if self._sql:
            self._sql.close()
            self._sql = None

    def _lock_wait(self) -> float:
        is_locked_out = time.monotonic() < self._locked_out_until
        return SHORT_LOCK_SECONDS if is_locked_out else self._lock_seconds

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (errors.NumericValueOutOfRange, UnicodeEncodeError):
            raise BadInput(UNSTORABLE) from None
        except errors.LockNotAvailable:
            self._locked_out_until = time.monotonic() + self._lock_seconds
            raise StorageError("database is locked", is_transient=True) from None
        except Silent:
            self._disconnect()
            self._connector.rest(ANSWER_SECONDS)
            raise StorageError(NO_ANSWER, is_transient=True) from None
        except psycopg.Error as error:
            if isinstance(error, errors.ReadOnlySqlTransaction):
                self._disconnect()  # after a failover, the URL may lead to another server
            raise _translate(error) from None


def table_names(sql: Connection) -> set[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(FALSE))"
    return {name for (name,) in sql.execute(query)}


def create_tables(sql: Connection) -> None:
    """As on SQLite, every number has 64 bits, and texts are in the order of their bytes."""
    serial = "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"
    for statement in schema.STATEMENTS:
        wide = re.sub(r"\bINTEGER\b", "BIGINT", statement.format(serial=serial, blob="BYTEA"))
        sql.execute(re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', wide))


def _lock_timeout(seconds: float) -> str:
    return f"SET LOCAL lock_timeout = {round(seconds * 1000)}"


def _translate(error: psycopg.Error) -> StorageError:
    if error.sqlstate:
        return StorageError(str(error.diag.message_primary), error.sqlstate.startswith(_TRANSIENT))
    if isinstance(error, psycopg.OperationalError):
        return StorageError("the connection to PostgreSQL was lost", is_transient=True)
    return StorageError(str(error).partition("\n")[0])
