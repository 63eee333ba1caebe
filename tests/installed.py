"""Play an installed copy from another folder: `python -m tests.installed PATH/TO/termgames`."""

import os
import sys
import tempfile

from termgames.games.snake.level import BUILT_IN
from termgames.terminal.theme import THEMES
from tests.support import UP
from tests.support.tty import Tty

program = os.path.abspath(sys.argv[1])
with tempfile.TemporaryDirectory() as home:
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), home)
    env |= {"TERM": "xterm-256color", "PYTHONPATH": None}
    for number, level in enumerate(BUILT_IN):
        flags = ("--level", level, "--theme", THEMES[number % len(THEMES)], "--fps", 120)
        with Tty(program, "snake", *flags, env=env, cwd=home) as tty:
            assert tty.sees("Score").send(UP).sees("Game over").send("q").exit_status() == 0
    with Tty(program, "serve", "--port", 0, env=env, cwd=home) as tty:
        tty.sees("Host key")
print(f"{program} plays")
