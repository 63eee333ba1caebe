"""What the processes of one arcade tell each other through its database."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

SILENT_SECONDS = 6  # without a report, after which a node's players are taken to have gone


class Node(NamedTuple):
    """One server process."""

    id: str
    link: str  # the HOST:PORT at which the other nodes reach it, or ""
    wake_port: int = 0  # on loopback, where a datagram makes it read the notices at once


class Online(NamedTuple):
    """One player's connection."""

    id: str
    owner: str
    identity: str  # what tells guests apart, too
    name: str
    doing: str = ""
    room: str = ""  # the kind of public room that others can join them in
    allows_watching: bool = True
    allows_challenges: bool = True
    node: str = ""
    address: str = ""
    network: str = ""  # what counts as one address for the limits
    since: int = 0  # Unix time


class Notice(NamedTuple):
    """Something for every node to hear."""

    kind: str
    to: str = ""  # an owner, or a connection's id
    text: str = ""
    node: str = ""  # which has acted on it already


class Report(NamedTuple):
    """What has changed on a node."""

    players: int
    changed: Sequence[Online] = ()
    gone: Collection[str] = ()
    rooms: Collection[str] = ()  # the named ones that are open


class News(NamedTuple):
    others: int  # players on the other nodes
    notices: dict[int, Notice]  # the recent ones, by id
    is_known: bool  # if not, the node had been struck off, and must report all its players again


class Census(NamedTuple):
    """Of the other nodes, as a player comes in."""

    nodes: int
    players: int
    from_network: int


class Cluster(Protocol):
    def report(self, node: Node, report: Report) -> News: ...

    def news(self, node: Node) -> News: ...

    def strike_off(self, node_id: str) -> None:
        """Forget a node that has stopped, with its players and rooms."""

    def arrive(self, node: Node, player: Online, players: int) -> Census:
        """List a player, with whom the node has so many."""

    def home(self, owner: str, but_id: str) -> Node | None:
        """Where an account is playing already, by another connection."""

    def online(self, most: int | None = None, but_node: str = "") -> list[Online]:
        """In order of arrival."""

    def nodes(self, with_silent: bool = False) -> list[Node]:
        """Those that have reported lately. A lone one that is empty sleeps, and so is silent."""

    def find_room(self, room: str) -> Node | None: ...

    def claim_room(self, node: Node, room: str) -> Node:
        """Where a named room is. If it is nowhere, it is now on `node`."""

    def post(self, notice: Notice) -> None: ...

    def next_guest(self) -> int:
        """A number that no guest has had."""
