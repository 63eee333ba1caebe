"""Games in other packages: finding them, and keeping a broken one from harming the rest."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from traceback import extract_tb

from termgames.engine.errors import BadInput, quote

GROUP = "termgames.games"
_OWN_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
untold: list[str] = []  # problems that nobody has been told of yet
tell: Callable[[str], object] = untold.append


class Plugin:
    def __init__(self, entry: EntryPoint) -> None:
        self.entry, self.name = entry, entry.name
        self.package = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
        self.is_loaded = False  # whether that has been tried
        self.problem = ""  # the first

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Run its code. If that raises, exits or prints, the error ends here, as `problem`."""
        try:
            with quietly():
                yield
        except (Exception, SystemExit) as error:
            if not self.problem:
                cause = explain(error)
                self.problem = f"the plugin {quote(self.name)} ({self.package}) is broken: {cause}"
                tell(self.problem)


@cache
def installed() -> list[Plugin]:
    return [Plugin(each) for each in sorted(entry_points(group=GROUP), key=lambda each: each.name)]


@contextmanager
def quietly() -> Iterator[None]:
    """The terminal is not a game's to use: its output is an error, and it has no input."""
    streams, output = (sys.stdin, sys.stdout, sys.stderr), io.StringIO()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, output
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
    if output.getvalue():
        raise BadInput(f"it printed {quote(output.getvalue().strip())}")


def explain(error: BaseException) -> str:
    """An error in one line, with the innermost place that is in a game's own code."""
    text = " ".join(str(error).split())[:300]
    if not isinstance(error, BadInput):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    for frame in reversed(extract_tb(error.__traceback__)):
        if _is_a_games(frame.filename):
            path = os.path.join(*frame.filename.split(os.sep)[-2:])
            return f"{text} ({path}, line {frame.lineno})"
    return text


def _is_a_games(path: str) -> bool:
    if path.startswith(_OWN_FOLDER):
        return os.path.dirname(path).startswith(os.path.dirname(__file__) + os.sep)
    is_standard = path.startswith(os.path.dirname(os.__file__)) and "site-packages" not in path
    return not (is_standard or path.startswith("<"))
