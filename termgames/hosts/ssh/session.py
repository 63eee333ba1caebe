"""One SSH session, from its command to its goodbye, in whichever processes it takes place."""

import asyncio
import secrets
from argparse import Namespace
from contextlib import suppress
from time import monotonic

from termgames.app.account_commands import keys, link
from termgames.app.commands import HelpRequested, parse_remote
from termgames.app.config import GameConfig, from_command
from termgames.app.preferences import Preferences
from termgames.app.report import report
from termgames.app.shared_room import room_kind
from termgames.app.transfer import Transfer
from termgames.engine.errors import Failure
from termgames.hosts.console import today
from termgames.hosts.ssh.link import LOST, Pipe, Unreachable
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.stay import ending_of, stay
from termgames.hosts.ssh.sync import room_key, seat_key
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.hosts.ssh.visitor import Ending, Visitor
from termgames.storage.cluster import SILENT_SECONDS, Node
from termgames.storage.store import GUEST, Job, StorageError, Store

NO_TERMINAL = "this needs a terminal: use `ssh -t`. Without one, try `scores` or `help`."
RETRY_SECONDS = 0.5
UNCOUNTED_GUESTS = range(10**5, 10**6)  # numbers, for when the database cannot give one


async def run_session(server: Server, terminal: SshTerminal, visitor: Visitor) -> None:
    try:
        await server.sync.catch_up()
        server.check_open(visitor)
        line = terminal.channel.get_command() or ""
        command = parse_remote(line, server.parser)
        if job := _text_job(server, command, visitor):
            text = await server.ask(job)
            server.sync.wake()  # to hear any notice that it has posted
            return terminal.finish(0, text)
        if not terminal.has_pty:
            raise Failure(NO_TERMINAL)
        visitor = visitor._replace(flags={"theme": command.theme, "ascii": command.ascii})
        ending = await _visit(server, terminal, await _sign_in(server, visitor), line)
    except HelpRequested as text:
        return terminal.finish(0, str(text))
    except Exception as error:
        ending = ending_of(server, visitor, error)
    terminal.write(ending.farewells.encode())
    if ending.message:
        return terminal.complain(ending.status, ending.message)
    return terminal.finish(ending.status)


def _text_job(server: Server, command: Namespace, visitor: Visitor) -> Job[str] | None:
    """For a command that needs no terminal."""
    key, code = visitor.key, " ".join(getattr(command, "code", ())) or None
    match command.command:
        case "scores":
            wanted, player = (command.game, server.limits.tables, today()), (key or GUEST, "")
            return lambda store: report(store, store.tables(*wanted), command.json, None, player)
        case "link":
            return lambda store: link(store, key, code, visitor.network, visitor.ssh_command)
        case "keys":
            return lambda store: keys(store, key, command.remove)
    return None


async def _sign_in(server: Server, visitor: Visitor) -> Visitor:
    with suppress(StorageError):
        if visitor.key:
            account = await server.ask(visitor.sign_in)
            return visitor._replace(
                owner=account.owner, name=account.name, settings=account.settings
            )
        number = await server.ask(lambda store: store.cluster.next_guest())
        return visitor._replace(name=f"{GUEST} {number}")
    return visitor._replace(
        owner=visitor.key or GUEST, name=f"{GUEST} {secrets.choice(UNCOUNTED_GUESTS)}"
    )


async def _visit(server: Server, terminal: SshTerminal, visitor: Visitor, line: str) -> Ending:
    """A player who goes to another process from the Online list comes back to it afterwards."""
    ending, farewells = await _go(server, terminal, visitor, Transfer("run", line)), ""
    while transfer := ending.transfer:
        farewells += ending.farewells
        ending = await _go(server, terminal, ending.visitor, transfer)
        has_quit = not (ending.status or ending.message or ending.transfer)
        if transfer.action != "online" and (
            has_quit or ending.is_refusal or ending.message == LOST
        ):
            news = "Sorry, " * ending.is_refusal + ending.message
            ending = ending._replace(transfer=Transfer("online", news))
    return ending._replace(farewells=farewells + ending.farewells)


async def _go(
    server: Server, terminal: SshTerminal, visitor: Visitor, transfer: Transfer
) -> Ending:
    own, room = server.sync.node, _room_of(server, visitor, transfer)
    patience = monotonic() + SILENT_SECONDS + 2
    while own.link and (node := await _locate(server, visitor, transfer, room)).id != own.id:
        server.check_open(visitor)
        server.pipes[pipe := Pipe(terminal, visitor)] = visitor
        try:
            return await pipe.run(node.link, server.host_key, transfer)
        except Unreachable as error:
            if not (room and room.room) or monotonic() > patience:
                log.warning("cannot reach %s, which may need --link: %s", node.link, error)
                if room and room.room:
                    return Ending(visitor, 1, LOST)
                break
        finally:
            del server.pipes[pipe]
        await _outlast(server, node)
    return await stay(server, terminal, visitor, transfer)


def _room_of(server: Server, visitor: Visitor, transfer: Transfer) -> GameConfig | None:
    """The shared game that a command asks for."""
    if transfer.action == "run" and server.sync.node.link:
        command = parse_remote(transfer.target, server.parser)
        if command.command not in (None, "replay") and not command.ghost:
            config = from_command(command, Preferences(visitor.settings).settings, today(), True)
            return config if config.room is not None else None
    return None


async def _locate(
    server: Server, visitor: Visitor, transfer: Transfer, room: GameConfig | None
) -> Node:
    """All of an account's own games are in one process, which can hand a run between them."""
    own = server.sync.node

    def job(store: Store) -> Node | None:
        cluster = store.cluster
        if transfer.node:
            return next((node for node in cluster.nodes() if node.id == transfer.node), None)
        if room and room.room:
            return cluster.claim_room(own, room_key(room_kind(room), room.room))
        kept = room and cluster.find_room(seat_key(room_kind(room), visitor.identity))
        return kept or (cluster.home(visitor.owner, visitor.id) if visitor.key else None)

    with suppress(StorageError):
        if (node := await server.ask(job)) and node.link:
            return node
    return own


async def _outlast(server: Server, node: Node) -> None:
    """A process that does not answer keeps its rooms until it has stopped reporting, too."""

    def job(store: Store) -> None:
        if node.id not in (each.id for each in store.cluster.nodes()):
            store.cluster.strike_off(node.id)

    await asyncio.sleep(RETRY_SECONDS)
    with suppress(StorageError):
        await server.ask(job)
