"""A server's players: each account holds one name, and its own settings."""

from collections.abc import Callable

from termgames.engine.errors import BadInput, quote
from termgames.engine.options import checked
from termgames.storage import names
from termgames.storage.account_settings import without_name
from termgames.storage.settings import parse_name
from termgames.storage.sql import owners, rates
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import Account

SIGN_UPS = rates.Rate("new account", 200, 3600)  # from one network
SEEN_SECONDS = 60  # for which a further sign-in is not written down


def find(sql: Connection, owner: str) -> Account | None:
    row = sql.execute("SELECT name, settings FROM players WHERE owner = ?", (owner,)).fetchone()
    return Account(owner, row[0], without_name(row[1])) if row else None


def name_of(sql: Connection, owner: str) -> str | None:
    name: str | None = scalar(sql, "SELECT name FROM players WHERE owner = ?", owner)
    return name


def holder(sql: Connection, name: str) -> str | None:
    query = "SELECT owner FROM players WHERE folded_name = ?"
    owner: str | None = scalar(sql, query, names.fold(name))
    return owner


def owner_named(sql: Connection, name: str) -> str:
    if not (owner := holder(sql, name.strip())):
        raise BadInput(f"no player has the name {quote(name)}")
    return owner


def of_key(sql: Connection, key: str) -> tuple[Account | None, bool]:
    """The key's account, and whether it has signed in just now."""
    query = "SELECT owner, seen > unix_time() - ? FROM player_keys WHERE fingerprint = ?"
    row = sql.execute(query, (SEEN_SECONDS, key)).fetchone()
    return (find(sql, row[0]), bool(row[1])) if row else (None, False)


def mark_seen(sql: Connection, key: str, owner: str) -> None:
    sql.execute("UPDATE players SET seen = unix_time() WHERE owner = ?", (owner,))
    sql.execute("UPDATE player_keys SET seen = unix_time() WHERE fingerprint = ?", (key,))


def sign_up(sql: Connection, key: str, user_name: str, network: str) -> Account:
    if not (owner := owners.of_key(sql, key)):
        if rates.is_limited(network):
            if SIGN_UPS.is_reached(sql, network):
                raise BadInput(
                    f"one address may make {SIGN_UPS.most} new accounts an hour:"
                    " try later, or play as the user guest"
                )
            SIGN_UPS.add(sql, network)
        owners.add_key(sql, key, owner := owners.new())
    return find_or_add(sql, owner, user_name)


def find_or_add(sql: Connection, owner: str, user_name: str) -> Account:
    if account := find(sql, owner):
        return account
    wanted = "" if _is_barred(sql, names.shortened(user_name)) else user_name
    candidates = names.candidates(wanted, scalar(sql, "SELECT count(*) FROM players"))
    name = next(n for n in candidates if _is_free(sql, owner, n) and not _is_barred(sql, n))
    _set_name(sql, owner, name)
    return Account(owner, name, "")


def rename(sql: Connection, owner: str, name: str) -> None:
    if name != name_of(sql, owner) and _is_barred(sql, name):
        raise BadInput(f"the name {quote(name)} is not allowed here")
    _check_name(sql, owner, name)
    _set_name(sql, owner, name)


def impose_name(sql: Connection, old: str, new: str) -> str:
    """Rename a player, as a host. Returns their owner."""
    owner, new = owner_named(sql, old), checked("a name", parse_name, new)
    if (old := name_of(sql, owner) or old) == new:
        raise BadInput(f"{quote(new)} is their name already")
    _check_name(sql, owner, new)
    _set_name(sql, owner, new)
    for digest in _digests(new) | _digests(old):
        sql.execute("DELETE FROM barred_names WHERE digest = ?", (digest,))
    for digest in _digests(old):
        query = "INSERT INTO barred_names (digest, owner, name) VALUES (?, ?, ?)"
        sql.execute(query, (digest, owner, old))
    return owner


def edit_settings(sql: Connection, owner: str, name: str, edit: Callable[[str], str]) -> None:
    set_settings(sql, owner, edit(find_or_add(sql, owner, name).settings))


def set_settings(sql: Connection, owner: str, settings: str) -> None:
    sql.execute("UPDATE players SET settings = ? WHERE owner = ?", (settings, owner))


def index_all_names(sql: Connection) -> None:
    for owner, name in sql.execute("SELECT owner, name FROM players").fetchall():
        _index_name(sql, owner, name)


def _check_name(sql: Connection, owner: str, name: str) -> None:
    # A stored name stays its holder's, in any letter case, even if a newcomer could not have it.
    if holder(sql, name) != owner:
        if reason := names.refusal(name):
            raise BadInput(f"the name {quote(name)} {reason}")
        if not _is_free(sql, owner, name):
            raise BadInput(f"the name {quote(name)} is taken")


def _is_free(sql: Connection, owner: str, name: str) -> bool:
    alike = "SELECT 1 FROM skeletons WHERE skeleton = ? AND owner <> ?"
    return holder(sql, name) in (None, owner) and not any(
        scalar(sql, alike, skeleton, owner) for skeleton in names.skeletons(name)
    )


def _is_barred(sql: Connection, name: str) -> bool:
    query = "SELECT 1 FROM barred_names WHERE digest = ?"
    return any(scalar(sql, query, digest) for digest in _digests(name))


def _digests(name: str) -> set[str]:
    return set(map(names.digest, names.skeletons(name)))


def _set_name(sql: Connection, owner: str, name: str) -> None:
    sql.execute(
        "INSERT INTO players (owner, name, folded_name, created, seen)"
        " VALUES (?, ?, ?, unix_time(), unix_time()) ON CONFLICT (owner)"
        " DO UPDATE SET name = excluded.name, folded_name = excluded.folded_name",
        (owner, name, names.fold(name)),
    )
    sql.execute("UPDATE scores SET player = ? WHERE owner = ?", (name, owner))
    _index_name(sql, owner, name)


def _index_name(sql: Connection, owner: str, name: str) -> None:
    sql.execute("DELETE FROM skeletons WHERE owner = ?", (owner,))
    for skeleton in names.skeletons(name):
        sql.execute("INSERT INTO skeletons (owner, skeleton) VALUES (?, ?)", (owner, skeleton))
