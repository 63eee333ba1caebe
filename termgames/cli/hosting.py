"""`serve` and `admin`."""

from argparse import Namespace

from termgames.cli.data import with_store
from termgames.cli.output import complain, name_broken_plugins, show


def serve(command: Namespace) -> int:
    from termgames.hosts.ssh import serve as server
    from termgames.hosts.ssh.limits import Limits
    from termgames.hosts.ssh.options import Options
    from termgames.storage import places

    name_broken_plugins()
    options = Options(
        command.data_dir or places.server_folder(), command.database or "", command.host,
        command.port, Limits(command.max_players, command.max_per_address), command.advertise,
        command.workers, command.link, command.authorized_keys, command.motd,
        tuple(command.proxy_from), command.metrics_port,
    )  # fmt: skip
    return server.serve(options)


def admin(command: Namespace) -> int:
    from termgames.hosts.admin.actions import Admin
    from termgames.storage import places

    folder = places.server_folder()
    if command.action in ("backup", "restore"):
        from termgames.hosts.admin.backups import copy

        def log() -> None:
            with_store(command, lambda store: Admin(store, command).log(command.file), folder)

        place = command.database or command.data_dir or folder
        return show(copy(command, place, lambda warning: complain(warning, 0), log) + "\n")
    may_be_first = command.action == "ban"
    return show(with_store(command, lambda s: Admin(s, command).run(), folder, may_be_first) + "\n")
