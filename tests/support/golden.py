"""Screens as text files: the glyphs, then a letter for each cell's ink, then for its background."""

from pathlib import Path

from termgames.terminal.canvas import PAGE
from termgames.terminal.theme import SEATS

FOLDER = Path(__file__).parent.parent / "golden"
LETTERS = {
    "page": " ", "floor": ".", "shade": ":", "wall": "#", "dim": "d", "text": "t", "bright": "W",
    "red": "r", "orange": "o", "yellow": "y", "lime": "l", "green": "g", "teal": "e", "cyan": "c",
    "blue": "b", "purple": "u", "pink": "p", "brown": "n",
    **{ink: str(seat) for seat, ink in enumerate(SEATS)},
}  # fmt: skip
SPARE_LETTERS = (
    "ABCDEFGHIJKLMNOPQRSTUVXYZafhijkmqsvwxz89!$%&*+-/<=>?@^~"  # for light, dark and faint
)


def as_text(frame, size):
    """A frame, centred in a window."""
    left, top = (size[0] - frame.width) // 2, (size[1] - frame.height) // 2

    def cell(x, y):
        is_inside = 0 <= x - left < frame.width and 0 <= y - top < frame.height
        return frame.get(x - left, y - top) if is_inside else PAGE

    rows = [[cell(x, y) for x in range(size[0])] for y in range(size[1])]
    used = {ink for row in rows for each in row for ink in each[1:]}
    letters = LETTERS | dict(zip(sorted(used - set(LETTERS)), SPARE_LETTERS, strict=False))
    layers = {
        "glyphs": lambda glyph, ink, paper: glyph,
        "inks": lambda glyph, ink, paper: " " if glyph == " " else letters[ink].replace(" ", "_"),
        "backgrounds": lambda glyph, ink, paper: letters[paper],
    }
    lines = []
    for title, mark in layers.items():
        lines.append(f"-- {title} ".ljust(size[0], "-"))
        lines += ["".join(mark(*each) for each in row).rstrip() for row in rows]
    key = (f"{letters[ink].replace(' ', '_')} {ink}" for ink in letters if ink in used)
    return "\n".join([*lines, f"-- {', '.join(key)}\n"])
