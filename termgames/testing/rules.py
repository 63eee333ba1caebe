"""The checks of a game's rules."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator

from termgames.app.verify import verify
from termgames.engine.dice import Dice
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game
from termgames.engine.match import Match
from termgames.engine.run import parse_run
from termgames.games import catalog
from termgames.testing.subject import (
    Sample,
    Subject,
    at_random,
    by_pilot,
    expect,
    follow,
    idly,
    snapshots,
    state_of,
)

TICKS, QUICK_TICKS = 240, 60
FEW_SETUPS = 8
AHEAD = 40  # ticks for which a clone is played
LATE = 5  # ticks by which an input is put back
ROUND_MINUTES = 15


def it_plays(subject: Subject) -> None:
    """Records the runs that the other parts use."""
    for seed, make_driver in enumerate((by_pilot, at_random), 1):
        setups = subject.setups(seed)
        if subject.quick and len(setups) > FEW_SETUPS:
            setups = setups[seed - 1 :: 2]  # each is played by one of the two
        for setup in setups:
            subject.record(setup, make_driver, QUICK_TICKS if subject.quick else TICKS)


def snapshots_are_json(subject: Subject) -> None:
    for sample in subject.each_sample():
        match, kept = sample.match(), []
        for tick in (*range(0, sample.run.ticks, 7), sample.run.ticks):
            match.play_to(tick)
            for snapshot in snapshots(match.game):
                _check_snapshot(snapshot, f"at tick {tick}, seat {snapshot['seat']}'s")
                kept.append((snapshot, json.loads(json.dumps(snapshot))))
        for snapshot, copy in kept:
            for key in snapshot:
                if snapshot[key] != copy[key]:
                    raise BadInput(f"a snapshot's {key!r} changes as the game goes on: copy it")


def _check_snapshot(snapshot: dict[str, object], whose: str) -> None:
    for key, value in snapshot.items():
        try:
            is_json = json.loads(json.dumps({key: value}, allow_nan=False)) == {key: value}
        except (TypeError, ValueError):
            is_json = False
        if not is_json:
            kinds = "lists, strings, numbers, and dicts with string keys"
            raise BadInput(f"{whose} {key!r} is {quote(value)}, which is not JSON: use {kinds}")
    if type(snapshot["score"]) is not int:
        raise BadInput(f"{whose} score is {quote(snapshot['score'])}, and not a whole number")
    if snapshot["status"] not in ("playing", "won", "over"):
        raise BadInput(f"{whose} status is {quote(snapshot['status'])}: use playing, won or over")


def same_inputs_same_game(subject: Subject) -> None:
    """Two games side by side, so that what a class or a module holds shows too."""
    for sample in subject.each_sample():
        first, second = sample.match(), sample.match()
        for tick in range(sample.run.ticks + 1):
            first.play_to(tick)
            state = state_of(first.game)
            second.play_to(tick)
            expect(second.game, state, "the same seed and inputs gave two different games")


def pilots_only_look(subject: Subject) -> None:
    for sample in subject.each_sample():
        fault = "the same inputs gave another game without its pilot or bots, which must only look"
        follow(sample.match(), sample, fault)


def _play_on(sample: Sample, game: Game, fault: str) -> None:
    match = sample.match(game.ticks)
    match.game = game
    follow(match, sample, fault, AHEAD)


def clones_are_equal_and_separate(subject: Subject) -> None:
    for sample in subject.each_sample():
        ticks = sample.run.ticks
        for tick in {ticks // 2} if subject.quick else {0, ticks // 2, max(0, ticks - AHEAD)}:
            subject.at(sample.run.setup, f"cloned at tick {tick}")
            game = sample.match(tick).game
            first, second = game.clone(), game.clone()
            _play_on(sample, first, "the clone is not equal to its game")
            expect(game, sample.states[tick], "playing the clone changed its game")
            _play_on(sample, game, "playing the clone changed its game")
            expect(second, sample.states[tick], "playing the game changed its clone")
            _play_on(sample, second, "playing the game changed its clone")


def clones_can_be_reseeded(subject: Subject) -> None:
    for sample in subject.each_sample():
        tick = sample.run.ticks // 3
        subject.at(sample.run.setup, f"cloned at tick {tick}")
        game = sample.match(tick).game
        guess, other = game.clone(seed=7), game.clone(seed=8)
        seen = guess.clone()
        seen.dice = game.dice.clone()
        expect(seen, sample.states[tick], "`clone(seed=7)` changed what a player sees")
        rolls = dict(_rolls(other, "self", set()))
        for name, roll in _rolls(guess, "self", set()):
            if rolls.get(name) == roll:
                raise BadInput(f"`{name}` rolls the same for any seed: renew it in `reseed`")
        first, second = sample.match(tick), sample.match(tick)
        first.game, second.game = guess, other.clone(seed=7)
        for each in (first, second):
            each.play_to(tick + AHEAD)
        expect(second.game, state_of(first.game), "an earlier seed shows through `clone(seed=7)`")
        fault = "`clone(seed=7)` changed its game"
        expect(game, sample.states[tick], fault)
        _play_on(sample, game, fault)


def _rolls(thing: object, name: str, seen: set[int]) -> Iterator[tuple[str, int]]:
    """The next roll of each `Dice` that can be reached from a thing, by its name."""
    if id(thing) in seen or callable(thing):
        return
    seen.add(id(thing))
    if isinstance(thing, Dice):
        yield name, thing.clone().below(2**50)
    elif isinstance(thing, list | tuple | dict):
        for key, part in thing.items() if isinstance(thing, dict) else enumerate(thing):
            yield from _rolls(part, f"{name}[{key!r}]", seen)
    else:
        for key, part in getattr(thing, "__dict__", {}).items():
            yield from _rolls(part, f"{name}.{key}", seen)


def replays_verify(subject: Subject) -> None:
    """From the file's bytes, and with nobody looking at the ticks between."""
    for sample in subject.each_sample():
        stored = Sample(parse_run(sample.run.to_json()), sample.states)
        fault = "the replay, in which no snapshots are taken, ends differently"
        expect(stored.match(stored.run.ticks).game, sample.states[-1], fault)
        is_true, line = verify(stored.run)
        if not is_true:
            raise BadInput(line)


def late_inputs_can_be_put_back(subject: Subject) -> None:
    """As lag compensation does: play on without an input, go back, and play again with it."""
    for sample in subject.each_sample():
        run, match = sample.run, Match(catalog.start(sample.run.setup))
        for number, (tick, command) in enumerate(zip(run.times, run.commands, strict=True)):
            match.play_to(tick - 1 + LATE * (number % 8 == 0))
            match.seek(tick - 1)
            match.send(*command)
        match.play_to(run.ticks)
        expect(match.game, sample.states[-1], "the game is another after going back for late keys")


def rounds_end(subject: Subject) -> None:
    for setup in (each for each in subject.setups(1) if each.seats):
        for is_idle in (True,) if subject.quick else (True, False):
            subject.at(setup, "nobody presses a key" if is_idle else "everyone plays")
            match = Match(game := catalog.start(setup))
            drive = (idly if is_idle else by_pilot)(match)
            while game.status == "playing":
                if game.seconds > 60 * ROUND_MINUTES:
                    raise BadInput(f"the round has not ended after {ROUND_MINUTES} minutes")
                drive()
                match.play_to(game.ticks + 1)
            ranking = game.ranking()
            if not ranking or not set(ranking) <= set(range(game.seats)):
                raise BadInput(f"`ranking` gives {quote(ranking)}, which is no list of seats")


_RERUN = """
import sys
from termgames.engine.run import parse_run
from termgames.testing.subject import Sample, state_of
for run in map(parse_run, sys.stdin.buffer):
    print(state_of(Sample(run, []).match(run.ticks).game))
"""


def another_process_agrees(subject: Subject) -> None:
    """Each process has its own hashes of strings, and so its own order in a set of them."""
    runs = b"".join(sample.run.to_json() for sample in subject.samples)
    for hash_seed in "1" if subject.quick else "123":
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-c", _RERUN]
        rerun = subprocess.run(command, input=runs, env=env, capture_output=True)
        if rerun.returncode:
            last_line = rerun.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise BadInput(f"another process could not replay it: {last_line}")
        states = rerun.stdout.decode().splitlines()
        for sample, state in zip(subject.each_sample(), states, strict=True):
            fault = "it differs in another process, as the order of a set of strings does"
            expect(sample.match(sample.run.ticks).game, state, fault)
