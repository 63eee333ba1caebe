"""A run is its options, its seed and its inputs: the replay, the saved game and the proof."""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from operator import sub
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Setup
from termgames.engine.inputs import MAX_ACTIONS, MAX_LAG, Actions, Input
from termgames.engine.options import checked, parse_seed, whole_number

FORMAT = "termgames-replay"
VERSION = 2
MAX_BYTES = 4 * 2**20
MAX_TICKS = 2_000_000
MAX_INPUTS = 400_000  # at most 10 bytes each, so any run that we record fits in MAX_BYTES

Command = tuple[int, Input]  # a seat, and what it did


class Run(NamedTuple):
    setup: Setup
    times: Sequence[int] = ()  # the tick of each command. A saved run's last may be still to come
    commands: Sequence[Command] = ()
    ticks: int = 0
    score: int = 0
    player: str = ""
    seat: int = 0  # the player's
    fairness: Mapping[str, int] = {}  # counts that decide whether it is ranked
    mark: int = 0  # how far it got

    @property
    def first_tick(self) -> int:
        """At which its player took the seat: a round may have begun without them."""
        joins = zip(self.times, self.commands, strict=True) if self.setup.seats else ()
        ticks = [tick for tick, (seat, given) in joins if seat == self.seat and given.player]
        return min(max(ticks, default=0), self.ticks)

    def to_json(self) -> bytes:
        numbers = {command: number for number, command in enumerate(dict.fromkeys(self.commands))}
        gaps = map(sub, self.times, chain([0], self.times))
        data = {
            "format": FORMAT,
            "version": VERSION,
            "player": self.player,
            "seat": self.seat,
            "score": self.score,
            "ticks": self.ticks,
            "mark": self.mark,
            "fairness": self.fairness,
            **self.setup._asdict(),
            "commands": [_entry(*command) for command in numbers],
            "inputs": list(chain(*zip(gaps, map(numbers.get, self.commands), strict=True))),
        }
        return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _entry(seat: int, given: Input) -> list[object]:
    extras = {"seat": seat or None, "player": given.player, "lag": given.lag or None}
    extras = {name: value for name, value in extras.items() if value is not None}
    return [given.presses, given.held, *([extras] if extras else [])]


def parse_run(raw: bytes) -> Run:
    """Read a replay's bytes. Whether its game and options exist is for the catalog to say."""
    if len(raw) > MAX_BYTES:
        raise BadInput(f"too large for a replay: the limit is {MAX_BYTES // 2**20} MiB")
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError):
        raise BadInput("not a termgames replay, or cut short: it is not whole JSON") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInput("not a termgames replay")
    if (version := data.get("version")) not in (1, VERSION):
        raise BadInput(
            f"a replay of version {quote(version)}, and this termgames reads 1 to {VERSION}"
        )

    def field(name: str, kind: type, default: object = None) -> Any:
        if type(value := data.get(name, default)) is not kind:
            raise BadInput(f"a damaged replay: '{name}' is missing or of the wrong type")
        return value

    seed = checked("seed", parse_seed, field("seed", int))
    ticks = checked("ticks", whole_number(0, MAX_TICKS), field("ticks", int))
    setup = Setup(
        field("game", str), field("mode", str), seed, field("options", dict), field("tuning", dict),
        field("rules", int, 1), field("seats", int, 0),
    )  # fmt: skip
    parse = _parse_command if version == VERSION else _parse_first_version
    entries = [parse(entry) for entry in field("commands", list)]
    times, numbers = _parse_inputs(field("inputs", list), ticks, len(entries))
    if any(len(entry) > 1 for entry in entries):
        times = [time for time, n in zip(times, numbers, strict=True) for _ in entries[n]]
    commands = list(chain.from_iterable(map(entries.__getitem__, numbers)))
    claim = field("score", int), field("player", str), field("seat", int, 0)
    fairness = {name: n for name, n in field("fairness", dict, {}).items() if type(n) is int}
    return Run(setup, times, commands, ticks, *claim, fairness, field("mark", int, 0))


def _parse_inputs(inputs: list[Any], ticks: int, commands: int) -> tuple[list[int], list[int]]:
    gaps, numbers = inputs[::2], inputs[1::2]
    if inputs and not (
        len(gaps) == len(numbers)
        and set(map(type, inputs)) == {int}
        and gaps[0] >= 1
        and min(gaps) >= 0
        and sum(gaps) <= ticks + 1
        and 0 <= min(numbers) <= max(numbers) < commands
    ):
        raise BadInput("a damaged replay: 'inputs' does not fit its commands and ticks")
    return list(accumulate(gaps)), numbers


def _parse_command(entry: object) -> list[Command]:
    match entry:
        case [list(presses), list(held)]:
            return _parse_command([presses, held, {}])
        case [list(presses), list(held), dict(extras)]:
            seat, player, lag = extras.get("seat", 0), extras.get("player"), extras.get("lag", 0)
            if (
                max(len(presses), len(held)) <= MAX_ACTIONS
                and all(isinstance(action, str) for action in presses + held)
                and type(seat) is type(lag) is int
                and 0 <= lag <= MAX_LAG
                and isinstance(player, str | None)
            ):
                return [(seat, Input(tuple(presses), tuple(held), player, lag))]
    raise BadInput(f"a damaged replay: {quote(entry)} is not a command")


def _parse_first_version(entry: object) -> list[Command]:
    """Version 1 had one command a tick, in which a second seat's actions ended in `:1`."""
    ((_, both),) = _parse_command(entry)

    def split(actions: Actions) -> tuple[Actions, Actions]:
        second = tuple(action[:-2] for action in actions if action.endswith(":1"))
        return tuple(action for action in actions if not action.endswith(":1")), second

    first, second = map(Input, split(both.presses), split(both.held))
    return [(0, first), (1, second)] if any(second) else [(0, first)]
