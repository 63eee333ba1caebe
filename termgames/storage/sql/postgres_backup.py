"""Takes an arcade out of PostgreSQL, and puts one into it."""

from collections.abc import Callable, Collection
from contextlib import closing

from termgames.storage.sql import postgres
from termgames.storage.sql.cluster import SqlCluster
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.sql.postgres import PostgresDatabase
from termgames.storage.sql.postgres_connection import PostgresConnection
from termgames.storage.sql.snapshot import PASSING_TABLES, Snapshot, lasting_tables
from termgames.storage.store import StorageError

LOCK_SECONDS = 30
BATCH_ROWS = 2000
_RUNNING = "a server is running, or was a few seconds ago: stop every one first"


class PostgresArcade:
    def __init__(self, url: str) -> None:
        self._url = url

    def host_key(self, new: bytes) -> bytes:
        def work(sql: Connection) -> bytes:
            sql.execute("UPDATE arcade SET host_key = ? WHERE host_key IS NULL", (new,))
            return _stored_key(sql)

        with closing(self._open(create=True, lock_seconds=5)) as database:
            return database.write(work)

    def export(self, snapshot: Snapshot) -> None:
        with closing(self._open(create=False)) as database:
            database.read(lambda sql: _export(sql, snapshot, lasting_tables()))

    def replace(self, snapshot: Snapshot, keep: Callable[[Snapshot], None]) -> str:
        def work(sql: PostgresConnection) -> None:
            _shut_servers_out(sql)
            with closing(Snapshot()) as old:
                _export(sql, old, lasting_tables().keys() & postgres.table_names(sql))
                keep(old)
            _import(sql, snapshot)

        with closing(self._open(create=True)) as database:
            # Before the lock, which would hold a server up. One that reported may be reconnecting.
            database.read(_shut_servers_out)
            if "nodes" in database.read(postgres.table_names) and SqlCluster(database).nodes():
                raise StorageError(_RUNNING)
            database.alone(work)
        return ""

    def _open(self, *, create: bool, lock_seconds: float = LOCK_SECONDS) -> PostgresDatabase:
        return PostgresDatabase(
            self._url, is_server=False, create=create, lock_seconds=lock_seconds
        )


def _shut_servers_out(sql: Connection) -> None:
    if not scalar(sql, "SELECT pg_try_advisory_xact_lock(?)", postgres.SERVING):
        raise StorageError(_RUNNING)


def _stored_key(sql: Connection) -> bytes:
    return scalar(sql, "SELECT host_key FROM arcade") or b""


def _export(sql: Connection, snapshot: Snapshot, tables: Collection[str]) -> None:
    sql.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # it waits for our disk
    sql.execute("SET LOCAL enable_seqscan = on")
    snapshot.host_key = _stored_key(sql)
    for table in tables:
        columns, serial = lasting_tables()[table]
        sql.execute(f"DECLARE all_{table} CURSOR FOR SELECT {', '.join(columns)} FROM {table}")
        while rows := sql.execute(f"FETCH {BATCH_ROWS} FROM all_{table}").fetchall():
            snapshot.insert(table, rows)
        sql.execute(f"CLOSE all_{table}")
        if serial:
            sequence = scalar(sql, "SELECT pg_get_serial_sequence(?, ?)", table, serial)
            last_id = scalar(sql, f"SELECT last_value FROM {sequence} WHERE is_called")
            snapshot.reserve_ids(table, last_id or 0)


def _import(sql: PostgresConnection, snapshot: Snapshot) -> None:
    sql.execute(f"DROP TABLE IF EXISTS {', '.join([*lasting_tables(), *PASSING_TABLES])}")
    postgres.create_tables(sql)
    for table, (columns, serial) in lasting_tables().items():
        with sql.raw.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in snapshot.rows(table):
                copy.write_row(row)
        if serial and (last_id := snapshot.last_id(table)):
            sql.execute("SELECT setval(pg_get_serial_sequence(?, ?), ?)", (table, serial, last_id))
        sql.execute(f"ANALYZE {table}")
    if snapshot.host_key:
        sql.execute("UPDATE arcade SET host_key = ?", (snapshot.host_key,))
