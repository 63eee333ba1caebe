"""A round for several, as a PettingZoo environment."""

from operator import index
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import ParallelEnv

from termgames.engine.errors import BadInput, quote
from termgames.engine.inputs import IDLE, Input
from termgames.engine.run import MAX_TICKS
from termgames.envs.base import BaseEnv, Observation
from termgames.library import choose_setup, round_mode

Infos = dict[str, dict[str, Any]]


class ParallelGameEnv(BaseEnv, ParallelEnv[str, Observation, Any]):
    """An agent's reward is the points that its seat scored in a step."""

    def __init__(
        self,
        game: str,
        mode: str | None = None,
        *,
        seats: int | None = None,
        render_mode: str | None = None,
        record: bool = False,
        **options: Any,
    ) -> None:
        mode, rooms = round_mode(game, mode)
        seats = (options.get("players") or rooms.crowd) if seats is None else seats
        setup = choose_setup(game, mode, 0, seats, options)
        super().__init__(setup, render_mode, record)
        self.metadata["name"] = f"termgames_{setup.game}_{rooms.name}_v0"
        self.np_random = np.random.default_rng()
        self._seats = {f"player_{seat}": seat for seat in range(setup.seats)}
        self._inputs = dict(enumerate(self._encoding.actions))
        self.possible_agents, self.agents = list(self._seats), []
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self._seats:
            self.observation_spaces[agent], self.action_spaces[agent] = self._spaces()

    def observation_space(self, agent: str) -> Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._begin(seed)
        self.agents = list(self._seats)
        return self._observations(self._seats), self._infos(self._seats)

    def _seed_later_episodes(self, seed: int) -> None:
        self.np_random = np.random.default_rng(seed)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent with no action does nothing."""
        self._need_game()
        game, seats = self.game, {agent: self._seats[agent] for agent in self.agents}
        inputs = [IDLE] * game.seats
        for agent, action in actions.items():
            if agent not in self._seats:
                raise BadInput(f"unknown agent {quote(agent)}: use {', '.join(self._seats)}")
            if agent in seats:
                inputs[seats[agent]] = self._input(action)
        before = {agent: game.score_of(seat) for agent, seat in seats.items()}
        self._encoding.advance(game, inputs)
        if self._is_watched:
            self.render()
        rewards, ended = {}, {}
        for agent, seat in seats.items():
            rewards[agent] = float(game.score_of(seat) - before[agent])
            ended[agent] = game.status != "playing" or self._encoding.is_out(game, seat)
        cut_short = {agent: game.ticks >= MAX_TICKS and not ended[agent] for agent in seats}
        self.agents = [agent for agent in seats if not (ended[agent] or cut_short[agent])]
        return self._observations(seats), rewards, ended, cut_short, self._infos(seats)

    def _input(self, action: Any) -> Input:
        try:
            return self._inputs[index(action)]
        except (KeyError, TypeError):
            raise self._bad_action(action) from None

    def _observations(self, seats: dict[str, int]) -> dict[str, Observation]:
        return {agent: self._encoding.observe(self.game, seat) for agent, seat in seats.items()}

    def _infos(self, seats: dict[str, int]) -> Infos:
        game = self.game
        return {
            agent: {"score": game.score_of(seat), "has_won": game.winner == seat}
            for agent, seat in seats.items()
        }
