"""What the database costs: python -m tests.benchmarks.storage [costs] [writes] [backup]

Both databases sync to the disk, and start with 100,000 scores in ten tables, 40,000 replays and
10,000 saves, of 2,000 players.
"""

import multiprocessing
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from termgames.storage.sql import database_path, migrations, open_store, saves
from termgames.storage.sql.backup import backup, restore
from termgames.storage.store import Quota, StorageError, Table
from tests.storage.samples import BLOB, RUN, SLOT, result
from tests.support.postgres import Postgres

SCORES, SAVES, PLAYERS, SECONDS = 100_000, 10_000, 2000, 4
TABLES = [Table("snake", f"mode {number}") for number in range(10)]
QUOTA = Quota(1000, 10, 20)


def fill(folder):
    with closing(open_store(folder)) as store:
        for table in TABLES:
            store.record(result(0, table=table))
    dice = random.Random(1)
    with closing(sqlite3.connect(database_path(folder))) as sql, sql:
        sql.executemany(
            "INSERT INTO scores (token, table_id, owner, player, score, status, finished, is_final,"
            " is_protected) VALUES (?, ?, ?, 'p', ?, 'over', '2027-01-02T03:04:05Z', TRUE, FALSE)",
            (
                (dice.randbytes(12).hex(), n % 10 + 1, owner(dice), dice.randrange(500))
                for n in range(SCORES - len(TABLES))
            ),
        )
        sql.execute(
            "INSERT INTO replays SELECT id, owner, id, ? FROM scores WHERE id > ?",
            (BLOB, SCORES - 20 * PLAYERS),
        )
        for number in range(SAVES):
            saves.insert(sql, saves.Save(*saver(number), SLOT, BLOB, 1))
        migrations.rebuild(sql)


def owner(dice):
    return f"{dice.randrange(PLAYERS):016x}"


def saver(number):
    """A save's token and its owner."""
    return f"{number:024x}"[::-1], f"{number % PLAYERS:016x}"


def save(store, dice):
    store.save(*saver(dice.randrange(SAVES)), SLOT, RUN)


def score(store, dice, tables=TABLES):
    changes = {
        "token": dice.randbytes(12).hex(),
        "owner": owner(dice),
        "table": dice.choice(tables),
    }
    store.record(result(dice.randrange(500), **changes))


def mixture(store, dice):
    (score if dice.random() < 0.1 else save)(store, dice)


WRITES = {
    "saves": save,
    "scores": score,
    "scores in one table": partial(score, tables=TABLES[:1]),
    "nine saves to a score": mixture,
}
CALLS = {
    "save": save,
    "score": score,
    "top ten": lambda store, dice: store.top(TABLES[0], 10),
    "leaders": lambda store, dice: store.leaders(TABLES[0], 10),
    "placing": lambda store, dice: store.placing(TABLES[0], owner(dice), ""),
}


def backend_seconds(place, store):
    """The CPU time of the PostgreSQL process that serves a store."""
    if "://" not in place:
        return 0
    (pid,) = store._database.read(lambda sql: sql.execute("SELECT pg_backend_pid()").fetchone())
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def costs(name, place):
    dice, calls = random.Random(), 200
    with closing(open_store(place, server=True, quota=QUOTA)) as store:
        for label, call in CALLS.items():
            for _ in range(20):
                call(store, dice)
            theirs, ours, waits = backend_seconds(place, store), time.process_time(), []
            for _ in range(calls):
                start = time.perf_counter()
                call(store, dice)
                waits.append(time.perf_counter() - start)
            ours, theirs = time.process_time() - ours, backend_seconds(place, store) - theirs
            print(
                f"{name}, {label}: {1000 * statistics.median(waits):.2f} ms, with CPU of"
                f" {1000 * ours / calls:.2f} ms here and {1000 * theirs / calls:.2f} in PostgreSQL"
            )


def write_for_a_while(place, label):
    """Returns how long each write took, with its retries."""
    dice, waits = random.Random(), []
    with closing(open_store(place, server=True, quota=QUOTA)) as store:
        store.tables()
        end = (start := time.perf_counter()) + SECONDS
        while start < end:
            with suppress(StorageError):
                WRITES[label](store, dice)
                waits.append(time.perf_counter() - start)
                start += waits[-1]
    return waits


def writes(name, place):
    for label in WRITES:
        for processes in (1, 4, 16):
            with multiprocessing.Pool(processes) as pool:
                parts = pool.starmap(write_for_a_while, [(place, label)] * processes, 1)
            waits = [wait for part in parts for wait in part]
            print(
                f"{name}, {label}, {processes} processes: {len(waits) / SECONDS:.0f} a second,"
                f" the slowest in {max(waits):.2f} s"
            )


def backups(name, place):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "backup.zip")
        for action in (backup, restore):
            start, cpu = time.perf_counter(), time.process_time()
            action(place, str(file))
            print(
                f"{name}, {action.__name__}: {time.perf_counter() - start:.1f} s, with CPU of"
                f" {time.process_time() - cpu:.1f} s here; {file.stat().st_size / 1e6:.1f} MB"
            )


def main():
    parts = {"backup": backups, "costs": costs, "writes": writes}
    with tempfile.TemporaryDirectory() as folder, Postgres(fsync="on") as postgres:
        fill(folder)
        restore(url := postgres.new_database(), database_path(folder))
        for part in sys.argv[1:] or parts:
            for name, place in (("SQLite", folder), ("PostgreSQL", url)):
                parts[part](name, place)


if __name__ == "__main__":
    main()
