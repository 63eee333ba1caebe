"""The settings and the database that a command uses."""

from __future__ import annotations

import os
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from termgames.app.commands import parse_id
from termgames.cli.output import complain
from termgames.engine.errors import BadInput, Failure
from termgames.engine.options import checked

if TYPE_CHECKING:
    from termgames.engine.run import Run
    from termgames.storage.settings import Settings
    from termgames.storage.store import Job

T = TypeVar("T")


def read_settings() -> tuple[str, Settings]:
    """The text of config.toml, and what it means."""
    from termgames.app.config import GAME_SETTINGS
    from termgames.storage import places, settings, settings_file

    try:
        text = settings_file.read_file(places.config_file())
        return text, settings.parse_settings(text, GAME_SETTINGS)
    except BadInput as error:
        raise BadInput(f"{places.config_file()}: {error}") from None


def with_store(command: Namespace, job: Job[T], folder: str = "", create: bool = False) -> T:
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
                complain(warning, 0)


def load_run(command: Namespace, source: str) -> Run:
    """`source` is a score's id, or a file."""
    from termgames.app.verify import read_replay

    if not source.isdecimal():
        return read_replay(source)
    entry = checked("the id", parse_id, source)
    return with_store(command, lambda store: store.replay(entry))
