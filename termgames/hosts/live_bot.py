"""A bot for `--bot`. What it prints waits until the picture has left the terminal."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Thread

from termgames.bots.entrants import entrants_for
from termgames.bots.faults import BotError
from termgames.bots.live import LiveBot
from termgames.terminal.text import plain

KEPT_LINES, MAX_LINE = 1000, 4000


@contextmanager
def live_bot(path: str) -> Iterator[LiveBot]:
    (entrant,) = entrants_for([path])
    try:
        with _held_back() as output, closing(LiveBot(entrant, output)) as bot:
            yield bot
    except BotError as error:
        _show(error.fault.traceback)
        raise


@contextmanager
def _held_back() -> Iterator[int]:
    """Gives a descriptor to print to. Its last lines are shown at the end.

    If stderr is not the picture's terminal, it gets them all, and at once.
    """
    if not (os.isatty(2) and os.path.sameopenfile(1, 2)):
        yield 2
        return
    reader, writer = os.pipe()
    lines: deque[tuple[int, bytes]] = deque(maxlen=KEPT_LINES)

    def drain() -> None:
        with open(reader, "rb") as pipe:
            lines.extend(enumerate(iter(lambda: pipe.readline(MAX_LINE), b"")))

    thread = Thread(target=drain, daemon=True)
    thread.start()
    try:
        yield writer
    finally:
        os.close(writer)
        thread.join(1)  # a process that the bot has detached may still hold the pipe
        kept = list(lines)
        _show("".join(line.decode(errors="replace") for _, line in kept))
        if kept and (dropped := kept[0][0]):
            _show(f"termgames: {dropped} earlier lines are left out: add 2> FILE to keep them all")


def _show(text: str) -> None:
    """On stderr, with no control characters."""
    with suppress(OSError):  # the terminal may have gone
        sys.stderr.write("".join(plain(line.expandtabs()) + "\n" for line in text.splitlines()))
