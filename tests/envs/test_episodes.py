"""Seeds, rewards, endings and bad calls."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import termgames
from termgames.envs import parallel_env

SNAKE = "termgames/Snake-v0"
UP, RIGHT, DOWN, LEFT = range(4)


def test_a_seed_is_the_games_own_and_decides_the_later_episodes():
    def seeds(seed):
        env = gymnasium.make(SNAKE, size=np.array([12, 9]))
        env.reset(seed=seed)
        assert (
            env.game.snapshot() == termgames.new_game("snake", seed=seed, size=(12, 9)).snapshot()
        )
        return [env.reset() and env.game.seed for _ in range(3)]

    assert seeds(5) == seeds(np.int64(5))
    assert len({*seeds(5), *seeds(6)}) == 6


def test_a_rounds_seed_decides_the_later_ones_too():
    def seed_after(seed):
        env = parallel_env("chase")
        env.reset(seed=seed)
        env.reset()
        return env.game.seed

    assert seed_after(1) == seed_after(1) != seed_after(2)
    assert seed_after(None) != seed_after(None)


def test_the_rewards_add_up_to_the_score_and_the_episode_is_a_replay(cli, tmp_path):
    env = gymnasium.make(SNAKE, mode="maze", record=True)
    env.reset(seed=3)
    pilot, total = termgames.autopilot(env.game), 0
    while env.game.level < 2:
        way = (*pilot(), env.game.snapshot()["heading"])[0]
        _, reward, _, _, info = env.step(["up", "right", "down", "left"].index(way))
        total += reward
        assert not env.game.snapshot()["resting"]
    assert total == info["score"] == 100
    termgames.save_replay(env.game, tmp_path / "run.json")
    assert cli("replay", tmp_path / "run.json", "--verify")[1].startswith("Score 100")


@pytest.mark.parametrize(("options", "steps"), [({}, 2 * 8 * 8), ({"patience": 10}, 10)])
def test_going_round_for_ever_is_cut_short(options, steps):
    env = gymnasium.make(SNAKE, mode="wrap", size=(8, 8), **options)
    for _ in range(2):
        env.reset(seed=1)
        endings = [env.step(RIGHT)[2:4] for _ in range(steps)]
        assert endings == [(False, False)] * (steps - 1) + [(False, True)]


def test_a_point_renews_the_patience():
    env = gymnasium.make(SNAKE, mode="wrap", size=(8, 8), fruit=99, patience=2)
    env.reset(seed=1)
    assert [env.step(RIGHT)[1:4] for _ in range(5)] == [(1, False, False)] * 5


def test_a_racer_who_is_out_leaves_the_others_to_play():
    env = parallel_env("jumper", "race", seats=3)
    env.reset(seed=1)
    pilot, totals = termgames.autopilot(env.game), dict.fromkeys(env.agents, 0)
    env.game.leave(2)
    agents = []
    while env.agents:
        presses = pilot()
        action = {"up": 4, "left": 1, "right": 2, "down": 5}[presses[0]] if presses else 0
        _, rewards, _, _, infos = env.step({"player_0": action, "player_2": 3})
        agents.append(len(rewards))
        totals = {agent: total + rewards.get(agent, 0) for agent, total in totals.items()}
    assert (agents[0], agents[-1]) == (3, 2)
    assert infos["player_0"] == {"score": totals["player_0"], "has_won": True}


def test_a_copied_environment_goes_on_alike():
    env = gymnasium.make(SNAKE, size=(8, 8))
    env.reset(seed=1)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = env.step(np.array(UP))[0], env.reset()[0]
    for twin in twins:
        assert np.array_equal((twin.step(UP)[0], twin.reset()[0]), expected)


def test_many_at_once():
    envs = gymnasium.make_vec(SNAKE, 3, "sync", size=(6, 6))
    envs.reset(seed=1)
    for _ in range(8):
        assert envs.step(np.array([UP, RIGHT, DOWN]))[0].shape == (3, 6, 6, 6)


def started(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: started(gymnasium.make(SNAKE)).step(4), "from 0 to 3, not 4"),
        (lambda: started(gymnasium.make(SNAKE)).step(-1), "from 0 to 3, not -1"),
        (lambda: started(gymnasium.make(SNAKE)).step("up"), "from 0 to 3, not 'up'"),
        (lambda: gymnasium.make(SNAKE).reset(seed=-1), "seed must be"),
        (lambda: gymnasium.make(SNAKE, players=2), "use parallel_env"),
        (lambda: gymnasium.make(SNAKE, patience=0), "patience must be"),
        (lambda: gymnasium.make(SNAKE, colour="red"), "no option 'colour'"),
        (lambda: parallel_env("snake", "maze"), "snake maze has no rounds"),
        (lambda: parallel_env("snake", render_mode="rgb_array"), "one of human, ansi"),
        (lambda: started(parallel_env("snake")).step({"player_0": 1.5}), "not 1.5"),
        (lambda: started(parallel_env("snake")).step({0: 1}), "use player_0, player_1"),
    ],
)
def test_a_bad_call_names_the_cause(call, message):
    with pytest.raises(termgames.BadInput, match=message):
        call()


def test_an_episode_needs_a_reset():
    env = gymnasium.make(SNAKE, render_mode="ansi")
    for call in (lambda: env.step(UP), env.render, lambda: parallel_env("snake").step({})):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


def test_without_the_extra_the_games_play_and_the_error_says_what_to_install():
    script = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
import termgames.cli
for game in ("snake", "jumper", "chase"):
    termgames.new_game(game, seats=2).clone(seed=1).snapshot(1)
import termgames.envs"""
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "termgames.envs needs gymnasium: run pip install '.[gym]'" in errors.splitlines()[-1]
