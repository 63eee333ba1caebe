"""Runs, results and databases for the storage tests."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from itertools import count

from termgames.engine.inputs import Input
from termgames.engine.run import Run, parse_run
from termgames.storage.cluster import Node
from termgames.storage.sql import retention, tables
from termgames.storage.store import Result, Slot, Table
from tests.support import FIXTURES

TABLE = Table("snake", "classic")
PRACTICE = TABLE._replace(kind="practice")
ONLINE = Table("snake", "arena", "online")
DAILY = Table("snake", "classic", "daily", "2027-03-14 fog")
SLOT = Slot("snake", "classic", "")
RUN = parse_run((FIXTURES / "v1" / "snake-classic.json").read_bytes())
BLOB = zlib.compress(RUN.to_json())
_tokens = count()


def result(score, **changes):
    token = f"token {next(_tokens)}"
    return Result(token, TABLE, "label", "", "p", score, "over", RUN)._replace(**changes)


def checkpoint(score, **changes):
    return result(score, run=None, is_final=False, status="playing", **changes)


def scores(store, table=TABLE):
    return [entry.score for entry in store.top(table, 10**6)]


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def write_schema_1(path, boards=(), saves=(), players=()):
    """The released database, with these rows in place of its own.

    A table is (game, mode, label, its scores), and a save is (slot, blob).
    """
    shutil.copyfile(FIXTURES / "v1" / "termgames.db", path)
    with closing(sqlite3.connect(path)) as sql, sql:
        for name in ("boards", "scores", "tallies", "replays", "saves", "sqlite_sequence"):
            sql.execute(f"DELETE FROM {name}")
        for *named, points in boards:
            values = (*named, len(points))
            board = sql.execute("INSERT INTO boards VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
            for score in points:
                entry = sql.execute(
                    "INSERT INTO scores VALUES (NULL, ?, ?, 'key', 'ann', ?, 'over', '2027-01-02')",
                    (f"old {next(_tokens)}", board, score),
                ).lastrowid
                sql.execute("INSERT INTO replays VALUES (?, 'key', 1, 0, ?)", (entry, BLOB))
        for number, (slot, blob) in enumerate(saves):
            sql.execute("INSERT INTO saves VALUES (?, '', ?, ?, 5)", (f"save {number}", slot, blob))
        for owner, name, settings in players:
            values = (owner, name, name.casefold(), settings)
            sql.execute("INSERT INTO players VALUES (?, ?, ?, ?)", values)


def write_schema_2(path, players=(), results=()):
    """The released database, with these rows too. A player is (key, name, settings)."""
    shutil.copyfile(FIXTURES / "v2" / "termgames.db", path)
    with closing(sqlite3.connect(path)) as sql, sql:
        for owner, name, settings in players:
            values = (owner, name, name.casefold(), settings)
            sql.execute("INSERT INTO players VALUES (?, ?, ?, ?)", values)
        for day, each in enumerate(results, 1):
            table_id = tables.find_or_add(sql, each.table, each.label, each.owner)
            entry_id = sql.execute(
                "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, 'over', ?, TRUE, TRUE)",
                (each.token, table_id, *each[3:6], f"1970-01-{day:02}T00:00:00Z"),
            ).lastrowid
            retention.add_replay(sql, entry_id, each.owner, zlib.compress(each.run.to_json()))
        tables.recount(sql)


def key(label):
    """A fingerprint."""
    return f"SHA256:{label:A<43}"


def join(store, name, *more_keys):
    """Make an account whose first key is `key(name)`. Returns its owner."""
    owner = store.sign_in(key(name), name).owner
    for label in more_keys:
        store.accounts.link(key(label), store.accounts.new_code(key(name)))
    return owner


def shared_round(owner, player, *others, score=1, seed=1):
    """A result whose replay has all these names, seat by seat."""
    names = (player, *others)
    commands = [(seat, Input(player=name)) for seat, name in enumerate(names)]
    setup = RUN.setup._replace(seats=len(names), seed=seed)
    run = Run(setup, [1] * len(names), commands, 5, score, player)
    return result(score, owner=owner, player=player, table=ONLINE, run=run)


def seated(run):
    return [given.player for _, given in run.commands if given.player]


def notices(store):
    return list(store.cluster.news(Node("a node", "")).notices.values())
