"""What can be checked of Windows on any system: the markers, and the console's modes by a mock."""

import atexit
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import MagicMock, Mock

import jinxed
import pytest
from packaging.requirements import Requirement

from termgames.terminal import profile

ROOT = Path(__file__).parents[2]
VT, NO_AUTO_RETURN = 4, 8


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("win32", "AMD64", "3.11", True),
        ("win32", "x86", "3.14", True),
        ("win32", "AMD64", "3.15", False),
        ("win32", "ARM64", "3.13", False),
        ("linux", "x86_64", "3.11", False),
    ],
)
def test_windows_curses_is_required_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (curses,) = (Requirement(line) for line in project["dependencies"] if "curses" in line)
    env = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert curses.marker.evaluate(env) == has_wheel


def test_without_curses_the_message_says_what_to_do():
    program = "import sys; sys.modules['_curses'] = None; import termgames.hosts.curses"
    errors = subprocess.run([sys.executable, "-c", program], capture_output=True).stderr
    assert b"Failure: this Python has no curses. Use `--backend blessed`" in errors


@pytest.mark.parametrize("has_vt", [True, False])
def test_a_line_feed_keeps_its_column_only_while_a_game_is_on(monkeypatch, has_vt):
    modes = [3]
    win32 = Mock(DISABLE_NEWLINE_AUTO_RETURN=NO_AUTO_RETURN)
    win32.get_console_mode = lambda _: modes[-1]
    win32.set_console_mode = lambda _, mode: modes.append(mode)
    win32.enable_vt_mode = lambda _: modes.append(modes[-1] | VT)
    win32.get_csbi().dwCursorPosition.X = 0 if has_vt else 3
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", Mock())
        patch.setattr(jinxed, "win32", win32, raising=False)
        patch.setattr(profile, "quiet_terminal", MagicMock())
        patch.setattr(atexit, "register", Mock())
        patch.setattr(os, "write", Mock())
        patch.setattr(sys, "platform", "win32")
        with runpy.run_path(ROOT / "termgames/hosts/windows.py")["Tty"]().raw():
            in_play = modes[-1]
    assert (in_play, modes[-1]) == (3 | VT | NO_AUTO_RETURN * has_vt, 3 | VT)
