"""Bot files as a command names them."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from termgames.engine.errors import BadInput


class Entrant(NamedTuple):
    name: str
    path: str  # as it was typed


def entrants_for(paths: Sequence[str]) -> list[Entrant]:
    """Sorted by name, which is a file's stem, with as many folders as tell it from the others."""
    for path in paths:
        try:
            open(path, "rb").close()
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None
    parts = [Path(os.path.abspath(path)).with_suffix("").parts for path in paths]
    if repeated := [each for each, count in Counter(parts).items() if count > 1]:
        path = paths[parts.index(repeated[0])]
        raise BadInput(f"{path} is named twice: to enter a bot again, copy it under another name")

    def name(own: tuple[str, ...]) -> str:
        length = 1
        while sum(other[-length:] == own[-length:] for other in parts) > 1:
            length += 1
        return "/".join(own[-length:])

    return sorted(map(Entrant, map(name, parts), paths))
