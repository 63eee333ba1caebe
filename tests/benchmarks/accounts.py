"""What moderation and the upgrade to schema 3 cost: python -m tests.benchmarks.accounts

On SQLite, with 100,000 scores of 2,000 players and 40,000 replays, a quarter of them shared rounds.
"""

import os
import random
import sqlite3
import tempfile
import time
import zlib
from contextlib import closing, contextmanager

from termgames.storage.sql import database_path, migrations, open_store, tables
from termgames.storage.store import Table
from tests.storage.samples import BLOB, key
from tests.support import FIXTURES

SCORES, PLAYERS, TABLES, REPLAYS = 100_000, 2000, 10, 40_000
ROUND = (FIXTURES / "v2" / "chase-hunt-room.json").read_text()


def fill(sql):
    dice, names = random.Random(1), [f"player {number}" for number in range(PLAYERS)]
    migrations.create(sql, 2)
    for number in range(TABLES):
        tables.find_or_add(sql, Table("snake", f"mode {number}"), "", "")
    sql.executemany("INSERT INTO players VALUES (?, ?, ?, '')", ((key(n), n, n) for n in names))
    for entry_id in range(1, SCORES + 1):
        name, rival = dice.sample(names, 2)
        sql.execute(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, 'over', '2027-01-02T03:04:05Z', 1, 0)",
            (entry_id, entry_id, dice.randint(1, TABLES), key(name), name, dice.randrange(500)),
        )
        if entry_id <= REPLAYS:
            blob = BLOB if entry_id % 4 else shared_round(name, rival, entry_id)
            values = entry_id, key(name), entry_id, blob
            sql.execute("INSERT INTO replays VALUES (?, ?, ?, ?)", values)
    migrations.rebuild(sql)


def shared_round(name, rival, seed):
    text = ROUND.replace('"bo"', f'"{name}"').replace('"ada"', f'"{rival}"')
    return zlib.compress(text.replace('"seed":', f'"seed":{seed},"was":').encode())


@contextmanager
def timed(label):
    start, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{label}: {time.perf_counter() - start:.3f} s, CPU {time.process_time() - cpu:.3f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(database_path(folder))) as sql, sql:
            fill(sql)
        print(f"{os.path.getsize(database_path(folder)) / 1e6:.0f} MB")
        with closing(open_store(folder, server=True)) as store:
            with timed("migration"):
                store.tables()
            with timed("players"):
                store.moderation.players()
            with timed("rename"):
                store.moderation.rename("player 1", "renamed")
            with timed("merge"):
                store.accounts.link(key("player 2"), store.accounts.new_code(key("player 3")))
            with timed("forget"):
                store.moderation.forget("renamed")


if __name__ == "__main__":
    main()
