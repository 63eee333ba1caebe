"""Real SSH servers and clients, all on loopback."""

import os
import re
import shlex
import signal
import socket
import subprocess
from contextlib import closing, contextmanager

from termgames.storage.sql import open_store
from tests.support import TERMGAMES, need, until


def make_key(path):
    subprocess.run([need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def ssh(port, *command, key=None, user="player", tty=True, options=()):
    """The words of an OpenSSH command that reads none of the user's files."""
    settings = (
        "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR",
        "IdentitiesOnly=yes", f"IdentityFile={key or 'none'}", *options,
    )  # fmt: skip
    words = [need("ssh"), "-F", "/dev/null", "-p", str(port), "-t" if tty else "-T", "-l", user]
    return [*words, *(f"-o{setting}" for setting in settings), "127.0.0.1", *command]


def count_saves(place):
    with closing(open_store(str(place), create=False)) as store:
        return sum(len(store.slots(player.owner)) for player in store.moderation.players())


class Arcade:
    """`termgames serve`, as an operator runs it."""

    def __init__(self, folder, *flags, program=TERMGAMES):
        self.folder, self._log = folder, folder.with_suffix(".log")
        with open(self._log, "w") as log:
            command = [*program, "serve", "--port", "0", "--data-dir", folder, *flags]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, process_group=0)

    def __enter__(self):
        try:
            self.port = int(self.logs(r"ssh -p (\d+)")[1])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)  # with any workers
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def worker(self, number):
        """Its process id."""
        return int(re.findall(rf"worker {number} is process (\d+)", self.log)[-1])

    def logs(self, pattern):
        return until(lambda: re.search(pattern, self.log), lambda: self.log)


@contextmanager
def openssh_server(folder, extra=""):
    """Yields a function: from a port and the words to run there, the `ssh -t` command."""
    sshd, key = need("sshd"), make_key(folder / "user_key")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # which sshd insists on, for root
    home = os.environ["HOME"]
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {make_key(folder / 'host_key')}\n"
        f"AuthorizedKeysFile {key}.pub\nStrictModes no\nUsePAM no\nPidFile none\n"
        f"SetEnv HOME={home} XDG_DATA_HOME={home} XDG_CONFIG_HOME={home} LANG=C.UTF-8\n{extra}\n"
    )
    log = folder / "sshd.log"
    log.touch()
    process = subprocess.Popen([sshd, "-D", "-E", log, "-f", folder / "sshd_config"])

    def login(*words, via=port, tty=True):
        command = [shlex.join(words)] if words else []
        return ssh(via, *command, key=key, user=key.owner(), tty=tty)

    login.port = port
    try:
        until(lambda: "listening" in log.read_text(), log.read_text)
        yield login
    finally:
        process.terminate()
        process.wait()
