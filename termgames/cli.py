"""Arguments and wiring. Each command imports only what it needs, so that all start quickly."""

from __future__ import annotations

import gc
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from termgames.app.commands import HelpRequested, build_parser, parse, parse_forced, parse_id
from termgames.engine.errors import BadInput, Failure
from termgames.engine.options import checked

if TYPE_CHECKING:
    from termgames.app.session import Scene, Session
    from termgames.engine.run import Run
    from termgames.storage.settings import Settings
    from termgames.storage.store import Job, Store

T = TypeVar("T")
LONG_CAST = 10_000  # ticks, past which its progress is shown


def main(arguments: list[str] | None = None) -> int:
    try:
        try:
            command = parse(arguments)
            if not command.command and (asked := os.environ.get("SSH_ORIGINAL_COMMAND")):
                command = parse_forced(asked, command)
        except HelpRequested as text:
            return _print(str(text))
        return _COMMANDS.get(command.command, _play)(command)
    except BadInput as error:
        _name_broken_plugins(but=str(error))
        return _complain(str(error), 2)
    except Failure as error:
        return _complain(str(error), 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again as it exits
        return 141
    finally:
        _name_broken_plugins()  # only now, when no picture can hide the line


def _print(text: str) -> int:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    print(text, end="", flush=True)
    return 0


def _complain(message: str, status: int) -> int:
    from termgames.terminal.text import plain

    # A database's URL may have been given in the place of some other word.
    message = re.sub(r"(://(?!USER:)[^\s/@:]*:)(?!\d+([/,]|:?\s|:?$))\S+", r"\1...", message)
    print(f"termgames: {plain(message)}", file=sys.stderr)
    return status


def _name_broken_plugins(but: str = "") -> None:
    if plugins := sys.modules.get("termgames.games.plugins"):  # which a built-in game never loads
        while plugins.untold:
            if not but.endswith(problem := plugins.untold.pop(0)):
                _complain(problem, 0)


def _settings() -> tuple[str, Settings]:
    """The text of config.toml, and what it means."""
    from termgames.app.config import GAME_SETTINGS
    from termgames.storage import places, settings

    try:
        text = settings.read_file(places.config_file())
        return text, settings.parse_settings(text, GAME_SETTINGS)
    except BadInput as error:
        raise BadInput(f"{places.config_file()}: {error}") from None


def _play(command: Namespace) -> int:
    gc.set_threshold(20_000)  # or a twentieth of the start goes on searching new modules
    if not command.command:
        from termgames.app.scenes.menu import MenuScene

        return _show(command, MenuScene)

    from termgames.app.config import from_command
    from termgames.app.scenes.play import PlayScene
    from termgames.hosts.console import today

    ghost = _load_run(command, command.ghost) if command.ghost else None
    config = from_command(command, _settings()[1], today(), command.is_forced, ghost)
    config = config._replace(room=None)  # only a server has rooms
    if command.bot is None:
        return _show(command, lambda session: PlayScene(session, config))
    if command.autopilot:
        raise BadInput("choose --bot or --autopilot, not both")

    from termgames.app.scenes.bot import BotScene
    from termgames.hosts.live_bot import live_bot

    with live_bot(command.bot) as bot:
        return _show(command, lambda session: BotScene(session, config, bot))


def _tournament(command: Namespace) -> int:
    from termgames.app.tournament_config import tournament_for
    from termgames.bots.replays import ReplayFolder
    from termgames.hosts.tournament import run

    tournament = tournament_for(command)
    folder = ReplayFolder(command.replays) if tournament.keeps_replays else None
    standings = run(tournament, command.jobs, folder)
    _print(standings.as_json() if command.json else standings.as_text())
    return _complain(folder.report, int(folder.has_failed)) if folder else 0


def _show(command: Namespace, first_scene: Callable[[Session], Scene]) -> int:
    from termgames.app.preferences import Preferences, mistaken_tables
    from termgames.hosts.local import play

    text = _settings()[0]
    preferences = Preferences(text, theme=command.theme, ascii=command.ascii)
    with _output_held():
        session = play(first_scene, preferences, command.backend)
    status = session.exit_status or 0
    with suppress(OSError):  # the terminal may have gone
        _print("".join(f"{line}\n" for line in session.farewells.values()))
        for line in mistaken_tables(text):
            _complain(line, 0)
    return _complain(session.notice, status) if session.notice and os.isatty(2) else status


@contextmanager
def _output_held() -> Iterator[None]:
    """What a game prints would break the picture, so it is shown afterwards."""
    try:
        with redirect_stdout(held := io.StringIO()), redirect_stderr(held):
            yield
    finally:
        with suppress(OSError):
            print(held.getvalue(), end="", file=sys.stderr)


def _stored(command: Namespace, job: Job[T], folder: str = "", create: bool = False) -> T:
    """Do a job on the database that the command names, or else on the one in `folder`."""
    from termgames.storage import places
    from termgames.storage.sql import database_path, describe, open_store
    from termgames.storage.store import StorageError

    if command.data_dir and not (command.database or os.path.isdir(command.data_dir)):
        raise BadInput(f"{describe(command.data_dir)}: no such folder")
    place = command.database or command.data_dir or folder or places.data_folder()
    with closing(open_store(place, create=create, lock_seconds=15)) as store:
        try:
            return job(store)
        except StorageError as error:
            where = describe(place) if command.database else database_path(place)
            raise Failure(f"{where}: {error}") from None
        finally:
            if warning := store.take_warning():
                _complain(warning, 0)


def _scores(command: Namespace) -> int:
    from termgames.app.report import report
    from termgames.games import catalog

    if command.remove:
        _stored(command, lambda store: store.remove(command.remove))
        return _print(f"Removed score {command.remove}.\n")
    game, as_json, top = command.game, command.json, command.top
    is_served = command.data_dir or command.database
    player = ("", "") if is_served else None  # a server's tables have a row for each player

    def read(store: Store) -> str:
        tables = store.tables(game)
        if game and not tables:  # a game that has been removed may still have some
            catalog.find(game)
        return report(store, tables, as_json, top, player)

    return _print(_stored(command, read))


def _load_run(command: Namespace, source: str) -> Run:
    """`source` is a score's id, or a file."""
    from termgames.app.verify import read_replay

    if not source.isdecimal():
        return read_replay(source)
    entry = checked("the id", parse_id, source)
    return _stored(command, lambda store: store.replay(entry))


def _replay(command: Namespace) -> int:
    from termgames.app.verify import verify

    run = _load_run(command, command.source)
    if command.verify:
        is_true, line = verify(run)
        return _print(line + "\n") if is_true else _complain(line, 1)
    if command.export:
        with _written(command.export) as file:
            file.write(run.to_json().decode())
    elif command.cast:
        from termgames.hosts.cast import write_cast

        if os.path.realpath(command.cast) == os.path.realpath(command.source):
            raise BadInput(f"{command.cast}: this is the replay itself: choose another name")
        settings = _settings()[1]
        with _written(command.cast) as file:
            look = command.theme or settings.theme, command.ascii or settings.ascii
            write_cast(run, file, *look, _show_progress)
    else:
        from termgames.app.scenes.replay import ReplayScene

        return _show(command, lambda session: ReplayScene(session, run))
    return 0


def _show_progress(done: int, total: int) -> None:
    if total > LONG_CAST and 10 * done // total > 10 * (done - 1) // total:
        end = "\r" if done < total and os.isatty(2) else "\n"
        print(
            f"Writing the recording: {100 * done // total}%", end=end, file=sys.stderr, flush=True
        )


@contextmanager
def _written(path: str) -> Iterator[Any]:
    try:
        with open(path, "w", encoding="utf-8") as file:
            yield file
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None


def _serve(command: Namespace) -> int:
    from termgames.hosts.ssh.limits import Limits
    from termgames.hosts.ssh.options import Options
    from termgames.hosts.ssh.serve import serve
    from termgames.storage import places

    _name_broken_plugins()
    options = Options(
        command.data_dir or places.server_folder(), command.database or "", command.host,
        command.port, Limits(command.max_players, command.max_per_address), command.advertise,
        command.workers, command.link, command.authorized_keys, command.motd,
        tuple(command.proxy_from), command.metrics_port,
    )  # fmt: skip
    return serve(options)


def _admin(command: Namespace) -> int:
    from termgames.hosts.admin.actions import Admin
    from termgames.storage import places

    folder = places.server_folder()
    if command.action in ("backup", "restore"):
        from termgames.hosts.admin.backups import copy

        def log() -> None:
            _stored(command, lambda store: Admin(store, command).log(command.file), folder)

        place = command.database or command.data_dir or folder
        return _print(copy(command, place, lambda warning: _complain(warning, 0), log) + "\n")
    may_be_first = command.action == "ban"
    return _print(_stored(command, lambda s: Admin(s, command).run(), folder, may_be_first) + "\n")


def _check(command: Namespace) -> int:
    from termgames.terminal.text import plain
    from termgames.testing import results

    status = 0
    for part, fault, _ in results(command.game, command.quick):
        _print(f"{part:13}{f'FAILED: {plain(fault)}' if fault else 'ok'}\n")
        status |= bool(fault)
    return status


def _doctor(command: Namespace) -> int:
    from termgames.hosts.doctor import examine

    return _print(examine(command.backend))


def _completion(command: Namespace) -> int:
    import shtab

    return _print(shtab.complete(build_parser(path_completer=shtab.FILE), command.shell))


_COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "scores": _scores,
    "replay": _replay,
    "tournament": _tournament,
    "serve": _serve,
    "admin": _admin,
    "check": _check,
    "doctor": _doctor,
    "completion": _completion,
}
