"""The few shapes that every screen is made of."""

from collections.abc import Sequence
from textwrap import wrap

from termgames.terminal.canvas import PAGE, Canvas, Frame, Size, Surface, solid
from termgames.terminal.text import clip, fit, plain, width

NOTICEABLE = 0.05  # seconds of round trip
LINE_SECONDS = 2.4  # for which each line of an announcement shows during play
Hints = tuple[tuple[str, str], ...]  # a key, and what it does
Line = tuple[str, str]  # text, and its ink


def hint_line(surface: Surface, hints: Hints) -> None:
    """The last row. Where it is too narrow, hints drop out from the left."""

    def length(hints: Hints) -> int:
        return sum(width(key) + len(word) + 3 for key, word in hints) - 2

    while len(hints) > 1 and length(hints) > surface.width:
        hints = hints[1:]
    x, y = max(0, surface.width - length(hints)) // 2, surface.height - 1
    surface.fill(0, y, surface.width, 1, PAGE)
    for key, word in hints:
        x = surface.text(surface.text(x, y, key, "text") + 1, y, word, "dim") + 2


def box(
    surface: Surface, x: int, y: int, columns: int, rows: int, ink: str, on: str | None
) -> None:
    """Filled with the ink `on`; or, with None, only its edge."""
    if on:
        surface.fill(x, y, columns, rows, solid(on))
    on = on or "page"
    surface.text(x, y, "╭" + "─" * (columns - 2) + "╮", ink, on)
    for row in range(y + 1, y + rows - 1):
        surface.text(x, row, "│", ink, on)
        surface.text(x + columns - 1, row, "│", ink, on)
    surface.text(x, y + rows - 1, "╰" + "─" * (columns - 2) + "╯", ink, on)


def card(
    surface: Surface, title: str, ink: str, lines: Sequence[Line], centred: bool = True
) -> None:
    columns = min(surface.width, max(28, *(width(plain(text)) for text, _ in lines)) + 6)
    rows = min(surface.height, len(lines) + 4)
    x, y = (surface.width - columns) // 2, (surface.height - rows) // 2
    box(surface, x, y, columns, rows, ink, "page")
    surface.centre(y, f"  {title}  ", "page", ink)
    for row, (text, text_ink) in enumerate(lines[: rows - 3], y + 2):
        if centred:
            surface.centre(row, clip(text, columns - 2), text_ink)
        else:
            surface.text(x + 3, row, clip(text, columns - 4), text_ink)


def pill(frame: Frame, text: str, ink: str = "yellow") -> None:
    """A label on the board's top edge, in place of any banner. It leaves the board in view."""
    frame.uncover(0, 1, frame.width, 1)
    frame.centre(1, clip(f"  {text}  ", frame.width), "page", ink)


def notice_line(surface: Surface, text: str) -> None:
    lines = wrap(plain(text), surface.width - 2)[:3] if text else []
    for y, line in enumerate(lines, surface.height - 1 - len(lines)):
        surface.centre(y, clip(f" {line} ", surface.width), "page", "orange")


def announce(frame: Frame, text: str, at_top: bool, playing_at: float | None) -> None:
    """The host's words, in at most a third of the frame.

    `playing_at` is the time, during play. Then only the hints are covered, by each line in turn.
    """
    lines = [part for line in text.split("\n") for part in wrapped(line, frame.width - 2) or [""]]
    if playing_at is not None:
        lines = [lines[int(playing_at / LINE_SECONDS) % len(lines)]]
    elif len(lines) > (most := max(1, frame.height // 3)):
        lines = [*lines[: most - 1], clip(lines[most - 1], frame.width - 6) + " ..."]
    left = (frame.width - max(map(width, lines))) // 2
    for y, line in enumerate(lines, 0 if at_top else frame.height - len(lines)):
        frame.text(0, y, fit(" " * left + line, frame.width), "page", "cyan")


def wrapped(line: str, columns: int) -> list[str]:
    """textwrap counts characters, and some take two columns."""
    line = plain(line)
    return wrap(line, columns // 2 if width(line) > max(columns, len(line)) else columns)


def watchers(frame: Frame, count: int) -> None:
    if count:
        text = f" {count} watching "
        frame.text(frame.width - 1 - len(text), frame.height - 2, text, "page", "cyan")


def round_trip(frame: Frame, seconds: float | None) -> None:
    """In the corner, where it is long enough to feel and the hints leave room."""
    if seconds and seconds >= NOTICEABLE:
        text = f" {round(seconds * 100) * 10} ms"
        x, y = frame.width - 1 - len(text), frame.height - 1
        if all(frame.get(x + at, y) == PAGE for at in range(len(text))):
            frame.text(x, y, text, "dim")


def too_small(window: Size, needs: Size, is_paused: bool) -> Frame:
    frame = Frame(Canvas(min(window[0], 40), min(window[1], 3)))
    state = "Paused: window too small" if is_paused else "Window too small"
    for y, line in enumerate(("Needs {}x{}".format(*needs), state, "Now {}x{}".format(*window))):
        frame.centre(y, clip(line, frame.width), "dim" if y else "yellow")
    return frame
