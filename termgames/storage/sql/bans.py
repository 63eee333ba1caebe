"""Bans. An account's is a row for each key, so that it outlasts the key's place in the account."""

from termgames.engine.errors import BadInput, quote
from termgames.storage import names
from termgames.storage.bans import Ban, parse_range
from termgames.storage.sql import players
from termgames.storage.sql.database import Connection, scalar

LONGEST_SECONDS = 100 * 365 * 86400
LONGEST_REASON = 200
IN_FORCE = "(expires IS NULL OR expires > unix_time())"


def in_force(sql: Connection, where: str = "TRUE", *values: object) -> list[Ban]:
    rows = sql.execute(
        "SELECT target, owner, coalesce(name, ''), expires, reason"
        f" FROM bans LEFT JOIN players USING (owner) WHERE {IN_FORCE} AND {where} ORDER BY target",
        values,
    )
    return [Ban(*row) for row in rows]


def add(sql: Connection, target: str, seconds: int | None, reason: str) -> Ban:
    if seconds is not None and not 0 < seconds <= LONGEST_SECONDS:
        raise BadInput("a ban lasts from a second to 100 years, or for good")
    if len(reason) > LONGEST_REASON or not reason.isprintable():
        raise BadInput(f"a reason is one line of at most {LONGEST_REASON} printable characters")
    _drop_expired(sql)
    if network := parse_range(target):
        owner, targets = "", [str(network)]
    else:
        owner = players.owner_named(sql, target)
        query = (
            "SELECT fingerprint FROM player_keys WHERE owner = ?"
            " UNION SELECT target FROM bans WHERE owner = ?"
        )
        if not (targets := [key for (key,) in sql.execute(query, (owner, owner))]):
            raise BadInput(f"{quote(target)} has no key to ban")
    expires = seconds and scalar(sql, "SELECT unix_time()") + seconds
    for each in targets:
        sql.execute("DELETE FROM bans WHERE target = ?", (each,))
        sql.execute(
            "INSERT INTO bans (target, owner, expires, reason) VALUES (?, ?, ?, ?)",
            (each, owner, expires, reason),
        )
    return Ban(targets[0], owner, players.name_of(sql, owner) or "", expires, reason)


def lift(sql: Connection, target: str) -> Ban:
    folded = names.fold(target.strip())
    found = (
        in_force(sql, "target = ?", str(parse_range(target) or target))
        or in_force(sql, "folded_name = ?", folded)
        or in_force(sql, "name_digest = ?", names.digest(folded))
    )
    if not found:
        raise BadInput(f"there is no ban of {quote(target)}")
    ban = found[0]
    sql.execute(
        "DELETE FROM bans WHERE target = ? OR (owner = ? AND owner <> '')", (ban.target, ban.owner)
    )
    return ban


def outlive(sql: Connection, owner: str, name: str) -> None:
    """The account is about to go. A digest of its name lets a host lift the ban by that name."""
    _drop_expired(sql)
    digest = names.digest(names.fold(name))
    sql.execute("UPDATE bans SET name_digest = ? WHERE owner = ?", (digest, owner))


def _drop_expired(sql: Connection) -> None:
    sql.execute("DELETE FROM bans WHERE expires <= unix_time()")
