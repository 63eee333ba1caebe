"""Moderation's methods, each as a transaction."""

from collections import defaultdict

from termgames.storage.accounts import DELETED_MESSAGE
from termgames.storage.bans import Ban, Bans
from termgames.storage.cluster import Cluster, Notice
from termgames.storage.moderation import Action, Moderation, Player
from termgames.storage.sql import bans, owners, players
from termgames.storage.sql.database import Connection, Database
from termgames.storage.sql.forget import REDACTED, forget
from termgames.storage.store import StorageError


class SqlModeration(Moderation):
    def __init__(self, database: Database, cluster: Cluster) -> None:
        self._database, self._cluster = database, cluster

    def players(self) -> list[Player]:
        return sorted(self._database.read(_players), key=lambda player: player.name.casefold())

    def find(self, name: str) -> Player:
        return self._database.read(lambda sql: _player(sql, players.owner_named(sql, name)))

    def ban(self, target: str, seconds: int | None = None, reason: str = "") -> Ban:
        return self._database.write(lambda sql: bans.add(sql, target, seconds, reason))

    def unban(self, target: str) -> Ban:
        return self._database.write(lambda sql: bans.lift(sql, target))

    def bans(self) -> Bans:
        return Bans(self._database.read(bans.in_force))

    def rename(self, old: str, new: str) -> Player:
        return self._database.write(lambda sql: _player(sql, players.impose_name(sql, old, new)))

    def forget(self, name: str) -> None:
        def work(sql: Connection) -> str:
            forget(sql, owner := players.owner_named(sql, name))
            return owner

        owner = self._database.write(work)
        try:
            self._cluster.post(Notice("end", owner, DELETED_MESSAGE))
            self._database.scrub()
        except StorageError as error:
            raise StorageError(f"forgotten, but the files may keep traces: {error}") from None

    def log(self, who: str, command: str, detail: str = "", owner: str = "") -> None:
        def work(sql: Connection) -> None:
            about = owners.resolve(sql, owner)
            sql.execute(
                "INSERT INTO admin_log (logged, who, command, detail, owner)"
                " VALUES (unix_time(), ?, ?, ?, ?)",
                (who, command, REDACTED if about is None else detail, about or ""),
            )

        self._database.write(work)

    def actions(self, most: int | None = None) -> list[Action]:
        query = "SELECT logged, who, command, detail FROM admin_log ORDER BY id DESC LIMIT ?"
        limit = 2**31 if most is None else most
        rows = self._database.read(lambda sql: sql.execute(query, (limit,)).fetchall())
        return [Action(*row) for row in reversed(rows)]


def _player(sql: Connection, owner: str) -> Player:
    return _players(sql, "owner = ?", owner)[0]


def _players(sql: Connection, where: str = "TRUE", *values: object) -> list[Player]:
    keys = defaultdict(list)
    query = f"SELECT owner, fingerprint FROM player_keys WHERE {where} ORDER BY {owners.KEY_ORDER}"
    for owner, key in sql.execute(query, values):
        keys[owner].append(key)
    banned = {ban.owner for ban in bans.in_force(sql, where, *values)}
    rows = sql.execute(
        "SELECT owner, name, (SELECT count(*) FROM scores WHERE scores.owner = players.owner),"
        f" created, seen FROM players WHERE {where}",
        values,
    )
    return [
        Player(owner, name, tuple(keys[owner]), scores, created, seen, owner in banned)
        for owner, name, scores, created, seen in rows
    ]
