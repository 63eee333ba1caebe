"""The checks that Gymnasium and PettingZoo ship. A warning fails them."""

import warnings

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from termgames.envs import parallel_env
from tests.support.games import STARTS

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of its own games
    from pettingzoo.test import parallel_api_test, parallel_seed_test

pytestmark = pytest.mark.filterwarnings("error")
SOLO = {name: start for name, start in STARTS.items() if len(start) == 2}
ROUNDS = [("snake", "arena"), ("snake", "duel"), ("jumper", "race"), ("chase", "hunt")]


@pytest.mark.parametrize("start", SOLO.values(), ids=SOLO)
def test_check_env(start):
    check_env(gymnasium.make(f"termgames/{start['name'].title()}-v0", mode=start["mode"]))


@pytest.mark.parametrize("cycles", [30, pytest.param(3000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("game", "mode"), ROUNDS)
def test_the_parallel_api(game, mode, cycles):
    parallel_api_test(parallel_env(game, mode=mode), cycles)
    parallel_seed_test(lambda: parallel_env(game, mode=mode), cycles // 5)


def test_a_game_with_no_encoding_passes_too(tug):
    check_env(gymnasium.make("termgames/Chase-v0"))
    parallel_api_test(parallel_env("chase"))
