"""What the tests and the benchmarks share."""

import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from termgames.games.catalog import GAMES

TERMGAMES = [sys.executable, "-m", "termgames"]
FIXTURES = Path(__file__).parent.parent / "fixtures"
# The games that have golden frames and fixtures. A test's catalog holds these and no others.
KNOWN_GAMES = {game: GAMES[game] for game in ("snake", "jumper", "chase")}
EVERY_MODE = [(game, mode.name) for game, listing in KNOWN_GAMES.items() for mode in listing.modes]
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 30  # seconds: only a failing test waits this long
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs ptys and signals")


def need(program):
    """A program's path. Without it the test is skipped, or fails if CI=true."""
    path = shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/sbin:/usr/games")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {program}")
    return path


def until(condition, explain=lambda: "", poll=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting:\n{explain()}"
        poll()
    return value
