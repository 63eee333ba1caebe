"""Limits on how often something may happen, which all of an arcade's servers share."""

from typing import NamedTuple

from termgames.storage.sql.database import Connection, scalar


class Rate(NamedTuple):
    kind: str
    most: int  # from one source
    seconds: int

    def is_reached(self, sql: Connection, source: str) -> bool:
        query = (
            "SELECT count(*) FROM attempts WHERE source = ? AND kind = ? AND expires > unix_time()"
        )
        return bool(scalar(sql, query, source, self.kind) >= self.most)

    def add(self, sql: Connection, source: str) -> None:
        sql.execute("DELETE FROM attempts WHERE expires <= unix_time()")
        sql.execute(
            "INSERT INTO attempts (source, kind, expires) VALUES (?, ?, unix_time() + ?)",
            (source, self.kind, self.seconds),
        )


def is_limited(network: str) -> bool:
    """Loopback is not: it is the host's own, or a proxy that hides everyone's address."""
    return network not in ("", "::1", "::/64") and not network.startswith("127.")
