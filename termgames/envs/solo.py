"""A game for one, as a Gymnasium environment."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium

from termgames.engine.errors import BadInput
from termgames.engine.inputs import Input
from termgames.engine.options import checked, whole_number
from termgames.engine.run import MAX_TICKS
from termgames.envs.base import BaseEnv, Observation
from termgames.library import choose_setup


class GameEnv(BaseEnv, gymnasium.Env[Observation, Any]):
    """The reward is the points that a step scored."""

    def __init__(
        self,
        game: str,
        mode: str | None = None,
        *,
        render_mode: str | None = None,
        patience: int | None = None,
        record: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(choose_setup(game, mode, 0, None, options), render_mode, record)
        if self._sample.seats > 1:
            raise BadInput("this environment has one player: for more, use parallel_env")
        self.observation_space, self.action_space = self._spaces()
        patience = self._encoding.patience if patience is None else patience
        self._patience: int = checked("patience", whole_number(1, MAX_TICKS), patience)
        self._all_inputs = {n: (given,) for n, given in enumerate(self._encoding.actions)}
        self._inputs: dict[int, tuple[Input]] = {}  # none until a reset, so `step` needs no check
        self._score = self._last_tick = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._begin(seed)
        self._inputs, self._score = self._all_inputs, self.game.score
        self._last_tick = self._patience
        return self._encoding.observe(self.game, 0), {"score": self._score}

    def _seed_later_episodes(self, seed: int) -> None:
        super().reset(seed=seed)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            inputs = self._inputs[index(action)]
        except (KeyError, TypeError):
            self._need_game()
            raise self._bad_action(action) from None
        game, encoding, reward = self.game, self._encoding, 0.0
        encoding.advance(game, inputs)
        if (score := game.score) != self._score:
            reward, self._score = float(score - self._score), score
            self._last_tick = min(game.ticks + self._patience, MAX_TICKS)
        if self._is_watched:
            self.render()
        has_ended = game.status != "playing"
        is_cut_short = game.ticks >= self._last_tick and not has_ended
        return encoding.observe(game, 0), reward, has_ended, is_cut_short, {"score": score}
