"""The learning environments, beside gymnasium-snake-game if it is installed."""

import random
from importlib.util import find_spec
from statistics import median
from time import process_time

from tests.benchmarks import report

ROUNDS, STEPS = 5, 100_000


def solo_rate(env, steps):
    """Steps a CPU second, with random moves, resets and observations."""
    actions = random.Random(1).choices(range(env.action_space.n), k=steps)
    env.reset(seed=1)
    began = process_time()
    for action in actions:
        _, _, has_ended, is_cut_short, _ = env.step(action)
        if has_ended or is_cut_short:
            env.reset()
    return steps / (process_time() - began)


def round_rate(env, steps):
    chance, count = random.Random(1), env.action_space("player_0").n
    env.reset(seed=1)
    began = process_time()
    for _ in range(steps):
        env.step({agent: chance.randrange(count) for agent in env.agents})
        if not env.agents:
            env.reset()
    return steps / (process_time() - began)


def beside_the_peer(gymnasium):
    import gymnasium_snake_game  # noqa: F401

    ours = gymnasium.make("termgames/Snake-v0", size=(12, 12))
    theirs = gymnasium.make("Snake-v1", width=12, height=12)
    for how, pair in (("made", (ours, theirs)), ("unwrapped", (ours.unwrapped, theirs.unwrapped))):
        rounds = [[solo_rate(env, STEPS) for env in pair] for _ in range(ROUNDS)]
        own, peer = map(median, zip(*rounds, strict=True))
        report(f"Snake 12x12, {how}", own, "/s")
        report(f"gymnasium-snake-game 12x12, {how}", peer, "/s")
        report("its steps for one of ours (the goal is 0.5)", peer / own, "", 1)


def envs():
    """Steps a CPU second in each environment, with random moves. It needs the `gym` extra"""
    import gymnasium

    from termgames.envs import parallel_env
    from termgames.games.catalog import GAMES

    if find_spec("gymnasium_snake_game"):
        beside_the_peer(gymnasium)
    else:
        print("  To compare, run: pip install gymnasium-snake-game")
    for game, listing in GAMES.items():
        for mode in listing.modes:
            env = gymnasium.make(f"termgames/{game.capitalize()}-v0", mode=mode.name)
            report(f"{game} {mode.name}", median(solo_rate(env, 5000) for _ in range(ROUNDS)), "/s")
            if mode.rooms:
                env = parallel_env(game, mode.name)
                rate = median(round_rate(env, 2000) for _ in range(ROUNDS))
                report(f"{game} {mode.rooms.name}, {env.max_num_agents} agents", rate, "/s")
