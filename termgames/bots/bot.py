"""A bot file, run in this process. Only a worker does that."""

import os
import pickle
import random
import sys
from collections.abc import Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, Protocol

from termgames.bots.faults import BotError, Fault, from_exception, is_users, place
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
        self._kept = set(sys.modules)
        self._numpy = _NumpySeeder()
        sys.meta_path.insert(0, self._numpy)

    def start(self, seed: int, seat: int, actions: Actions, limits: Limits) -> None:
        self._actions, self._plain = actions, {action: (action,) for action in actions}
        self._forget_modules()
        random.seed(f"bot {seed} {seat}")  # not the game's own seed, which would foretell its dice
        self._numpy.seed(random.getrandbits(32))
        sys.argv, sys.path[:] = (
            [self._path],
            dict.fromkeys([os.path.dirname(self._file), *sys.path]),
        )
        module = sys.modules[MODULE] = ModuleType(MODULE)  # where dataclasses look for it
        module.__file__, self._globals = self._file, vars(module)
        self._watchdog.allow(limits.load)
        self._watchdog.marks += 1
        try:
            exec(_compiled(Path(self._file).read_bytes(), self._file), self._globals)
        except BaseException as error:
            raise BotError(from_exception(self._path, error)) from None
        finally:
            self._watchdog.marks += 1
        self._watchdog.allow(limits.move)
        if not callable(self._globals.get("choose")):
            raise BotError(Fault("error", f"{self._path}: it defines no function choose(state)"))

    def _forget_modules(self) -> None:
        """The bot's own modules have globals too, and no game may depend on an earlier one."""
        for name in sys.modules.keys() - self._kept:
            spec = getattr(sys.modules[name], "__spec__", None)
            if spec and _is_users_source(spec):
                del sys.modules[name]
            else:
                self._kept.add(name)

    def choose(self, state: dict[str, Any]) -> Actions:
        if self.copies_state:
            state = pickle.loads(pickle.dumps(state))
        self._watchdog.marks += 1
        try:
            answer = self._globals["choose"](state)
            presses = self._presses(answer)
        except BaseException as error:
            fault = from_exception(self._path, error)
            if fault.line.startswith(f"{self._path}: "):  # as when it takes no argument
                fault = fault._replace(line=self._place() + fault.line.removeprefix(self._path))
            raise BotError(fault) from None
        finally:
            self._watchdog.marks += 1
        if presses is None:
            wanted = f"{', '.join(self._actions)}, a list of up to {MAX_ACTIONS} of them, or None"
            line = f"{self._place()}: choose returned {quote(answer)}: use {wanted}"
            raise BotError(Fault("error", line))
        return presses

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

    def _place(self) -> str:
        """Where `choose` is defined."""
        code = getattr(self._globals.get("choose"), "__code__", None)
        return place(self._path, [(code.co_filename, code.co_firstlineno)] if code else [])


@lru_cache(maxsize=1)
def _compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec")


def _is_users_source(spec: ModuleSpec) -> bool:
    """A compiled extension is left alone, as it may not load twice."""
    if spec.origin:
        return spec.origin.endswith(".py") and is_users(spec.origin)
    return any(map(is_users, spec.submodule_search_locations or ()))


class _NumpySeeder:
    """Seeds NumPy's global generator: at once, or else as soon as the bot imports it."""

    _seed = 0

    def seed(self, seed: int) -> None:
        self._seed = seed
        if module := sys.modules.get("numpy.random"):
            module.seed(seed)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name != "numpy.random" or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self._seed)

        loader.exec_module = execute_and_seed
        return spec
