"""The folder in which a tournament keeps its runs."""

import os
import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from termgames.bots.referee import Pairing
from termgames.engine.errors import BadInput

MAX_NAMES = 160  # bytes of a file's name


class ReplayFolder:
    def __init__(self, path: str) -> None:
        self._folder = Path(path)
        self._kept = self._numbered = 0
        self._problem = ""  # the first. It waits, as a full disk must not cost the table
        try:
            if not os.path.exists(path):
                os.makedirs(path)
            TemporaryFile(dir=path).close()
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None

    @property
    def has_failed(self) -> bool:
        return bool(self._problem)

    @property
    def report(self) -> str:
        line = f"replays in {self._folder}: {self._kept}"
        if self._numbered:
            line += f", of which {self._numbered} end in a number, as other runs had their names"
        return f"{line}. Others could not be kept: {self._problem}" if self._problem else line

    def keep(self, pairing: Pairing, replay: bytes) -> None:
        """No file is overwritten. One that holds this very run is enough."""
        names = "-vs-".join(re.sub(r"[^\w.+-]", "_", each.name) for each in pairing.entrants)
        names = names.encode()[:MAX_NAMES].decode(errors="ignore")
        stem = "{}-{}-{}-".format(*pairing.setup[:3]) + names
        try:
            for number in count(1):
                path = self._folder / (f"{stem}.{number}.json" if number > 1 else f"{stem}.json")
                if _created(path, replay) or (path.is_file() and path.read_bytes() == replay):
                    self._kept, self._numbered = self._kept + 1, self._numbered + (number > 1)
                    return
        except OSError as error:
            self._problem = self._problem or f"{path}: {error.strerror}"


def _created(path: Path, data: bytes) -> bool:
    try:
        with open(path, "xb") as file:
            file.write(data)
    except FileExistsError:
        return False
    except OSError:
        path.unlink(missing_ok=True)  # half a replay is of no use
        raise
    return True
