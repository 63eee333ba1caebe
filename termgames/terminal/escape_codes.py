"""The shortest escape codes for one kind of terminal and one theme, cached and shared."""

from __future__ import annotations

from functools import cache, lru_cache

from termgames.terminal.canvas import Cell
from termgames.terminal.palette import DARK, LIT, Shade, palette_for
from termgames.terminal.profile import Profile, capabilities
from termgames.terminal.text import has_unsure_width, width

# Terminals that erase in the current background colour. Elsewhere, blanks are written out.
_ERASE_IN_COLOUR = (
    "alacritty", "contour", "foot", "linux", "mintty", "putty", "rio", "rxvt", "st", "tmux",
    "vtwin10", "wezterm", "xterm",
)  # fmt: skip
# Each block glyph, and the one that looks the same with its two colours swapped.
_INVERSE = dict(zip("█▀▄▌▐▘▟▝▙▖▜▗▛▚▞", " ▄▀▐▌▟▘▙▝▜▖▛▗▞▚", strict=True))
_MAX_CACHED = 2000  # cells for each pen, since players' names can hold any character

Colours = tuple[Shade | None, Shade | None, bool | None]  # front, back, reversed; None: unknown
Stroke = tuple[bytes, "Pen"]  # some bytes, and the pen after them


class Pen(dict[Cell, Stroke]):
    """A state of the terminal's colours: `pen[cell]` is how to paint that cell from it."""

    def __init__(self, codes: EscapeCodes, colours: Colours) -> None:
        self._codes, self.colours = codes, colours

    def __missing__(self, cell: Cell) -> Stroke:
        if len(self) > _MAX_CACHED:
            self.clear()
        self[cell] = stroke = self._codes.stroke(self, cell)
        return stroke


class EscapeCodes:
    def __init__(self, profile: Profile, theme: str) -> None:
        self.palette = palette_for(profile, theme)
        self._term = term = capabilities(profile.kind)
        self._pens: dict[Colours, Pen] = {}
        self.unknown_pen = self._pen((None, None, None))
        self.erases = not self.palette.has_colour or profile.kind.startswith(_ERASE_IN_COLOUR)
        # blessed takes many microseconds to fill in a sequence, so each is made a template.
        self.move_to = _template(term.move(110, 110))
        self.scroll_region = _template(term.csr(110, 110))
        self.erase_cells = _template(term.ech(111)) if self.erases else b""
        self.erase_line = term.clear_eol.encode()
        self.scroll_down = term.ri.encode()
        self._up, self._down, self._left, self._right = (
            _template(move(111)) for move in (term.cuu, term.cud, term.cub, term.cuf)
        )
        self.move_by = cache(self._move_by)
        self._ways = lru_cache(4 * _MAX_CACHED)(self._find_ways)

    def _move_by(self, right: int, down: int) -> bytes:
        def counted(template: bytes, count: int) -> bytes:
            return template % count if count > 1 else template.replace(b"%d", b"") * count

        vertical = counted(self._up, -down) if down < 0 else counted(self._down, down)
        across = counted(self._left, -right) if right < 0 else counted(self._right, right)
        if down > 0:
            vertical = min(vertical, self._term.cud1.encode() * down, key=len)
        elif down < 0:
            vertical = min(vertical, self.scroll_down * -down, key=len)  # only the top row scrolls
        if right < 0:
            across = min(across, self._term.cub1.encode() * -right, key=len)
        return vertical + across

    def stroke(self, pen: Pen, cell: Cell) -> Stroke:
        """The fewest bytes for a cell."""
        best, after = b"", pen.colours
        for wanted, glyph in self._ways(cell):
            change, colours = self._change(pen.colours, wanted)
            if not best or len(change) + len(glyph) < len(best):
                best, after = change + glyph, colours
        return best, self._pen(after)

    def _find_ways(self, cell: Cell) -> list[tuple[Colours, bytes]]:
        """A cell can be its glyph or the inverse one, in reverse video or not."""
        glyph, front, back = self.palette.look(cell)
        if not glyph:
            return []
        inverse = (_INVERSE.get(glyph, glyph), back, front)
        if glyph not in _INVERSE or (glyph == "▄" and self.palette.has_colour):
            looks = [(glyph, front, back)]
        elif self.palette.has_colour:
            # Fonts let blocks spill a pixel, and xterm leaves the spill behind a moving sprite.
            # With the inverse glyph, what spills is the background.
            looks = [inverse]
        else:
            looks = [(glyph, front, back), inverse]
        ways: list[tuple[Colours, bytes]] = []
        for glyph, front, back in looks:
            shown = None if glyph.isspace() else front
            for wanted in ((shown, back, False), (back, shown, True)):
                if wanted[0] != DARK and wanted[1] != LIT:
                    ways.append((wanted, self._glyph_bytes(glyph)))
        # kitty lends a symbol's colour to the blank after it, which reverse video would show.
        return ways[:1] if glyph == " " and cell[2] == "page" else ways

    def _glyph_bytes(self, glyph: str) -> bytes:
        """A glyph that may be narrower than we think is drawn on blanks, and the cursor is set."""
        if not has_unsure_width(glyph):
            return glyph.encode()
        save, restore, columns = self._term.sc, self._term.rc, width(glyph)
        in_place: str = save + " " * columns + restore + save + glyph + restore
        return in_place.encode() + self.move_by(columns, 0)

    def can_erase(self, blank: Cell) -> bool:
        return self.erases and self.palette.shades[blank[2]] != LIT

    def eraser(self, pen: Pen, blank: Cell) -> Stroke:
        """The change of pen after which erasing leaves this cell, if it `can_erase`."""
        return self.change(pen, (None, self.palette.shades[blank[2]], False))

    def change(self, pen: Pen, wanted: Colours) -> Stroke:
        sequence, colours = self._change(pen.colours, wanted)
        return sequence, self._pen(colours)

    def _change(self, colours: Colours, wanted: Colours) -> tuple[bytes, Colours]:
        (front, back, reverse), (new_front, new_back, new_reverse) = colours, wanted
        parameters = b""
        if reverse is None or (reverse and not new_reverse and not self.palette.has_colour):
            parameters, front, back, reverse = b";0", LIT, DARK, False
        if new_reverse != reverse:
            parameters += b";7" if new_reverse else b";27"
        if new_front is not None and new_front != front:
            parameters += _colour(front := new_front, False)
        if new_back is not None and new_back != back:
            parameters += _colour(back := new_back, True)
        return parameters and b"\x1b[%bm" % parameters[1:], (front, back, new_reverse)

    def _pen(self, colours: Colours) -> Pen:
        if (pen := self._pens.get(colours)) is None:
            pen = self._pens[colours] = Pen(self, colours)
        return pen


@cache
def _colour(shade: Shade, behind: bool) -> bytes:
    """The parameters of a colour's sequence, after a semicolon, so that several can share one.

    Every terminal takes xterm's spelling. blessed would need a second Terminal for true colour,
    which slows the start, and its entry for xterm-16color is wrong.
    """
    base = 40 if behind else 30
    if isinstance(shade, tuple):
        return b";%d;2;%d;%d;%d" % (base + 8, *shade)
    if shade >= 16:
        return b";%d;5;%d" % (base + 8, shade)
    return b";%d" % (base + shade if shade < 8 else base + 60 + shade - 8)


escape_codes_for = cache(EscapeCodes)


def _template(sequence: str) -> bytes:
    return sequence.replace("111", "%d").encode()
