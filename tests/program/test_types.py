"""mypy sees the wiring: each of these mistakes must be an error."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
MISTAKES = """
from termgames.api import Mode, Rules
from termgames.app.session import Session
from termgames.games import chase
from termgames.games.chase import classic, hunt, pilot, view
from termgames.games.snake.core import SnakeGame

def mistakes(session: Session, game: SnakeGame) -> None:
    def show(text: str) -> None: ...

    Rules(hunt.Hunt, [hunt.HuntTuning()], pilot.hunt_pilot)
    Rules(hunt.Hunt, [classic.ClassicTuning()], pilot.hunt_pilot)  # wrong
    Rules(hunt.Hunt, [hunt.HuntTuning()], pilot.classic_pilot)  # wrong
    Mode("", "", (), chase.HUNT.rules, lambda _: view.HuntView)
    Mode("", "", (), chase.HUNT.rules, lambda _: view.Nope)  # wrong
    Mode("", "", (), chase.HUNT.rules, chase.CLASSIC.view)  # wrong
    print(game.tuning.nope)  # wrong
    session.ask(lambda store: store.take_warning(), show)
    session.ask(lambda store: store.slots(""), show)  # wrong
    session.ask(lambda store: store.nope())  # wrong
"""


def test_mypy_refuses_parts_that_do_not_fit(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(Path(__file__).parents[2])
    (path := tmp_path / "mistakes.py").write_text(MISTAKES)
    found = set(map(int, re.findall(r"mistakes.py:(\d+): error", mypy.run([str(path)])[0])))
    assert found == {n for n, line in enumerate(MISTAKES.split("\n"), 1) if "# wrong" in line}
