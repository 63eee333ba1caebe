"""The cards that lie over a game: its help, its result, and those of a shared room."""

from collections.abc import Sequence
from textwrap import wrap

from termgames.api.font import lettering
from termgames.app.decoration import podium
from termgames.app.widgets import Line, box, card
from termgames.terminal.canvas import Canvas, Frame, Size
from termgames.terminal.text import clip, fit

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


def waiting_card(
    frame: Frame, title: str, people: Sequence[tuple[str, bool]], command: str, prompt: str
) -> None:
    """`people` are names, and whether each is ready. `command` brings a friend."""
    marks = [f"{'●' if is_ready else '○'} {fit(name, 16)}" for name, is_ready in people]
    across = 2 if len(marks) > 3 and frame.height < 20 else 1
    lines = [("  ".join(marks[at : at + across]), "text") for at in range(0, len(marks), across)]
    invitation = [(part, "cyan") for part in wrap(command, frame.width - 6, break_on_hyphens=False)]
    lines += [("", "text"), ("A friend can join with", "dim"), *invitation, ("", "text")]
    card(frame, title, "green", [*lines, (prompt, "yellow")])


def podium_card(
    frame: Frame, title: str, ranked: Sequence[tuple[str, int]], prompt: str, blocks: bool
) -> None:
    """`ranked` are names and scores, best first."""
    rows = [f"{rank}  {fit(name, 16)} {score:>6}" for rank, (name, score) in enumerate(ranked, 1)]
    if not blocks or frame.height < 14 + len(rows[3:]) + 2 or frame.width < 60:
        lines = [(row, "text" if at else "bright") for at, row in enumerate(rows)]
        card(frame, title, "yellow", [*lines, ("", "text"), (prompt, "yellow")])
        return
    columns, height = min(frame.width - 4, 76), 14 + len(rows[3:])
    x, y = (frame.width - columns) // 2, (frame.height - height) // 2
    box(frame, x, y, columns, height, "yellow", "page")
    frame.centre(y, f"  {title}  ", "page", "yellow")
    podium(steps := Canvas(columns - 4, 9), ranked)
    for row in range(steps.height):
        cells = steps.cells[row * steps.width : (row + 1) * steps.width]
        frame.stamp(frame.index(x + 2, y + 2 + row), enumerate(cells))
    for at, line in enumerate(rows[3:], y + 11):
        frame.centre(at, line, "dim")
    frame.centre(y + height - 2, prompt, "yellow")
