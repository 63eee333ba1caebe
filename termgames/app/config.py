"""What a player asked to play: the flags, over the settings, over the defaults."""

from argparse import Namespace
from datetime import date
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.game import Setup
from termgames.engine.options import checked
from termgames.games import catalog
from termgames.storage.settings import GameSettings, Settings, parse_name
from termgames.storage.store import Slot, Table, canonical

EVERY_TICK = 1000  # as a frame rate
MODES = {game: [mode.name for mode in listing.modes] for game, listing in catalog.GAMES.items()}
GAME_SETTINGS: GameSettings = {
    game: {"mode": catalog.mode_parser(listing)}
    | {option.name: option.parse for option in listing.options() if option.setting}
    for game, listing in catalog.GAMES.items()
}


class GameConfig(NamedTuple):
    setup: Setup
    is_seeded: bool = False
    is_daily: bool = False
    frame_rate: int = EVERY_TICK
    autopilot: bool = False
    room: str = ""

    def again(self, today: str) -> "GameConfig":
        """The next game: by today's rules, and with a new seed unless one was asked for."""
        game, mode, seed, options = self.setup[:4]
        chosen = _seed_of(today) if self.is_daily else seed if self.is_seeded else None
        setup = catalog.make_setup(game, mode, chosen, options)
        return self._replace(setup=setup._replace(shared=self.setup.shared))

    def table(self, is_practice: bool = False) -> tuple[Table, str]:
        """Where its score goes, and that table's label."""
        setup = self.setup
        table = Table(setup.game, setup.mode, "standard", canonical(self._variant()), setup.rules)
        known = [(each, setup.options.get(each.name)) for each in catalog.mode_of(setup).options]
        labels = [option.label(value) for option, value in known if value is not None]
        if setup.shared:
            table, labels = table._replace(kind="online"), ["online"]
        if is_practice:
            table, labels = table._replace(kind="practice"), [*labels, "practice"]
        elif self.is_daily:
            day = date.fromisoformat(str(setup.seed)).isoformat()
            table, labels = table._replace(kind="daily", variant=day), [f"daily {day}"]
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


def _seed_of(day: str) -> int:
    return int(day.replace("-", ""))


def configure(
    game: str,
    settings: Settings,
    mode: str | None = None,
    seed: int | None = None,
    day: str = "",
    is_remote: bool = False,
    **given: Any,
) -> GameConfig:
    """With `day`, it is that day's challenge. With `is_remote`, an online mode is shared."""
    preferred = dict(settings.games.get(game, {}))
    listing, chosen = catalog.find(game, mode if day else mode or preferred.get("mode"))
    frame_rate = EVERY_TICK
    if option := listing.frame_rate:
        asked = given.pop(option.name, preferred.get(option.name, option.default))
        frame_rate = checked(option.name, option.parse, asked)
    is_shared, is_seeded = is_remote and chosen.online, seed is not None
    if day:
        if given or is_seeded or chosen != listing.modes[0]:
            fixed = next(iter(given), "seed" if is_seeded else "mode")
            raise BadInput(f"--daily is the same for everyone, so it takes no --{fixed}")
        seed, is_shared = _seed_of(day), False
    elif not is_shared:
        given = {each.name: preferred.get(each.name) for each in chosen.options} | given
    setup = catalog.make_setup(game, chosen.name, seed, given)._replace(shared=is_shared)
    return GameConfig(setup, is_seeded, bool(day), frame_rate)


def from_command(command: Namespace, settings: Settings, today: str, remote: bool) -> GameConfig:
    game, mode, room = command.command, command.mode, getattr(command, "room", None)
    listing = catalog.GAMES[game]
    flags = {each.name: getattr(command, each.name) for each in listing.options()}
    given = {name: value for name, value in flags.items() if value is not None}
    given = given if remote else catalog.read_files(game, given)
    may_share = remote and not command.autopilot
    if room is not None:
        online = next(each.name for each in listing.modes if each.online)
        if not may_share or mode not in (None, online):
            raise BadInput(
                f"--room is for playing --mode {online} on a server: see `termgames serve`"
            )
        mode, room = online, checked("--room", parse_name, room).lower()
    day = today if command.daily else ""
    config = configure(game, settings, mode, command.seed, day, may_share, **given)
    if config.setup.shared and config.is_seeded and not room:
        raise BadInput("a public room takes no --seed: name one with --room")
    for option in listing.options() if remote else ():
        value = config.setup.options.get(option.name)
        if config.setup.shared and value not in (None, option.default):
            raise BadInput(f"--{option.name} is {option.default} in a room that others share")
        if value is not None and option.served and (reason := option.served(value)):
            raise BadInput(f"--{option.name}: {reason}")
    catalog.start(config.setup)  # some faults show only now, and are better told before play
    return config._replace(autopilot=command.autopilot, room=room or "")
