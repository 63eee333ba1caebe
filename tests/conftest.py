import json
import os
import shutil
import sys
from importlib.metadata import distributions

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


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """The one folder in which this process finds plugins. The catalog starts as KNOWN_GAMES."""
    from termgames.games import catalog, plugins
    from tests.support import KNOWN_GAMES

    def entry_points(group):
        found = distributions(path=[str(folder)])
        return [entry for package in found for entry in package.entry_points.select(group=group)]

    def restart():
        """Forget what was loaded, as a new process would."""
        for name in [name for name in sys.modules if name.startswith("toy_")]:
            del sys.modules[name]
        plugins.installed.cache_clear()
        for loaded in (plugins.untold, catalog.PLUGINS, catalog.GAMES):
            loaded.clear()
        catalog.GAMES.update(KNOWN_GAMES)

    folder = tmp_path / "site"
    monkeypatch.setattr(plugins, "entry_points", entry_points)
    monkeypatch.setattr(plugins, "tell", plugins.untold.append)
    restart()
    return folder, restart


@pytest.fixture
def install(site, monkeypatch):
    """Installs a plugin, for this process and for the programs that it starts."""
    from tests.support.plugins import write_plugin

    def install(*arguments, **changes):
        write_plugin(folder, *arguments, **changes)
        monkeypatch.syspath_prepend(folder)
        restart()

    def remove():
        shutil.rmtree(folder)
        restart()

    (folder, restart), install.remove = site, remove
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return install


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
