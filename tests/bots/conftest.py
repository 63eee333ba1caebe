import json
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in the current folder, which is a new one. Returns its path."""
    (tmp_path / "my bots").mkdir()
    monkeypatch.chdir(tmp_path / "my bots")

    def write(name, source):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(dedent(source).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def tournament(cli):
    """Returns the rows, by bot and best first."""

    def run(*words):
        status, output, errors = cli("tournament", *words, "--json")
        assert status == 0, errors
        return {row["bot"]: row for row in json.loads(output)}

    return run
