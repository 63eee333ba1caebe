"""The list of games, and the one way to set one up."""

import random
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from termgames.api import Listing, Mode, Twist
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Pilot, Setup, SharedGame
from termgames.engine.options import Parser, checked, one_of, parse_seed, whole_number

if TYPE_CHECKING:
    from termgames.games.plugins import Plugin

FOLDERS = (
    "snake",
    "jumper",
    "chase",
)
# The built-in games, and then the plugins that have been loaded.
GAMES: dict[str, Listing] = {
    folder: import_module(f"termgames.games.{folder}").LISTING for folder in FOLDERS
}
PLUGINS: "dict[str, Plugin]" = {}  # those in GAMES
# How far a replay's tuning may be from that of its rules, as a factor. It bounds what one can cost.
TUNING_REACH = 4


def load_plugins(only: str | None = None, trial: Callable[[Listing], None] | None = None) -> None:
    """Add every plugin to GAMES, or `only` one. Even looking for them is slow, so it is put off.

    One that fails to load, or for which `trial` raises, is left out and has a `problem`.
    """
    from termgames.games.plugins import installed
    from termgames.games.validation import validate

    for plugin in installed():
        if plugin.is_loaded or only not in (None, plugin.name):
            continue
        name, plugin.is_loaded, is_taken = plugin.name, True, plugin.name in GAMES
        with plugin.guard():
            if is_taken:
                raise BadInput("another game has that name")
            listing = GAMES[name] = validate(plugin.entry.load())
            if listing.name != name:
                raise BadInput(f"its Listing is called {quote(listing.name)}: give both one name")
            if trial:
                trial(listing)
        if not plugin.problem:
            PLUGINS[name] = plugin
        elif not is_taken:
            GAMES.pop(name, None)


def _listing(game: str) -> Listing:
    if (name := str(game).lower()) not in GAMES:
        from termgames.games.plugins import installed

        load_plugins(name)
        for plugin in installed():
            if plugin.name == name and plugin.problem and name not in GAMES:
                raise BadInput(plugin.problem)
        if name not in GAMES:
            sound = (each.name for each in installed() if not each.problem)
            names = ", ".join(dict.fromkeys([*GAMES, *sound]))
            raise BadInput(f"game must be one of {names}, not {quote(game)}: it is not installed")
    return GAMES[name]


def find(game: str, mode: str | None = None) -> tuple[Listing, Mode[Any]]:
    listing = _listing(game)
    if mode is None:
        return listing, listing.modes[0]
    name = checked("mode", mode_parser(listing), mode)
    return listing, next(each for each in listing.modes if each.name == name)


def mode_parser(listing: Listing) -> Parser:
    return one_of([mode.name for mode in listing.modes])


def latest_rules(game: str, mode: str) -> int:
    """The revision of a mode's rules that new runs get, or 0 if there is no such mode now."""
    try:
        return len(find(game, mode)[1].rules().tunings)
    except BadInput:
        return 0


def mode_of(setup: Setup) -> Mode[Any]:
    return find(setup.game, setup.mode)[1]


def make_setup(game: str, mode: str | None, seed: int | None, given: dict[str, Any]) -> Setup:
    """Check a choice of game, and fill in its defaults and today's rules."""
    listing, chosen = find(game, mode)
    seed = random.randrange(2**31) if seed is None else checked("seed", parse_seed, seed)
    options, tunings = _options(listing, chosen, given), chosen.rules().tunings
    return Setup(listing.name, chosen.name, seed, options, tunings[-1]._asdict(), len(tunings))


def twisted(game: str, twist: Twist, seed: int) -> Setup:
    setup = make_setup(game, twist.mode, seed, dict(twist.options))
    return setup._replace(tuning=setup.tuning | dict(twist.tuning))


def _options(listing: Listing, mode: Mode[Any], given: dict[str, Any]) -> dict[str, Any]:
    known = {option.name: option for option in mode.options}
    options = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if name not in known:
            takes = ", ".join(known) or "none"
            raise BadInput(
                f"{listing.name} {mode.name} has no option {quote(name)}: it takes {takes}"
            )
        if value is not None:
            options[name] = checked(name, known[name].parse, value)
    for option in mode.options:
        if option.replaces in known and options[option.name] is not None:
            if given.get(option.replaces) is not None:
                raise BadInput(f"choose {option.name} or {option.replaces}, not both")
            options[option.replaces] = None
    return options


def read_files(game: str, options: dict[str, Any]) -> dict[str, Any]:
    """Replace each option that names a file with what the file holds."""
    readers = {option.name: option.read for option in find(game)[0].options()}
    return {
        name: read(value) if value is not None and (read := readers.get(name)) else value
        for name, value in options.items()
    }


def usual_tuning(setup: Setup) -> Any:
    """The tuning of a setup's own revision of the rules."""
    tunings = mode_of(setup).rules().tunings
    if not 1 <= setup.rules <= len(tunings):
        raise BadInput(f"it was played by rules {quote(setup.rules)}, from a newer termgames")
    return tunings[setup.rules - 1]


def _is_twisted(listing: Listing, mode: Mode[Any], name: str, value: int) -> bool:
    """A twist's own value is in reach, even where the usual one is 0."""
    return any(
        (twist.mode or listing.modes[0].name) == mode.name and twist.tuning.get(name) == value
        for twist in listing.twists
    )


def start(setup: Setup) -> Game:
    """A new game, by the setup's own rules. It may come from a file, so all of it is checked."""
    return starter(setup)(setup.seed)


def starter(setup: Setup) -> Callable[[int], Game]:
    """Checks a setup once, and gives a function that starts it on any seed."""
    listing, mode = find(setup.game, setup.mode)
    options, tuning = _options(listing, mode, setup.options), usual_tuning(setup)
    for name, value in setup.tuning.items():
        if name not in tuning._fields or type(value) is not int:
            raise BadInput(f"unknown tuning {quote(name)}")
        if value != (usual := getattr(tuning, name)):
            if not _is_twisted(listing, mode, name, value):
                least = max(min(1, usual), usual // TUNING_REACH)
                checked(name, whole_number(least, usual * TUNING_REACH), value)
            tuning = tuning._replace(**{name: value})
    setup = setup._replace(game=listing.name, mode=mode.name, options=options)
    if setup.seats and not (mode.rooms and 1 < setup.seats <= mode.rooms.seats):
        raise _unshared(setup)
    return partial(_start, mode.rules().core, tuning, setup)


def _start(core: Callable[..., Game], tuning: Any, setup: Setup, seed: int) -> Game:
    game = core(seed, tuning, **setup.options)
    game.setup = Setup(setup.game, setup.mode, seed, *setup[3:])  # quicker than `_replace`
    if setup.seats:
        if not isinstance(game, SharedGame):
            raise _unshared(setup)
        game.share(setup.seats)
    return game


def _unshared(setup: Setup) -> BadInput:
    return BadInput(f"{setup.game} {setup.mode} cannot be shared by {quote(setup.seats)}")


def autopilot(game: Game) -> Pilot:
    """A player for `game`: call it before each tick for the presses, `game.step(*pilot())`."""
    return mode_of(game.setup).rules().pilot(game)
