"""The Store's methods, each as a transaction."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from termgames.engine.run import Run
from termgames.storage.sql import owners, players, progress, saves, scores, tables
from termgames.storage.sql.blobs import pack
from termgames.storage.sql.cluster import SqlCluster
from termgames.storage.sql.database import Connection, Database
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
    StorageError,
    Store,
    T,
    Table,
    TableInfo,
)

if TYPE_CHECKING:
    from termgames.storage.accounts import Accounts
    from termgames.storage.moderation import Moderation


class SqlStore(Store):
    def __init__(self, database: Database, quota: Quota) -> None:
        self._database, self._quota = database, quota
        self.cluster = SqlCluster(database)

    @cached_property
    def accounts(self) -> "Accounts":
        from termgames.storage.sql.accounts import SqlAccounts  # only a server needs it

        return SqlAccounts(self._database, self.cluster)

    @cached_property
    def moderation(self) -> "Moderation":
        from termgames.storage.sql.moderation import SqlModeration

        return SqlModeration(self._database, self.cluster)

    def _read_as(self, owner: str, work: Callable[[Connection, str], T]) -> T:
        return self._database.read(lambda sql: work(sql, owners.resolve(sql, owner) or owner))

    def _write_as(
        self, owner: str, work: Callable[[Connection, str], T], queue: str = ""
    ) -> T | None:
        def unless_gone(sql: Connection) -> T | None:
            present = owners.resolve(sql, owner)
            return None if present is None else work(sql, present)

        return self._database.write(unless_gone, queue)

    def record(self, result: Result) -> Standing | None:
        replay = scores.replay_of(result)  # outside the lock
        return self._write_as(
            result.owner,
            lambda sql, who: scores.record(sql, result._replace(owner=who), replay, self._quota),
            queue=str(result.table),
        )

    def remove(self, entry_id: int) -> None:
        self._database.write(lambda sql: scores.remove(sql, entry_id))

    def tables(
        self, game: str | None = None, most: int | None = None, today: str = ""
    ) -> list[TableInfo]:
        return self._database.read(lambda sql: tables.listing(sql, game, most, today))

    def top(self, table: Table, most: int) -> list[Entry]:
        return self._database.read(lambda sql: scores.top(sql, table, most))

    def best(self, table: Table, owner: str | None = None) -> int:
        if owner is None:
            return self._database.read(lambda sql: scores.best(sql, table, None))
        return self._read_as(owner, lambda sql, who: scores.best(sql, table, who))

    def next_above(self, table: Table, score: int, token: str) -> Entry | None:
        return self._database.read(lambda sql: scores.next_above(sql, table, score, token))

    def leaders(self, table: Table, most: int) -> list[Entry]:
        return self._database.read(lambda sql: progress.leaders(sql, table, most))

    def placing(self, table: Table, owner: str, player: str) -> Placing | None:
        return self._read_as(owner, lambda sql, who: progress.placing(sql, table, who, player))

    def dailies(self, owner: str, player: str) -> list[Daily]:
        return self._read_as(owner, lambda sql, who: progress.dailies(sql, who, player))

    def last_modes(self, owner: str) -> dict[str, str]:
        return self._read_as(owner, progress.last_modes)

    def set_last_mode(self, owner: str, game: str, mode: str) -> None:
        self._write_as(owner, lambda sql, who: progress.set_last_mode(sql, who, game, mode))

    def recent(self, owner: str) -> list[Entry]:
        return self._read_as(owner, scores.recent)

    def replay(self, entry_id: int) -> Run:
        return self._database.read(lambda sql: scores.replay(sql, entry_id))

    def save(self, token: str, owner: str, slot: Slot, run: Run, known: int = 0) -> None:
        save = saves.Save(token, owner, slot, pack(run), run.ticks)
        self._write_as(
            owner, lambda sql, who: saves.put(sql, save._replace(owner=who), known, self._quota)
        )

    def saved(self, owner: str, slot: Slot) -> SavedRun | None:
        return self._read_as(owner, lambda sql, who: saves.latest(sql, who, slot))

    def slots(self, owner: str) -> set[Slot]:
        return self._read_as(owner, saves.slots)

    def discard(self, token: str, known: int) -> None:
        self._database.write(lambda sql: saves.discard(sql, token, known))

    def sign_in(self, key: str, user_name: str, network: str = "") -> Account:
        known, is_seen = self._database.read(lambda sql: players.of_key(sql, key))
        if not known:
            return self._database.write(lambda sql: players.sign_up(sql, key, user_name, network))
        if not is_seen:
            with suppress(StorageError):  # a locked or full disk keeps no known player out
                self._database.update(lambda sql: players.mark_seen(sql, key, known.owner))
        return known

    def rename(self, owner: str, name: str) -> None:
        self._write_as(owner, lambda sql, who: players.rename(sql, who, name))

    def edit_settings(self, owner: str, name: str, edit: Callable[[str], str]) -> None:
        self._write_as(owner, lambda sql, who: players.edit_settings(sql, who, name, edit))

    def take_warning(self) -> str:
        return self._database.take_warning()

    def close(self) -> None:
        self._database.close()
