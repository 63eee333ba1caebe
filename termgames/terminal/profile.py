"""What a terminal can do, from its name and its environment."""

import io
import os
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import blessed

from termgames.engine.errors import BadInput

TRUECOLOUR = 1 << 24
# `narrow` is UTF-8 text with ASCII art: for where ambiguous-width characters take two cells, and
# for the Linux console, whose fonts lack most of the blocks.
Charset = Literal["unicode", "narrow", "ascii"]

# A name goes on to blessed, and from there to importlib, only if it is one of these.
KINDS = frozenset({
    "alacritty", "contour", "foot", "linux", "mintty", "putty", "putty-256color", "rio", "rxvt",
    "rxvt-256color", "rxvt-unicode", "rxvt-unicode-256color", "screen", "screen-256color", "st",
    "st-256color", "tmux", "tmux-256color", "vt100", "vt102", "vt220", "vtwin10", "wezterm",
    "xterm", "xterm-16color", "xterm-256color", "xterm-ghostty", "xterm-kitty",
})  # fmt: skip
# blessed lets these override every Terminal in the process, even one that stands for a client.
_OVERRIDES = ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE", "COLORTERM")


class Profile(NamedTuple):
    kind: str = "xterm-256color"
    colours: int = 256
    charset: Charset = "unicode"


def detect(env: Mapping[str, str]) -> Profile:
    name = env.get("TERM", "").lower()
    if name == "dumb":
        raise BadInput("TERM is 'dumb', which cannot move the cursor: try TERM=xterm-256color")
    # screen's entry assumes the least: plain ANSI, and no erasing in colour.
    rich = name.endswith(("256color", "-direct"))
    kind = name if name in KINDS else "screen-256color" if rich else "screen"
    colours = capabilities(kind).number_of_colors
    if env.get("NO_COLOR"):
        colours = 0
    elif colours and env.get("COLORTERM") in ("truecolor", "24bit"):
        colours = TRUECOLOUR
    # With no locale at all, as from PuTTY, UTF-8 is the better bet, and the link checks it.
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG") or "utf8"
    if "utf8" not in locale.lower().replace("-", ""):
        return Profile(kind, colours, "ascii")
    return Profile(kind, colours, "narrow" if kind == "linux" else "unicode")


class _LeanTerminal(blessed.Terminal):
    def _Terminal__init__capabilities(self) -> None:
        """Skip the patterns for finding sequences in text: we use none, and they are slow to make.

        The name is private. If it changes, we only start more slowly, and a test says so.
        """


def quiet_terminal(**arguments: Any) -> blessed.Terminal:
    """A blessed Terminal that ignores the colour variables in this process's environment."""
    hidden = {name: os.environ.pop(name) for name in _OVERRIDES if name in os.environ}
    try:
        return _LeanTerminal(**arguments)
    finally:
        os.environ.update(hidden)


@cache
def capabilities(kind: str) -> Any:
    """A blessed Terminal for its sequences alone: with no tty, it never waits for an answer.

    blessed's annotations do not allow for the numbers that sequences take, hence `Any`.
    """
    return quiet_terminal(kind=kind, stream=io.StringIO(), force_styling=True)
