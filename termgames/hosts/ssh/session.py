"""One SSH session, from its command to its goodbye."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from termgames.app.commands import HelpRequested, parse_remote
from termgames.app.config import GAME_SETTINGS, from_command
from termgames.app.preferences import Preferences
from termgames.app.report import report
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import MenuScene
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Scene, Services, Session
from termgames.engine.errors import BadInput, Failure
from termgames.hosts.console import day_left, today
from termgames.hosts.ssh.loop import CRASHED, ConsoleLoop
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.storage.settings import SettingKey, checked_edit
from termgames.storage.store import GUEST, Account, Job, StorageError
from termgames.terminal.profile import detect

NO_TERMINAL = "this needs a terminal: use `ssh -t`. Without one, try `scores` or `help`."
ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
SAVING_SECONDS = 4  # that a closing server waits for a player's last writes


async def run_session(
    server: Server, terminal: SshTerminal, address: str, network: str, owner: str
) -> None:
    """`owner` is the fingerprint of the client's key, or GUEST."""
    try:
        command = parse_remote(terminal.channel.get_command() or "", server.parser)
        if command.command == "scores":
            wanted = command.game, server.limits.tables, today()
            text = await server.ask(
                lambda store: report(store, store.tables(*wanted), command.json, None, (owner, ""))
            )
            return terminal.finish(0, text)
        if not terminal.has_pty:
            raise Failure(NO_TERMINAL)
        sent = terminal.channel.get_environment_bytes()
        env = {name: sent.get(name.encode(), b"").decode("latin-1") for name in ENVIRONMENT}
        profile = detect(env | {"TERM": terminal.channel.get_terminal_type() or ""})

        player = ConsoleLoop(terminal, server.limits, server.scheduler, server.worker)
        session = await _sign_in(server, terminal, player, command, network, owner)
        if owner == GUEST:
            session.presence.identity = f"{terminal.channel.get_extra_info('username')}@{address}"
        first_scene = await _first_scene(server, command, session)
        server.make_room(session.services.owner)  # only now that the command is known to be good
        session.now = session.last_active = joined = monotonic()
        session.push(first_scene())

        key = "no key" if owner == GUEST else owner
        log.info(
            "%s joined from %s (%s): %s", session.name, address, key, command.command or "menu"
        )
        server.add(player)
        try:
            message = await player.run(profile)
        finally:
            server.remove(player)
        if server.is_closing:
            until = monotonic() + SAVING_SECONDS
            while player.unsaved and await player.changes(until):
                pass
            message += (
                " Sorry, some of your play could not be saved."
                if player.unsaved
                else " All is saved."
            )
        log.info("%s left after %d s. %s", session.name, monotonic() - joined, message)
        status = session.exit_status or 0
        terminal.write("".join(f"{line}\r\n" for line in session.farewells.values()).encode())
        return terminal.complain(status, message) if message else terminal.finish(status)
    except HelpRequested as text:
        return terminal.finish(0, str(text))
    except (BadInput, Failure, StorageError) as error:
        log.info("refused %s: %s", address, error)
        return terminal.complain(2 if isinstance(error, BadInput) else 1, str(error))
    except Exception:
        log.exception("the session of %s crashed", address)
        return terminal.complain(1, CRASHED)


async def _sign_in(
    server: Server,
    terminal: SshTerminal,
    player: ConsoleLoop,
    command: Namespace,
    network: str,
    owner: str,
) -> Session:
    def keep_setting(setting: SettingKey, value: Any) -> Job[None]:
        edit = partial(checked_edit, setting=setting, value=value, games=GAME_SETTINGS)
        name = session.name
        return lambda store: store.edit_settings(owner, name, edit)

    def use(account: Account) -> None:
        session.services = session.services._replace(owner=account.owner)
        session.presence.owner = session.presence.identity = account.owner
        session.presence.name = account.name
        session.preferences.load(account.settings)

    limits, keep = server.limits, None if owner == GUEST else keep_setting
    services = Services(
        player.submit, today, keep, owner, limits.inputs, limits.tick_rate, server.lobby,
        _ssh_command(server, terminal), day_left, server.unsaved, "" if owner == GUEST else owner,
    )  # fmt: skip
    user_name = terminal.channel.get_extra_info("username")
    preferences = Preferences("", theme=command.theme, ascii=command.ascii)
    session = player.session = Session(services, "", preferences)
    try:
        if owner != GUEST:
            use(await server.ask(lambda store: store.sign_in(owner, user_name, network)))
    except StorageError:  # play on under a guest's name, until the disk is back
        session.ask(lambda store: store.sign_in(owner, user_name, network), use, key=object())
    session.presence.name = session.presence.name or f"{GUEST} {next(server.guest_numbers)}"
    return session


async def _first_scene(server: Server, command: Namespace, session: Session) -> Callable[[], Scene]:
    if not command.command:
        return partial(MenuScene, session)
    if command.command == "replay":
        return partial(ReplayScene, session, await server.ask(lambda s: s.replay(command.source)))
    ghost = await server.ask(lambda store: store.replay(command.ghost)) if command.ghost else None
    config = from_command(command, session.settings, today(), True, ghost)
    return partial(game_scene, session, config)


def _ssh_command(server: Server, terminal: SshTerminal) -> str:
    host, port = terminal.channel.get_extra_info("sockname")[:2]
    if server.advertised:
        url = urlsplit(f"//{server.advertised}")
        host, port = url.hostname, url.port or port
    return f"ssh -t{f' -p {port}' * (port != 22)} {host}"
