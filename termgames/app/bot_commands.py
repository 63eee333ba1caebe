"""The command line of someone who writes bots."""

from typing import Any

from termgames.app.arguments import AddPath


def add_bot_option(parser: Any, add_path: AddPath) -> None:
    add_path(parser, "--bot", "FILE.py", "watch your own bot play, or play against it")


def add_tournament(commands: Any, add_path: AddPath) -> None:
    tournament = commands.add_parser("tournament", help="Rank bots on the same seeds.")
    tournament.add_argument("game")
