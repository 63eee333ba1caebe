"""What the disk knows about a run that is about to start."""

from contextlib import suppress
from typing import NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.storage.store import Daily, Entry, SavedRun, Slot, Store, Table

RIVAL_MARKS = 3
MOST_LEADERS = 500


class Records(NamedTuple):
    saved: SavedRun | None = None
    best: int = 0  # in the table
    dailies: tuple[Daily, ...] = ()  # the player's, if this is one
    leader: Run | None = None  # of a daily that the player has had a go at
    marks: tuple[tuple[str, int], ...] = ()  # names, and how far each got


def look_up(
    store: Store, table: Table, slot: Slot | None, owner: str, name: str, has_marks: bool
) -> Records:
    """`slot` is where a saved run would be, if one is wanted."""
    records = Records(slot and store.saved(owner, slot), store.best(table))
    if table.kind == "daily":
        records = records._replace(dailies=tuple(store.dailies(owner, name)))
        if any(
            (each.game, each.day) == (table.game, table.variant[:10]) for each in records.dailies
        ):
            runs = (_replay(store, entry) for entry in store.top(table, 10))
            records = records._replace(leader=next(filter(None, runs), None))
    if has_marks:
        placing, leaders = store.placing(table, owner, name), store.leaders(table, MOST_LEADERS)
        own = [("You", placing.best)] if placing else []
        ahead = [each for each in leaders if not placing or each.score > placing.best.score]
        entries = own + [(entry.player, entry) for entry in ahead[-RIVAL_MARKS:]]
        marks = [(who, run.mark) for who, entry in entries if (run := _replay(store, entry))]
        records = records._replace(marks=tuple(mark for mark in marks if mark[1]))
    return records


def _replay(store: Store, entry: Entry) -> Run | None:
    with suppress(BadInput):  # it has none, or a damaged one
        return store.replay(entry.id)
    return None
