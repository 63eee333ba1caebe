"""The examples in docs/learning.md, run as they are written."""

import re
import subprocess
import sys

import pytest

from tests.program.test_docs import blocks

LEARNER, ROUND, ENCODING = blocks("learning.md", "python")
PLAY_STARS = """
import gymnasium, termgames.envs
from gymnasium.utils.env_checker import check_env
check_env(env := gymnasium.make("termgames/Stars-v0"), skip_render_check=True)
observation, has_ended = env.reset(seed=1)[0], False
while not has_ended:
    observation, _, has_ended, _, info = env.step(2 if observation[0] > 0 else 1)
print(observation.shape, info["score"] == env.game.setup.tuning["stars"] > 0)
"""


@pytest.mark.slow
def test_the_learner_improves(capsys):
    exec(LEARNER, {})
    before, after = map(float, re.findall(r"[\d.]+", capsys.readouterr().out))
    assert before < 1 and after > 15


def test_the_round_is_played_to_its_end(capsys):
    exec(ROUND, {})
    assert "has_won" in capsys.readouterr().out


def test_a_plugin_is_registered_with_its_own_encoding(install):
    listing = 'LISTING = Listing("stars", (CLASSIC._replace(encoding=encoding),))'
    install("stars", init=ENCODING + listing)
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", PLAY_STARS], text=True)
    assert output == "(2,) True\n"  # it caught every star


@pytest.mark.slow
def test_a_broken_plugin_is_named(install):
    install("stars", init="import nowhere")
    done = subprocess.run([sys.executable, "-c", "import termgames.envs"], capture_output=True)
    assert done.returncode == 0 and b"No module named 'nowhere'" in done.stderr
