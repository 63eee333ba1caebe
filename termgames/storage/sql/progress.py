"""Where a player stands: among the other players, in the dailies, and in the menu."""

from collections.abc import Iterator
from itertools import islice

from termgames.storage.sql import scores, tables
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import GUEST, Daily, Entry, Placing, Table

# All guests have one owner, so their names tell them apart.
_WHO = f"owner, CASE WHEN owner = '{GUEST}' THEN player ELSE '' END"
MOST_DAILIES = 5000


def leaders(sql: Connection, table: Table, most: int) -> list[Entry]:
    ids = [entry_id for _, entry_id in islice(_bests(sql, tables.find(sql, table)), most)]
    return [scores.find(sql, entry_id) for entry_id in ids]


def placing(sql: Connection, table: Table, owner: str, player: str) -> Placing | None:
    table_id, wanted, above = tables.find(sql, table), _who(owner, player), None
    for rank, (who, entry_id) in enumerate(_bests(sql, table_id), 1):
        if who == wanted:
            everyone = f"SELECT DISTINCT {_WHO} FROM scores WHERE table_id = ?"
            players = scalar(sql, f"SELECT count(*) FROM ({everyone}) AS everyone", table_id)
            ahead = scores.find(sql, above) if above else None
            return Placing(rank, players, scores.find(sql, entry_id), ahead)
        above = entry_id
    return None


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


def _bests(sql: Connection, table_id: int | None) -> Iterator[tuple[tuple[str, str], int]]:
    """Each player and the id of their best run, in order of rank."""
    seen = set()
    for entry_id, owner, name in _ranked(sql, table_id):
        if (owner, name) not in seen:
            seen.add((owner, name))
            yield (owner, name), entry_id


def _ranked(sql: Connection, table_id: int | None) -> Iterator[tuple[int, str, str]]:
    """In growing pages, since PostgreSQL sends all of a query's rows, and few may be needed."""
    ranked = f"SELECT id, {_WHO} FROM scores WHERE table_id = ? ORDER BY score DESC, id"
    start, size = 0, 50
    while rows := sql.execute(f"{ranked} LIMIT ? OFFSET ?", (table_id, size, start)).fetchall():
        yield from rows
        start, size = start + size, 2 * size
