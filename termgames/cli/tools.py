"""`tournament`, `check`, `doctor` and `completion`."""

from argparse import Namespace

from termgames.app.commands import build_parser
from termgames.cli.output import complain, show


def tournament(command: Namespace) -> int:
    from termgames.app.tournament_config import tournament_for
    from termgames.bots.replays import ReplayFolder
    from termgames.hosts.tournament import run

    plan = tournament_for(command)
    folder = ReplayFolder(command.replays) if plan.keeps_replays else None
    standings = run(plan, command.jobs, folder)
    show(standings.as_json() if command.json else standings.as_text())
    return complain(folder.report, int(folder.has_failed)) if folder else 0


def check(command: Namespace) -> int:
    from termgames.terminal.text import plain
    from termgames.testing import results

    status = 0
    for part, fault, _ in results(command.game, command.quick):
        show(f"{part:13}{f'FAILED: {plain(fault)}' if fault else 'ok'}\n")
        status |= bool(fault)
    return status


def doctor(command: Namespace) -> int:
    from termgames.hosts.doctor import examine

    return show(examine(command.backend))


def completion(command: Namespace) -> int:
    import shtab

    return show(shtab.complete(build_parser(path_completer=shtab.FILE), command.shell))
