"""The codes by which a second key joins an account."""

import secrets
from typing import NamedTuple

from termgames.engine.errors import BadInput
from termgames.storage import names
from termgames.storage.accounts import (
    CODE_LENGTH,
    CODE_MINUTES,
    MOST_KEYS,
    WRONG_CODES_BY_KEY,
    WRONG_CODES_BY_NETWORK,
)
from termgames.storage.sql import bans, owners, rates
from termgames.storage.sql.database import Connection, scalar
from termgames.storage.sql.merge import merge

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which is made to be retyped
_MISREAD = str.maketrans("OIL", "011", "-")
BY_KEY = rates.Rate("wrong code", WRONG_CODES_BY_KEY, 60 * CODE_MINUTES)
BY_NETWORK = BY_KEY._replace(most=WRONG_CODES_BY_NETWORK)


class Linked(NamedTuple):
    name: str
    merged: str | None  # the owner that the key had, if any


def new_code(sql: Connection, owner: str) -> str:
    code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
    sql.execute("DELETE FROM link_codes WHERE owner = ? OR expires <= unix_time()", (owner,))
    sql.execute(
        "INSERT INTO link_codes (digest, owner, expires) VALUES (?, ?, unix_time() + ?)",
        (names.digest(code), owner, 60 * CODE_MINUTES),
    )
    return "-".join(code[at : at + 4] for at in range(0, CODE_LENGTH, 4))


def link(sql: Connection, key: str, typed: str, network: str) -> Linked | None:
    """None if the code is wrong."""
    code = "".join(typed.upper().translate(_MISREAD).split())
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        raise BadInput(f"a code is {CODE_LENGTH} letters and digits, such as 7K2M-Q9XD-4HTW")
    limits = {key: BY_KEY} | ({network: BY_NETWORK} if rates.is_limited(network) else {})
    if any(rate.is_reached(sql, source) for source, rate in limits.items()):
        raise BadInput(f"too many wrong codes: try again in {CODE_MINUTES} minutes")
    row = sql.execute(
        "SELECT owner, name FROM link_codes JOIN players USING (owner)"
        " WHERE digest = ? AND expires > unix_time()",
        (names.digest(code),),
    ).fetchone()
    if not row:
        for source, rate in limits.items():
            rate.add(sql, source)
        return None
    owner, name = row
    own = owners.of_key(sql, key)
    _check(sql, key, own, owner)
    sql.execute("DELETE FROM link_codes WHERE owner = ?", (owner,))
    if own:
        merge(sql, own, owner)
    else:
        owners.add_key(sql, key, owner)
    return Linked(name, own)


def _check(sql: Connection, key: str, own: str | None, owner: str) -> None:
    if own == owner:
        raise BadInput("this key is in that account already: enter the code on the other machine")
    if bans.in_force(sql, "(target = ? OR owner IN (?, ?))", key, own, owner):
        raise BadInput("a banned key or account cannot be linked")
    keys = scalar(sql, "SELECT count(*) FROM player_keys WHERE owner IN (?, ?)", own, owner)
    if keys + (own is None) > MOST_KEYS:
        raise BadInput(f"an account may have {MOST_KEYS} keys: remove one first")
