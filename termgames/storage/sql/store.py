"""The Store's methods, each as a transaction."""

from collections.abc import Callable

from termgames.engine.run import Run
from termgames.storage.sql import players, progress, saves, scores, tables
from termgames.storage.sql.blobs import pack
from termgames.storage.sql.cluster import SqlCluster
from termgames.storage.sql.database import Database
from termgames.storage.store import (
    Account,
    Daily,
    Entry,
    Placing,
    Quota,
    Result,
    SavedRun,
    Slot,
    Standing,
    Store,
    Table,
    TableInfo,
)


class SqlStore(Store):
    def __init__(self, database: Database, quota: Quota) -> None:
        self._database, self._quota = database, quota
        self.cluster = SqlCluster(database)

    def record(self, result: Result) -> Standing | None:
        blob = pack(result.run) if result.run and result.is_final else None  # outside the lock
        return self._database.write(lambda sql: scores.record(sql, result, blob, self._quota))

    def remove(self, entry_id: int) -> None:
        self._database.write(lambda sql: scores.remove(sql, entry_id))

    def tables(
        self, game: str | None = None, most: int | None = None, today: str = ""
    ) -> list[TableInfo]:
        return self._database.read(lambda sql: tables.listing(sql, game, most, today))

    def top(self, table: Table, most: int) -> list[Entry]:
        return self._database.read(lambda sql: scores.top(sql, table, most))

    def best(self, table: Table, owner: str | None = None) -> int:
        return self._database.read(lambda sql: scores.best(sql, table, owner))

    def next_above(self, table: Table, score: int, token: str) -> Entry | None:
        return self._database.read(lambda sql: scores.next_above(sql, table, score, token))

    def leaders(self, table: Table, most: int) -> list[Entry]:
        return self._database.read(lambda sql: progress.leaders(sql, table, most))

    def placing(self, table: Table, owner: str, player: str) -> Placing | None:
        return self._database.read(lambda sql: progress.placing(sql, table, owner, player))

    def dailies(self, owner: str, player: str) -> list[Daily]:
        return self._database.read(lambda sql: progress.dailies(sql, owner, player))

    def last_modes(self, owner: str) -> dict[str, str]:
        return self._database.read(lambda sql: progress.last_modes(sql, owner))

    def set_last_mode(self, owner: str, game: str, mode: str) -> None:
        self._database.write(lambda sql: progress.set_last_mode(sql, owner, game, mode))

    def recent(self, owner: str) -> list[Entry]:
        return self._database.read(lambda sql: scores.recent(sql, owner))

    def replay(self, entry_id: int) -> Run:
        return self._database.read(lambda sql: scores.replay(sql, entry_id))

    def save(self, token: str, owner: str, slot: Slot, run: Run, known: int = 0) -> None:
        save = saves.Save(token, owner, slot, pack(run), run.ticks)
        self._database.write(lambda sql: saves.put(sql, save, known, self._quota))

    def saved(self, owner: str, slot: Slot) -> SavedRun | None:
        return self._database.read(lambda sql: saves.latest(sql, owner, slot))

    def slots(self, owner: str) -> set[Slot]:
        return self._database.read(lambda sql: saves.slots(sql, owner))

    def discard(self, token: str, known: int) -> None:
        self._database.write(lambda sql: saves.discard(sql, token, known))

    def sign_in(self, key: str, user_name: str, network: str = "") -> Account:
        known = self._database.read(lambda sql: players.find(sql, key))
        return known or self._database.write(lambda sql: players.find_or_add(sql, key, user_name))

    def rename(self, owner: str, name: str) -> None:
        self._database.write(lambda sql: players.rename(sql, owner, name))

    def edit_settings(self, owner: str, name: str, edit: Callable[[str], str]) -> None:
        self._database.write(lambda sql: players.edit_settings(sql, owner, name, edit))

    def take_warning(self) -> str:
        return self._database.take_warning()

    def close(self) -> None:
        self._database.close()
