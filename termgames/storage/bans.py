"""Who is kept out of an arcade."""

import time
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import NamedTuple

Network = IPv4Network | IPv6Network


class Ban(NamedTuple):
    target: str  # a key's fingerprint, or a range as CIDR
    owner: str  # of the key; "" for a range
    name: str  # the owner's; "" for a range, or once the player is forgotten
    expires: int | None  # Unix time
    reason: str

    @property
    def term(self) -> str:
        if self.expires is None:
            return "for good"
        return time.strftime("until %Y-%m-%d %H:%M UTC", time.gmtime(self.expires + 59))

    @property
    def message(self) -> str:
        """For whoever it keeps out."""
        who = "You are" if self.owner else "Your address is"
        return f"{who} banned from this arcade {self.term}" + (
            f": {self.reason}" if self.reason else "."
        )


class Bans:
    """For a server to keep, and to ask about each connection."""

    def __init__(self, bans: Iterable[Ban] = ()) -> None:
        self._by_target = {ban.target: ban for ban in bans}
        ranges = (ip_network(ban.target) for ban in self if not ban.owner)
        self._prefixes = {(each.version, each.prefixlen) for each in ranges}

    def __iter__(self) -> Iterator[Ban]:
        return iter(self._by_target.values())

    def find(self, key: str, address: str, now: float) -> Ban | None:
        """The longest of the bans on a key or its address, at the Unix time `now`."""
        found = filter(None, map(self._by_target.get, (key, *self._ranges_around(address))))
        ban = max(found, key=_end, default=None)
        return ban if ban and _end(ban) > now else None

    def _ranges_around(self, address: str) -> list[str]:
        host = self._prefixes and parse_range(f"{address}/{128 if ':' in address else 32}")
        if not host:
            return []
        lengths = (length for version, length in self._prefixes if version == host.version)
        return [str(host.supernet(new_prefix=length)) for length in lengths]


def parse_range(text: str) -> Network | None:
    """None if it is neither an address nor a range. One IPv6 customer has a whole /64."""
    address, slash, length = text.strip().partition("/")
    try:
        first = ip_address(address.partition("%")[0])
        network = ip_network(f"{first}{slash}{length}", strict=False)
    except ValueError:
        return None
    if isinstance(network, IPv4Network):
        return network
    if mapped := network.network_address.ipv4_mapped:
        return IPv4Network((mapped, network.prefixlen - 96))
    return network if slash else network.supernet(new_prefix=64)


def _end(ban: Ban) -> float:
    return float("inf") if ban.expires is None else ban.expires
