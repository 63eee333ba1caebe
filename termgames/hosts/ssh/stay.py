"""A visitor's stay in this process, from their first scene to their last."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from termgames.app.commands import parse_remote
from termgames.app.config import GAME_SETTINGS, from_command
from termgames.app.preferences import Preferences
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import MenuScene
from termgames.app.scenes.online import OnlineScene, visiting_scene
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Scene, Services, Session
from termgames.app.transfer import Transfer
from termgames.engine.errors import BadInput, Failure
from termgames.hosts.console import day_left, today
from termgames.hosts.ssh.loop import CRASHED, ConsoleLoop
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.terminal import SshTerminal
from termgames.hosts.ssh.visitor import Ending, Visitor
from termgames.storage.settings import SettingKey
from termgames.storage.settings_file import checked_edit
from termgames.storage.store import Account, Job, StorageError
from termgames.terminal.profile import detect

SAVING_SECONDS = 4  # that a closing server waits for a player's last writes
GREETING_SECONDS = 15


async def stay(
    server: Server, terminal: SshTerminal, visitor: Visitor, transfer: Transfer
) -> Ending:
    try:
        return await _play(server, terminal, visitor, transfer)
    except Exception as error:
        return ending_of(server, visitor, error)


def ending_of(server: Server, visitor: Visitor, error: Exception) -> Ending:
    if isinstance(error, BadInput | Failure | StorageError):
        server.note_refusal(visitor.address, error)
        return Ending(visitor, 2 if isinstance(error, BadInput) else 1, str(error), "", True)
    log.error("the session of %s crashed", visitor.address, exc_info=error)
    return Ending(visitor, 1, CRASHED)


async def _play(
    server: Server, terminal: SshTerminal, visitor: Visitor, transfer: Transfer
) -> Ending:
    player = ConsoleLoop(terminal, server.limits, server.scheduler, server.worker)
    session = _session(server, player, visitor)
    first_scene = await _first_scene(server, session, transfer)
    async with server.admitting:
        # Only now that the command is known to be good.
        await server.make_room(visitor, is_returning=transfer.action == "online")
        session.now = session.last_active = joined = monotonic()
        session.push(first_scene())
        server.add(player, visitor)
    try:
        if transfer.action == "online":
            session.push(OnlineScene(session, server.lobby))
            session.notify(transfer.target)
        if visitor.is_new:
            key, words = visitor.key or "no key", transfer.target.split() or ["menu"]
            log.info("%s joined from %s (%s): %s", session.name, visitor.address, key, words[0])
            _greet(server, terminal, session)
        message = await player.run(detect(visitor.environment))
    finally:
        server.remove(player)
    if server.is_closing:
        until = monotonic() + SAVING_SECONDS
        while player.unsaved and await player.changes(until):
            pass
        lost = " Sorry, some of your play could not be saved."
        message += (lost if player.unsaved else " All is saved.") * bool(message)
    verb = "went on to another process" if session.transfer else "left"
    log.info("%s %s after %d s. %s", session.name, verb, monotonic() - joined, message)
    visitor = visitor._replace(
        owner=session.services.owner, name=session.presence.name, is_new=False,
        settings=session.preferences.text, flags=session.preferences.flags,
    )  # fmt: skip
    farewells = "".join(f"{line}\r\n" for line in session.farewells.values())
    return Ending(visitor, session.exit_status or 0, message, farewells, False, session.transfer)


def _session(server: Server, player: ConsoleLoop, visitor: Visitor) -> Session:
    def keep_setting(setting: SettingKey, value: Any) -> Job[None]:
        edit = partial(checked_edit, setting=setting, value=value, games=GAME_SETTINGS)
        owner, name = session.services.owner, session.name
        return lambda store: store.edit_settings(owner, name, edit)

    def use(account: Account) -> None:
        session.services = session.services._replace(owner=account.owner)
        server.lobby.rename(presence, account.name, monotonic())
        presence.owner = presence.identity = account.owner
        session.preferences.load(account.settings)

    def refuse(error: Exception) -> None:
        if isinstance(error, BadInput):
            player.end(f"Sorry, {error}")

    services = Services(
        player.submit, today, keep_setting if visitor.key else None, visitor.owner,
        server.limits.inputs, server.limits.tick_rate, server.lobby, visitor.ssh_command, day_left,
        server.unsaved, visitor.key,
    )  # fmt: skip
    session = Session(services, visitor.name, Preferences(visitor.settings, **visitor.flags))
    presence, player.session = session.presence, session
    presence.id, presence.identity = visitor.id, visitor.identity
    if visitor.owner == visitor.key:  # play on under a guest's name, until the database is back
        session.ask(visitor.sign_in, use, refuse, key=object())
    return session


async def _first_scene(server: Server, session: Session, transfer: Transfer) -> Callable[[], Scene]:
    if transfer.action in ("watch", "join"):
        return partial(visiting_scene, session, server.lobby, transfer)
    command = parse_remote(transfer.target if transfer.action == "run" else "", server.parser)
    if not command.command:
        return partial(MenuScene, session)
    if command.command == "replay":
        return partial(ReplayScene, session, await server.ask(lambda s: s.replay(command.source)))
    ghost = await server.ask(lambda store: store.replay(command.ghost)) if command.ghost else None
    config = from_command(command, session.settings, today(), True, ghost)
    return partial(game_scene, session, config)


def _greet(server: Server, terminal: SshTerminal, session: Session) -> None:
    """All of it stays on the terminal after the game, and as much as fits shows at first."""

    def stop() -> None:
        session.greeting = ""
        session.refresh()

    if server.motd and (text := server.motd.get()):
        session.greeting = text
        terminal.write(f"{text}\n".replace("\n", "\r\n").encode())
        server.loop.call_later(GREETING_SECONDS, stop)
