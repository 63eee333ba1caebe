"""The members' keys and the greeting, from files that a host may edit while the server runs."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from asyncssh import SSHAuthorizedKeys, SSHKey

from termgames.engine.errors import BadInput, quote
from termgames.hosts.ssh.scheduler import log
from termgames.terminal.text import plain

T = TypeVar("T")
MAX_MOTD_BYTES, MAX_KEYS_BYTES = 4096, 16 * 2**20
MEMBERS_ONLY = "Sorry, this arcade is for members only, and your key is not on its list."


class WatchedFile(Generic[T]):
    def __init__(self, path: str, parse: Callable[[bytes], T], most: int) -> None:
        """Until it has been read, it counts as empty."""
        self._path, self._parse, self._most = path, parse, most
        self._version: object = ()
        self._value = parse(b"")

    def check(self) -> None:
        """Read it now, and raise BadInput if it cannot be used. `get` would only log that."""
        self._version, self._value = self._stat(), self._read()

    def get(self) -> T:
        if (version := self._stat()) != self._version:
            self._version = version
            try:
                self._value = self._read()
                log.info("read %s", self._path)
            except BadInput as error:
                log.warning("%s. What it held before still counts", error)
        return self._value

    def _stat(self) -> object:
        with suppress(OSError):
            status = os.stat(self._path)
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return None

    def _read(self) -> T:
        try:
            with open(self._path, "rb") as file:
                data = file.read(self._most + 1)
            if len(data) > self._most:
                raise BadInput(f"larger than {self._most} bytes")
            if b"\0" in data:
                raise BadInput("not text in UTF-8")
            return self._parse(data)
        except OSError as error:
            raise BadInput(f"{self._path or quote(self._path)}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise BadInput(f"{self._path}: not text in UTF-8") from None
        except BadInput as error:
            raise BadInput(f"{self._path}: {error}") from None


class Members:
    """Keys in OpenSSH's `authorized_keys` format, with its options `from` and `expiry-time`."""

    def __init__(self, data: bytes) -> None:
        self._keys, self.count = SSHAuthorizedKeys(), 0
        self.faults: list[int] = []  # the numbers of the lines that are no key
        # As for OpenSSH, a key's comment may be in any encoding.
        for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                self._add(number, line.encode("ascii", "replace").decode())

    def _add(self, number: int, line: str) -> None:
        try:
            SSHAuthorizedKeys(line)  # `load` would skip a bad line in silence
        except ValueError:
            self.faults.append(number)
        else:
            self._keys.load(line)
            self.count += 1

    def admit(self, key: SSHKey, address: str) -> bool:
        return self._keys.validate(key, address, address) is not None


def watch_members(path: str) -> WatchedFile[Members]:
    def parse(data: bytes) -> Members:
        members = Members(data)
        if members.faults and not members.count:
            raise BadInput(f"line {members.faults[0]} is not a public key in OpenSSH's format")
        for number in members.faults[:10]:
            log.warning("%s: line %d is not a public key, and is skipped", path, number)
        return members

    return WatchedFile(path, parse, MAX_KEYS_BYTES)


def watch_motd(path: str) -> WatchedFile[str]:
    def parse(data: bytes) -> str:
        without_colours = re.sub(r"\x1b\[[\d;]*m", "", data.decode("utf-8-sig"))
        lines = without_colours.expandtabs().splitlines()
        return "\n".join(plain(line).rstrip() for line in lines).strip("\n")

    return WatchedFile(path, parse, MAX_MOTD_BYTES)
