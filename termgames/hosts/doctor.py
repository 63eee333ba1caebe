"""`termgames doctor`: what this terminal can do, and where the files are."""

import os
import platform
from contextlib import suppress
from time import monotonic

from termgames import __version__
from termgames.app.config import GAME_SETTINGS
from termgames.engine.errors import BadInput
from termgames.games import plugins
from termgames.hosts.local import Tty, default_backend, local_profile, settle
from termgames.storage import places
from termgames.storage.settings import other_tables, parse_settings
from termgames.storage.settings_file import read_file
from termgames.storage.sql import database_path
from termgames.terminal.link import Link
from termgames.terminal.profile import TRUECOLOUR
from termgames.terminal.text import plain

_UNICODE = {
    "unicode": "yes",
    "narrow": "yes, but blocks would be too wide or missing, so the art is ASCII",
    "ascii": "no, so everything is ASCII",
}


def examine(backend: str | None) -> str:
    link, backend = Link(local_profile()), backend or default_backend()
    has_tty = os.isatty(0) and os.isatty(1)
    releases, size = "unknown", "no tty"
    if has_tty:
        with Tty() as tty, tty.raw():
            size = "{}x{}".format(*tty.size())
            if default_backend() == "blessed":
                releases = "yes" if _query_terminal(link, tty) else "no, so a direction stays on"
    profile, round_trip = link.profile, link.pacer.round_trip
    facts = {
        "Version": f"termgames {__version__}, Python {platform.python_version()}",
        "Terminal": f"{os.environ.get('TERM') or 'TERM is not set'}, treated as {profile.kind}",
        "Size": size,
        "Colours": "truecolor" if profile.colours == TRUECOLOUR else profile.colours or "none",
        "Unicode": _UNICODE[profile.charset],
        "Key releases": releases,
        "Round trip": "no answer" if round_trip is None else f"{round_trip * 1000:.1f} ms",
        "Lag": _hidden_link() or "measured from the round trip",
        "Backend": backend,
        "Settings": places.config_file(),
        "Database": database_path(places.data_folder()),
        "Server data": places.server_folder(),
    }
    lines = [*facts.items(), *(("Plugin", line) for line in _plugins()), *_settings()]
    return "".join(f"{name:14}{plain(str(fact))}\n" for name, fact in lines)


def _plugins() -> list[str]:
    plugins.untold.clear()  # this tells them
    lines = [each.problem or f"{each.name} ({each.package})" for each in plugins.installed()]
    return lines or ["none"]


def _settings() -> list[tuple[str, str]]:
    """What in config.toml is wrong or ignored."""
    try:
        text = read_file(places.config_file())
        parse_settings(text, GAME_SETTINGS)
    except BadInput as error:
        return [("Bad setting", str(error))]
    return [
        ("Ignored", f"[{name}] in the settings: {advice or 'no such game is loaded'}")
        for name, advice in other_tables(text, GAME_SETTINGS).items()
    ]


def _hidden_link() -> str:
    """These programs answer our queries themselves, so the round trip is only to them."""
    env, ancestors = os.environ, _ancestors()
    found = {
        "tmux": "TMUX" in env,
        "screen": "STY" in env,
        "mosh": "mosh-server" in ancestors,
    }
    name = next((name for name, is_found in found.items() if is_found), None)
    return f"{name} hides any link beyond it: if you are far, set `lag` in ms" if name else ""


def _ancestors() -> list[str]:
    """The names of the processes above this one, where /proc has them. mosh sets no variable."""
    names, pid = [], str(os.getppid())
    with suppress(OSError):
        while pid != "0":
            with open(f"/proc/{pid}/stat", errors="replace") as file:
                start, _, rest = file.read().rpartition(")")
            names.append(start.partition("(")[2])
            pid = rest.split()[1]
    return names


def _query_terminal(link: Link, tty: Tty) -> bool:
    """Send the queries that a game sends. Returns whether the terminal reports key releases."""
    tty.write(link.open(monotonic()))
    try:
        settle(link, tty)
        return link.releases
    finally:
        tty.write(link.close(monotonic()))
        settle(link, tty)
