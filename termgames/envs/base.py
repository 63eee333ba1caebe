"""What the Gymnasium and the PettingZoo environments share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from termgames.api import Encoding
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Setup
from termgames.engine.options import checked, one_of, parse_seed
from termgames.games import catalog
from termgames.library import Starter

if TYPE_CHECKING:
    from termgames.hosts.inline import InlineDisplay

Observation = NDArray[Any]
RENDER_MODES = ["human", "ansi"]


class BaseEnv(ABC):
    game: Game  # the episode's, once there is one
    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 30}  # noqa: RUF012
    np_random: np.random.Generator
    render_mode: str | None

    def __init__(self, setup: Setup, render_mode: str | None, record: bool) -> None:
        if render_mode is not None:
            render_mode = checked("render_mode", one_of(RENDER_MODES), render_mode)
        self.render_mode, self._is_watched = render_mode, render_mode == "human"
        self._start = Starter(setup, record)
        self._sample = game = self._start(0)
        self._encoding = _encoding_for(game)
        self._display: InlineDisplay | None = None
        self.metadata = self.metadata | {"render_fps": game.tick_rate}

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        """Those of observations and of actions."""
        sample = self._encoding.observe(self._sample, 0)
        box = spaces.Box(*self._encoding.bounds, sample.shape, sample.dtype.type)
        return box, spaces.Discrete(len(self._encoding.actions))

    def _begin(self, seed: int | None) -> None:
        """A seed is the game's own, as for `new_game`, and decides those of later episodes."""
        if seed is None:
            seed = int(self.np_random.random() * 2**53)  # `integers` takes four times as long
        else:
            seed = checked("seed", parse_seed, seed)
            self._seed_later_episodes(seed)
        self.game = self._start(seed)
        if self._is_watched:
            self.render()

    @abstractmethod
    def _seed_later_episodes(self, seed: int) -> None:
        """Make `np_random` anew."""

    def _need_game(self) -> None:
        if not hasattr(self, "game"):
            raise ResetNeeded("there is no episode yet: call reset() first")

    def _bad_action(self, action: object) -> BadInput:
        last = len(self._encoding.actions) - 1
        return BadInput(f"an action must be a whole number from 0 to {last}, not {quote(action)}")

    def render(self) -> Any:
        """The picture as text for `ansi`. For `human` it is shown, as it is after every step."""
        if self.render_mode is None:
            return None
        self._need_game()
        if not self._display:
            from termgames.hosts import inline

            self._display = inline.InlineDisplay()
        if self._is_watched:
            self._display.show(self.game)
            return None
        return self._display.text(self.game)


def _encoding_for(game: Game) -> Encoding[Any]:
    if encoding := catalog.mode_of(game.setup).encoding:
        return encoding(game)
    from termgames.envs.screen import ScreenEncoding

    return ScreenEncoding(game)
