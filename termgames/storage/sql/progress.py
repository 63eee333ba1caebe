"""Where a player stands: among the other players, in the dailies, and in the menu."""

from collections.abc import Iterator
from itertools import islice

from termgames.storage.sql import scores, tables
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST, Daily, Entry, Placing, Table

# All guests have one owner, so their names tell them apart.
_WHO = f"owner, CASE WHEN owner = '{GUEST}' THEN player ELSE '' END"
_IS_AHEAD = "table_id = ? AND score >= ? AND (score > ? OR id < ?)"
_NEAREST_BEST_AHEAD = f"""
    SELECT id FROM scores AS run WHERE {_IS_AHEAD} AND id = (
        SELECT id FROM scores WHERE table_id = run.table_id AND owner = run.owner
        AND (owner <> '{GUEST}' OR player = run.player) ORDER BY score DESC, id LIMIT 1)
    ORDER BY score, id DESC LIMIT 1"""
MOST_DAILIES = 5000


def leaders(sql: Connection, table: Table, most: int) -> list[Entry]:
    ids = list(islice(_bests(sql, tables.find(sql, table)), most))
    return [scores.find(sql, entry_id) for entry_id in ids]


def placing(sql: Connection, table: Table, owner: str, player: str) -> Placing | None:
    """The database does the counting, since a table may have many thousands of runs."""
    table_id = tables.find(sql, table)
    query = (
        f"SELECT id, score FROM scores WHERE table_id = ? AND owner = ? AND ({_WHO}) = (?, ?)"
        " ORDER BY score DESC, id LIMIT 1"
    )
    if not (best := sql.execute(query, (table_id, owner, *_who(owner, player))).fetchone()):
        return None
    entry_id, score = best
    counting = f"SELECT count(*) FROM (SELECT DISTINCT {_WHO} FROM scores WHERE {{}}) AS players"
    ahead = table_id, score, score, entry_id
    above = scalar(sql, _NEAREST_BEST_AHEAD, *ahead)
    return Placing(
        scalar(sql, counting.format(_IS_AHEAD), *ahead) + 1,
        scalar(sql, counting.format("table_id = ?"), table_id),
        scores.find(sql, entry_id),
        scores.find(sql, above) if above else None,
    )


def dailies(sql: Connection, owner: str, player: str) -> list[Daily]:
    rows = sql.execute(
        "SELECT substr(variant, 1, 10), game, score"
        " FROM scores JOIN score_tables ON score_tables.id = table_id"
        f" WHERE kind = 'daily' AND ({_WHO}) = (?, ?) AND owner = ?"
        " ORDER BY scores.id DESC LIMIT ?",
        (*_who(owner, player), owner, MOST_DAILIES),
    )
    return [Daily(*row) for row in rows]


def last_modes(sql: Connection, owner: str) -> dict[str, str]:
    rows = sql.execute("SELECT game, mode FROM last_modes WHERE owner = ?", (owner,))
    return dict(map(tuple, rows))


def set_last_mode(sql: Connection, owner: str, game: str, mode: str) -> None:
    sql.execute(
        "INSERT INTO last_modes (owner, game, mode) VALUES (?, ?, ?)"
        " ON CONFLICT (owner, game) DO UPDATE SET mode = excluded.mode",
        (owner, game, mode),
    )


def _who(owner: str, player: str) -> tuple[str, str]:
    return owner, player if owner == GUEST else ""


def _bests(sql: Connection, table_id: int | None) -> Iterator[int]:
    """The id of each player's best run, in order of rank."""
    seen = set()
    for entry_id, owner, name in _ranked(sql, table_id):
        if (owner, name) not in seen:
            seen.add((owner, name))
            yield entry_id


def _ranked(sql: Connection, table_id: int | None) -> Iterator[tuple[int, str, str]]:
    """In growing pages, since PostgreSQL sends all of a query's rows, and few may be needed."""
    ranked = f"SELECT id, {_WHO} FROM scores WHERE table_id = ? ORDER BY score DESC, id"
    start, size = 0, 50
    while rows := sql.execute(f"{ranked} LIMIT ? OFFSET ?", (table_id, size, start)).fetchall():
        yield from rows
        start, size = start + size, 2 * size
