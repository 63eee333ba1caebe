"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from glob import glob
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from tests.support import PATIENCE, need, until

USER, PASSWORD = "arcade", "sw0rdfish-of-the-arcade"
MEMORY = "/dev/shm"
STOP_SIGNALS = {"fast": "SIGINT", "immediate": "SIGQUIT"}


class Postgres:
    """Runs within a `with`. Without the program or psycopg, the test is skipped as by `need`."""

    def __init__(self, **settings):
        """`settings` are the server's. It does not sync to the disk unless given `fsync="on"`."""
        debian = sorted(glob("/usr/lib/postgresql/*/bin/initdb"))
        self._programs = Path(need(debian[-1] if debian else "initdb")).resolve().parent
        if not find_spec("psycopg"):
            need("psycopg")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "off",
        } | settings
        # PostgreSQL refuses to run as root.
        self._as_user = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
        self._numbers, self._process = count(1), None

    def __enter__(self):
        # Thousands of files are made and deleted, which is slow on a disk.
        has_room = os.path.isdir(MEMORY) and shutil.disk_usage(MEMORY).free > 2**32
        parent = MEMORY if has_room and self._settings["fsync"] == "off" else None
        self._folder = Path(tempfile.mkdtemp(prefix="termgames-postgres-", dir=parent))
        try:
            if self._as_user:
                shutil.chown(self._folder, **self._as_user)
            options = ["--no-sync", "--encoding=UTF8", "--locale=C", "--username=postgres"]
            assert self._run("initdb", *options, "data").wait() == 0, self.log()
            (self._folder / "data" / "pg_hba.conf").write_text(
                "host all postgres 127.0.0.1/32 password\nhost all all 127.0.0.1/32 scram-sha-256\n"
            )
            self._admin_password = os.urandom(16).hex()
            roles = (
                f"ALTER ROLE postgres PASSWORD '{self._admin_password}';"
                f" CREATE ROLE {USER} LOGIN PASSWORD '{PASSWORD}'\n"
            )
            alone = self._run("postgres", "--single", "-F", "-D", "data", stdin=subprocess.PIPE)
            alone.communicate(roles.encode())
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """Returns when it takes connections. It keeps its port and its data."""
        if self._process:
            return
        options = [f"--{name}={value}" for name, value in self._settings.items()]
        self._process = self._run("postgres", "-D", "data", *options)
        until(self._is_ready, self.log)

    def stop(self, mode="fast"):
        """`immediate` is a crash, from which the next start recovers."""
        if self._process:
            self._process.send_signal(getattr(signal, STOP_SIGNALS[mode]))
            self._process.wait(PATIENCE)
            self._process = None

    @contextmanager
    def frozen(self):
        """The kernel still takes connections and bytes, but nothing answers."""
        pids = [
            self._process.pid,
            *(pid for (pid,) in self.query("SELECT pid FROM pg_stat_activity")),
        ]
        try:
            _signal(pids, signal.SIGSTOP)
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def new_database(self, options=""):
        """The URL of an empty database, whose owner is no superuser and has a password."""
        name = f"arcade{next(self._numbers)}"
        self.query(f"CREATE DATABASE {name} OWNER {USER} {options}")
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def query(self, statement):
        """As the superuser, in the database `postgres`."""
        import psycopg

        url = f"postgresql://postgres:{self._admin_password}@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def log(self):
        return (self._folder / "log").read_text()

    def _run(self, program, *arguments, stdin=subprocess.DEVNULL):
        with (self._folder / "log").open("a") as log:
            command = [self._programs / program, *arguments]
            return subprocess.Popen(
                command, cwd=self._folder, stdin=stdin, stdout=log, stderr=log, **self._as_user
            )

    def _is_ready(self):
        import psycopg

        assert self._process.poll() is None, self.log()
        with suppress(psycopg.OperationalError):
            return self.query("SELECT 1")


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
