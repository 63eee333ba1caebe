"""A bot file, run in this process. Only a worker does that."""

import os
import pickle
import sys
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, Protocol

from termgames.bots.faults import BotError, Fault, Line, from_exception, place
from termgames.bots.surroundings import Surroundings
from termgames.bots.watchdog import Watchdog
from termgames.engine.errors import quote
from termgames.engine.inputs import MAX_ACTIONS, Actions

MODULE = "__bot__"


class Limits(NamedTuple):
    """In seconds."""

    move: float
    load: float


class Bot(Protocol):
    """Both methods raise BotError."""

    def start(self, seed: int, seat: int, actions: Actions, limits: Limits) -> None:
        """Load the file anew, for one game."""

    def choose(self, state: dict[str, Any]) -> Actions: ...


class LocalBot:
    copies_state = False

    def __init__(self, path: str, watchdog: Watchdog) -> None:
        self._path, self._file, self._watchdog = path, os.path.realpath(path), watchdog
        self._surroundings = Surroundings(path)

    def start(self, seed: int, seat: int, actions: Actions, limits: Limits) -> None:
        self._actions, self._plain = actions, {action: (action,) for action in actions}
        module = sys.modules[MODULE] = ModuleType(MODULE)  # where dataclasses look for it
        module.__file__, self._globals = self._file, vars(module)
        self._watchdog.allow(limits.load)
        self._watchdog.marks += 1
        try:
            # Not the game's own seed, which would foretell its dice.
            self._surroundings.reset(seed=f"bot {seed} {seat}")
            exec(_compiled(Path(self._file).read_bytes(), self._file), self._globals)
        except BaseException as error:
            raise BotError(from_exception(self._path, error)) from None
        finally:
            self._watchdog.marks += 1
        self._watchdog.allow(limits.move)
        if not callable(self._globals.get("choose")):
            raise BotError(Fault("error", f"{self._path}: it defines no function choose(state)"))

    def choose(self, state: dict[str, Any]) -> Actions:
        if self.copies_state:
            state = pickle.loads(pickle.dumps(state))
        self._watchdog.marks += 1
        try:
            answer = self._globals["choose"](state)
            if (presses := self._presses(answer)) is not None:
                return presses
            wanted = f"{', '.join(self._actions)}, a list of up to {MAX_ACTIONS} of them, or None"
            cause = f"choose returned {quote(answer)}: use {wanted}"
            fault = Fault("error", f"{place(self._path, self._definition())}: {cause}")
        except BaseException as error:
            fault = from_exception(self._path, error, self._definition())
        finally:
            self._watchdog.marks += 1
        raise BotError(fault)

    def _presses(self, answer: object) -> Actions | None:
        """In the game's own strings, since the bot's may be NumPy's or an enum's."""
        if answer is None:
            return ()
        if isinstance(answer, str):
            return self._plain.get(answer)
        if not isinstance(answer, list | tuple) or len(answer) > MAX_ACTIONS:
            return None
        if not all(isinstance(each, str) and each in self._plain for each in answer):
            return None
        return tuple(self._plain[each][0] for each in answer)

    def _definition(self) -> list[Line]:
        """Of `choose`, for a fault that has no line of its own."""
        code = getattr(self._globals.get("choose"), "__code__", None)
        return [(code.co_filename, code.co_firstlineno)] if code else []


@lru_cache(maxsize=1)
def _compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec")
