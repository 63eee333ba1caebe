"""What a worker process runs. It has one bot, or else referees the processes of several."""

import faulthandler
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from termgames.bots.bot import LocalBot
from termgames.bots.faults import from_exception
from termgames.bots.referee import Pairing, Referee, Result, play
from termgames.bots.watchdog import Watchdog
from termgames.engine.errors import Failure
from termgames.games import catalog


def main(path: str) -> None:
    requests, replies = _take_pipes()
    if not path:
        with Referee() as referee:
            _serve(requests, replies, {"play": referee.play})
        return
    _report_endings(replies)
    watchdog = Watchdog(replies)
    bot = LocalBot(path, watchdog)

    def play_alone(pairing: Pairing) -> Result:
        # A plugin's snapshot may hold its game's own lists. Ours never do, and a copy is slow.
        bot.copies_state = pairing.setup.game not in catalog.FOLDERS
        return play(pairing, [bot])

    _serve(requests, replies, {"start": bot.start, "choose": bot.choose, "play": play_alone})


def _take_pipes() -> tuple[int, int]:
    """From now on stdin is empty and stdout is stderr, for C code and subprocesses too."""
    pipes, nothing = (os.dup(0), os.dup(1)), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)

    def let_go() -> None:
        for pipe in pipes:
            os.dup2(nothing, pipe)

    if sys.platform != "win32":  # a child that kept them open would hide this process's end
        os.register_at_fork(after_in_child=let_go)
    return pipes


def _report_endings(replies: int) -> None:
    """A crash or an `os._exit` writes its stack in place of a reply."""
    exit_now = os._exit

    def report_and_exit(status: int) -> NoReturn:
        faulthandler.dump_traceback(replies, all_threads=False)
        exit_now(status)

    os._exit = report_and_exit
    faulthandler.enable(replies, all_threads=False)


def _serve(requests: int, replies: int, methods: dict[str, Callable[..., Any]]) -> None:
    """Until the parent closes the pipe, or ends."""
    with suppress(EOFError, OSError), open(requests, "rb") as reader:
        with open(replies, "wb", closefd=False) as writer:
            while True:
                name, *arguments = pickle.load(reader)
                try:
                    reply = methods[name](*arguments)
                except Failure as error:
                    reply = error
                except (Exception, SystemExit) as error:  # in a plugin's rules: no bot is to blame
                    reply = Failure(f"the game failed: {from_exception('termgames', error).line}")
                writer.write(pickle.dumps(reply))
                writer.flush()
