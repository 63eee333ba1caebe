"""Play in this process's own terminal."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from termgames.app.config import GAME_SETTINGS
from termgames.app.preferences import Preferences
from termgames.app.session import Scene, Services, Session
from termgames.engine.errors import Failure
from termgames.hosts.ahead import Lookahead
from termgames.hosts.console import Console, day_left, today
from termgames.storage import places
from termgames.storage.settings import MAX_NAME, SettingKey
from termgames.storage.settings_file import change_file
from termgames.storage.sql import open_store
from termgames.storage.store import Job
from termgames.storage.worker import StorageWorker
from termgames.terminal.keys import FOCUS_GAINED, FOCUS_LOST
from termgames.terminal.link import Link
from termgames.terminal.profile import Profile, detect
from termgames.terminal.text import clip

if sys.platform == "win32":
    from termgames.hosts.windows import HUNG_UP, Tty, default_backend, environment
else:
    from termgames.hosts.posix import HUNG_UP, Tty, default_backend, environment

__all__ = ["Tty", "default_backend", "local_profile", "play", "settle"]


SAVING_SECONDS = 3  # that a player who quits waits for a locked or full disk


def local_profile() -> Profile:
    return detect(environment())


def play(
    first_scene: Callable[[Session], Scene],
    preferences: Preferences,
    backend: str | None,
) -> Session:
    """Run a session to its end."""
    if not (os.isatty(0) and os.isatty(1)):
        raise Failure("this needs a terminal, and there is no tty. Over SSH, use `ssh -t`.")
    profile, backend = local_profile(), backend or default_backend()
    make_console = Console
    if backend == "curses":
        from termgames.hosts.curses import CursesConsole

        make_console = CursesConsole
    name = clip(os.environ.get("USER") or os.environ.get("USERNAME") or "player", MAX_NAME)
    with Tty() as tty:
        worker = StorageWorker(open_store(places.data_folder()), lambda: tty.post("stored"))
        session = Session(
            Services(worker.submit, today, keep_setting, day_left=day_left), name, preferences
        )
        try:
            session.now = monotonic()
            session.push(first_scene(session))
            console = make_console(session, profile, tty.size(), "SSH_CONNECTION" in os.environ)
            _run(console, tty, worker)
            while session.exit_status is None:
                session.key(FOCUS_LOST, monotonic())
                tty.suspend()
                _handle_events(console, tty, worker)  # `kill` wakes it too, only to end it
                if session.exit_status is None:
                    session.key(FOCUS_GAINED, monotonic())
                    _run(console, tty, worker)
        finally:
            session.now = monotonic()
            session.close(1)
            lost = worker.close(SAVING_SECONDS)
    _deliver(worker, session)
    if lost:
        session.notify(f"Some of your play was not saved. {session.notice}")
    return session


def keep_setting(path: SettingKey, value: Any) -> Job[None]:
    return lambda _: change_file(places.config_file(), path, value, GAME_SETTINGS)


def _run(console: Console, tty: Tty, worker: StorageWorker) -> None:
    """Take the terminal, and give it back when the session ends or is to be suspended."""
    session, lookahead = console.session, Lookahead(console, tty)
    console.wants_suspend = False
    try:
        with tty.raw():
            try:
                tty.write(console.open(monotonic()))
                console.resize(tty.size())
                while session.exit_status is None and not console.wants_suspend:
                    if data := console.pump(monotonic()):
                        tty.write(data)
                    if session.exit_status is not None:
                        break
                    if data := lookahead.wait():
                        console.feed(data, monotonic())
                    if tty.events:
                        _handle_events(console, tty, worker)
            finally:
                tty.write(console.close(monotonic()))
                settle(console.link, tty)
    except EOFError:
        session.close(HUNG_UP)


def _deliver(worker: StorageWorker, session: Session) -> None:
    session.now = monotonic()
    worker.deliver()
    while worker.warnings:
        session.notify(worker.warnings.popleft())


def _handle_events(console: Console, tty: Tty, worker: StorageWorker) -> None:
    while tty.events:
        event = tty.events.pop(0)
        if event == "resize":
            console.resize(tty.size())
        elif event == "stored":
            _deliver(worker, console.session)
        elif event == "suspend":
            console.wants_suspend = True
        elif isinstance(event, int):
            console.session.now = monotonic()
            console.session.close(128 + event)


def settle(link: Link, tty: Tty) -> None:
    """Read the answers that are still due, or they would be typed into the shell."""
    with suppress(EOFError):
        while (left := link.settles_by - monotonic()) > 0 and link.pacer.unanswered:
            link.receive(tty.read(left), monotonic())
            tty.write(link.take_replies())
