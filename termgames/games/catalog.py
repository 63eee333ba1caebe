"""The list of games, and the one way to set one up."""

import random
from importlib import import_module
from typing import Any

from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Pilot
from termgames.engine.listing import Listing, Mode
from termgames.engine.options import checked, one_of, parse_seed, whole_number
from termgames.engine.run import Setup

FOLDERS = (
    "snake",
    "jumper",
    "chase",
)
GAMES: dict[str, Listing] = {
    folder: import_module(f"termgames.games.{folder}").LISTING for folder in FOLDERS
}
# How far a run's tuning may be from today's, as a factor. It bounds what a replay can cost.
TUNING_REACH = 4


def find(game: str, mode: str | None = None) -> tuple[Listing, Mode]:
    listing = GAMES[checked("game", one_of(GAMES), game)]
    if mode is None:
        return listing, listing.modes[0]
    modes = {each.name: each for each in listing.modes}
    return listing, modes[checked("mode", one_of(modes), mode)]


def make_setup(game: str, mode: str | None, seed: int | None, given: dict[str, Any]) -> Setup:
    """Check a choice of game, and fill in its defaults and today's tuning."""
    listing, chosen = find(game, mode)
    seed = random.randrange(2**31) if seed is None else checked("seed", parse_seed, seed)
    known = {option.name: option for option in chosen.options}
    options = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if name not in known:
            takes = ", ".join(known) or "none"
            raise BadInput(
                f"{listing.name} {chosen.name} has no option {quote(name)}: it takes {takes}"
            )
        if value is not None:
            options[name] = checked(name, known[name].parse, value)
    for option in chosen.options:
        if option.replaces in known and options[option.name] is not None:
            if given.get(option.replaces) is not None:
                raise BadInput(f"choose {option.name} or {option.replaces}, not both")
            options[option.replaces] = None
    return Setup(listing.name, chosen.name, seed, options, listing.load(chosen.tuning)()._asdict())


def read_files(game: str, options: dict[str, Any]) -> dict[str, Any]:
    """Replace each option that names a file with what the file holds."""
    readers = {option.name: option.read for option in find(game)[0].options()}
    return {
        name: read(value) if value is not None and (read := readers.get(name)) else value
        for name, value in options.items()
    }


def start(setup: Setup) -> Game:
    """A new game. The setup may come from a file, so all of it is checked."""
    today = make_setup(setup.game, setup.mode, setup.seed, setup.options)
    for name, value in setup.tuning.items():
        if name not in today.tuning or type(value) is not int:
            raise BadInput(f"unknown tuning {quote(name)}")
        usual = today.tuning[name]
        checked(name, whole_number(max(1, usual // TUNING_REACH), usual * TUNING_REACH), value)
    listing, mode = find(setup.game, setup.mode)
    tuning = listing.load(mode.tuning)(**setup.tuning)
    game: Game = listing.load(mode.core)(setup.seed, tuning, **today.options)
    game.origin = listing.name, mode.name
    return game


def new_game(name: str, mode: str | None = None, seed: int | None = None, **options: Any) -> Game:
    """Start a game. The options are those of its command, such as `size=(30, 30)`."""
    return start(make_setup(name, mode, seed, read_files(name, options)))


def autopilot(game: Game) -> Pilot:
    """A player for `game`: call it before each tick for the presses, `game.step(*pilot())`."""
    listing, mode = find(*game.origin)
    pilot: Pilot = listing.load(mode.pilot)(game)
    return pilot
