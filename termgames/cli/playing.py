"""The menu and the games."""

from __future__ import annotations

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING

from termgames.cli.data import load_run, read_settings
from termgames.cli.output import complain, show
from termgames.engine.errors import BadInput

if TYPE_CHECKING:
    from termgames.app.session import Scene, Session


def play(command: Namespace) -> int:
    gc.set_threshold(20_000)  # or a twentieth of the start goes on searching new modules
    if not command.command:
        from termgames.app.scenes.menu import MenuScene

        return run_session(command, MenuScene)

    from termgames.app.config import from_command
    from termgames.app.scenes.play import PlayScene
    from termgames.hosts.console import today

    ghost = load_run(command, command.ghost) if command.ghost else None
    config = from_command(command, read_settings()[1], today(), command.is_forced, ghost)
    config = config._replace(room=None)  # only a server has rooms
    if command.bot is None:
        return run_session(command, lambda session: PlayScene(session, config))
    if command.autopilot:
        raise BadInput("choose --bot or --autopilot, not both")

    from termgames.app.scenes.bot import BotScene
    from termgames.hosts.live_bot import live_bot

    with live_bot(command.bot) as bot:
        return run_session(command, lambda session: BotScene(session, config, bot))


def run_session(command: Namespace, first_scene: Callable[[Session], Scene]) -> int:
    from termgames.app.preferences import Preferences, mistaken_tables
    from termgames.hosts import local

    text = read_settings()[0]
    preferences = Preferences(text, theme=command.theme, ascii=command.ascii)
    with _output_held():
        session = local.play(first_scene, preferences, command.backend)
    status = session.exit_status or 0
    with suppress(OSError):  # the terminal may have gone
        show("".join(f"{line}\n" for line in session.farewells.values()))
        for line in mistaken_tables(text):
            complain(line, 0)
    return complain(session.notice, status) if session.notice and os.isatty(2) else status


@contextmanager
def _output_held() -> Iterator[None]:
    """What a game prints would break the picture, so it is shown afterwards."""
    try:
        with redirect_stdout(held := io.StringIO()), redirect_stderr(held):
            yield
    finally:
        with suppress(OSError):
            print(held.getvalue(), end="", file=sys.stderr)
