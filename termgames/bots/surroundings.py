"""What a bot can change in its process, put back so that no game depends on an earlier one."""

import gc
import os
import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from termgames.bots.faults import is_users


class Surroundings:
    def __init__(self, bot: str) -> None:
        self._bot, self._folder = bot, os.path.dirname(os.path.realpath(bot))
        self._cwd, self._numpy = os.getcwd(), _NumpySeeder()
        self._kept: set[str] = set()  # modules
        sys.meta_path.insert(0, self._numpy)

    def reset(self, seed: str) -> None:
        """As if the bot were about to be run as a script.

        Its folder comes last, so that a rival called queue.py hides no library.
        """
        os.chdir(self._cwd)
        sys.argv, sys.path[:] = [self._bot], dict.fromkeys([*sys.path, self._folder])
        self._forget_modules()
        random.seed(seed)
        self._numpy.seed(random.getrandbits(32))

    def _forget_modules(self) -> None:
        """The bot's own. Libraries stay, as does all that was there before it first ran."""
        known = len(self._kept)
        for name in sys.modules.keys() - self._kept:
            spec = getattr(sys.modules[name], "__spec__", None)
            if known and spec and _is_users_source(spec):
                del sys.modules[name]
            else:
                self._kept.add(name)
        gc.collect()  # globals are in a cycle with their functions, and may hold a large model
        if len(self._kept) > known:
            gc.freeze()  # so that the next collection is quick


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
