"""A server's players: each public key holds one name, and its own settings."""

from collections.abc import Callable

from termgames.engine.errors import BadInput, quote
from termgames.storage import names
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.store import Account


def find(sql: Connection, owner: str) -> Account | None:
    row = sql.execute("SELECT name, settings FROM players WHERE owner = ?", (owner,)).fetchone()
    return Account(owner, *row) if row else None


def find_or_add(sql: Connection, owner: str, user_name: str) -> Account:
    if account := find(sql, owner):
        return account
    candidates = names.candidates(user_name, scalar(sql, "SELECT count(*) FROM players"))
    name = next(name for name in candidates if _is_free(sql, owner, name))
    _set_name(sql, owner, name)
    return Account(owner, name, "")


def rename(sql: Connection, owner: str, name: str) -> None:
    account = find(sql, owner)
    # A stored name stays its holder's, in any letter case, even if a newcomer could not have it.
    if not account or names.fold(account.name) != names.fold(name):
        if reason := names.refusal(name):
            raise BadInput(f"the name {quote(name)} {reason}")
        if not _is_free(sql, owner, name):
            raise BadInput(f"the name {quote(name)} is taken")
    _set_name(sql, owner, name)


def edit_settings(sql: Connection, owner: str, name: str, edit: Callable[[str], str]) -> None:
    settings = edit(find_or_add(sql, owner, name).settings)
    sql.execute("UPDATE players SET settings = ? WHERE owner = ?", (settings, owner))


def index_all_names(sql: Connection) -> None:
    for owner, name in sql.execute("SELECT owner, name FROM players").fetchall():
        _index_name(sql, owner, name)


def _is_free(sql: Connection, owner: str, name: str) -> bool:
    same = "SELECT 1 FROM players WHERE folded_name = ? AND owner <> ?"
    alike = "SELECT 1 FROM skeletons WHERE skeleton = ? AND owner <> ?"
    return not scalar(sql, same, names.fold(name), owner) and not any(
        scalar(sql, alike, skeleton, owner) for skeleton in names.skeletons(name)
    )


def _set_name(sql: Connection, owner: str, name: str) -> None:
    sql.execute(
        "INSERT INTO players (owner, name, folded_name) VALUES (?, ?, ?) ON CONFLICT (owner)"
        " DO UPDATE SET name = excluded.name, folded_name = excluded.folded_name",
        (owner, name, names.fold(name)),
    )
    sql.execute("UPDATE scores SET player = ? WHERE owner = ?", (name, owner))
    _index_name(sql, owner, name)


def _index_name(sql: Connection, owner: str, name: str) -> None:
    sql.execute("DELETE FROM skeletons WHERE owner = ?", (owner,))
    for skeleton in names.skeletons(name):
        sql.execute("INSERT INTO skeletons (owner, skeleton) VALUES (?, ?)", (owner, skeleton))
