"""Creates the schema in a SQLite database, or brings an earlier one up to date."""

from termgames.storage.sql import labels, players, retention, saves, schema, tables
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import StorageError

# The tables of version 1 that hold more than can be worked out from the others.
_SCHEMA_1 = (
    """CREATE TABLE boards (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, mode TEXT NOT NULL, variant TEXT NOT NULL)""",
    """CREATE TABLE scores (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE, board INTEGER NOT NULL,
        owner TEXT NOT NULL, player TEXT NOT NULL, score INTEGER NOT NULL, status TEXT NOT NULL,
        finished TEXT NOT NULL)""",
    """CREATE TABLE replays (
        id INTEGER PRIMARY KEY, owner TEXT NOT NULL, is_recent INTEGER NOT NULL,
        run BLOB NOT NULL)""",
    """CREATE TABLE saves (
        token TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, slot TEXT NOT NULL, run BLOB NOT NULL,
        ticks INTEGER NOT NULL)""",
    """CREATE TABLE players (
        owner TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        settings TEXT NOT NULL DEFAULT '')""",
)


def version_of(sql: Connection) -> int:
    """0 is an empty database."""
    version: int = scalar(sql, "PRAGMA user_version")
    if version > schema.VERSION:
        raise StorageError("the database is from a newer termgames")
    return version


def create(sql: Connection, version: int = schema.VERSION) -> None:
    _apply(sql, {1: _SCHEMA_1, 2: schema.SECOND}.get(version, schema.STATEMENTS), version)


def _apply(sql: Connection, statements: tuple[str, ...], version: int) -> None:
    for statement in statements:
        sql.execute(statement.format(serial="INTEGER PRIMARY KEY AUTOINCREMENT", blob="BLOB"))
    sql.execute(f"PRAGMA user_version = {version}")


def migrate(sql: Connection) -> None:
    """Call in a transaction that holds the write lock."""
    match version_of(sql):
        case 0:
            create(sql)
        case 1:
            _migrate_from_1(sql)
            _migrate_from_2(sql)
        case 2:
            _migrate_from_2(sql)


def rebuild(sql: Connection) -> None:
    """Work out all that follows from the scores and the players."""
    tables.recount(sql)
    retention.review_all(sql)
    players.index_all_names(sql)


def last_id(sql: Connection, table: str = "scores") -> int:
    """The highest that a table has given out, even if that row has gone."""
    return scalar(sql, "SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0


def reserve_ids(sql: Connection, highest: int, table: str = "scores") -> None:
    """No new row gets an id up to `highest`: people may still have an old score's id."""
    used = last_id(sql, table)
    sql.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
    sql.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(used, highest)))


def _migrate_from_2(sql: Connection) -> None:
    from termgames.storage.sql.upgrade_accounts import upgrade  # not on every start

    _apply(sql, schema.ADDED_IN_THIRD, 3)
    upgrade(sql)


def _migrate_from_1(sql: Connection) -> None:
    highest_id = last_id(sql)
    old_tables = ("boards", "scores", "replays", "saves", "players")
    sql.execute("DROP TABLE IF EXISTS tallies")
    for name in old_tables:
        sql.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    create(sql, 2)
    sql.execute("INSERT INTO players SELECT owner, name, folded_name, settings FROM old_players")
    sql.execute(
        "INSERT INTO scores SELECT id, token, board, owner, player, score, status, finished,"
        " TRUE, FALSE FROM old_scores"
    )
    sql.execute(
        "INSERT INTO replays"
        " SELECT id, owner, CASE WHEN is_recent THEN id END, run FROM old_replays"
    )
    for table_id, game, mode, label in sql.execute(
        "SELECT id, game, mode, variant FROM old_boards ORDER BY id"
    ):
        _migrate_table(sql, table_id, game, mode, label)
    for token, owner, slot, blob, ticks in sql.execute(
        "SELECT token, owner, slot, run, ticks FROM old_saves ORDER BY rowid"
    ):
        saves.insert(sql, saves.Save(token, owner, labels.slot_key(slot, blob), blob, ticks))
    for name in old_tables:
        sql.execute(f"DROP TABLE old_{name}")
    reserve_ids(sql, highest_id)
    rebuild(sql)


def _migrate_table(sql: Connection, table_id: int, game: str, mode: str, label: str) -> None:
    table = labels.table_key(game, mode, label)
    if (same := tables.find(sql, table)) is not None:  # two labels for the same options
        sql.execute("UPDATE scores SET table_id = ? WHERE table_id = ?", (same, table_id))
        return
    first = scalar(sql, "SELECT owner FROM scores WHERE table_id = ? ORDER BY id LIMIT 1", table_id)
    sql.execute(
        "INSERT INTO score_tables (id, game, mode, kind, variant, rules, label, opened_by)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (table_id, *table, label, first if tables.counts_against_quota(table) else None),
    )
