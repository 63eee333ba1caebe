"""The commands of someone who hosts an arcade."""

import re
from typing import Any

from termgames.app.arguments import AddPath, typed
from termgames.engine.errors import BadInput, quote
from termgames.engine.options import whole_number


def add_host_commands(commands: Any, add_path: AddPath) -> None:
    serve = commands.add_parser("serve", help="Host the arcade over SSH.")
    serve.add_argument("--host", metavar="H", default="127.0.0.1", help="default %(default)s")
    for flag, low, default, about in (
        ("--port", 0, 2222, "0 takes any free one"),
        ("--max-players", 1, 350, "at once"),
        ("--max-per-address", 1, 64, "connections at once"),
    ):
        kind, about = typed(whole_number(low, 65535)), f"{about} (default {default})"
        serve.add_argument(flag, metavar="N", type=kind, default=default, help=about)
    serve.add_argument(
        "--advertise",
        metavar="HOST[:PORT]",
        type=typed(_parse_address),
        default="",
        help="for invitations to a room",
    )
    add_data_options(serve, add_path)


def add_data_options(parser: Any, add_path: AddPath) -> None:
    add_path(parser, "--data-dir", "DIR", "the folder of a server's database and host key")


def _parse_address(text: str) -> str:
    if text and not re.fullmatch(
        r"([\w.-]+|\[[\da-fA-F:]+\])(:([1-5]?\d{1,4}|6[0-4]\d{3}))?", text
    ):
        raise BadInput(f"must be HOST or HOST:PORT, not {quote(text)}")
    return text
