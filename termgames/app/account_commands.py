"""`link` and `keys`, which a server answers without a terminal. `key` is "" for a guest."""

import time

from termgames.engine.errors import BadInput
from termgames.storage.accounts import CODE_MINUTES, linked_message
from termgames.storage.store import Store

NO_KEY = "an account needs an SSH key: make one with ssh-keygen, and connect with it"


def link(store: Store, key: str, code: str | None, network: str, ssh_command: str) -> str:
    """Use a code, or with None make one. Neither makes an account for a new key."""
    _need(key)
    if code is not None:
        return linked_message(store.accounts.link(key, code, network)) + "\n"
    code = store.accounts.new_code(key)
    return (
        f"Within {CODE_MINUTES} minutes, run this on your other machine:\n\n"
        f"    {ssh_command} link {code}\n\n"
        "It works once. Whoever uses it gets your account, so show it to nobody.\n"
    )


def keys(store: Store, key: str, remove: str | None = None) -> str:
    """List the account's keys, or remove the one that has this fingerprint."""
    _need(key)
    if remove is not None:
        store.accounts.remove_key(key, remove)
        return f"Removed {remove}\n"
    return "".join(
        f"{each.fingerprint}  added {day(each.added)}  "
        + ("this key\n" if each.fingerprint == key else f"seen {day(each.seen)}\n")
        for each in store.accounts.keys(key)
    )


def day(unix_time: int | None) -> str:
    return "long ago" if unix_time is None else time.strftime("%Y-%m-%d", time.gmtime(unix_time))


def _need(key: str) -> None:
    if not key:
        raise BadInput(NO_KEY)
