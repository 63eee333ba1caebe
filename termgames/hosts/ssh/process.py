"""What each of a server's processes sets up: its log, its limit on files, and its signals."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress

from termgames.hosts.ssh.private import spare_packets_work
from termgames.hosts.ssh.scheduler import log
from termgames.terminal.text import plain

MOST_FILES = 2**16


class PlainFormatter(logging.Formatter):
    """Clients choose names and commands, and none may put controls or lines into the log."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record)).rstrip()

    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join(map(plain, super().format(record).split("\n")))


def prepare_process(label: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter(f"%(asctime)s {label}%(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    spare_packets_work()
    if sys.platform != "win32":
        import resource

        # Each connection is a file. macOS says that there is no hard limit, but has one.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for most in (hard if hard > 0 else MOST_FILES, MOST_FILES, 10240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
                break


def watch_signals() -> asyncio.Queue[int]:
    """Each signal to stop puts an exit status in the queue."""
    loop, statuses = asyncio.get_running_loop(), asyncio.Queue[int]()

    def stop(number: int, _: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(statuses.put_nowait, 128 + number)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, stop)
    return statuses
