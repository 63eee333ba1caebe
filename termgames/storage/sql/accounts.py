"""The methods of Accounts, each as a transaction."""

from contextlib import suppress

from termgames.engine.errors import BadInput, quote
from termgames.storage.accounts import (
    DELETED_MESSAGE,
    REMOVED_MESSAGE,
    AccountKey,
    Accounts,
    linked_message,
)
from termgames.storage.cluster import Cluster, Notice
from termgames.storage.sql import linking, owners
from termgames.storage.sql.database import Connection, Database
from termgames.storage.sql.forget import forget
from termgames.storage.sql.rates import Rate
from termgames.storage.store import StorageError

# A scrub rewrites the whole file, so a flood of deletions must not bring one each.
SCRUBS = Rate("scrub", 10, 600)


class SqlAccounts(Accounts):
    def __init__(self, database: Database, cluster: Cluster) -> None:
        self._database, self._cluster = database, cluster

    def keys(self, key: str) -> list[AccountKey]:
        return self._database.read(lambda sql: _keys(sql, _owner(sql, key)))

    def new_code(self, key: str) -> str:
        return self._database.write(lambda sql: linking.new_code(sql, _owner(sql, key)))

    def link(self, key: str, code: str, network: str = "") -> str:
        linked = self._database.write(lambda sql: linking.link(sql, key, code, network))
        if not linked:  # raised here, since the wrong attempt must be committed
            raise BadInput("that code is wrong, used or out of date")
        if linked.merged:
            self._end(linked.merged, linked_message(linked.name))
        return linked.name

    def remove_key(self, key: str, fingerprint: str) -> None:
        def work(sql: Connection) -> None:
            owner = _owner(sql, key)
            if owners.of_key(sql, fingerprint) != owner:
                raise BadInput(f"your account has no key {quote(fingerprint)}")
            if len(_keys(sql, owner)) == 1:
                raise BadInput("an account's last key cannot be removed")
            sql.execute("DELETE FROM player_keys WHERE fingerprint = ?", (fingerprint,))
            # The removed key may have asked for it.
            sql.execute("DELETE FROM link_codes WHERE owner = ?", (owner,))

        self._database.write(work)
        self._end(fingerprint, REMOVED_MESSAGE)

    def delete(self, key: str) -> None:
        def work(sql: Connection) -> tuple[str, bool]:
            forget(sql, owner := _owner(sql, key))
            if may_scrub := not SCRUBS.is_reached(sql, ""):
                SCRUBS.add(sql, "")
            return owner, may_scrub

        owner, may_scrub = self._database.write(work)
        self._end(owner, DELETED_MESSAGE)
        if may_scrub:
            with suppress(StorageError):
                self._database.scrub()

    def _end(self, owner_or_key: str, why: str) -> None:
        with suppress(StorageError):  # the change is made, and must not be reported as failed
            self._cluster.post(Notice("end", owner_or_key, why))


def _owner(sql: Connection, key: str) -> str:
    if not (owner := owners.of_key(sql, key)):
        raise BadInput("this key has no account")
    return owner


def _keys(sql: Connection, owner: str) -> list[AccountKey]:
    query = "SELECT fingerprint, added, seen FROM player_keys WHERE owner = ?"
    rows = sql.execute(f"{query} ORDER BY {owners.KEY_ORDER}", (owner,))
    return [AccountKey(*row) for row in rows]
