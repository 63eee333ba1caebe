"""How a game describes itself to the catalog."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, TypeVar

from termgames.api.encoding import Encoding
from termgames.engine.game import Game, Pilot
from termgames.engine.inputs import Actions, Input
from termgames.engine.options import Option, whole_number

if TYPE_CHECKING:
    from termgames.api.view import View

G = TypeVar("G", bound=Game)
T = TypeVar("T", bound=tuple[int, ...])
FRAME_RATE = Option(
    "fps", "N", "frames a second, 1 to 120 (default 30)", whole_number(1, 120), 30, setting="frames"
)
PLAYERS = Option(
    "players", "1|2", "2 is a duel", whole_number(1, 2), 1,
    lambda count: f"{count} players" if count > 1 else "", presets=(1, 2),
)  # fmt: skip


class Rules(Generic[G]):
    def __init__(
        self,
        core: Callable[Concatenate[int, T, ...], G],
        tunings: Sequence[T],
        pilot: Callable[[G], Pilot],
        bot: Callable[[G, int], Callable[[], Input]] | None = None,
    ) -> None:
        """`core(seed, tuning, **options)` starts a game, and `pilot(game)` plays one.

        A tuning is a NamedTuple of whole numbers. `tunings` has one for each revision of the rules,
        oldest first, and stored runs refer to them. So to change the rules, add one to the end.
        `bot(game, seat)` fills an empty seat in a room, unless the rules have bots of their own.
        """
        self.core: Callable[..., G] = core
        self.tunings: Sequence[Any] = tunings
        self.pilot, self.bot = pilot, bot


class Rooms(NamedTuple):
    """How a mode is played together on a server. Its game must be a `SharedGame`."""

    name: str  # such as "race"
    seats: int
    crowd: int  # bots make the number up to this
    options: Mapping[str, Any] = {}  # with which `--room` means this mode
    drop_in: bool = False  # a public round takes latecomers, and is what the mode is on a server


class Twist(NamedTuple):
    """A kind of daily challenge."""

    name: str
    mode: str | None = None
    options: Mapping[str, Any] = {}
    tuning: Mapping[str, int] = {}


class Mode(NamedTuple, Generic[G]):
    """One way to play. `rules` and `view` are functions, so that they can import when called."""

    name: str
    blurb: str  # one line for the menu, at most 50 characters
    help: tuple[str, ...]  # the help card: at most 9 lines of 56 characters
    rules: Callable[[], Rules[G]]
    view: "Callable[[G], type[View[G]]]"
    options: tuple[Option, ...] = ()  # those that change the rules, and so the table of scores
    hints: tuple[tuple[Actions, str], ...] = ()  # actions, and a word for what they do
    keys: Mapping[str, tuple[str, ...]] = {}  # by action, beyond those in the settings
    holds: Actions = ()  # actions that can be held down
    stops: Actions = ()  # actions that let go, on a terminal that reports no releases
    preview: Mapping[str, Any] = {}  # options for the menu's preview
    rooms: Rooms | None = None
    medals: tuple[int, ...] = ()  # the scores for bronze, silver and gold
    has_marks: bool = False  # whether its view shows `marks`
    encoding: Callable[[G], Encoding[G]] | None = None  # for learners. By default, the screen


class Listing(NamedTuple):
    name: str
    modes: tuple[Mode[Any], ...]  # the first is the default
    frame_rate: Option | None = FRAME_RATE  # without it, every tick is drawn
    twists: tuple[Twist, ...] = ()  # one a day, in turn. Changing them changes past days too
    icon: tuple[str, str] | None = None  # a `Sheet`'s arguments. It has `icon 6` and `icon 8`

    def options(self) -> list[Option]:
        """All that its command takes."""
        options = [self.frame_rate, *(option for mode in self.modes for option in mode.options)]
        return list({option.name: option for option in options if option}.values())
