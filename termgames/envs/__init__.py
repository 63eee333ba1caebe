"""Gymnasium and PettingZoo environments. Importing this registers `termgames/Snake-v0` etc."""

import warnings

try:
    import gymnasium

    from termgames.envs.parallel import ParallelGameEnv as parallel_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"termgames.envs needs {error.name}: run pip install '.[gym]' in termgames' folder",
        name=error.name,
    ) from None

from termgames.games import catalog, plugins

__all__ = ["parallel_env"]

catalog.load_plugins()
while plugins.untold:
    warnings.warn(plugins.untold.pop(0), stacklevel=2)
for _game in catalog.GAMES:
    # Each wrapper would slow every step, and the environment checks the order of calls itself.
    gymnasium.register(
        f"termgames/{_game.capitalize()}-v0",
        "termgames.envs.solo:GameEnv",
        kwargs={"game": _game},
        order_enforce=False,
        disable_env_checker=True,
    )
