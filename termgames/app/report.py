"""Tables of scores as text or JSON, for the command line and for SSH."""

import json

from termgames.storage import scores
from termgames.storage.database import Database
from termgames.terminal.text import fit, plain

HEADING = f"{'#':>3}  {'Player':16} {'Score':>8}  {'Date':10}  {'Id':>6}"


def row(rank: int, entry: scores.Entry) -> str:
    day = entry.finished[:10]
    return f"{rank:>3}  {fit(entry.player, 16)} {entry.score:>8}  {day}  {entry.id:>6}"


def report(
    database: Database, game: str | None, as_json: bool, top: int | None, most_tables: int = -1
) -> str:
    tables = [
        (table, runs, scores.top(database, table, top or (100 if as_json else 10)))
        for table, runs in scores.tables(database, game, most_tables)
    ]
    if as_json:
        rows = [
            json.dumps({**entry._asdict(), "rank": rank})
            for _, _, entries in tables
            for rank, entry in enumerate(entries, 1)
        ]
        return "[" + ",\n ".join(rows) + "]\n"
    lines = []
    for table, runs, entries in tables:
        lines += ["", f"{plain(str(table))} ({runs} run{'s' * (runs != 1)})", HEADING]
        lines += [row(rank, entry) for rank, entry in enumerate(entries, 1)]
    return "\n".join(lines[1:] or ["No scores yet."]) + "\n"
