"""A player's connection as plain data, which goes with them from one process to another."""

import ipaddress
from typing import NamedTuple

from termgames.app.transfer import Transfer
from termgames.storage.store import GUEST, Account, Store


class Visitor(NamedTuple):
    id: str
    address: str
    user: str  # the SSH user name
    key: str  # its fingerprint, or "" for a guest
    since: int  # Unix time
    environment: dict[str, str]  # what the client says of its terminal
    ssh_command: str  # that reaches the arcade
    owner: str = GUEST  # or the key's fingerprint, while the database cannot say
    name: str = ""
    settings: str = ""
    flags: dict[str, object] = {}  # noqa: RUF012 (never changed) of the command, over the settings
    is_new: bool = True  # and not coming on from another process

    @property
    def identity(self) -> str:
        return self.owner if self.key else f"{self.user}@{self.address}"

    @property
    def network(self) -> str:
        return network_of(self.address)

    def sign_in(self, store: Store) -> Account:
        return store.sign_in(self.key, self.user, self.network)


class Ending(NamedTuple):
    """How a stay in one process ended."""

    visitor: Visitor
    status: int = 0
    message: str = ""
    farewells: str = ""
    is_refusal: bool = False  # it never began
    transfer: Transfer | None = None


def network_of(address: str) -> str:
    """What counts as one address. One IPv6 customer has a whole /64."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
