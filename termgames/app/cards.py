"""The cards that lie over a game: its help, and its result."""

from collections.abc import Sequence
from textwrap import wrap

from termgames.api.font import lettering
from termgames.app.widgets import Line, box, card
from termgames.terminal.canvas import Frame, Size
from termgames.terminal.text import clip

MIN_ROWS_FOR_LETTERING = 21


def help_pages(lines: Sequence[Line], size: Size) -> list[list[Line]]:
    """The lines as they are, if they fit; or else wrapped anew, on as many pages as they need."""
    columns, rows = size[0] - 6, size[1] - 4
    if any(len(text) > columns for text, _ in lines):
        joined: list[Line] = []
        for text, ink in lines:
            if joined and ink == "text" and joined[-1][0][-1:] not in ".!?":
                text = f"{joined.pop()[0]} {text}"
            joined.append((text, ink))
        lines = [(part, ink) for text, ink in joined for part in wrap(text, columns) or [""]]
    if len(lines) <= rows:
        return [list(lines)]
    pages: list[list[Line]] = [[]]
    for line in lines:
        if len(pages[-1]) == rows - 1:
            pages[-1].append(("Any key for more", "yellow"))
            pages.append([])
        pages[-1] += [line] * bool(line[0] or pages[-1])
    return pages


def result_card(
    frame: Frame, title: str, ink: str, score: int | None, lines: Sequence[Line], blocks: bool
) -> None:
    """The score goes above the lines, in large figures where there is room."""
    if score is None or not blocks or frame.height < MIN_ROWS_FOR_LETTERING:
        shown = [] if score is None else [(f"Score {score}", "bright")]
        card(frame, title, ink, [*shown, *lines])
        return
    scale = max(1, min(frame.height // 20, frame.width // (8 * len(str(score)))))
    figures = lettering(str(score), "bright", scale, f"dark {ink}" if scale > 1 else "shade")
    figure_rows, margin = (figures.height + 1) // 2, 2 * scale - 1
    rows = figure_rows + len(lines) + 3 + 2 * margin - scale
    columns = max(figures.width + 8 * scale, 30 * scale, *(len(text) + 6 for text, _ in lines))
    columns = min(columns, frame.width)
    x, y = (frame.width - columns) // 2, (frame.height - rows) // 2
    box(frame, x, y, columns, rows, ink, "page")
    frame.centre(y, f"  {title}  ", "page", ink)
    figures.draw(frame, (frame.width - figures.width + 1) // 2, 2 * (y + scale) + 1)
    for row, (text, text_ink) in enumerate([(f"Score {score}", "dim"), *lines]):
        frame.centre(y + scale + figure_rows + 1 + row, clip(text, columns - 2), text_ink)
