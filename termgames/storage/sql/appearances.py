"""The players in the replays of shared rounds.

A stored replay has a stand-in for each account's name, and `appearances` says whose it is. So a new
name shows in every replay at once, and a forgotten one is in none.
"""

import re
from collections.abc import Iterable, Mapping

from termgames.engine.inputs import BOT, Input
from termgames.engine.run import Run
from termgames.storage.sql.database import Connection
from termgames.storage.store import GUEST

_STAND_IN = f"{GUEST} #"


def stand_ins(names: Iterable[str]) -> dict[str, str]:
    """For each name that is not a bot's or a guest's."""
    return {
        name: f"{_STAND_IN}{number}"
        for number, name in enumerate(dict.fromkeys(names), 1)
        if name and not name.endswith(BOT) and not re.fullmatch(rf"{GUEST}( \d+)?", name)
    }


def hide(run: Run) -> tuple[Run, dict[str, str]]:
    """The run to store, and the stand-in of each name."""
    hidden = stand_ins(_seated(run))
    return _renamed(run, hidden), hidden


def add(sql: Connection, entry_id: int, stand_in: str, owner: str) -> None:
    query = "INSERT INTO appearances (id, stand_in, owner) VALUES (?, ?, ?)"
    sql.execute(query, (entry_id, stand_in, owner))


def show(sql: Connection, entry_id: int, run: Run) -> Run:
    """With everyone's present name. Someone who has no account any more is a guest."""
    shown = {name: GUEST for name in _seated(run) if name.startswith(_STAND_IN)}
    if shown:
        query = "SELECT stand_in, name FROM appearances JOIN players USING (owner) WHERE id = ?"
        shown.update(map(tuple, sql.execute(query, (entry_id,))))
    return _renamed(run, shown)


def _seated(run: Run) -> list[str]:
    commands = run.commands if run.setup.seats else ()
    return [given.player for _, given in commands if given.player]


def _renamed(run: Run, new: Mapping[str, str]) -> Run:
    def rename(given: Input) -> Input:
        name = new.get(given.player or "")
        return given._replace(player=name) if name else given

    if not new:
        return run
    commands = [(seat, rename(given)) for seat, given in run.commands]
    return run._replace(commands=commands, player=new.get(run.player, run.player))
