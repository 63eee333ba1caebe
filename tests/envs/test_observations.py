"""The arrays say what the snapshots say, and are enough to play well by."""

import gymnasium
import numpy as np
import pytest

import termgames
from termgames.envs import parallel_env
from tests.support.games import every_start, piloted

BODY, HEAD, NECK, TAIL, FOOD, WALLS, RIVALS, RIVAL_HEADS = range(8)


def random_steps(start, steps):
    """Yields the environment, a seat and its observation."""
    options = {key: value for key, value in start.items() if key != "name"}
    if {"seats", "players"} & options.keys() and start["mode"] != "wrap":
        env = parallel_env(start["name"], **options)
        env.reset(seed=1)
        chance = np.random.default_rng(1)
        for _ in range(steps):
            actions = {agent: chance.integers(env.action_space(agent).n) for agent in env.agents}
            for agent, observation in (env.step(actions) if actions else env.reset())[0].items():
                assert observation in env.observation_space(agent)
                yield env.game, env.possible_agents.index(agent), observation
    elif "players" not in options:
        env = gymnasium.make(f"termgames/{start['name'].title()}-v0", **options)
        env.reset(seed=1)
        env.action_space.seed(1)
        for _ in range(steps):
            observation, _, has_ended, _, _ = env.step(env.action_space.sample())
            assert observation in env.observation_space
            yield env.game, 0, observation
            if has_ended:
                env.reset()


def cells(plane):
    return sorted(np.argwhere(plane.T).tolist())


def check_planes(planes, state):
    body = state["body"] if planes[BODY].any() else []
    assert body or not state["alive"]
    expected = [body, body[:1], body[1:2], body[-1:], state["food"], state["walls"]]
    if rivals := state["rivals"]:
        expected += [
            [cell for each in rivals for cell in each],
            [each[0] for each in rivals if each],
        ]
    if "bonus" in state:
        expected.append([state["bonus"]] if state["bonus"] else [])
    assert list(map(cells, planes)) == list(map(sorted, expected))


@every_start
def test_an_observation_is_in_its_space_and_stays_as_it_was(start):
    kept = []
    for game, seat, observation in random_steps(start, 60):
        if start["name"] == "snake":
            check_planes(observation, game.snapshot(seat))
        kept.append((observation, observation.copy()))
    assert all(np.array_equal(*pair) for pair in kept)


def test_the_arcades_bonus_has_its_plane():
    env = gymnasium.make("termgames/Snake-v0", mode="arcade")
    env.reset(seed=1)
    piloted(env.game, lambda game: game.bonus is not None)
    check_planes(env.step(0)[0], state := env.game.snapshot())
    assert state["bonus"]


def test_a_maze_keeps_one_shape_after_a_level_of_another_size(tmp_path):
    (path := tmp_path / "long.txt").write_text(
        "\n".join(["." * 44, "..@" + "." * 41] + ["." * 44] * 2)
    )
    env = gymnasium.make("termgames/Snake-v0", mode="maze", level=path)
    first = env.reset(seed=1)[0]
    piloted(env.game, lambda game: game.level == 2)
    second = env.step(0)[0]
    assert first.shape == second.shape == (6, 20, 44)
    assert first[WALLS, 4:].all() and second[WALLS, :, 38:].all()
    check_planes(second[:, :, :38], env.game.snapshot())


def run_toward(across, down):
    eighths = round(np.arctan2(across, -down) / (np.pi / 4))
    return 1 + eighths % 8


def climb(numbers):
    """Hop under the next platform, and jump again at the top if that is not enough."""
    platforms = numbers[12:92].reshape(8, 10)
    is_on_ground, speed = numbers[3], numbers[1]
    _, left, right, up = next((p for p in platforms[3 if is_on_ground else 2 :] if p[0]), [0] * 4)[
        :4
    ]
    if is_on_ground:
        return 4 if left < 0 < right else 7 if left > 0 else 6
    return 4 if speed < 0 and up > 0 else 5 if left < 0 < right else 2 if left > 0 else 1


def collect(numbers):
    across, up = numbers[9:11]
    is_due = up > 0.1 and abs(across) < 0.1 and numbers[1] <= 0
    return (7 if across > 0 else 6) if is_due else 2 if across > 0 else 1


@pytest.mark.parametrize(
    ("name", "mode", "policy"),
    [
        ("Chase", "classic", lambda numbers: run_toward(*numbers[3:5])),
        ("Chase", "hunt", lambda numbers: run_toward(*numbers[10:12])),
        ("Jumper", "classic", collect),
        ("Jumper", "climb", climb),
    ],
)
def test_a_simple_rule_on_the_array_beats_chance(name, mode, policy):
    env = gymnasium.make(f"termgames/{name}-v0", mode=mode)
    env.action_space.seed(1)

    def score(choose):
        numbers = env.reset(seed=1)[0]
        for _ in range(500):
            numbers = env.step(choose(numbers))[0]
        return env.game.score

    assert score(policy) > 2 * score(lambda _: env.action_space.sample()) + 5


def test_a_game_with_no_encoding_is_observed_by_its_screen(tug):
    env = gymnasium.make("termgames/Chase-v0")
    env.reset()
    assert env.action_space.n == 1 + len(termgames.new_game("chase").actions)
    planes, reward, *_ = env.step(1)
    assert reward == 1 and "".join(map(chr, planes[0, 2])).startswith("=1")
    env.step(2)
    assert env.game.inputs[0][:2] == (("left",), ("left",))
