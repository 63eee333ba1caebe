"""What a player on a server can do with their own account."""

from typing import NamedTuple, Protocol

MOST_KEYS = 16  # of one account
CODE_LENGTH = 12  # characters of 5 bits each
CODE_MINUTES = 10  # for which a code works
WRONG_CODES_BY_KEY = 5  # in CODE_MINUTES
WRONG_CODES_BY_NETWORK = 50
REMOVED_MESSAGE = "This key has been removed from its account."
DELETED_MESSAGE = "This account has been deleted, with all its scores."


class AccountKey(NamedTuple):
    fingerprint: str
    added: int | None  # Unix time; None if it is from before that was kept
    seen: int | None


class Accounts(Protocol):
    """Each method takes the fingerprint of the key that asks, so a removed key can do nothing.

    Those that change who may be connected post an "end" notice for the servers.
    """

    def keys(self, key: str) -> list[AccountKey]:
        """Those of the key's account, oldest first."""

    def new_code(self, key: str) -> str:
        """A code that links one more key to the account. It replaces any earlier one."""

    def link(self, key: str, code: str, network: str = "") -> str:
        """Add `key` to the code's account, and return that account's name.

        If the key has an account, all that it holds moves too.
        """

    def remove_key(self, key: str, fingerprint: str) -> None:
        """Never the last."""

    def delete(self, key: str) -> None:
        """As `Moderation.forget`."""


def linked_message(name: str) -> str:
    return f"This key is now linked. Connect again to play as {name}."
