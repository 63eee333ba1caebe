"""What the queries need from a database."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from termgames.storage.store import T

# Once a wait for a lock has failed, the next ones are short, so that they do not add up.
SHORT_LOCK_SECONDS = 0.02
BEING_RESTORED = "the database is being restored"
UNSTORABLE = "a number is too large, or a text is not valid Unicode"


class Cursor(Protocol):
    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Connection(Protocol):
    def execute(self, query: str, values: Sequence[Any] = (), /) -> Cursor:
        """Each `?` takes the next of `values`. `unix_time()` is the database's whole seconds."""


class Database(Protocol):
    """Runs functions in transactions, and turns its own errors into StorageError."""

    def read(self, work: Callable[[Connection], T]) -> T: ...

    def write(self, work: Callable[[Connection], T], queue: str = "") -> T:
        """As if no other write ran at the same time, so `work` may check and then act.

        `work` may be run more than once. After a transient error it may even have been stored.
        Writes that are sure to conflict should name one `queue`, in which they take turns.
        """

    def update(self, work: Callable[[Connection], T]) -> T:
        """As `write`, for statements that are cheap to lose, and right beside any others."""

    def scrub(self) -> None:
        """Leave nothing of deleted rows in the files, where those are ours to rewrite."""
        return

    def take_warning(self) -> str: ...

    def close(self) -> None: ...


def scalar(sql: Connection, query: str, *values: object) -> Any:
    """The first column of a query's first row, or None if it has no rows."""
    row = sql.execute(query, values).fetchone()
    return row[0] if row else None
