"""What the admin does. Each action changes the database, logs itself, and tells the servers."""

import getpass
import os
import time
from argparse import Namespace
from collections.abc import Callable

from termgames.app.host_commands import parse_text
from termgames.engine.errors import BadInput, Failure, counted, quote
from termgames.engine.options import checked
from termgames.hosts.admin import lists
from termgames.hosts.wake import wake
from termgames.storage import names
from termgames.storage.accounts import DELETED_MESSAGE
from termgames.storage.cluster import Notice, Online
from termgames.storage.store import GUEST, Store
from termgames.terminal.text import plain

LEAVING_SECONDS = 3  # that an action waits for a player to go


class Admin:
    def __init__(self, store: Store, command: Namespace) -> None:
        self._store, self._command = store, command
        self._servers = self._wake_servers()

    def run(self) -> str:
        """Returns what to print."""
        command = self._command
        if command.action in lists.LISTS:
            return lists.show(self._store, command.action, command.json)
        action: Callable[[], str] = getattr(self, command.action)
        return plain(action())

    def say(self) -> str:
        text = plain(checked("the text", parse_text, " ".join(self._command.text)))
        if not text:
            raise BadInput("the text is empty")
        self._need_server()
        self.log(text, notice=Notice("say", text=text))
        return f"Shown to {counted(len(self._store.cluster.online()), 'player')}."

    def kick(self) -> str:
        self._need_server()
        if not (found := self._online(self._command.name)):
            raise BadInput(f"nobody called {quote(self._command.name)} is online")
        player, reason = found[0], self._command.reason
        message = f"The host has ended your session{f': {reason}' if reason else '.'}"
        to = player.id if player.owner == GUEST else player.owner
        self.log(_detail(player.name, reason), player.owner, Notice("end", to, message))
        self._await_leaving(found)
        return f"Kicked {player.name}."

    def ban(self) -> str:
        command, target = self._command, self._command.name_or_address
        for guest in self._online(target):
            if guest.owner == GUEST:
                raise BadInput(f"{guest.name} has no key to ban. Their address is {guest.address}")
        ban = self._store.moderation.ban(target, command.seconds, command.reason)
        what = f"{ban.name or ban.target} {ban.term}"
        self.log(_detail(what, ban.reason), ban.owner, Notice("bans"))
        return f"Banned {what}."

    def unban(self) -> str:
        ban = self._store.moderation.unban(self._command.name_or_address)
        self.log(ban.name or ban.target, ban.owner, Notice("bans"))
        return f"Lifted the ban on {ban.name or ban.target}."

    def rename(self) -> str:
        old = self._store.moderation.find(self._command.old).name
        player = self._store.moderation.rename(old, self._command.new)
        self.log(
            f"{old} to {player.name}", player.owner, Notice("rename", player.owner, player.name)
        )
        return f"Renamed {old} to {player.name}."

    def forget(self) -> str:
        """The player goes first, so that their last writes are deleted too."""
        player = self._store.moderation.find(self._command.name)
        online = self._online(player.name)
        self.log(player.name, player.owner, Notice("end", player.owner, DELETED_MESSAGE))
        self._await_leaving(online)
        self._store.moderation.forget(player.name)
        return f"Forgot {player.name}, with {counted(player.scores, 'score')}."

    def drain(self) -> str:
        self._need_server()
        playing = counted(len(self._store.cluster.online()), "player")
        self.log("", notice=Notice("drain"))
        return f"Draining, with {playing} online."

    def log(self, detail: str, owner: str = "", notice: Notice | None = None) -> None:
        """In the database and in each server's log. The servers get `notice` too."""
        store, action = self._store, self._command.action
        who = os.environ.get("SUDO_USER") or _user()
        store.moderation.log(who, action, detail, owner)
        if self._servers:
            store.cluster.post(Notice("log", owner, f"{action} {detail}".strip() + f", by {who}"))
            if notice:
                store.cluster.post(notice)
            self._wake_servers()

    def _wake_servers(self) -> int:
        """Have those on this machine get in step now. Returns how many are running."""
        cluster, running = self._store.cluster, {node.id for node in self._store.cluster.nodes()}
        for node in cluster.nodes(with_silent=True):
            if node.wake_port and wake(node.wake_port):
                running.add(node.id)
            elif node.wake_port:
                cluster.strike_off(node.id)
                running.discard(node.id)
        return len(running)

    def _need_server(self) -> None:
        if not self._servers:
            raise Failure("no server is running on this data")

    def _online(self, name: str) -> list[Online]:
        folded = names.fold(name)
        return [each for each in self._store.cluster.online() if names.fold(each.name) == folded]

    def _await_leaving(self, players: list[Online]) -> None:
        ids, until = {player.id for player in players}, time.monotonic() + LEAVING_SECONDS
        while ids and time.monotonic() < until:
            time.sleep(0.05)
            ids &= {each.id for each in self._store.cluster.online()}


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a uid with no name, as in a container
        return "unknown"


def _detail(what: str, reason: str) -> str:
    return f"{what}: {reason}" if reason else what
