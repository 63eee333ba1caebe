"""One SSH session: what its command asks for, and who is asking."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import asyncssh

from termgames.app.choice import from_command
from termgames.app.commands import Answer, parse_remote
from termgames.app.report import report
from termgames.app.scenes.launch import game_scene
from termgames.app.scenes.menu import MenuScene
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Scene, Services, Session
from termgames.engine.errors import BadInput, Failure
from termgames.engine.run import Run
from termgames.hosts.console import today
from termgames.hosts.ssh.player import Player
from termgames.hosts.ssh.server import CRASHED, Server, log
from termgames.hosts.ssh.wire import Wire
from termgames.storage import players, scores
from termgames.storage.clerk import Job, Outcome
from termgames.storage.database import StorageError
from termgames.storage.settings import SettingKey
from termgames.terminal.profile import detect

NO_TERMINAL = "this needs a terminal: use `ssh -t`. Without one, try `scores` or `help`."
ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        server: Server,
        address: str,
        fingerprint: str,
        on_start: Callable[[], None],
        on_end: Callable[[], None],
    ) -> None:
        """A guest has no `fingerprint`."""
        self._server, self._address, self._fingerprint = server, address, fingerprint
        self._on_start, self._on_end = on_start, on_end
        self._replay: Run | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._wire = Wire(chan, self._server.limits, self._on_end)

    def connection_lost(self, exc: Exception | None) -> None:
        self._wire.hang_up()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._wire.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._wire.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._wire.receive(data)

    def eof_received(self) -> bool:
        self._wire.end_input()
        return True  # there may still be scores to print

    def pause_writing(self) -> None:
        self._wire.pause()

    def resume_writing(self) -> None:
        self._wire.resume()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._on_start()
        self._try(self._obey)

    def _try(self, step: Callable[[], None]) -> None:
        """Take the next step toward a game, or say why there is none."""
        try:
            if self._wire.is_open:
                step()
        except Answer as answer:
            self._wire.finish(0, str(answer))
        except (BadInput, Failure, StorageError) as error:
            log.info("refused %s: %s", self._address, error)
            self._wire.complain(2 if isinstance(error, BadInput) else 1, str(error))
        except Exception:
            log.exception("the session of %s crashed", self._address)
            self._wire.complain(1, CRASHED)

    def _ask(self, job: Job, then: Callable[[Any], None]) -> None:
        def take(outcome: Outcome) -> None:
            if outcome.error:
                raise outcome.error
            then(outcome.value)

        self._server.ask(job, lambda outcome: self._try(partial(take, outcome)))

    def _obey(self) -> None:
        command = parse_remote(self._channel.get_command() or "", self._server.parser)
        if command.command == "scores":
            details = (command.game, command.json, None, self._server.limits.tables)
            self._ask(lambda database: report(database, *details), partial(self._wire.finish, 0))
        elif not self._wire.has_terminal:
            raise Failure(NO_TERMINAL)
        elif command.command == "replay":
            job = partial(scores.replay, entry=command.source)
            self._ask(job, partial(self._sign_in, command))
        else:
            self._sign_in(command)

    def _sign_in(self, command: Namespace, replay: Run | None = None) -> None:
        self._replay = replay
        if not self._fingerprint:
            self._play(command, None)
            return

        def signed_in(outcome: Outcome) -> None:
            notice = f"Cannot save: {outcome.error}" if outcome.error else ""
            self._try(partial(self._play, command, outcome.value, notice))

        user_name = self._channel.get_extra_info("username")
        job = partial(players.sign_in, owner=self._fingerprint, user_name=user_name)
        self._server.ask(job, signed_in)

    def _play(self, command: Namespace, account: tuple[str, str] | None, notice: str = "") -> None:
        server, owner = self._server, self._fingerprint if account else players.GUEST
        sent = self._channel.get_environment_bytes()
        env = {name: sent.get(name.encode(), b"").decode("latin-1") for name in ENVIRONMENT}
        profile = detect(env | {"TERM": self._channel.get_terminal_type() or ""})
        name, settings = account or (f"{players.GUEST} {next(server.guest_numbers)}", "")

        def keep_setting(path: SettingKey, value: Any) -> Job:
            return lambda database: players.change_setting(database, owner, path, value)

        player = Player(server, self._wire)
        services = Services(
            player.ask,
            today,
            keep_setting if account else None,
            owner,
            is_guest=not account,
            quota=server.limits.quota,
            max_inputs=server.limits.inputs,
            max_tick_rate=server.limits.tick_rate,
            lobby=server.lobby,
            confirm=player.confirm,
        )
        session = Session(services, name, settings, theme=command.theme, ascii=command.ascii)
        session.now, session.notice = server.loop.time(), notice
        first_scene = self._first_scene(command, session)
        self._make_room()  # only now that the command is known to be good
        session.push(first_scene())
        key = self._fingerprint or "no key"
        log.info("%s joined from %s (%s): %s", name, self._address, key, command.command or "menu")
        player.start(session, profile)

    def _make_room(self) -> None:
        server = self._server
        if server.is_closing:
            raise Failure("the arcade is closing.")
        if len(server.players) >= server.limits.players:
            # Someone who has dropped must not be kept out by their own dead connection.
            for session, player in server.players.items():
                if session.services.owner == self._fingerprint:
                    player.dismiss("Your place has gone to your newer connection.")
                    return
            raise Failure(f"the arcade is full ({server.limits.players} players). Try again soon!")

    def _first_scene(self, command: Namespace, session: Session) -> Callable[[], Scene]:
        if self._replay:
            return partial(ReplayScene, session, self._replay)
        if not command.command:
            return partial(MenuScene, session)
        choice = from_command(command, session.settings, today(), remote=True)
        return partial(game_scene, session, choice)
