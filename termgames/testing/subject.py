"""The game that is being checked, and the runs of it that all parts of the check share."""

import json
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from termgames.api import Listing
from termgames.app.trial import setups
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game, Setup
from termgames.engine.inputs import BOT, MAX_LAG, Input, by_seat
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.games import catalog

NAMES = ("Zoë", "小明", "W" * 16, "guest 12")
Driver = Callable[[], None]  # sends a match the inputs of its next tick


class Sample(NamedTuple):
    run: Run
    states: list[str]  # by tick

    def match(self, tick: int = 0) -> Match:
        match = Match(catalog.start(self.run.setup), self.run)
        match.play_to(tick)
        return match


class Subject:
    def __init__(self, listing: Listing, quick: bool) -> None:
        self.listing, self.quick = listing, quick
        self.samples: list[Sample] = []
        self.place = ""  # where the check has got to, for the message of a fault

    def at(self, setup: Setup, *details: str) -> None:
        mode, words = catalog.mode_of(setup), [f"{setup.game} --mode {setup.mode}"]
        for option in mode.options:
            if (value := setup.options[option.name]) not in (None, option.default):
                words.append(f"--{option.name} {quote(value)}")
        usual = catalog.usual_tuning(setup)._asdict()
        notes = [f"{name}={value}" for name, value in setup.tuning.items() if value != usual[name]]
        notes += [f"rules {setup.rules}"] * (setup.rules < len(mode.rules().tunings))
        notes += [f"{setup.seats} seats"] * bool(setup.seats)
        self.place = ", ".join([" ".join([*words, f"--seed {setup.seed}"]), *notes, *details])

    def setups(self, seed: int) -> list[Setup]:
        """Those of the trial, each option's last preset, and the earlier revisions of the rules."""
        found, name = list(setups(self.listing, seed)), self.listing.name
        for mode in self.listing.modes:
            for option in mode.options:
                if option.presets:
                    given = catalog.read_files(name, {option.name: option.presets[-1]})
                    found.append(catalog.make_setup(name, mode.name, seed, given))
            for number, tuning in enumerate(mode.rules().tunings[:-1], 1):
                latest = catalog.make_setup(name, mode.name, seed, {})
                found.append(latest._replace(rules=number, tuning=tuning._asdict()))
        return list({repr(setup): setup for setup in found}.values())

    def record(self, setup: Setup, make_driver: Callable[[Match], Driver], ticks: int) -> None:
        self.at(setup)
        match, states = Match(catalog.start(setup)), []
        drive = make_driver(match)
        while True:
            states.append(state_of(game := match.game))
            if game.status != "playing" or game.ticks == ticks:
                break
            self.place = f"{self.place.partition(', tick ')[0]}, tick {game.ticks + 1}"
            drive()
            match.play_to(game.ticks + 1)
        self.samples.append(Sample(match.run(), states))

    def each_sample(self) -> Iterator[Sample]:
        for sample in self.samples:
            self.at(sample.run.setup)
            yield sample


def snapshots(game: Game) -> list[dict[str, Any]]:
    return [game.snapshot(seat) for seat in range(game.visible_seats)]


def state_of(game: Game) -> str:
    """What two games must share to be the same: every seat's snapshot, and the dice."""
    dice = {"the next roll of the dice": game.dice.clone().below(10**9)}
    return json.dumps([*snapshots(game), dice], default=repr, skipkeys=True)


def expect(game: Game, state: str, fault: str) -> None:
    """Raises the fault, with the first thing that differs, unless the game is in that state."""
    if (found := state_of(game)) != state:
        for own, other in zip(json.loads(found), json.loads(state), strict=False):
            for key in own | other:
                if own.get(key) != other.get(key):
                    values = f"{quote(own.get(key))} and not {quote(other.get(key))}"
                    raise BadInput(f"{fault}: at tick {game.ticks}, {key!r} is {values}")
        raise BadInput(f"{fault}: at tick {game.ticks}, a snapshot's keys are in another order")


def follow(match: Match, sample: Sample, fault: str, ticks: int | None = None) -> None:
    """Play on to the sample's end, or for so many ticks, and compare each tick with it."""
    start = match.game.ticks
    for tick, state in enumerate(sample.states[start:][:ticks], start):
        match.play_to(tick)
        expect(match.game, state, fault)


def _take_seats(match: Match, bots: bool = False) -> None:
    for seat in range(match.game.setup.seats):
        match.send(seat, Input(player=f"Ace{BOT}" if bots else NAMES[seat % len(NAMES)]))


def idly(match: Match) -> Driver:
    _take_seats(match)
    return lambda: None


def by_pilot(match: Match) -> Driver:
    """The game's own players: its pilot, or its bots in a round."""
    game, rules = match.game, catalog.mode_of(match.game.setup).rules()
    if game.setup.seats and not rules.bot:
        return at_random(match)
    _take_seats(match, bots=True)
    bots = [rules.bot(game, seat) for seat in range(game.setup.seats) if rules.bot]
    pilot = None if bots else rules.pilot(game)

    def drive() -> None:
        inputs = [bot() for bot in bots]
        if pilot:
            inputs += by_seat(pilot() or (), (), game.actions, game.seats)
        for seat, given in enumerate(inputs):
            match.send(seat, given)

    return drive


def at_random(match: Match) -> Driver:
    """Any keys at all. In a round they come late, and the last seat's player comes and goes."""
    game, mode = match.game, catalog.mode_of(match.game.setup)
    chance, seats = random.Random(game.seed), game.setup.seats
    _take_seats(match)

    def drive() -> None:
        if seats and game.ticks == 40:
            match.send(seats - 1, Input(player=""))
        elif seats and game.ticks == 50 and mode.rooms and mode.rooms.drop_in:
            match.send(seats - 1, Input(player=NAMES[0]))
        for seat in range(seats or game.seats):
            if chance.random() < 0.3 and (match.players[seat] or not seats):
                presses = tuple(chance.choices(game.actions, k=chance.randrange(3)))
                held = tuple(action for action in mode.holds if chance.random() < 0.4)
                lag = chance.choice((0, 0, 1, 3, MAX_LAG)) if seats else 0
                match.send(seat, Input(presses, held, lag=lag))

    return drive
