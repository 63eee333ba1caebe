"""Files in a data folder: written whole or not at all, and its owner's even if root makes them."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO


def make_folder(path: str, mode: int = 0o700) -> None:
    if os.path.isdir(path := os.path.abspath(path)):
        return
    if (parent := os.path.dirname(path)) != path:
        make_folder(parent, 0o777)
    os.makedirs(path, mode, exist_ok=True)
    hand_over(path)


def hand_over(path: str) -> None:
    """As root, give a file of root's to the owner of its folder."""
    if sys.platform != "win32" and (owner := _other_owner(os.path.dirname(path))):
        with suppress(FileNotFoundError):
            if os.lstat(path).st_uid == 0:
                os.lchown(path, *owner)


def reserve(path: str) -> None:
    """Call before SQLite makes a file, which root would own. Its journals follow that file."""
    if not os.path.lexists(path) and _other_owner(os.path.dirname(path)):
        with writing(path, replace=False):
            pass


def make_private(path: str) -> None:
    """A server's database holds addresses, so only its owner and its group may read it."""
    if not os.path.lexists(path):
        with writing(path, replace=False):
            pass
    for each in (path, f"{path}-wal", f"{path}-shm"):
        with suppress(OSError):
            os.chmod(each, os.stat(each).st_mode & 0o770)


@contextmanager
def writing(path: str, *, replace: bool, inherit: bool = True) -> Iterator[IO[bytes]]:
    """A file of mode 0600, which gets its name once it is all on the disk.

    Root gives it to the owner of the file that it replaces, or with `inherit`, of its folder.
    """
    import tempfile

    folder, name = os.path.split(os.path.abspath(path))
    descriptor, partial = tempfile.mkstemp(".partial", f"{name[:50]}.", folder)
    try:
        with open(descriptor, "wb") as file:
            model = path if os.path.exists(path) else folder if inherit else partial
            if sys.platform != "win32" and (owner := _other_owner(model)):
                os.fchown(descriptor, *owner)
            yield file
            file.flush()
            os.fsync(descriptor)
        (os.replace if replace else _link)(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(partial)
    with suppress(OSError), _opened(folder) as descriptor:  # not every system can sync a folder
        os.fsync(descriptor)


def lock_folder(folder: str, *, shared: bool) -> ExitStack | None:
    """A lock to close, or None if one is in the way. Servers share it, and a restore takes it."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            try:
                descriptor = stack.enter_context(_opened(folder))
                fcntl.flock(
                    descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB
                )
            except BlockingIOError:
                return None
            except OSError:  # a file system with no such locks, which leaves SQLite's own
                pass
        return stack.pop_all()


def _link(source: str, target: str) -> None:
    """Of several that come at once, the first stays."""
    try:
        os.link(source, target)
    except OSError:
        if not os.path.lexists(target):  # a file system with no hard links
            os.rename(source, target)


def _other_owner(path: str) -> tuple[int, int] | None:
    """A file's user and group, if this process is root and the file is not root's."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    status = os.stat(path or ".")
    return (status.st_uid, status.st_gid) if status.st_uid else None


@contextmanager
def _opened(folder: str) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
