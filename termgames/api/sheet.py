"""A sheet of pixel art in a text file.

    ; A comment.
    g green
    G light green

    = slime 4
    .GG.
    gggg

Before the first picture, each line gives a mark an ink. `.` is see-through. A picture's name ends
with the size that it is drawn for, which each game measures in its own way.
"""

import os

from termgames.api.bitmap import Bitmap
from termgames.terminal.theme import INKS


class Sheet:
    def __init__(self, beside: str, name: str) -> None:
        """`beside` is the `__file__` of a module in the same folder."""
        self._name = name
        self._inks: dict[str, str | None] = {".": None}
        self._rows: dict[str, dict[int, list[str]]] = {}
        self._bitmaps: dict[tuple[str, int], Bitmap] = {}
        rows: list[str] | None = None
        with open(os.path.join(os.path.dirname(beside), name), encoding="utf-8-sig") as file:
            for number, line in enumerate(map(str.strip, file), 1):
                try:
                    rows = self._read(line, rows) if line and line[0] != ";" else rows
                except ValueError as error:
                    raise ValueError(f"{name}, line {number}: {error}") from None

    def _read(self, line: str, rows: list[str] | None) -> list[str] | None:
        """Returns the rows of the picture that is being read."""
        if line.startswith("= "):
            name, _, size = line[2:].rpartition(" ")
            if not size.isdecimal() or int(size) in self._rows.setdefault(name, {}):
                raise ValueError("a picture needs a name, and a size that the name has not had")
            return self._rows[name].setdefault(int(size), [])
        if rows is None:
            if line[2:] not in INKS:
                raise ValueError(f"there is no ink called {line[2:]!r}")
            self._inks[line[0]] = line[2:]
        elif unknown := set(line).difference(self._inks):
            raise ValueError(f"the mark {min(unknown)!r} has no ink")
        elif rows and len(line) != len(rows[0]):
            raise ValueError(f"this row is {len(line)} wide, and the first is {len(rows[0])}")
        else:
            rows.append(line)
        return rows

    def get(self, name: str, size: int) -> Bitmap:
        """The picture that was drawn for the largest size up to `size`, or else the smallest."""
        sizes = self._rows[name]
        key = name, max((each for each in sizes if each <= size), default=min(sizes))
        if key not in self._bitmaps:
            self._bitmaps[key] = Bitmap(map(self._inks.get, row) for row in sizes[key[1]])
        return self._bitmaps[key]
