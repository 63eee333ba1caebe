"""The examples in the docs, run as they are written."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import termgames
from termgames.app.config import GAME_SETTINGS
from termgames.storage.settings import parse_settings
from tests.support import DOWN, TERMGAMES
from tests.support.ssh import Arcade, openssh_server, ssh
from tests.support.tty import Tty

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(page, containing):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line, comments=True) for line in lines if containing in line]


def test_the_level_loads(tmp_path):
    (path := tmp_path / "yard.txt").write_text(blocks("levels.md", "text")[0])
    state = termgames.new_game("snake", level=path).snapshot()
    assert (state["size"], state["body"][0]) == ([20, 6], [3, 2])


def test_the_settings_are_valid():
    settings = parse_settings(blocks("settings.md", "toml")[0], GAME_SETTINGS)
    assert (settings.theme, settings.keys["down"]) == ("lcd", ("down", "k"))


def test_hosting_from_the_quick_start_to_a_backup(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Arcade(tmp_path / "arcade") as arcade:
        shows = ("You are guest", "Move to start", "Room friends", "No scores yet")
        for words, text in zip(commands("hosting.md", "localhost"), shows, strict=True):
            command = words[words.index("localhost") + 1 :]
            with Tty(*ssh(arcade.port, *command, tty="-t" in words or not command)) as tty:
                tty.sees(text)
        with Tty(*ssh(arcade.port, "snake --size 4x4")) as tty:
            tty.sees("Score").send(DOWN).sees("Rank 1 of 1")
        *live, remove, backup, restore = (words[1:] for words in commands("admin.md", "termgames"))
        assert [cli(*words)[0] for words in (*live, backup)] == [0] * 4
        assert cli(*remove)[1] == "Removed score 1.\n"
        assert "running" in cli(*restore)[2]
    assert "and the host key" in cli(*restore)[1]
    assert json.loads(cli("scores", "--json", "--data-dir", "arcade")[1])[0]["id"] == 1


def test_a_forced_command_takes_what_a_server_takes(tmp_path):
    def ask(command):
        words = [*login(tty=False), command]
        done = subprocess.run(words, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        return done.returncode, done.stdout + done.stderr

    config = blocks("hosting.md", "text")[0].replace("User arcade", "all")
    config = config.replace("/opt/termgames/bin/termgames", shlex.join(TERMGAMES))
    with openssh_server(tmp_path, config) as login:
        with Tty(*login()) as tty:
            assert tty.sees("Snake", "Settings").send("q").exit_status() == 0 and tty.is_restored
        with Tty(*login("snake", "--size", "4x4")) as tty:
            tty.sees("Move to start").send(DOWN).sees("Rank 1 of 1")
        assert "snake classic" in ask("scores")[1] and ask("sh")[0] == 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("admin who", "invalid choice"),
        ("serve", "invalid choice"),
        ("tournament snake x.py", "invalid choice"),
        ("snake --bot x.py", "unrecognized"),
        ("snake --level /etc/passwd", "must be one of garden"),
        ("snake --ghost /etc/passwd", "whole number"),
        ("snake --size 200x200", "at most 3360 cells"),
        ("snake --room den", "no rooms"),
        ("replay 1 --export x", "unrecognized"),
        ("replay 7", "no score"),
        ("scores snake --remove 1", "unrecognized"),
        ("link", "needs `termgames serve`"),
    ],
)
def test_a_forced_command_refuses_what_a_server_refuses(command, message, cli, monkeypatch):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", command)
    status, _, errors = cli()
    assert status == 2 and message in errors


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for file, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            assert (page.parent / file).exists(), f"{page.name}: {file}"
            if anchor:
                heading = f"# {anchor.replace('-', ' ')}\n"
                assert heading in (page.parent / file).read_text("utf-8").lower()
