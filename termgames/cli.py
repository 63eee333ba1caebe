"""Arguments and wiring. Each command imports only what it needs, so that all start quickly."""

from __future__ import annotations

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from termgames.app.commands import Answer, build_parser, parse_id
from termgames.engine.errors import BadInput, Failure
from termgames.engine.options import checked

if TYPE_CHECKING:
    from termgames.app.session import Scene, Session
    from termgames.storage.clerk import Job
    from termgames.storage.settings import Settings


def main(arguments: list[str] | None = None) -> int:
    try:
        try:
            command = build_parser().parse_args(arguments)
        except Answer as answer:
            return _print(str(answer))
        return _COMMANDS.get(command.command, _play)(command)
    except BadInput as error:
        return _complain(str(error), 2)
    except Failure as error:
        return _complain(str(error), 1)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again as it exits
        return 141


def _print(text: str) -> int:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    print(text, end="", flush=True)
    return 0


def _complain(message: str, status: int) -> int:
    from termgames.terminal.text import plain

    print(f"termgames: {plain(message)}", file=sys.stderr)
    return status


def _settings() -> tuple[str, Settings]:
    """The text of config.toml, and what it means."""
    from termgames.app.choice import MODES
    from termgames.storage import places, settings

    try:
        text = settings.read_file(places.config_file())
        return text, settings.parse_settings(text, MODES)
    except BadInput as error:
        raise BadInput(f"{places.config_file()}: {error}") from None


def _play(command: Namespace) -> int:
    gc.set_threshold(20_000)  # or a twentieth of the start goes on searching new modules
    if not command.command:
        from termgames.app.scenes.menu import MenuScene

        return _show(command, MenuScene)

    from termgames.app.choice import from_command
    from termgames.app.scenes.launch import game_scene
    from termgames.hosts.console import today

    choice = from_command(command, _settings()[1], today(), remote=False)
    return _show(command, lambda session: game_scene(session, choice))


def _show(command: Namespace, first_scene: Callable[[Session], Scene]) -> int:
    from termgames.hosts.local import play

    flags = {"theme": command.theme, "ascii": command.ascii}
    session = play(first_scene, _settings()[0], flags, command.backend)
    status = session.exit_status or 0
    return _complain(session.notice, status) if session.notice and os.isatty(2) else status


def _stored(command: Namespace, job: Job) -> Any:
    """Do a job on the database that the command names."""
    from termgames.storage import places
    from termgames.storage.database import Database, StorageError

    if command.data_dir and not os.path.isdir(command.data_dir):
        raise BadInput(f"{command.data_dir}: no such folder")
    with closing(Database(command.data_dir or places.data_folder())) as database:
        try:
            return database.run(job)
        except StorageError as error:
            raise Failure(f"{database.path}: {error}") from None
        finally:
            if database.news:
                _complain(database.news, 0)


def _scores(command: Namespace) -> int:
    from termgames.app.report import report
    from termgames.storage import scores

    if command.remove:
        _stored(command, lambda database: scores.remove(database, command.remove))
        return _print(f"Removed score {command.remove}.\n")
    return _print(_stored(command, lambda db: report(db, command.game, command.json, command.top)))


def _replay(command: Namespace) -> int:
    from termgames.app.verify import read_replay, verify

    if command.source.isdecimal():
        from termgames.storage import scores

        entry = checked("the id", parse_id, command.source)
        run = _stored(command, lambda database: scores.replay(database, entry))
    else:
        run = read_replay(command.source)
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
            write_cast(run, file, command.theme or settings.theme, command.ascii or settings.ascii)
    else:
        from termgames.app.scenes.replay import ReplayScene

        return _show(command, lambda session: ReplayScene(session, run))
    return 0


@contextmanager
def _written(path: str) -> Iterator[Any]:
    try:
        with open(path, "w", encoding="utf-8") as file:
            yield file
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None


def _serve(command: Namespace) -> int:
    from termgames.hosts.ssh.limits import Limits
    from termgames.hosts.ssh.serve import serve
    from termgames.storage import places

    limits = Limits(players=command.max_players, per_address=command.max_per_address)
    return serve(command.host, command.port, command.data_dir or places.server_folder(), limits)


def _doctor(command: Namespace) -> int:
    from termgames.hosts.doctor import examine

    return _print(examine(command.backend))


def _completion(command: Namespace) -> int:
    import shtab

    return _print(shtab.complete(build_parser(path_completer=shtab.FILE), command.shell))


_COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "scores": _scores,
    "replay": _replay,
    "serve": _serve,
    "doctor": _doctor,
    "completion": _completion,
}
