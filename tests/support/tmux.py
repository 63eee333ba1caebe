"""A real tmux, on a socket of its own, as a second judge of what is on the screen."""

import shlex
import subprocess
import tempfile

from tests.support import need, until


class Tmux:
    def __init__(self, *command, size=(80, 24)):
        self._folder = tempfile.TemporaryDirectory()  # a socket's path must be short
        self._tmux = [need("tmux"), "-u", "-f", "/dev/null", "-S", f"{self._folder.name}/socket"]
        self.run("new-session", "-d", "-x", size[0], "-y", size[1], shlex.join(map(str, command)))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        subprocess.run([*self._tmux, "kill-server"], capture_output=True)
        self._folder.cleanup()

    def run(self, *arguments):
        return subprocess.check_output([*self._tmux, *map(str, arguments)], encoding="utf-8")

    def keys(self, *names):
        self.run("send-keys", *names)
        return self

    @property
    def text(self):
        return self.run("capture-pane", "-p")

    def shows(self, variables):
        return self.run("display-message", "-p", variables).strip()

    def sees(self, *texts):
        until(lambda: all(text in self.text for text in texts), lambda: self.text)
        return self
