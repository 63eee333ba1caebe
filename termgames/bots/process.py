"""A worker process, as its parent sees it. Pickles go to and fro on its stdin and stdout."""

import json
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from io import BufferedReader
from threading import Lock
from typing import Any, cast

from termgames.bots.bot import Limits
from termgames.bots.faults import BotError, from_dump
from termgames.engine.errors import Failure
from termgames.engine.inputs import Actions

GRACE = 0.3  # seconds in which a bot can end its move, and again to flush its files
# With -P, a bot called random.py in the current folder does not hide the real one.
_COMMAND = (
    "-P", "-u", "-c",
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]);"
    "from termgames.bots.worker import main; main(sys.argv[2])",
)  # fmt: skip
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or the order of a set of strings differs from process to process
    "PYTHONIOENCODING": "utf-8:backslashreplace",
}


class Process:
    """It is a `Bot`, if it is given one's path."""

    def __init__(self, bot: str = "", output: int = subprocess.DEVNULL, leads: bool = True) -> None:
        """`output` takes what it prints.

        One that `leads` a session has no terminal, and is killed with all that it has started.
        """
        self._bot, self._leads, self._calling = bot, leads, Lock()
        try:
            self._popen = subprocess.Popen(
                [sys.executable, *_COMMAND, json.dumps(sys.path), bot],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                env=os.environ | _ENVIRONMENT,
                start_new_session=leads,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # and so no console
            )
        except OSError as error:
            raise Failure(f"cannot start a process for a bot: {error.strerror}") from None
        assert self._popen.stdin
        self._requests, self._replies = self._popen.stdin, cast(BufferedReader, self._popen.stdout)

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def start(self, seed: int, seat: int, actions: Actions, limits: Limits) -> None:
        self.call("start", seed, seat, actions, limits)

    def choose(self, state: dict[str, Any]) -> Actions:
        presses: Actions = self.call("choose", state)
        return presses

    def call(self, *request: object) -> Any:
        """A name that `worker.main` knows, and arguments. The worker's watchdog ends any wait."""
        with self._calling:
            with suppress(OSError):  # it has ended, and the reply tells how
                self._requests.write(pickle.dumps(request))
                self._requests.flush()
            dump = b""
            while (first := self._replies.peek(1)[:1]) and first != pickle.PROTO:
                dump += self._replies.readline()
            try:
                reply = pickle.load(self._replies)
            except (EOFError, pickle.UnpicklingError):
                raise self._ending(dump) from None
        if isinstance(reply, Failure):
            raise reply
        return reply

    def _ending(self, dump: bytes) -> Failure:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(GRACE)
        self.kill()
        status = self._popen.returncode
        if not self._bot:
            return Failure(f"the process that ran a game ended with status {status}")
        return BotError(from_dump(self._bot, dump.decode(errors="replace"), status))

    def close(self) -> None:
        """Let it end by itself, if it will do so at once."""
        try:
            if self._calling.acquire(timeout=GRACE):
                self._calling.release()
                self._replies.close()
                with suppress(OSError):
                    self._requests.close()
                with suppress(subprocess.TimeoutExpired):
                    self._popen.wait(GRACE)
        finally:
            self.kill()

    def kill(self) -> None:
        """From any thread."""
        if self._leads and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._popen.pid, signal.SIGKILL)
            self._leads = False  # the number may be another group's later
        self._popen.kill()
        self._popen.wait()
