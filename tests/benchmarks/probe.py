"""A program on a pty. Its output is only timestamped while it runs, so the probe adds no delay."""

import os
import select
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tests.support.emulator import Emulator
from tests.support.tty import spawn

TERMGAMES = [Path(sys.executable).with_name("termgames")]
FRAME_GAP = 0.004  # writes closer together than this belong to one frame


def answers(data):
    """What a plain xterm would say."""
    return b"\x1b[1;3R" * data.count(b"\x1b[6n") + b"\x1b[0n" * data.count(b"\x1b[5n")


class Usage(NamedTuple):
    seconds: float
    cpu_ms: float
    wakeups: int
    sent: int

    @classmethod
    def of(cls, pid, sent=0):
        rows = [path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        cpu, wakeups = (sum(int(row[column]) for row in rows) for column in (0, 2))
        return cls(perf_counter(), cpu / 1e6, wakeups, sent)

    def a_second_since(self, before):
        seconds = self.seconds - before.seconds
        return Usage(*((now - then) / seconds for now, then in zip(self, before, strict=True)))


def family(pid):
    """A process and its descendants."""
    lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in " ".join(lists).split() for each in family(int(child)))]


def memory_kib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1024


class Probe:
    def __init__(self, *command, size=(80, 24), home=None):
        self.size, self.chunks, self._home = size, [], tempfile.TemporaryDirectory()
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), home or self._home.name)
        self.started = perf_counter()
        self.process, self._master, self._slave, _ = spawn(command, size, env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)
        self._home.cleanup()

    def send(self, keys):
        sent = perf_counter()
        os.write(self._master, keys.encode())
        return sent

    def wait(self, seconds, until=None):
        """Returns when it stopped: after `seconds`, or as soon as the bytes `until` come."""
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            if select.select([self._master], [], [], left)[0]:
                data = os.read(self._master, 1 << 16)
                self.chunks.append((perf_counter(), data))
                if reply := answers(data):
                    os.write(self._master, reply)
                if until and until in data:
                    return self.chunks[-1][0]
        assert not until, f"{until} never came"
        return end

    def usage(self):
        return Usage.of(self.process.pid, sum(len(data) for _, data in self.chunks))

    def over(self, seconds):
        before = self.usage()
        self.wait(seconds)
        return self.usage().a_second_since(before)

    def frames(self):
        """The time and text of each frame that changed the screen."""
        terminal, shown = Emulator(self.size), None
        following = [at for at, _ in self.chunks[1:]] + [float("inf")]
        for (at, data), after in zip(self.chunks, following, strict=True):
            terminal.feed(data)
            if after - at >= FRAME_GAP:
                cells = {y: dict(row) for y, row in terminal.screen.buffer.items()}
                if cells != shown:
                    shown = cells
                    yield at, terminal.text
