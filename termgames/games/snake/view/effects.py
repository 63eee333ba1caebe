"""Passing effects in pixels, for cells that are large enough to glide in."""

from termgames.api import BURST_AGES, Frame, lettering, solid
from termgames.games.snake.view.painter import Painter
from termgames.games.snake.view.sprites import zoom_for

_RAYS = ((7, 0), (5, 5), (0, 7), (-5, 5), (-7, 0), (-5, -5), (0, -7), (5, -5))


def sparks(frame: Frame, painter: Painter, cell: int, age: int, ink: str) -> None:
    """A ring that flies out from a cell and fades, over BURST_AGES."""
    if 0 <= age < BURST_AGES:
        (x, y), size = painter.dot(cell), painter.layout.size
        shade = ("light ", "", "dark ")[age * 3 // BURST_AGES] + ink
        side = max(1, size // (2 if age < BURST_AGES // 2 else 4))
        for across, down in _RAYS:
            left = x + (size - side) // 2 + round(across * size * (age + 5) / 35)
            top = y + (size - side) // 2 + round(down * size * (age + 5) / 35)
            for at in range(side * side):
                frame.dot(left + at % side, top + at // side, shade)


def headline(frame: Frame, text: str, ink: str, scale: int) -> None:
    """Large letters on a plate in the middle, if they fit."""
    word = lettering(text, ink, scale, f"faint {ink}")
    columns, rows = word.width + 4 * scale, (word.height + 1) // 2 + 2
    if columns <= frame.width:
        left, top = (frame.width - columns) // 2, (frame.height - rows) // 2
        frame.fill(left, top, columns, rows, solid("page"))
        word.draw(frame, left + 2 * scale, 2 * top + 3)


def points(
    frame: Frame, painter: Painter, cell: int, age: int, score: int, is_beside: bool
) -> None:
    """What a fruit was worth, above it or to its right; or on the other side, at an edge."""
    (x, y), size = painter.dot(cell), painter.layout.size
    word = lettering(f"+{score}", "yellow", zoom_for(size))
    if is_beside:
        left = x + size + 1 if x + size + word.width < frame.width else x - word.width - 2
        word.draw(frame, left, max(0, y - age // 2))
    else:
        left = max(0, min(x + (size - word.width) // 2, frame.width - word.width))
        top = y - word.height - 3 - age // 2
        word.draw(frame, left, top if y >= word.height + 5 else y + size + 2)
