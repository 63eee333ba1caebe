"""What a command prints."""

import re
import sys


def show(text: str) -> int:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    print(text, end="", flush=True)
    return 0


def complain(message: str, status: int) -> int:
    from termgames.terminal.text import plain

    # A database's URL may have been given in the place of some other word.
    message = re.sub(r"(://(?!USER:)[^\s/@:]*:)(?!\d+([/,]|:?\s|:?$))\S+", r"\1...", message)
    print(f"termgames: {plain(message)}", file=sys.stderr)
    return status


def name_broken_plugins(but: str = "") -> None:
    if plugins := sys.modules.get("termgames.games.plugins"):  # which a built-in game never loads
        while plugins.untold:
            if not but.endswith(problem := plugins.untold.pop(0)):
                complain(problem, 0)
