import subprocess
import sys

import pytest

import termgames
from tests.support import need, posix_only


@pytest.mark.parametrize(
    ("command", "valid"),
    [
        ("snake --fps 0", "1 to 120"),
        ("snake --size 1x1", "4x4 to 200x200"),
        ("snake --mode nope", "classic, wrap, arcade, maze, arena"),
        ("snake --players 3", "1 to 2"),
        ("snake --level nope", "garden, pillars"),
        ("snake --room a", "on a server"),
        ("snake --daily --fps 3", "takes no --fps"),
        ("chase --theme nope", "night, lcd"),
        ("pong", "snake"),
        ("replay 12", "no score with the id 12"),
        ("serve --port 70000", "0 to 65535"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(cli, command, valid):
    status, _, errors = cli(*command.split())
    assert status == 2 and valid in errors and errors.count("\n") == 1


@pytest.mark.parametrize(
    ("flag", "says"), [("--version", termgames.__version__), ("--help", "examples:")]
)
def test_help_and_version_do_without_blessed(flag, says):
    command = [sys.executable, "-X", "importtime", "-m", "termgames", flag]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert says in result.stdout
    assert "termgames.cli" in result.stderr and "blessed" not in result.stderr


def test_no_scores_are_an_empty_list(cli):
    assert cli("scores", "--json") == (0, "[]\n", "")


@posix_only
def test_bash_completes_a_mode(cli):
    ask = "COMP_WORDS=(termgames snake --mode ma); COMP_CWORD=3; _shtab_termgames; echo $COMPREPLY"
    script = cli("completion", "bash")[1] + "\n" + ask
    assert subprocess.check_output([need("bash"), "-c", script], text=True) == "maze\n"


@posix_only
def test_zsh_accepts_its_script(cli):
    script = cli("completion", "zsh")[1]
    assert "(climb classic)" in script
    subprocess.run([need("zsh"), "-n"], input=script, text=True, check=True)
