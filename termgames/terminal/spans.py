"""Changed cells, joined into the stretches of a row that are painted in one go."""

import re
from collections.abc import Iterator
from operator import eq

from termgames.terminal.canvas import Cell
from termgames.terminal.escape_codes import EscapeCodes
from termgames.terminal.screen import Screen

MIN_ERASED = 12  # fewer blanks than this are shorter written out
_LONG_RUN = re.compile(b"\\x01{%d,}" % (MIN_ERASED - 1))  # of cells that equal the next one
# In xterm these can be a pixel too wide on either side, so a moving sprite would leave lines. A
# neighbour that needs no change of colour is painted again.
_HALVES = frozenset("▀▄")

# A column and a row of the window, the cells from there, and any sequence that erases just those.
Span = tuple[int, int, list[Cell], bytes]


def spans_of(
    replaced: dict[int, Cell], cells: list[Cell], screen: Screen, codes: EscapeCodes
) -> list[Span]:
    """In the order of reading. `replaced` has what was shown before `cells`."""
    width, left, top = screen.canvas_size[0], screen.left, screen.top
    spans: list[Span] = []
    end = 0
    for start in sorted(replaced):
        if start < end:
            continue
        y, x = divmod(start, width)
        end, row_end = start + 1, start - x + width
        while end < row_end and (end in replaced or _is_joined(end, replaced, cells, row_end)):
            end += 1
        is_spilt = x and replaced[start][0] in _HALVES and cells[start - 1] == cells[start]
        if is_spilt or not cells[start][0]:  # a wide glyph is painted whole
            start, x = start - 1, x - 1
        if end - start < MIN_ERASED or not codes.erase_cells:
            spans.append((x + left, y + top, cells[start:end], b""))
        else:
            spans += _split_at_blanks(x + left, y + top, cells[start:end], codes)
    return spans


def _is_joined(index: int, replaced: dict[int, Cell], cells: list[Cell], row_end: int) -> bool:
    """Whether a cell that has not changed is painted along with the one before it."""
    cell, before = cells[index], cells[index - 1]
    if cell[0] == " " and index + 1 in replaced and index + 1 < row_end and cell[2] == before[2]:
        return True  # one blank is shorter than a move over it
    if cell == before:
        return index - 1 in replaced and replaced[index - 1][0] in _HALVES
    return not cell[0]  # the rest of a wide glyph


def _split_at_blanks(x: int, y: int, cells: list[Cell], codes: EscapeCodes) -> Iterator[Span]:
    done = 0
    for run in _LONG_RUN.finditer(bytes(map(eq, cells, cells[1:]))):
        start, end = run.start(), run.end() + 1
        if cells[start][0] == " " and codes.can_erase(cells[start]):
            if done < start:
                yield x + done, y, cells[done:start], b""
            yield x + start, y, cells[start:end], codes.erase_cells % (end - start)
            done = end
    if done < len(cells):
        yield x + done, y, cells[done:], b""
