"""What a player asked to play: the flags, over the settings, over the defaults."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from termgames.api import Listing
from termgames.app import daily
from termgames.engine.errors import BadInput
from termgames.engine.game import Setup
from termgames.engine.options import checked
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.storage.settings import GameSettings, Settings, parse_name
from termgames.storage.store import Slot, Table, canonical

PUBLIC = "public"  # as the name of a room
EVERY_TICK = 1000  # as a frame rate
T = TypeVar("T")


class ByGame(Mapping[str, T]):
    """Something about each game in the catalog, which grows as plugins are loaded."""

    def __init__(self, describe: Callable[[Listing], T]) -> None:
        self._describe = describe

    def __getitem__(self, game: str) -> T:
        return self._describe(catalog.GAMES[game])

    def __iter__(self) -> Iterator[str]:
        return iter(catalog.GAMES)

    def __len__(self) -> int:
        return len(catalog.GAMES)


MODES = ByGame(lambda listing: [mode.name for mode in listing.modes])
GAME_SETTINGS: GameSettings = ByGame(
    lambda listing: (
        {"mode": catalog.mode_parser(listing)}
        | {option.name: option.parse for option in listing.options() if option.setting}
    )
)


class GameConfig(NamedTuple):
    setup: Setup
    is_seeded: bool = False
    is_daily: bool = False
    frame_rate: int = EVERY_TICK
    autopilot: bool = False
    room: str | None = None  # on a server: its name, or "" for a public one
    ghost: Run | None = None

    def again(self, today: str) -> "GameConfig":
        """The next game: by today's rules, and with a new seed unless one was asked for."""
        game, mode, seed, options = self.setup[:4]
        if self.is_daily:
            return self._replace(setup=daily.daily_setup(game, today))
        setup = catalog.make_setup(game, mode, seed if self.is_seeded else None, options)
        return self if self.ghost else self._replace(setup=setup)

    def table(self, is_practice: bool = False) -> tuple[Table, str]:
        """Where its score goes, and that table's label."""
        setup = self.setup
        table = Table(setup.game, setup.mode, "standard", canonical(self._variant()), setup.rules)
        known = [(each, setup.options.get(each.name)) for each in catalog.mode_of(setup).options]
        labels = [option.label(value) for option, value in known if value is not None]
        if self.room is not None and (rooms := catalog.mode_of(setup).rooms):
            name = f"online {rooms.name}" if rooms.name != setup.mode else "online"
            table, labels = table._replace(kind="online", variant=""), [name]
        if is_practice:
            table, labels = table._replace(kind="practice"), [*labels, "practice"]
        elif self.is_daily:
            day, twist = daily.day_of(setup), daily.twist_of(setup)
            variant, labels = f"{day} {twist}".strip(), [f"daily {day}", twist]
            table = table._replace(kind="daily", variant=variant)
        return table, ", ".join(filter(None, labels))

    @property
    def slot(self) -> Slot:
        """Where its run is saved. A daily one can be finished on a later day."""
        if self.is_daily:
            return Slot(self.setup.game, "", "daily")
        seed = {"seed": self.setup.seed} if self.is_seeded else {}
        return Slot(self.setup.game, self.setup.mode, canonical(self._variant() | seed))

    def _variant(self) -> dict[str, Any]:
        return {
            option.name: option.key(value)
            for option in catalog.mode_of(self.setup).options
            if (value := self.setup.options.get(option.name)) not in (None, option.default)
        }


def configure(
    game: str,
    settings: Settings,
    mode: str | None = None,
    seed: int | None = None,
    day: str = "",
    room: str | None = None,
    **given: Any,
) -> GameConfig:
    """With `day`, it is that day's challenge. In a `room`, settings do not change rules."""
    preferred = settings.games.get(game, {})
    listing, chosen = catalog.find(game, mode or preferred.get("mode"))
    frame_rate, is_seeded = EVERY_TICK, seed is not None
    if option := listing.frame_rate:
        asked = given.pop(option.name, preferred.get(option.name, option.default))
        frame_rate = checked(option.name, option.parse, asked)
    if day:
        setup = daily.daily_setup(game, day)
        if given or is_seeded or mode not in (None, setup.mode) or room is not None:
            fixed = next(iter(given), "seed" if is_seeded else "mode" if room is None else "room")
            raise BadInput(f"--daily is the same for everyone, so it takes no --{fixed}")
        return GameConfig(setup, False, True, frame_rate)
    if room is None:
        given = {each.name: preferred.get(each.name) for each in chosen.options} | given
        return GameConfig(
            catalog.make_setup(game, chosen.name, seed, given), is_seeded, False, frame_rate
        )
    if not chosen.rooms:
        together = ", ".join(each.name for each in listing.modes if each.rooms)
        raise BadInput(f"--mode {chosen.name} has no rooms: try {together}")
    setup = catalog.make_setup(game, chosen.name, seed, dict(chosen.rooms.options))
    for name, value in catalog.make_setup(game, chosen.name, 0, given).options.items():
        if name in given and value != setup.options[name]:
            raise BadInput(f"--{name} is {setup.options[name]} in a room that others share")
    if is_seeded and not room:
        raise BadInput("a public room takes no --seed: name one with --room")
    return GameConfig(setup, is_seeded, room=room)


def usual_room(game: str, mode: str) -> str | None:
    """On a server, a mode whose rounds anyone can drop into is played in a public room."""
    rooms = catalog.find(game, mode)[1].rooms
    return "" if rooms and rooms.drop_in else None


def room_kinds() -> dict[str, Callable[[str], GameConfig]]:
    """By title: a function from a room's name to its game."""

    def make(game: str, mode: str, name: str) -> GameConfig:
        return configure(game, Settings(), mode, room=name)

    return {
        f"{game} {mode.rooms.name}": partial(make, game, mode.name)
        for game, listing in catalog.GAMES.items()
        for mode in sorted(listing.modes, key=lambda mode: bool(mode.rooms and mode.rooms.options))
        if mode.rooms
    }


def room_command(config: GameConfig) -> str:
    """The words that join a named room. The shell and then the server each take quotes off."""
    import shlex

    rooms = catalog.mode_of(config.setup).rooms
    flags = "".join(
        f" --{name} {value}" for name, value in (rooms.options if rooms else {}).items()
    )
    return f"{config.setup.game}{flags} --room {shlex.quote(shlex.quote(config.room or PUBLIC))}"


def against(ghost: Run, settings: Settings, **given: Any) -> GameConfig:
    """A race against a stored run, on its seed and by its rules."""
    if catalog.start(ghost.setup).seats > 1:
        raise BadInput("a ghost must be a run of one player")
    frame_rate = configure(ghost.setup.game, settings, **given).frame_rate
    return GameConfig(ghost.setup, True, False, frame_rate, ghost=ghost)


def from_command(
    command: Namespace, settings: Settings, today: str, remote: bool, ghost: Run | None = None
) -> GameConfig:
    """`ghost` is the run that `--ghost` names."""
    game, mode, room = command.command, command.mode, getattr(command, "room", None)
    listing = catalog.GAMES[game]
    flags = {each.name: getattr(command, each.name) for each in listing.options()}
    given = {name: value for name, value in flags.items() if value is not None}
    if ghost:
        if ghost.setup.game != game:
            raise BadInput(f"that ghost is a run of {ghost.setup.game}, not of {game}")
        others = {"mode": mode, "seed": command.seed, "room": room, "daily": command.daily or None}
        for name, value in (others | given).items():
            if value is not None and not (listing.frame_rate and name == listing.frame_rate.name):
                raise BadInput(f"a ghost brings its own game, so --ghost takes no --{name}")
        return against(ghost, settings, **given)._replace(autopilot=command.autopilot)
    given = given if remote else catalog.read_files(game, given)
    if room is not None:
        if not remote or command.autopilot:
            raise BadInput("--room is for playing on a server: see `termgames serve`")
        room = checked("--room", parse_name, room).lower()
        room, mode = "" if room == PUBLIC else room, mode or _room_mode(game, given)
    elif remote and not (command.autopilot or command.daily):
        room = usual_room(game, mode or settings.games[game].get("mode", MODES[game][0]))
    config = configure(game, settings, mode, command.seed, today * command.daily, room, **given)
    for option in listing.options() if remote else ():
        value = config.setup.options.get(option.name)
        if value is not None and option.served and (reason := option.served(value)):
            raise BadInput(f"--{option.name}: {reason}")
    catalog.start(config.setup)  # some faults show only now, and are better told before play
    return config._replace(autopilot=command.autopilot)


def _room_mode(game: str, given: dict[str, Any]) -> str:
    """Of the modes with rooms, the one whose own options are the most that were given."""

    def fit(options: dict[str, Any]) -> int:
        return sum(1 if str(given.get(name)) == str(options[name]) else -1 for name in options)

    modes = {
        mode.name: dict(mode.rooms.options) for mode in catalog.GAMES[game].modes if mode.rooms
    }
    return max(modes, key=lambda mode: fit(modes[mode]))
