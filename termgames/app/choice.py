"""What a player asked to play: the flags, over the settings, over the defaults."""

from argparse import Namespace
from datetime import date
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.options import checked
from termgames.engine.run import Setup
from termgames.games import catalog
from termgames.storage.scores import Table
from termgames.storage.settings import Settings, parse_name

FRAME_RATE = 30
MODES = {game: [mode.name for mode in listing.modes] for game, listing in catalog.GAMES.items()}


class Choice(NamedTuple):
    setup: Setup
    is_seeded: bool = False
    frame_rate: int = FRAME_RATE
    day: str = ""  # of a daily challenge
    autopilot: bool = False
    room: str = ""

    def again(self, today: str) -> "Choice":
        """The next game: with a new seed, unless one was asked for."""
        if self.day:
            return self._replace(setup=self.setup._replace(seed=_seed_of(today)), day=today)
        if self.is_seeded:
            return self
        game, mode, _, options, _ = self.setup
        return self._replace(setup=catalog.make_setup(game, mode, None, options))

    @property
    def table(self) -> Table:
        game, mode, seed, options, _ = self.setup
        if self.day:
            return Table(game, mode, f"daily {date.fromisoformat(str(seed))}")
        known = catalog.find(game, mode)[1].options
        labels = [
            each.label(options[each.name]) for each in known if options[each.name] is not None
        ]
        return Table(game, mode, ", ".join(filter(None, labels)))

    @property
    def slot(self) -> str:
        """Under what name its run is saved. A daily one can be finished on a later day."""
        if self.day:
            return f"{self.setup.game} daily"
        return str(self.table) + (f", seed {self.setup.seed}" if self.is_seeded else "")


def _seed_of(day: str) -> int:
    return int(day.replace("-", ""))


def choose(
    game: str,
    settings: Settings,
    mode: str | None = None,
    seed: int | None = None,
    day: str = "",
    fps: int | None = None,
    **given: Any,
) -> Choice:
    preferred = settings.games.get(game, {})
    listing, chosen = catalog.find(game, mode if day else mode or preferred.get("mode"))
    # Where a game moves one step a frame, the frame rate is one of its rules.
    is_rule = any(option.name == "fps" for option in listing.options())
    frame_rate = FRAME_RATE if is_rule else fps or preferred.get("fps", FRAME_RATE)
    if is_rule and fps:
        given["fps"] = fps
    if day:
        if given or seed is not None or chosen != listing.modes[0]:
            fixed = next(iter(given), "mode" if seed is None else "seed")
            raise BadInput(f"--daily is the same for everyone, so it takes no --{fixed}")
        seed = _seed_of(day)
    elif any(option.name == "fps" for option in chosen.options):
        given.setdefault("fps", preferred.get("fps"))
    setup = catalog.make_setup(game, chosen.name, seed, given)
    return Choice(setup, seed is not None, 120 if is_rule else frame_rate, day)


def from_command(command: Namespace, settings: Settings, today: str, remote: bool) -> Choice:
    game = command.command
    listing = catalog.GAMES[game]
    flags = {each.name: getattr(command, each.name) for each in listing.options()}
    given = {name: value for name, value in flags.items() if value is not None}
    given = (given if remote else catalog.read_files(game, given)) | {"fps": command.fps}
    mode, room = command.mode, getattr(command, "room", None)
    if room is not None:
        online = next(each.name for each in listing.modes if each.online)
        if not remote or mode not in (None, online) or command.autopilot:
            raise BadInput(
                f"--room is for playing --mode {online} on a server: see `termgames serve`"
            )
        mode, room = online, checked("--room", parse_name, room).lower()
    choice = choose(game, settings, mode, command.seed, today if command.daily else "", **given)
    is_shared = remote and catalog.find(*choice.setup[:2])[1].online and not command.autopilot
    if is_shared and command.seed is not None:
        raise BadInput("a room that others share takes no --seed")
    for option in listing.options() if remote else ():
        value = choice.setup.options.get(option.name)
        if is_shared and given.get(option.name) not in (None, option.default):
            raise BadInput(f"--{option.name} is {option.default} in a room that others share")
        if value is not None and option.served and (reason := option.served(value)):
            raise BadInput(f"--{option.name}: {reason}")
    catalog.start(choice.setup)  # some faults show only now, and are better told before play
    return choice._replace(autopilot=command.autopilot, room=room or "")
