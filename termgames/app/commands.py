"""The command line. A server parses its players' commands with the same definitions."""

import argparse
import re
from typing import IO, Any, NoReturn

from termgames import __version__
from termgames.api import Listing
from termgames.app.arguments import AddPath, escaped, typed
from termgames.app.bot_commands import add_bot_option, add_tournament
from termgames.app.host_commands import add_data_options, add_host_commands
from termgames.engine.errors import BadInput, quote
from termgames.engine.options import one_of, parse_seed, whole_number
from termgames.games import catalog
from termgames.terminal.theme import THEMES

EXAMPLES = """\
examples:
  termgames                           the menu
  termgames snake --fps 10            Snake, at ten steps a second
  termgames snake --mode maze         the campaign
  termgames jumper --daily            today's tower
  termgames chase --autopilot         watch the computer play
  termgames replay 7 --cast run.cast  score 7 as an asciinema recording
  termgames serve                     host the arcade: ssh -p 2222 localhost
"""
REMOTE_EXAMPLES = """\
With no command you get the menu. A game needs a terminal:
  ssh -t HOST snake --fps 10
  ssh -t HOST jumper --room friends
"""
parse_id = whole_number(1, 2**63 - 1)


class HelpRequested(Exception):
    """The command asked for some text, such as the help, and for nothing else."""


class _Parser(argparse.ArgumentParser):
    """Raises where argparse would print and exit, since the asker may be far away."""

    def __init__(self, **settings: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **settings)

    def error(self, message: str) -> NoReturn:
        # argparse quotes what it does not know, and a database's URL may hold a password.
        message = re.sub(r"(?i)(://(?!USER:)|password=).*", r"\1...", message, flags=re.DOTALL)
        raise BadInput(message.removeprefix("argument "))

    def _print_message(self, message: str, file: IO[str] | Any = None) -> None:
        raise HelpRequested(message)


def parse(words: list[str] | None) -> argparse.Namespace:
    """A local command. One that names a game loads no other plugin, and defines nothing else."""
    first = _common_parser(remote=False, add_help=False)
    first.add_argument("words", nargs=argparse.REMAINDER)
    found, unknown = first.parse_known_args(words)
    name = found.words[0] if found.words and not unknown else ""
    if name not in catalog.GAMES:
        from termgames.games.plugins import installed
        from termgames.games.validation import RESERVED_GAMES

        if name in RESERVED_GAMES or all(plugin.name != name for plugin in installed()):
            return build_parser().parse_args(words)
        load_plugins(name)
    parser = _common_parser(remote=False)
    _add_game(_add_commands(parser), catalog.find(name)[0], False, _path_adder(None))
    return parser.parse_args(words)


def load_plugins(only: str | None = None) -> None:
    def trial(listing: Listing) -> None:
        from termgames.app.trial import try_out  # much to import, and most people have no plugins

        try_out(listing)

    catalog.load_plugins(only, trial)


def _common_parser(remote: bool, add_help: bool = True) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="termgames",
        description="An arcade for the terminal.",
        epilog=REMOTE_EXAMPLES if remote else EXAMPLES,
        add_help=add_help,
    )
    parser.add_argument("--version", action="version", version=f"termgames {__version__}")
    parser.set_defaults(
        theme=None, ascii=False, backend=None, data_dir=None, database=None, is_forced=False
    )
    _add_display(parser, remote)
    return parser


def _add_commands(parser: argparse.ArgumentParser) -> Any:
    return parser.add_subparsers(dest="command", metavar="COMMAND", prog=parser.prog)


def _path_adder(completer: Any) -> AddPath:
    def add_path(parser: Any, flag: str, metavar: str, about: str, **more: Any) -> None:
        parser.add_argument(flag, metavar=metavar, help=about, **more).complete = completer

    return add_path


def build_parser(remote: bool = False, path_completer: Any = None) -> argparse.ArgumentParser:
    """Every command, for which it loads every plugin.

    With `remote`, there is no command or option that names a file or manages the server.
    """
    load_plugins()
    parser, add_path = _common_parser(remote), _path_adder(path_completer)
    commands = _add_commands(parser)
    for listing in catalog.GAMES.values():
        _add_game(commands, listing, remote, add_path)

    scores = commands.add_parser("scores", help="Print the best scores.")
    games = list(catalog.GAMES) if remote or path_completer else None  # or one that was removed
    scores.add_argument("game", nargs="?", type=str.lower, choices=games, help="only this game's")
    scores.add_argument("--json", action="store_true", help="as a JSON list")
    replay = commands.add_parser(
        "replay", help="Watch a run." if remote else "Watch, check or export a run."
    )
    _add_display(replay, remote)
    if remote:
        replay.add_argument("source", metavar="ID", type=typed(parse_id), help="a score's id")
        link = commands.add_parser("link", help="Get a code that links another key, or use one.")
        link.add_argument("code", metavar="CODE", nargs="*")
        keys = commands.add_parser("keys", help="List your account's keys.")
        keys.add_argument("--remove", metavar="FINGERPRINT", help="remove that key")
        return parser

    scores.add_argument(
        "--top", metavar="N", type=typed(parse_id), help="rows a table (default 10; 100 in JSON)"
    )
    scores.add_argument("--remove", metavar="ID", type=typed(parse_id), help="delete a score")
    add_path(replay, "source", "ID_OR_FILE", "a score's id, or an exported file")
    instead = replay.add_mutually_exclusive_group()
    instead.add_argument("--verify", action="store_true", help="rerun it and check its score")
    add_path(instead, "--export", "FILE", "write it as JSON")
    add_path(instead, "--cast", "FILE", "write it as an asciinema recording")

    for command in (scores, replay):
        add_data_options(command, add_path)
    add_tournament(commands, add_path, catalog.GAMES.values())
    add_host_commands(commands, add_path)
    check = commands.add_parser("check", help="Test a game that you are writing.")
    check.add_argument("game", type=str.lower, choices=games)
    check.add_argument("--quick", action="store_true", help="play and draw less")
    commands.add_parser("doctor", help="Show what this terminal can do, and where the files are.")
    completion = commands.add_parser("completion", help="Print a shell's completion script.")
    completion.add_argument("shell", choices=("bash", "zsh"))
    return parser


def _add_game(commands: Any, listing: Listing, remote: bool, add_path: AddPath) -> None:
    blurbs = "\n".join(f"  {mode.name:9} {mode.blurb}" for mode in listing.modes)
    parser = commands.add_parser(
        listing.name, help=escaped(listing.modes[0].blurb), epilog=f"modes:\n{blurbs}"
    )
    modes = [mode.name for mode in listing.modes]
    _add_choice(parser, "--mode", "M", modes, default=None)
    parser.add_argument("--seed", metavar="N", type=typed(parse_seed), help="the same game again")
    parser.add_argument("--daily", action="store_true", help="today's challenge")
    parser.add_argument("--autopilot", action="store_true", help="watch the computer play")
    for option in listing.options():
        name, about = option.name, escaped(option.help)
        if not option.read:
            parser.add_argument(f"--{name}", metavar=option.metavar, help=about)
        elif remote:
            parser.add_argument(f"--{name}", metavar="NAME", help=f"a built-in {name}")
        else:
            add_path(parser, f"--{name}", option.metavar, about)
    if remote:
        parser.add_argument(
            "--ghost", metavar="ID", type=typed(parse_id), help="race a score's run"
        )
    else:
        add_path(parser, "--ghost", "ID_OR_FILE", "race a stored run")
        add_bot_option(parser, add_path)
    if any(mode.rooms for mode in listing.modes):
        parser.add_argument("--room", metavar="NAME", help="on a server: a room's name, or public")
    _add_display(parser, remote)


def _add_display(parser: argparse.ArgumentParser, remote: bool) -> None:
    # These may come before or after the command, so neither place may set a default.
    unset = argparse.SUPPRESS
    _add_choice(parser, "--theme", "T", list(THEMES), unset)
    parser.add_argument("--ascii", action="store_true", default=unset, help="draw in 7-bit ASCII")
    if not remote:
        _add_choice(parser, "--backend", "B", ["blessed", "curses"], unset)


def _add_choice(
    parser: argparse.ArgumentParser, flag: str, metavar: str, names: list[str], default: Any
) -> None:
    about = ", ".join([f"{names[0]} (default)", *names[1:]])
    kind = typed(one_of(names))
    parser.add_argument(
        flag, metavar=metavar, type=kind, choices=names, default=default, help=about
    )


def parse_remote(command: str, parser: argparse.ArgumentParser) -> argparse.Namespace:
    import shlex

    if len(command) > 500:
        raise BadInput("the command is longer than 500 characters")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise BadInput(f"{str(error).lower()} in {quote(command)}") from None
    words = words[1:] if words[:1] == ["termgames"] else words
    return parser.parse_args(["--help"] if words == ["help"] else words)  # ssh would take the flag


def parse_forced(asked: str, own: argparse.Namespace) -> argparse.Namespace:
    """What a client of sshd's ForceCommand asked for, as a local command with no more rights."""
    command = parse_remote(asked, build_parser(remote=True))
    if command.command in ("link", "keys") or getattr(command, "room", None) is not None:
        raise BadInput("this host has no rooms or accounts: that needs `termgames serve`")
    absent = dict.fromkeys(("top", "remove", "verify", "export", "cast", "bot"))
    ids = {name: str(n) for name in ("source", "ghost") if (n := getattr(command, name, None))}
    looks = {"theme": command.theme or own.theme, "ascii": command.ascii or own.ascii}
    fixed = {"backend": own.backend, "is_forced": True}
    return argparse.Namespace(**absent | vars(command) | ids | looks | fixed)
