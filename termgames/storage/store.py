"""The interface to storage: its values, its errors, and the requests that carry work to it."""

import json
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from termgames.engine.run import Run
from termgames.storage.cluster import Cluster

if TYPE_CHECKING:  # only a server needs them
    from termgames.storage.accounts import Accounts
    from termgames.storage.moderation import Moderation

T = TypeVar("T")
Kind = Literal["standard", "daily", "online", "practice"]

GUEST = "guest"  # the owner of every guest's scores. The local player's owner is ""


class StorageError(Exception):
    """The disk or the database cannot be used. The message says why, and has no path."""

    def __init__(self, message: str, is_transient: bool = False) -> None:
        super().__init__(message)
        self.is_transient = is_transient  # such as a lock or a full disk: a retry may work


def canonical(options: Mapping[str, Any]) -> str:
    """Options as a key. Pass only those that differ from their defaults."""
    return json.dumps(dict(options), separators=(",", ":"), sort_keys=True) if options else ""


class Table(NamedTuple):
    """The key of a table of scores."""

    game: str
    mode: str
    kind: Kind = "standard"
    variant: str = ""  # canonical options, or a daily's ISO date and then any twist
    rules: int = 1  # the revision of the mode's rules


class Slot(NamedTuple):
    """Where a run is saved. A daily's is `Slot(game, "", "daily")`."""

    game: str
    mode: str
    variant: str  # canonical options, with "seed" if one was chosen


class Result(NamedTuple):
    """A run's score. One that is not final is a checkpoint, which a later result replaces."""

    token: str  # one run has one token, in however many terminals it is opened
    table: Table
    label: str  # the table's variant as screens show it; never a key
    owner: str
    player: str
    score: int
    status: str
    run: Run | None
    is_final: bool = True


class Entry(NamedTuple):
    id: int
    game: str
    mode: str
    variant: str  # the table's label
    player: str
    score: int
    status: str
    finished: str
    has_replay: bool
    rules: int


class Standing(NamedTuple):
    rank: int
    runs: int
    is_practice: bool = False  # against its table: past `Quota.tables`, or a daily's second attempt


class Placing(NamedTuple):
    """A player's place in a table that has one row for each player."""

    rank: int
    players: int
    best: Entry
    above: Entry | None


class Daily(NamedTuple):
    day: str
    game: str
    score: int


class TableInfo(NamedTuple):
    table: Table
    label: str
    runs: int


class SavedRun(NamedTuple):
    token: str
    run: Run


class Account(NamedTuple):
    owner: str
    name: str
    settings: str


class Quota(NamedTuple):
    """The most that is stored for one owner. None is no limit."""

    scores: int | None = None  # besides top tens and personal bests, which always stay
    saves: int | None = None
    tables: int | None = None  # of options, opened by this owner; runs in further ones are practice


class Store(Protocol):
    """Belongs to the thread that first uses it. Raises only StorageError and BadInput.

    In place of an owner it takes one of the account's keys, or an owner that was merged into it.
    It drops the writes of a forgotten owner, and those of a key that has no account.
    """

    cluster: Cluster

    @property
    def accounts(self) -> "Accounts": ...

    @property
    def moderation(self) -> "Moderation": ...

    def record(self, result: Result) -> Standing | None:
        """Store a score, in place of its saved run. Returns None if it was counted before."""

    def remove(self, entry_id: int) -> None:
        """Delete a score and its replay."""

    def tables(
        self, game: str | None = None, most: int | None = None, today: str = ""
    ) -> list[TableInfo]:
        """In order of title. If `most` leaves some out, `today`'s and the most played stay."""

    def top(self, table: Table, most: int) -> list[Entry]:
        """Best first. Of equal scores, the earlier ranks higher."""

    def best(self, table: Table, owner: str | None = None) -> int:
        """The highest score, of all or of one owner's; or 0."""

    def next_above(self, table: Table, score: int, token: str) -> Entry | None:
        """The run that is ranked just above the newest one, which has that score and token."""

    def leaders(self, table: Table, most: int) -> list[Entry]:
        """As `top`, with each player's best alone."""

    def placing(self, table: Table, owner: str, player: str) -> Placing | None:
        """`player` tells guests apart, here and in `dailies`."""

    def dailies(self, owner: str, player: str) -> list[Daily]:
        """A player's attempts, newest first."""

    def last_modes(self, owner: str) -> dict[str, str]:
        """The mode that was last played, by game."""

    def set_last_mode(self, owner: str, game: str, mode: str) -> None: ...

    def recent(self, owner: str) -> list[Entry]:
        """The owner's latest runs that have a replay, newest first."""

    def replay(self, entry_id: int) -> Run:
        """A score's run, under its players' present names."""

    def save(self, token: str, owner: str, slot: Slot, run: Run, known: int = 0) -> None:
        """Save a run in progress. Two terminals may each leave a run in one slot.

        `known` is how many ticks the caller last saw stored. If another terminal has taken the
        run further than both that and `run`, its save stays.
        """

    def saved(self, owner: str, slot: Slot) -> SavedRun | None:
        """The run that was last saved in a slot."""

    def slots(self, owner: str) -> set[Slot]:
        """The slots that hold a run."""

    def discard(self, token: str, known: int) -> None:
        """Delete a run's checkpoint score, and its save unless that is past `known` ticks."""

    def sign_in(self, key: str, user_name: str, network: str = "") -> Account:
        """A key's account. A new key gets the free name nearest to `user_name`.

        Raises BadInput if `network` has made too many accounts lately.
        """

    def rename(self, owner: str, name: str) -> None:
        """Raises BadInput if the name is blank, reserved, barred, or looks like another's."""

    def edit_settings(self, owner: str, name: str, edit: Callable[[str], str]) -> None:
        """Replace the settings with `edit(settings)`. An owner with no account asks for `name`."""

    def take_warning(self) -> str:
        """Something that people must be told once, such as a repair; or ""."""

    def close(self) -> None:
        """Release the database."""


Job = Callable[[Store], T]


class Request(NamedTuple, Generic[T]):
    """A job for the storage thread, and the callbacks for its value or its error."""

    job: Job[T]
    then: Callable[[T], object]
    otherwise: Callable[[Exception], object]
    retries: bool = False  # after a transient error, until it works
    key: Hashable = None  # a request that waits to be retried gives way to a newer one with its key

    def run(self, store: Store) -> Callable[[], object]:
        """Do the job. Returns the call that hands its value to `then`."""
        return partial(self.then, self.job(store))


class AnyRequest(Protocol):
    """The type for a parameter or a field that holds a Request.

    Where `Request[T]` or `Request[Any]` is expected, mypy accepts a `then` that does not fit `job`.
    """

    @property
    def otherwise(self) -> Callable[[Exception], object]: ...

    @property
    def retries(self) -> bool: ...

    @property
    def key(self) -> Hashable: ...

    def run(self, store: Store) -> Callable[[], object]: ...
