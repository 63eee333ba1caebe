"""The commands of someone who hosts an arcade."""

import argparse
import re
from typing import Any

from termgames.app.arguments import AddPath, typed
from termgames.engine.errors import BadInput, quote
from termgames.engine.options import whole_number

MAX_WORKERS = 256
MAX_TEXT = 200  # characters of an announcement or a reason
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def add_host_commands(commands: Any, add_path: AddPath) -> None:
    _add_serve(commands.add_parser("serve", help="Host the arcade over SSH."), add_path)
    _add_admin(commands.add_parser("admin", help="Manage an arcade that you host."), add_path)


def add_data_options(parser: Any, add_path: AddPath) -> None:
    add_path(parser, "--data-dir", "DIR", "the folder of a server's database and host key")
    parser.add_argument(
        "--database", metavar="URL", type=typed(_parse_url), help="postgresql://..., not SQLite"
    )


def _add_serve(serve: argparse.ArgumentParser, add_path: AddPath) -> None:
    serve.add_argument("--host", metavar="H", default="127.0.0.1", help="default %(default)s")
    for flag, low, high, default, about in (
        ("--port", 0, 65535, 2222, "0 takes any free one (default 2222)"),
        ("--workers", 1, MAX_WORKERS, 1, "processes, at most one for each core (default 1)"),
        ("--max-players", 1, 10**7, None, "at once, in all (default 500 for each process)"),
        ("--max-per-address", 1, 10**7, 64, "connections at once (default 64)"),
        ("--metrics-port", 0, 65535, None, "serve Prometheus metrics on 127.0.0.1"),
    ):
        kind = typed(whole_number(low, high))
        serve.add_argument(flag, metavar="N", type=kind, default=default, help=about)
    for flag, about in (
        ("--advertise", "for invitations to a room"),
        ("--link", "by which the arcade's other machines reach this one"),
    ):
        kind = typed(_parse_address)
        serve.add_argument(flag, metavar="HOST[:PORT]", type=kind, default="", help=about)
    add_path(serve, "--authorized-keys", "FILE", "admit only these keys")
    add_path(serve, "--motd", "FILE", "greet players with this text")
    serve.add_argument(
        "--proxy-from", metavar="CIDR", type=typed(_parse_networks), action="extend", default=[],
        help="expect the PROXY protocol from these addresses",
    )  # fmt: skip
    add_data_options(serve, add_path)


def _add_admin(admin: argparse.ArgumentParser, add_path: AddPath) -> None:
    add_data_options(admin, add_path)
    actions = admin.add_subparsers(dest="action", metavar="COMMAND", required=True)

    def add(name: str, about: str, *words: str) -> argparse.ArgumentParser:
        # The data's options may come after the command too, where they must set no default.
        parser = actions.add_parser(name, help=about, argument_default=argparse.SUPPRESS)
        for word in words:
            parser.add_argument(word.lower(), metavar=word)
        add_data_options(parser, add_path)
        return parser

    for name, about in (
        ("who", "List who is online."),
        ("players", "List the accounts."),
        ("bans", "List the bans in force."),
        ("log", "List what hosts have done."),
    ):
        add(name, about).add_argument("--json", action="store_true", default=False, help="as JSON")
    add("say", "Show everyone a line.").add_argument("text", metavar="TEXT", nargs="+")
    kick = add("kick", "End a player's connections.", "NAME")
    ban = add("ban", "Keep out an account's keys, an address or a range.", "NAME_OR_ADDRESS")
    ban.add_argument(
        "--for", dest="seconds", metavar="TIME", type=typed(_parse_duration), default=None,
        help="such as 30m, 12h or 7d (default: for good)",
    )  # fmt: skip
    for parser in (kick, ban):
        parser.add_argument("--reason", type=typed(parse_text), default="", help="which they see")
    add("unban", "Lift a ban.", "NAME_OR_ADDRESS")
    add("rename", "Change a player's name. Nobody can take the old one.", "OLD", "NEW")
    add("forget", "Delete all of a player's data.", "NAME")
    add("drain", "Admit nobody new, and stop when the games have ended.")
    add_path(add("backup", "Write the data and the host key to a file."), "file", "FILE", "")
    add_path(add("restore", "Replace a stopped arcade with a backup."), "file", "FILE", "")


def parse_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise BadInput(f"must be at most {MAX_TEXT} characters, not {len(text)}")
    return " ".join(text.split())


def _parse_address(text: str) -> str:
    match = re.fullmatch(r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::([0-9]{1,5}))?", text)
    if text and not (match and int(match[1] or 0) < 2**16):
        raise BadInput(f"must be HOST or HOST:PORT, not {quote(text)}")
    return text


def _parse_networks(text: str) -> list[Any]:
    from ipaddress import ip_network

    try:
        return [ip_network(part.strip(), strict=False) for part in text.split(",")]
    except ValueError:
        raise BadInput(
            f"must be an address or a range like 10.0.0.0/8, not {quote(text)}"
        ) from None


def _parse_duration(text: str) -> int:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,4}) ?([smhdw])", text.lower())):
        raise BadInput(f"must be a time like 45s, 30m, 12h, 7d or 2w, not {quote(text)}")
    return int(match[1]) * UNITS[match[2]]


def _parse_url(text: str) -> str:
    from termgames.storage.sql import urls

    urls.check(text)
    return text
