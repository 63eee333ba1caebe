"""Runs `termgames tournament`: its cores, its signals and its progress."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from math import ceil
from pathlib import Path
from time import monotonic

from termgames.bots.replays import ReplayFolder
from termgames.bots.standings import Standings
from termgames.bots.tournament import Tournament, play_all

REDRAW_SECONDS = 0.1
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def run(tournament: Tournament, jobs: int | None, folder: ReplayFolder | None) -> Standings:
    standings, progress = Standings(tournament), Progress(tournament.games)
    games = play_all(tournament, jobs or usable_cores())
    with _exiting_on_signals(), closing(progress), closing(games):
        for pairing, result in games:
            standings.add(pairing, result)
            if folder and result.replay:
                folder.keep(pairing, result.replay)
            progress.add_one()
    return standings


def usable_cores() -> int:
    """Any more games than this would slow each other, and bring their bots nearer the timeout."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        with suppress(OSError, ValueError):  # a container's quota, which may be "max"
            quota, period = map(int, CPU_QUOTA.read_text().split())
            cores = min(cores, ceil(quota / period))
    return cores


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """So that the workers are ended first. A second signal must not cut that short."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]

    def leave(number: int, _: object) -> None:
        for each in numbers:
            signal.signal(each, signal.SIG_IGN)
        sys.exit(128 + number)

    with ExitStack() as undo:
        for number in numbers:
            if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                undo.callback(signal.signal, number, signal.signal(number, leave))
        yield


class Progress:
    """One line that changes on a terminal, and a line for each tenth elsewhere."""

    def __init__(self, total: int) -> None:
        self._done, self._total, self._shown_at = 0, total, 0.0
        self._is_terminal = sys.stderr.isatty()
        self._show()

    def add_one(self) -> None:
        self._done += 1
        is_tenth = 10 * self._done // self._total > 10 * (self._done - 1) // self._total
        if is_tenth or (self._is_terminal and monotonic() - self._shown_at > REDRAW_SECONDS):
            self._show()

    def _show(self) -> None:
        self._shown_at, line = monotonic(), f"Played {self._done} of {self._total} games"
        start, end = ("\r", "") if self._is_terminal else ("", "\n")
        print(start + line, end=end, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._is_terminal:
            print(file=sys.stderr)
