"""Brings the data of schema 2, where an owner was a key's fingerprint, to schema 3."""

from collections.abc import Iterator
from contextlib import suppress

from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.storage.sql import appearances, owners, players
from termgames.storage.sql.blobs import decompress, pack, unpack
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST

_OWNED = ("players", "skeletons", *owners.PLAY_TABLES)


def upgrade(sql: Connection) -> None:
    _give_owners_ids(sql)
    sql.execute(
        "UPDATE players SET (created, seen) ="
        " (SELECT strftime('%s', min(finished)), strftime('%s', max(finished))"
        " FROM scores WHERE owner = players.owner)"
    )
    _hide_names(sql)


def _give_owners_ids(sql: Connection) -> None:
    everyone = " UNION ".join(f"SELECT owner FROM {table}" for table in _OWNED)
    for (key,) in sql.execute(everyone).fetchall():
        if key not in ("", GUEST):
            query = "INSERT INTO player_keys (fingerprint, owner) VALUES (?, ?)"
            sql.execute(query, (key, owners.new()))
    for table, column in (*((table, "owner") for table in _OWNED), ("score_tables", "opened_by")):
        sql.execute(
            f"UPDATE {table} SET {column} ="
            f" (SELECT owner FROM player_keys WHERE fingerprint = {table}.{column})"
            f" WHERE {column} IN (SELECT fingerprint FROM player_keys)"
        )


def _hide_names(sql: Connection) -> None:
    """A name may have changed hands. Each player's own replays say which they had, and when."""
    in_round, ever = {}, {}
    for _, owner, run in _shared_rounds(sql):
        in_round[run.setup.seed, run.player] = ever[run.player] = owner
    for entry_id, _, run in _shared_rounds(sql):
        guesses = {
            name: in_round.get((run.setup.seed, name))
            or players.holder(sql, name)
            or ever.get(name)
            for name in appearances.account_names(run)
        }
        known = {name: owner for name, owner in guesses.items() if owner}
        hidden, stand_ins = appearances.hide(run, known)
        sql.execute("UPDATE replays SET run = ? WHERE id = ?", (pack(hidden), entry_id))
        for name, owner in known.items():
            appearances.add(sql, entry_id, stand_ins[name], owner)


def _shared_rounds(sql: Connection) -> Iterator[tuple[int, str, Run]]:
    for entry_id, owner in sql.execute(
        "SELECT id, owner FROM replays WHERE owner <> ''"
    ).fetchall():
        blob = scalar(sql, "SELECT run FROM replays WHERE id = ?", entry_id)
        with suppress(BadInput):  # a damaged one stays as it is
            if decompress(blob).count(b'"player":') > 1:  # far quicker than parsing them all
                yield entry_id, owner, unpack(blob)
