"""`admin backup` and `admin restore`."""

from argparse import Namespace
from collections.abc import Callable

from termgames.engine.errors import counted
from termgames.storage.sql import backup


def copy(
    command: Namespace, place: str, warn: Callable[[str], object], log: Callable[[], object]
) -> str:
    """Returns what to print."""
    is_backup = command.action == "backup"
    copied = (backup.backup if is_backup else backup.restore)(place, command.file)
    if copied.warning:
        warn(copied.warning)
    if not copied.is_older:  # an earlier termgames may still be serving it
        log()
    parts = [
        counted(number, kind.removesuffix("s")) for kind, number in copied.counts._asdict().items()
    ]
    what = ", ".join(parts) + (" and the host key" if copied.has_host_key else ", and no host key")
    if is_backup:
        return f"Wrote {what} to {command.file}."
    return f"Restored {what}." + f" What was there before is in {copied.kept}." * bool(copied.kept)
