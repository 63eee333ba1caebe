"""A bot that plays on screen. No call to it waits for long, whatever it does."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import monotonic
from typing import Any

from termgames.bots.bot import Limits
from termgames.bots.entrants import Entrant
from termgames.bots.process import Process
from termgames.engine.game import Game
from termgames.engine.inputs import Actions

LIMITS = Limits(move=60, load=60)


class LiveBot:
    def __init__(self, entrant: Entrant, output: int) -> None:
        """`output` takes what it prints."""
        self.name, self._path, self._output = entrant.name, entrant.path, output
        self._thread = ThreadPoolExecutor(1)
        self._process: Process | None = None

    def start(self, game: Game, seat: int) -> None:
        """Load the file as it is now, and ask for the first move."""
        self.close()
        process = self._process = Process(self._path, self._output)
        seed, actions, state = game.seed, game.actions, game.snapshot(seat)

        def first_move() -> Actions:
            process.start(seed, seat, actions, LIMITS)
            return process.choose(state)

        self._move: Future[Actions] = self._thread.submit(first_move)

    def ask(self, state: dict[str, Any]) -> None:
        assert self._process
        self._move = self._thread.submit(self._process.choose, state)

    def answer(self, until: float) -> Actions | None:
        """None if it is not there by a time on the host's clock. Raises BotError."""
        is_done = self._move.done() or wait([self._move], max(0, until - monotonic())).done
        return self._move.result() if is_done else None

    def close(self) -> None:
        if self._process:
            self._process.close()
