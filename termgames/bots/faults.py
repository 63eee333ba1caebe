"""What went wrong in a bot, and at which line of its own code."""

import os
import re
import signal
from collections.abc import Iterable
from traceback import StackSummary, TracebackException
from typing import Literal, NamedTuple

from termgames.engine.errors import Failure

MAX_CAUSE = 300  # characters
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD = os.path.dirname(os.__file__) + os.sep
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)', re.MULTILINE)
Line = tuple[str, int | None]  # a file, and a number
Kind = Literal["error", "exit", "timeout", "import timeout"]


class Fault(NamedTuple):
    kind: Kind
    line: str  # the place and the cause
    traceback: str = ""

    @property
    def is_timeout(self) -> bool:
        return self.kind in ("timeout", "import timeout")


class BotError(Failure):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.line


def is_users(file: str) -> bool:
    """Whether code is someone's own, and not part of Python, a library or termgames."""
    is_installed = "site-packages" in file or "dist-packages" in file
    return not (is_installed or file.startswith(("<", _PACKAGE, _STANDARD)))


def place(bot: str, frames: Iterable[Line]) -> str:
    """The first line that is the bot's own. `bot` is its path, as typed."""
    for file, line in frames:
        is_bot = file == os.path.realpath(bot)
        if line and (is_bot or is_users(file)):
            return f"{bot if is_bot else file}, line {line}"
    return bot


def from_exception(bot: str, error: BaseException, otherwise: Iterable[Line] = ()) -> Fault:
    report = TracebackException.from_exception(error)
    _hide_our_frames(report)
    frames = [(frame.filename, frame.lineno) for frame in reversed(report.stack)]
    frames += otherwise
    text = str(report)
    if isinstance(error, SyntaxError):
        frames, text = [(error.filename or "<>", error.lineno), *frames], str(error.msg)
    cause = f"{type(error).__name__}: {' '.join(text.split())}".removesuffix(": ")
    return Fault("error", f"{place(bot, frames)}: {cause[:MAX_CAUSE]}", "".join(report.format()))


def _hide_our_frames(report: TracebackException) -> None:
    frames = [each for each in report.stack if not each.filename.startswith((_PACKAGE, "<frozen"))]
    report.stack = StackSummary.from_list(frames)
    for other in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if other:
            _hide_our_frames(other)


def from_dump(bot: str, dump: str, status: int) -> Fault:
    """For a process that has ended. `dump` is what `faulthandler` wrote in it, if anything."""
    threads = reversed(dump.split("\n\n"))  # the main one comes last
    found = [match for thread in threads for match in _DUMPED_FRAME.findall(thread)]
    frames = [(_unescaped(file), int(line), function) for file, line, function in found]
    where = place(bot, (frame[:2] for frame in frames))
    if not re.search(r"^Timeout \(", dump, re.MULTILINE):
        how = (
            f"crashed: {signal.strsignal(-status)}"
            if status < 0
            else f"exited with status {status}"
        )
        return Fault("exit", f"{where}: its process {how}")
    if (os.path.realpath(bot), "<module>") in ((file, function) for file, _, function in frames):
        return Fault("import timeout", f"{where}: it ran out of time while loading")
    return Fault("timeout", f"{where}: it ran out of time for a move")


def _unescaped(file: str) -> str:
    """A dump is ASCII. On Windows an escape cannot always be told from a folder."""
    escape = r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda match: chr(int(match[0][2:], 16)), file)
