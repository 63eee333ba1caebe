"""Bots' sources, and a look at their processes."""

import json
from pathlib import Path

from tests.program.test_docs import blocks
from tests.support import until

GREEDY, DIZZY = blocks("bots.md", "python")
IDLE = "def choose(state):\n    pass\n"
RIGHT = "def choose(state):\n    return 'right'\n"
CIRCLES = "def choose(state):\n    return ['up', 'left', 'down', 'right'][state['ticks'] % 4]\n"
# It starts a process, says which two they are, and hangs.
STUCK = """
    import json, os, subprocess, sys
    def choose(state):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        with open("pids.txt", "w") as file:
            json.dump([os.getpid(), child.pid], file)
        os.rename("pids.txt", "pids.json")
        child.wait()
"""
# Bots that fail, and how each is reported.
FAULTY = {
    "def choose(state)\n": ", line 1: SyntaxError: expected ':'",
    "\nimport nowhere\n": ", line 1: ModuleNotFoundError: No module named 'nowhere'",
    "chose = 1\n": ": it defines no function choose(state)",
    "x = 1\ndef choose():\n    pass\n": ", line 2: TypeError: choose() takes 0 positional",
    "def choose(state):\n    return 1 / 0\n": ", line 2: ZeroDivisionError: division by zero",
    "import json\ndef choose(state):\n    json.loads('')\n": ", line 3: JSONDecodeError",
    "import sys\ndef choose(state):\n    sys.exit(0)\n": ", line 3: SystemExit: 0",
    "def choose(state):\n    raise KeyboardInterrupt\n": ", line 2: KeyboardInterrupt",
    "def choose(state):\n    input()\n": ", line 2: EOFError",
    "def choose(state):\n    return 'up:1'\n": ", line 1: choose returned 'up:1': use up, right",
    "def choose(state):\n    return ['up', []]\n": ", line 1: choose returned ['up', []]",
    "def choose(state):\n    return ['up'] * 17\n": ", line 1: choose returned ['up', 'up',",
    "import os\ndef choose(state):\n    os._exit(0)\n": ", line 3: its process exited with",
    "import ctypes\ndef choose(state):\n    ctypes.string_at(0)\n": ", line 3: its process crashed",
}


def stuck_processes():
    until(Path("pids.json").exists)
    return json.loads(Path("pids.json").read_text())


def is_running(pid):
    """Nothing may be there to reap an orphan."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
