"""Plays a tournament's games side by side, each in a worker process."""

from threading import Lock, get_ident

from termgames.bots.faults import BotError
from termgames.bots.process import Process
from termgames.bots.referee import Pairing, Result
from termgames.engine.errors import Failure


class Pool:
    """A bot that plays alone has the game in its own process, which spares every move two pipes."""

    def __init__(self) -> None:
        self._workers: dict[int, tuple[str, Process]] = {}  # by thread: a bot's path, and a process
        self._lock, self._is_closed = Lock(), False

    def play(self, pairing: Pairing) -> Result:
        """It waits for the game. Each thread that calls it has a worker of its own."""
        entrants = pairing.entrants
        if len(pairing.withdrawn) == len(entrants):
            return Result((0,) * len(entrants), pairing.withdrawn)
        worker = self._worker(entrants[0].path if len(entrants) == 1 else "")
        try:
            result: Result = worker.call("play", pairing)
        except BotError as error:
            return Result((0,), {0: error.fault})
        faults = [fault for seat, fault in result.faults.items() if seat not in pairing.withdrawn]
        if any(fault.is_timeout for fault in faults):
            worker.close()  # with any process that the bot was waiting for
        return result

    def _worker(self, bot: str) -> Process:
        if known := self._workers.get(get_ident()):
            if known[0] == bot and known[1].is_alive:
                return known[1]
            known[1].close()
        with self._lock:
            if self._is_closed:
                raise Failure("the tournament has been stopped")
            self._workers[get_ident()] = bot, (worker := Process(bot))
        return worker

    def close(self, at_once: bool) -> None:
        with self._lock:
            self._is_closed = True
        for _, worker in self._workers.values():
            if at_once:
                worker.kill()
            else:
                worker.close()
