"""Tables of scores, and the counts of runs that ranks come from."""

from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import Quota, Standing, Table, TableInfo

_FIND = (
    "SELECT id FROM score_tables"
    " WHERE game = ? AND mode = ? AND kind = ? AND variant = ? AND rules = ?"
)
_NO_LIMIT = 2**62


def find(sql: Connection, table: Table) -> int | None:
    table_id: int | None = scalar(sql, _FIND, *table)
    return table_id


def find_or_add(sql: Connection, table: Table, label: str, owner: str) -> int:
    if (table_id := find(sql, table)) is not None:
        relabel = "UPDATE score_tables SET label = ? WHERE id = ? AND label <> ?"
        sql.execute(relabel, (label, table_id, label))
        return table_id
    sql.execute(
        "INSERT INTO score_tables (game, mode, kind, variant, rules, label, opened_by)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*table, label, owner if counts_against_quota(table) else None),
    )
    return int(scalar(sql, _FIND, *table))


def counts_against_quota(table: Table) -> bool:
    """Options make endless tables, and each would protect its best runs for ever."""
    return table.kind in ("standard", "online") and table.variant != ""


def is_over_quota(sql: Connection, table: Table, owner: str, quota: Quota) -> bool:
    """Whether a run would open a table, and its owner may open no more."""
    if quota.tables is None or not counts_against_quota(table) or find(sql, table) is not None:
        return False
    opened: int = scalar(sql, "SELECT count(*) FROM score_tables WHERE opened_by = ?", owner)
    return opened >= quota.tables


def listing(sql: Connection, game: str | None, most: int | None, today: str) -> list[TableInfo]:
    rows = sql.execute(
        "SELECT game, mode, kind, variant, rules, label, runs FROM score_tables"
        " WHERE game = coalesce(?, game)"
        " ORDER BY (kind = 'daily' AND substr(variant, 1, 10) = ?) DESC, runs DESC, id LIMIT ?",
        (game, today, _NO_LIMIT if most is None else most),
    )
    found = [TableInfo(Table(*key), label, runs) for *key, label, runs in rows]
    return sorted(found, key=lambda info: (*info.table[:2], info.label, info.table))


def played_by(sql: Connection, owner: str) -> set[int]:
    query = "SELECT DISTINCT table_id FROM scores WHERE owner = ?"
    return {table_id for (table_id,) in sql.execute(query, (owner,))}


def count_in(sql: Connection, table_id: int, score: int) -> None:
    sql.execute("UPDATE score_tables SET runs = runs + 1 WHERE id = ?", (table_id,))
    sql.execute(
        "INSERT INTO tallies (table_id, score, runs) VALUES (?, ?, 1)"
        " ON CONFLICT (table_id, score) DO UPDATE SET runs = tallies.runs + 1",
        (table_id, score),
    )


def count_out(sql: Connection, table_id: int, score: int) -> None:
    """A table goes with its last run."""
    tally = (table_id, score)
    sql.execute("UPDATE tallies SET runs = runs - 1 WHERE table_id = ? AND score = ?", tally)
    sql.execute("DELETE FROM tallies WHERE table_id = ? AND score = ? AND runs = 0", tally)
    sql.execute("UPDATE score_tables SET runs = runs - 1 WHERE id = ?", (table_id,))
    sql.execute("DELETE FROM score_tables WHERE id = ? AND runs = 0", (table_id,))


def standing(sql: Connection, table_id: int, score: int, entry_id: int) -> Standing:
    """Of equal scores the earlier ranks higher, and a run is as early as its first checkpoint."""
    not_lower = "SELECT sum(runs) FROM tallies WHERE table_id = ? AND score >= ?"
    later_ties = "SELECT count(*) FROM scores WHERE table_id = ? AND score = ? AND id > ?"
    return Standing(
        scalar(sql, not_lower, table_id, score)
        - scalar(sql, later_ties, table_id, score, entry_id),
        scalar(sql, "SELECT runs FROM score_tables WHERE id = ?", table_id),
    )


def recount(sql: Connection) -> None:
    """Work out every count from the scores. Those whose table is lost get one of their own."""
    sql.execute(
        "INSERT INTO score_tables (id, game, mode, kind, variant, rules, label)"
        " SELECT DISTINCT table_id, 'recovered', 'table ' || table_id, 'standard', '', 1, ''"
        " FROM scores WHERE table_id NOT IN (SELECT id FROM score_tables)"
    )
    sql.execute("DELETE FROM tallies")
    sql.execute(
        "INSERT INTO tallies (table_id, score, runs)"
        " SELECT table_id, score, count(*) FROM scores GROUP BY table_id, score"
    )
    sql.execute(
        "UPDATE score_tables"
        " SET runs = (SELECT count(*) FROM scores WHERE table_id = score_tables.id)"
    )
    sql.execute("DELETE FROM score_tables WHERE runs = 0")
