import json

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no program that one starts, sees the player's own scores or settings."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    for name in ("NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE", "TMUX", "SSH_AUTH_SOCK"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("USER", "player")
    return folder


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. Returns its status, its output and its errors."""
    from termgames.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def pytest_addoption(parser):
    parser.addoption("--renew-golden", action="store_true", help="rewrite tests/golden/")


@pytest.fixture
def scores(cli):
    return lambda: json.loads(cli("scores", "--json")[1])


@pytest.fixture
def tug(monkeypatch):
    from tests.support.tug import install

    install(monkeypatch)
