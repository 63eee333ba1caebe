"""The command line of someone who writes bots."""

from argparse import SUPPRESS
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from termgames.api import Listing
from termgames.app.arguments import AddPath, escaped, typed
from termgames.engine.errors import BadInput, quote
from termgames.engine.options import Parser, parse_seed, whole_number
from termgames.engine.run import MAX_TICKS

DEFAULTS = {"games": 20, "seed": 1, "timeout": 2, "max_ticks": 20_000}
OPTION = "option "  # before the name of a game's own option, which may be any word
_EPILOG = """\
A bot file defines choose(state). It is ordinary Python, and runs with your rights.

examples:
  termgames tournament snake a.py b.py --size 12x12    on the same seeds
  termgames tournament snake a.py b.py --players 2     against each other
"""


def add_bot_option(parser: Any, add_path: AddPath) -> None:
    add_path(parser, "--bot", "FILE.py", "watch your own bot play, or play against it")


def add_tournament(commands: Any, add_path: AddPath, listings: Iterable[Listing]) -> None:
    tournament = commands.add_parser("tournament", help="Rank bots.", epilog=_EPILOG)
    _add_flags(tournament, add_path)
    tournament.set_defaults(
        **DEFAULTS, mode=None, versus=False, jobs=None, json=False, replays=None
    )
    games = tournament.add_subparsers(dest="game", metavar="GAME", required=True)
    for listing in listings:
        parser = games.add_parser(
            listing.name,
            help="FILE.py..., and the game's own options",
            argument_default=SUPPRESS,  # or it would undo a flag that comes before the game
            conflict_handler="resolve",
        )
        add_path(parser, "files", "FILE.py", "the bots", nargs="+")
        for option in listing.options():
            if option is not listing.frame_rate:
                about, dest = escaped(option.help), OPTION + option.name
                parser.add_argument(
                    f"--{option.name}", metavar=option.metavar, help=about, dest=dest
                )
        _add_flags(parser, add_path)


def _add_flags(parser: Any, add_path: AddPath) -> None:
    def add(flag: str, metavar: str, parse: Parser, about: str) -> None:
        if default := DEFAULTS.get(flag[2:].replace("-", "_")):
            about += f" (default {default})"
        parser.add_argument(flag, metavar=metavar, type=typed(parse), help=about)

    add("--mode", "M", str, "one of the game's modes")
    parser.add_argument("--versus", action="store_true", help="meet as in the mode's rooms")
    add("--games", "N", whole_number(1, 10**6), "how many seeds to play")
    add("--seed", "N", parse_seed, "the first of them")
    add("--timeout", "SECONDS", _parse_seconds, "for one move")
    add("--max-ticks", "N", whole_number(1, MAX_TICKS), "after which a game is stopped")
    add("--jobs", "N", whole_number(1, 256), "games at once (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print the table as a JSON list")
    add_path(parser, "--replays", "DIR", "keep the runs in this folder")


def _parse_seconds(text: str) -> float:
    with suppress(ValueError):
        if 0.1 <= (seconds := float(text)) <= 3600:
            return seconds
    raise BadInput(f"must be from 0.1 to 3600 seconds, not {quote(text)}")
