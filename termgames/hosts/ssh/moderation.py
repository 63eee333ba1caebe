"""What a running server does about the host's notices, and about changes to its members."""

import asyncio
from collections.abc import Callable
from time import monotonic

from termgames.app.session import Session
from termgames.engine.match import Match
from termgames.hosts.ssh.files import MEMBERS_ONLY, Members
from termgames.hosts.ssh.scheduler import log
from termgames.hosts.ssh.server import Server
from termgames.hosts.ssh.visitor import Visitor
from termgames.storage.cluster import Notice

SHOWN_SECONDS = 12  # of an announcement
LOOK_SECONDS = 0.5
RESULT_SECONDS = 4  # that a draining server leaves for reading a result, or the warning
DRAIN_SECONDS = 10 * 60  # after which even a game that goes on is saved and ended
DRAINING = "The arcade is closing. You may finish this game."
CLOSED = "The arcade is closing."


class Moderation:
    def __init__(self, server: Server) -> None:
        self._server, self.is_draining = server, asyncio.Event()
        self._members: Members | None = None  # as last checked
        self._timer: asyncio.TimerHandle | None = None

    def hear(self, notice: Notice) -> None:
        server, to, text = self._server, notice.to, notice.text
        match notice.kind:
            case "log":
                log.info("admin: %s", text)
            case "say":
                self._announce(text)
            case "end":
                self._end(lambda each: text * (to in (each.id, each.owner, each.key or each.id)))
            case "bans":
                self._end(server.sync.refusal)
            case "rename":
                self._rename(to, text)
            case "drain":
                self.is_draining.set()
            case "challenge":
                server.lobby.challenges.hear(notice, monotonic())

    def check_members(self) -> None:
        """Someone who is taken off the list has to go."""
        server = self._server
        if server.members and (members := server.members.get()) is not self._members:
            self._members = members
            for player, visitor in (server.players | server.pipes).items():
                key = server.member_keys.get(visitor.id)
                if key and not members.admit(key, visitor.address):
                    player.end(MEMBERS_ONLY)

    async def drain(self) -> None:
        """Returns when the games that are being played have ended, and their players have gone."""
        server, began = self._server, monotonic()
        server.is_closing = True
        log.info("draining: nobody new is admitted")
        self._announce(DRAINING)
        games = {player: (_match(player.session), began) for player in server.players}
        while (server.players or server.pipes) and (now := monotonic()) < began + DRAIN_SECONDS:
            for player, (match, played_at) in games.items():
                if player.session.is_live and _match(player.session) is match:
                    games[player] = match, now
                elif now > played_at + RESULT_SECONDS:
                    player.end(CLOSED)
            await asyncio.sleep(LOOK_SECONDS)

    def _end(self, reason: Callable[[Visitor], str]) -> None:
        """A player who is piped is ended by the process that has their game."""
        for player, visitor in self._server.players.items():
            if message := reason(visitor._replace(owner=player.session.services.owner)):
                player.session.may_return = False
                player.end(message)

    def _announce(self, text: str) -> None:
        for player in self._server.players:
            player.session.announcement = text
            player.session.refresh()
        if self._timer:
            self._timer.cancel()
        if text:
            self._timer = self._server.loop.call_later(SHOWN_SECONDS, self._announce, "")

    def _rename(self, owner: str, name: str) -> None:
        for player in self._server.lobby.players:
            if player.owner == owner:
                self._server.lobby.rename(player, name, monotonic())
                player.tell(f"The host has renamed you to {name}.")


def _match(session: Session) -> Match | None:
    activity = session.presence.activity
    return activity.room.match if activity else None
