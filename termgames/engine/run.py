"""A run is its options, its seed and its inputs: the replay, the saved game and the proof."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Actions
from termgames.engine.options import checked, parse_seed, whole_number

FORMAT = "termgames-replay"
VERSION = 1
MAX_BYTES = 4 * 2**20
MAX_TICKS = 2_000_000
MAX_INPUTS = 400_000  # at most 10 bytes each, so any run that we record fits in MAX_BYTES
MAX_ACTIONS = 16  # in one tick

Command = tuple[Actions, Actions]  # the presses in a tick, and what is held from then on


class Setup(NamedTuple):
    """All that decides a game besides its inputs."""

    game: str
    mode: str
    seed: int
    options: dict[str, Any]
    tuning: dict[str, int]


class Run(NamedTuple):
    setup: Setup
    commands: Sequence[Command] = ()  # each distinct command, once
    inputs: Sequence[int] = ()  # pairs: ticks since the last input, then an index into commands
    ticks: int = 0
    score: int = 0
    player: str = ""

    def to_json(self) -> bytes:
        data = {
            "format": FORMAT,
            "version": VERSION,
            "player": self.player,
            "score": self.score,
            "ticks": self.ticks,
            **self.setup._asdict(),
            "commands": self.commands,
            "inputs": list(self.inputs),
        }
        return json.dumps(data, separators=(",", ":")).encode() + b"\n"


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
    if data.get("version") != VERSION:
        version = quote(data.get("version"))
        raise BadInput(f"a replay of version {version}, and this termgames reads {VERSION}")

    def field(name: str, kind: type) -> Any:
        if type(data.get(name)) is not kind:
            raise BadInput(f"a damaged replay: '{name}' is missing or of the wrong type")
        return data[name]

    seed = checked("seed", parse_seed, field("seed", int))
    ticks = checked("ticks", whole_number(0, MAX_TICKS), field("ticks", int))
    setup = Setup(
        field("game", str), field("mode", str), seed, field("options", dict), field("tuning", dict)
    )
    commands = [_command(entry) for entry in field("commands", list)]
    inputs = field("inputs", list)
    gaps, indexes = inputs[::2], inputs[1::2]
    if inputs and not (
        len(gaps) == len(indexes)
        and set(map(type, inputs)) == {int}
        and min(gaps) >= 1
        and sum(gaps) <= ticks
        and 0 <= min(indexes) <= max(indexes) < len(commands)
    ):
        raise BadInput("a damaged replay: 'inputs' does not fit its commands and ticks")
    return Run(setup, commands, inputs, ticks, field("score", int), field("player", str))


def _command(entry: object) -> Command:
    match entry:
        case [list(presses), list(held)] if max(len(presses), len(held)) <= MAX_ACTIONS:
            if all(isinstance(action, str) for action in presses + held):
                return tuple(presses), tuple(held)
    raise BadInput(f"a damaged replay: {quote(entry)} is not a command")
