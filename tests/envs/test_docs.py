"""The examples in docs/learning.md, run as they are written."""

import re

import gymnasium
import numpy as np
import pytest

import termgames.envs  # noqa: F401
from termgames.games import catalog
from tests.program.test_docs import blocks

LEARNER, ROUND, ENCODING = blocks("learning.md", "python")


@pytest.mark.slow
def test_the_learner_improves(capsys):
    exec(LEARNER, {})
    before, after = map(float, re.findall(r"[\d.]+", capsys.readouterr().out))
    assert before < 1 and after > 15


def test_the_round_is_played_to_its_end(capsys):
    exec(ROUND, {})
    assert "has_won" in capsys.readouterr().out


def test_a_games_own_encoding_is_used(tug, monkeypatch):
    exec(ENCODING, names := {})
    listing = catalog.GAMES["chase"]
    mode = listing.modes[0]._replace(encoding=names["encoding"])
    monkeypatch.setitem(catalog.GAMES, "chase", listing._replace(modes=(mode,)))
    for name, value in {"x": 15, "basket": 5, "y": 5}.items():
        monkeypatch.setattr(mode.rules().core, name, value, raising=False)
    env = gymnasium.make("termgames/Chase-v0")
    assert np.array_equal(env.reset()[0], [0.5, 0.25]) and env.action_space.n == 3
