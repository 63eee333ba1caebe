"""`scores` and `replay`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from termgames.cli.data import load_run, read_settings, with_store
from termgames.cli.output import complain, show
from termgames.cli.playing import run_session
from termgames.engine.errors import BadInput, Failure

if TYPE_CHECKING:
    from termgames.storage.store import Store

LONG_CAST = 10_000  # ticks, past which its progress is shown


def scores(command: Namespace) -> int:
    from termgames.app.report import report
    from termgames.games import catalog

    if command.remove:
        with_store(command, lambda store: store.remove(command.remove))
        return show(f"Removed score {command.remove}.\n")
    game, as_json, top = command.game, command.json, command.top
    is_served = command.data_dir or command.database
    player = ("", "") if is_served else None  # a server's tables have a row for each player

    def read(store: Store) -> str:
        tables = store.tables(game)
        if game and not tables:  # a game that has been removed may still have some
            catalog.find(game)
        return report(store, tables, as_json, top, player)

    return show(with_store(command, read))


def replay(command: Namespace) -> int:
    from termgames.app.verify import verify

    run = load_run(command, command.source)
    if command.verify:
        is_true, line = verify(run)
        return show(line + "\n") if is_true else complain(line, 1)
    if command.export:
        with _written(command.export) as file:
            file.write(run.to_json().decode())
    elif command.cast:
        from termgames.hosts.cast import write_cast

        if os.path.realpath(command.cast) == os.path.realpath(command.source):
            raise BadInput(f"{command.cast}: this is the replay itself: choose another name")
        settings = read_settings()[1]
        with _written(command.cast) as file:
            look = command.theme or settings.theme, command.ascii or settings.ascii
            write_cast(run, file, *look, _show_progress)
    else:
        from termgames.app.scenes.replay import ReplayScene

        return run_session(command, lambda session: ReplayScene(session, run))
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
