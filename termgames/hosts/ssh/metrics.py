"""A process's figures, and their page for Prometheus."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from termgames.engine.errors import Failure


class Status(NamedTuple):
    players: int = 0
    piped: int = 0
    connections: int = 0
    rooms: int = 0
    load_level: int = 0
    busy: bool = False
    draining: bool = False
    lateness_seconds: float = 0
    database_up: bool = True
    unstored_writes: int = 0
    cpu_seconds: float = 0
    joins: int = 0
    refusals: int = 0


GAUGES = {
    "players": "Players whose games run in this process.",
    "piped": "Players who came in here, and play in another process.",
    "connections": "Open connections, logged in or not.",
    "rooms": "Shared rooms.",
    "load_level": "How much is being shed. 0 is nothing.",
    "busy": "Whether newcomers are turned away for lack of CPU.",
    "draining": "Whether it is closing.",
    "lateness_seconds": "How late its ticks have been recently.",
    "database_up": "Whether its last report reached the database.",
    "unstored_writes": "Scores, saves and settings that are not in the database yet.",
}
COUNTERS = {
    "cpu_seconds": "CPU time used.",
    "joins": "Players admitted.",
    "refusals": "Connections and commands refused.",
}


class _Statuses(Collector):
    def __init__(self, read: Callable[[], Mapping[int, Status]]) -> None:
        self._read = read

    def collect(self) -> Iterator[Metric]:
        statuses = self._read()
        for name, about in (GAUGES | COUNTERS).items():
            kind = GaugeMetricFamily if name in GAUGES else CounterMetricFamily
            family = kind(f"termgames_{name}", about, labels=["worker"])
            for worker, status in statuses.items():
                family.add_metric([str(worker + 1)], getattr(status, name))
            yield family


def serve_metrics(port: int, read: Callable[[], Mapping[int, Status]]) -> int:
    """Returns the port. `read` gives each worker's status, and is called on another thread."""
    registry = CollectorRegistry()
    registry.register(_Statuses(read))
    try:
        return start_http_server(port, "127.0.0.1", registry)[0].server_port
    except OSError as error:
        raise Failure(f"cannot serve metrics on port {port}: {error.strerror}") from None
