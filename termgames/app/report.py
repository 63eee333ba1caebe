"""Tables of scores as text or JSON, for the command line and for SSH."""

import json

from termgames.engine.errors import counted
from termgames.games import catalog
from termgames.storage.store import Entry, Store, Table, TableInfo
from termgames.terminal.text import fit, plain

HEADING = f"{'#':>3}  {'Player':16} {'Score':>8}  {'Date':10}  {'Id':>6}"


def title(game: str, mode: str, label: str, rules: int) -> str:
    is_earlier = rules < catalog.latest_rules(game, mode)
    return ", ".join(filter(None, (f"{game} {mode}", label, f"old rules {rules}" * is_earlier)))


def table_title(info: TableInfo) -> str:
    return title(info.table.game, info.table.mode, info.label, info.table.rules)


def row(rank: int, entry: Entry) -> str:
    day = entry.finished[:10]
    return f"{rank:>3}  {fit(entry.player, 16)} {entry.score:>8}  {day}  {entry.id:>6}"


def ranked(
    store: Store, table: Table, most: int, player: tuple[str, str] | None
) -> list[tuple[int, Entry]]:
    """For a server's `player`, an owner and a name: a row for each player, theirs among them."""
    if not player:
        return list(enumerate(store.top(table, most), 1))
    rows, own = list(enumerate(store.leaders(table, most), 1)), store.placing(table, *player)
    return [*rows, (own.rank, own.best)] if own and own.rank > most else rows


def report(
    store: Store,
    tables: list[TableInfo],
    as_json: bool,
    top: int | None = None,
    player: tuple[str, str] | None = None,
) -> str:
    """JSON always has a row for each run."""
    most, player = top or (100 if as_json else 10), None if as_json else player
    tops = [ranked(store, info.table, most, player) for info in tables]
    if as_json:
        rows = [json.dumps({**e._asdict(), "rank": rank}) for each in tops for rank, e in each]
        return "[" + ",\n ".join(rows) + "]\n"
    lines = []
    for info, entries in zip(tables, tops, strict=True):
        runs = counted(info.runs, "run")
        lines += ["", f"{plain(table_title(info))} ({runs})", HEADING]
        lines += [row(rank, entry) for rank, entry in entries]
    return "\n".join(lines[1:] or ["No scores yet."]) + "\n"
