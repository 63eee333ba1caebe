"""The nodes, who is online, where the named rooms are, and notices. None of it is backed up."""

from termgames.storage.cluster import (
    SILENT_SECONDS,
    Census,
    Cluster,
    News,
    Node,
    Notice,
    Online,
    Report,
)
from termgames.storage.sql.database import Connection, Database, scalar

NOTICE_SECONDS = 10  # for which a notice can be read
CLAIM_SECONDS = 5  # in which a node must open a room that it has claimed
FORGOTTEN_SECONDS = 600  # of silence, after which a node's rows are deleted

STATEMENTS = (
    """CREATE TABLE nodes (
        id TEXT NOT NULL PRIMARY KEY, link TEXT NOT NULL, wake_port INTEGER NOT NULL,
        players INTEGER NOT NULL, reported BIGINT NOT NULL, is_known BOOLEAN NOT NULL)""",
    """CREATE TABLE online (
        id TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, identity TEXT NOT NULL,
        name TEXT NOT NULL, doing TEXT NOT NULL, room TEXT NOT NULL,
        allows_watching BOOLEAN NOT NULL, allows_challenges BOOLEAN NOT NULL, node TEXT NOT NULL,
        address TEXT NOT NULL, network TEXT NOT NULL, since BIGINT NOT NULL)""",
    "CREATE INDEX online_by_owner ON online (owner)",
    "CREATE INDEX online_by_network ON online (network)",
    "CREATE INDEX online_by_arrival ON online (since)",
    """CREATE TABLE rooms (
        name TEXT NOT NULL PRIMARY KEY, node TEXT NOT NULL, claimed BIGINT NOT NULL)""",
    "CREATE INDEX rooms_by_node ON rooms (node)",
    """CREATE TABLE notices (
        id {serial}, posted BIGINT NOT NULL, kind TEXT NOT NULL, recipient TEXT NOT NULL,
        body TEXT NOT NULL, node TEXT NOT NULL)""",
    "CREATE TABLE counters (name TEXT NOT NULL PRIMARY KEY, count BIGINT NOT NULL)",
)
_NODE = "nodes.id, link, wake_port"
_IS_LIVE = f"nodes.reported >= unix_time() - {SILENT_SECONDS}"
_LIVE_ONLINE = f"online JOIN nodes ON nodes.id = online.node AND {_IS_LIVE}"
_PUT_ONLINE = (
    f"INSERT INTO online VALUES ({', '.join('?' * len(Online._fields))}) ON CONFLICT (id) DO UPDATE"
    f" SET {', '.join(f'{field} = excluded.{field}' for field in Online._fields[1:])}"
)


class SqlCluster(Cluster):
    def __init__(self, database: Database) -> None:
        self._database = database

    def report(self, node: Node, report: Report) -> News:
        def work(sql: Connection) -> News:
            _put_node(sql, node)
            news = _news(sql, node)
            known = "UPDATE nodes SET players = ?, is_known = TRUE WHERE id = ?"
            sql.execute(known, (report.players, node.id))
            # Another node may have taken a player over meanwhile.
            for player in report.changed:
                sql.execute(f"{_PUT_ONLINE} WHERE online.node = excluded.node", player)
            for gone in report.gone:
                sql.execute("DELETE FROM online WHERE id = ? AND node = ?", (gone, node.id))
            _keep_rooms(sql, node, set(report.rooms))
            _expire(sql)
            return news

        return self._database.update(work)

    def news(self, node: Node) -> News:
        return self._database.read(lambda sql: _news(sql, node))

    def strike_off(self, node_id: str) -> None:
        self._database.update(lambda sql: _strike_off(sql, node_id))

    def arrive(self, node: Node, player: Online, players: int) -> Census:
        def enter(sql: Connection) -> None:
            _put_node(sql, node)
            sql.execute("UPDATE nodes SET players = ? WHERE id = ?", (players, node.id))
            sql.execute(_PUT_ONLINE, player)

        def count(sql: Connection) -> Census:
            others = f"FROM {_LIVE_ONLINE} WHERE nodes.id <> ?"
            near = scalar(sql, f"SELECT count(*) {others} AND network = ?", node.id, player.network)
            return Census(*_others(sql, node), near)

        # Listed first and counted after, so two who come at once cannot both miss the other.
        self._database.update(enter)
        return self._database.read(count)

    def home(self, owner: str, but_id: str) -> Node | None:
        query = (
            f"SELECT {_NODE} FROM {_LIVE_ONLINE} WHERE owner = ? AND online.id <> ?"
            " ORDER BY since, online.id LIMIT 1"
        )
        row = self._database.read(lambda sql: sql.execute(query, (owner, but_id)).fetchone())
        return Node(*row) if row else None

    def online(self, most: int | None = None, but_node: str = "") -> list[Online]:
        query = f"SELECT online.* FROM {_LIVE_ONLINE} WHERE node <> ? ORDER BY since, name LIMIT ?"
        values = but_node, most or 2**31
        rows = self._database.read(lambda sql: sql.execute(query, values).fetchall())
        return [Online._make((*row[:6], *map(bool, row[6:8]), *row[8:])) for row in rows]

    def nodes(self, with_silent: bool = False) -> list[Node]:
        query = f"SELECT {_NODE} FROM nodes WHERE {'TRUE' if with_silent else _IS_LIVE}"
        return self._database.read(lambda sql: [Node(*row) for row in sql.execute(query)])

    def find_room(self, room: str) -> Node | None:
        return self._database.read(lambda sql: _find_room(sql, room))

    def claim_room(self, node: Node, room: str) -> Node:
        def work(sql: Connection) -> Node:
            _put_node(sql, node)
            _claim(sql, node, room)
            sql.execute("UPDATE rooms SET claimed = unix_time() WHERE name = ?", (room,))
            return _find_room(sql, room) or node

        return self._database.update(work)

    def post(self, notice: Notice) -> None:
        query = (
            "INSERT INTO notices (posted, kind, recipient, body, node)"
            " VALUES (unix_time(), ?, ?, ?, ?)"
        )
        self._database.update(lambda sql: sql.execute(query, notice))

    def next_guest(self) -> int:
        def work(sql: Connection) -> int:
            sql.execute(
                "INSERT INTO counters VALUES ('guests', 1)"
                " ON CONFLICT (name) DO UPDATE SET count = counters.count + 1"
            )
            return int(scalar(sql, "SELECT count FROM counters WHERE name = 'guests'"))

        return self._database.update(work)


def _put_node(sql: Connection, node: Node) -> None:
    """Call it first: its lock on the row keeps `_strike_off` from coming in between."""
    sql.execute(
        "INSERT INTO nodes VALUES (?, ?, ?, 0, unix_time(), FALSE) ON CONFLICT (id) DO UPDATE"
        " SET link = excluded.link, wake_port = excluded.wake_port, reported = excluded.reported",
        node,
    )


def _others(sql: Connection, node: Node) -> tuple[int, int]:
    """How many other nodes there are, and how many players they have."""
    query = f"SELECT count(*), sum(players) FROM nodes WHERE id <> ? AND {_IS_LIVE}"
    nodes, players = sql.execute(query, (node.id,)).fetchone()
    return nodes, int(players or 0)


def _news(sql: Connection, node: Node) -> News:
    rows = sql.execute(
        "SELECT id, kind, recipient, body, node FROM notices"
        f" WHERE posted >= unix_time() - {NOTICE_SECONDS} ORDER BY id"
    )
    notices = {row[0]: Notice(*row[1:]) for row in rows}
    is_known = bool(scalar(sql, "SELECT is_known FROM nodes WHERE id = ?", node.id))
    return News(_others(sql, node)[1], notices, is_known)


def _find_room(sql: Connection, room: str) -> Node | None:
    query = f"SELECT {_NODE} FROM rooms JOIN nodes ON nodes.id = node WHERE name = ?"
    row = sql.execute(query, (room,)).fetchone()
    return Node(*row) if row else None


def _claim(sql: Connection, node: Node, room: str) -> None:
    query = "INSERT INTO rooms VALUES (?, ?, unix_time()) ON CONFLICT (name) DO NOTHING"
    sql.execute(query, (room, node.id))


def _keep_rooms(sql: Connection, node: Node, rooms: set[str]) -> None:
    listed = {name for (name,) in sql.execute("SELECT name FROM rooms WHERE node = ?", (node.id,))}
    for room in sorted(rooms - listed):
        _claim(sql, node, room)
    for room in sorted(listed - rooms):
        sql.execute(
            "DELETE FROM rooms WHERE name = ? AND node = ?"
            f" AND claimed < unix_time() - {CLAIM_SECONDS}",
            (room, node.id),
        )


def _expire(sql: Connection) -> None:
    sql.execute(f"DELETE FROM notices WHERE posted < unix_time() - {NOTICE_SECONDS}")
    silent = (
        f"SELECT id FROM nodes WHERE reported < unix_time() - {FORGOTTEN_SECONDS}"
        " AND (players > 0 OR link <> '')"  # or it may be asleep
    )
    for (node_id,) in sql.execute(silent).fetchall():
        _strike_off(sql, node_id)


def _strike_off(sql: Connection, node_id: str) -> None:
    sql.execute("DELETE FROM nodes WHERE id = ?", (node_id,))
    sql.execute("DELETE FROM online WHERE node = ?", (node_id,))
    sql.execute("DELETE FROM rooms WHERE node = ?", (node_id,))
