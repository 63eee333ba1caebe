"""What `termgames serve` was asked to do."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

from termgames.hosts.ssh.limits import Limits


@dataclass(frozen=True)
class Options:
    folder: str
    database: str = field(default="", repr=False)  # a URL, which may hold a password
    host: str = "127.0.0.1"
    port: int = 0
    limits: Limits = field(default_factory=Limits)
    advertised: str = ""  # the HOST[:PORT] by which players reach it, if not its own
    workers: int = 1
    link: str = ""  # the HOST[:PORT] by which other machines reach its workers
    authorized_keys: str | None = None
    motd: str | None = None
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    metrics_port: int | None = None

    @property
    def place(self) -> str:
        """Of the store."""
        return self.database or self.folder

    @property
    def is_everywhere(self) -> bool:
        """Whether it listens on all of the machine's addresses."""
        return self.host in ("", "0.0.0.0", "::")

    @property
    def is_linked(self) -> bool:
        """Whether the arcade may have other processes, to pipe players to."""
        return self.workers > 1 or bool(self.database)
