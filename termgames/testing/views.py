"""The checks of a game's views."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from termgames.api.view import OUTRO_FRAMES, Moment, View
from termgames.app.session import SMALLEST
from termgames.app.trial import check_cells
from termgames.engine.errors import BadInput, quote
from termgames.engine.game import Game
from termgames.games import catalog
from termgames.terminal.canvas import PAGE, Canvas, Frame, Size
from termgames.terminal.palette import palette_for, spell
from termgames.terminal.profile import detect
from termgames.terminal.text import width
from termgames.terminal.theme import THEMES
from termgames.testing.subject import NAMES, Sample, Subject, expect, state_of

SMALLEST_PLAIN, LARGEST = (80, 23), (200, 60)  # windows; a plain one has no blocks
PREVIEW = (31, 11)  # as a window: the menu's smallest
LEAST_RECTANGLE = (40, 10)  # which the cards and the hints need
STATUS_COLUMNS = 36
ENDING_SECONDS = 200  # for which a game is left alone, to draw its end
MARGIN, OUTSIDE = 3, ("¤", "red", "blue")
TERMINALS = {
    "256 colours": {"TERM": "xterm-256color", "LANG": "C.UTF-8"},
    "8 colours": {"TERM": "xterm", "LANG": "C.UTF-8"},
    "ASCII and no colour": {"TERM": "vt100", "LANG": "C"},
}


class Window:
    """A view in the middle of a larger canvas, on which whatever strays outside it shows."""

    def __init__(self, subject: Subject, game: Game, size: Size, blocks: bool) -> None:
        self._subject, self._size, self._blocks = subject, size, blocks
        self.names: tuple[str, ...] = NAMES * 2
        self._make_view(game)

    def _make_view(self, game: Game) -> None:
        _at(self._subject, game, self._size, self._blocks)
        columns, rows = _measure(game, self._size, self._blocks)
        self._whole = Canvas(columns + 2 * MARGIN, rows + 2 * MARGIN, OUTSIDE)
        canvas = self._whole.region(MARGIN, MARGIN, columns, rows)
        canvas.fill(0, 0, columns, rows, PAGE)
        self._whole.commit()
        self.view: View[Any] = catalog.mode_of(game.setup).view(game)(game, canvas, self._blocks)

    def draw(self, game: Game, moment: Moment, ghost: Game | None = None) -> Frame:
        _at(self._subject, game, self._size, self._blocks, f"seat {moment.seat}")
        self.view.game = game
        if self.view.is_outdated():
            self._make_view(game)
        view, whole = self.view, self._whole
        view.seat, view.is_onlooker, view.ghost = moment.seat, moment.is_onlooker, ghost
        view.names = self.names[: game.seats] if game.seats > 1 else ()
        view.marks = ((NAMES[1], game.mark + 1),) if ghost else ()
        frame = view.draw(moment)
        if not isinstance(frame, Frame) or frame.canvas.whole is not whole:
            raise BadInput(f"`draw` gives {quote(frame)}, and not a `Frame(self.canvas)`")
        whole.commit()
        columns, rows = view.canvas.width, view.canvas.height
        for index in (*frame.over, *whole.changed):
            y, x = (each - MARGIN for each in divmod(index, whole.width))
            if not (0 <= x < columns and 0 <= y < rows):
                raise BadInput(f"it draws at ({x}, {y}), outside its rectangle of {columns}x{rows}")
        check_cells(frame.flatten())
        if width(status := view.status()) > STATUS_COLUMNS:
            raise BadInput(f"`status` gives {quote(status)}: the most is {STATUS_COLUMNS} columns")
        if [type(each) for each in view.focus()] != [int, int]:
            raise BadInput(f"`focus` gives {quote(view.focus())}, and not a column and a row")
        return frame


def _at(subject: Subject, game: Game, size: Size, blocks: bool, *details: str) -> None:
    window = f"{size[0]}x{size[1]} {'with' if blocks else 'without'} blocks"
    subject.at(game.setup, f"tick {game.ticks}", window, *details)


def _measure(game: Game, window: Size, blocks: bool) -> Size:
    space = window[0], max(0, window[1] - 2)  # less the score and the hints
    return catalog.mode_of(game.setup).view(game).measure(game, space, blocks)


def _one_for_each_view(subject: Subject) -> Iterator[Sample]:
    seen = set()
    for sample in subject.each_sample():
        game = catalog.start(setup := sample.run.setup)
        if (key := (setup.mode, bool(setup.seats), catalog.mode_of(setup).view(game))) not in seen:
            seen.add(key)
            yield sample


def views_only_draw(subject: Subject) -> None:
    """Through whole runs, with ticks left out and gone back to, as a view must expect."""
    looks = cycle(((SMALLEST, True), (SMALLEST_PLAIN, False), ((101, 31), True)))
    for sample, (size, blocks) in zip(subject.each_sample(), looks, strict=False):
        match, ticks = sample.match(), sample.run.ticks
        window = Window(subject, match.game, size, blocks)
        ghost = sample.match(ticks // 2).game if match.game.seats == 1 else None
        shown = [tick for tick in range(ticks) if tick % (30 if subject.quick else 9) < 3]
        for number, tick in enumerate((*shown, ticks, ticks // 2, 0)):
            match.seek(tick)
            game, seat = match.game, number % (match.game.setup.seats or 1)
            is_plain, is_onlooker = number % 5 == 4, number % 7 == 6
            moment = Moment(seat, number % 3 / 2, match.upcoming(), 0, is_plain, is_onlooker)
            window.draw(game, moment, ghost)
            expect(game, sample.states[tick], "drawing changed the game")
            if game.setup.seats and window.view.is_shareable:
                _check_shared(window, game, moment)
    for sample in _one_for_each_view(subject):
        _draw_the_end(subject, sample)


def _check_shared(window: Window, game: Game, moment: Moment) -> None:
    before = window.view.canvas.cells[:], window.view.status()
    window.draw(game, moment._replace(seat=(moment.seat + 1) % game.setup.seats))
    if (window.view.canvas.cells, window.view.status()) != before:
        raise BadInput("it says `is_shareable`, but its canvas or `status` depends on the seat")


def _draw_the_end(subject: Subject, sample: Sample) -> None:
    match = sample.match(sample.run.ticks)
    match.play_to(match.game.ticks + ENDING_SECONDS * match.game.tick_rate)
    game, state = match.game, state_of(match.game)
    for blocks in (True, False) if game.status != "playing" else ():
        window = Window(subject, game, SMALLEST_PLAIN, blocks)
        for outro in range(OUTRO_FRAMES + 1):
            window.draw(game, Moment(outro=outro))
        if not isinstance(verdict := window.view.verdict(), str):
            raise BadInput(f"`verdict` gives {quote(verdict)}, and not a string")
    expect(game, state, "drawing changed the game")


def every_window_is_filled(subject: Subject) -> None:
    """It is measured in every window, and drawn at every width and every height."""
    step = 31 if subject.quick else 1
    for sample in _one_for_each_view(subject):
        game = sample.match(sample.run.ticks // 2).game
        for blocks, smallest in ((True, SMALLEST), (False, SMALLEST_PLAIN)):
            widths, heights = (range(smallest[n], LARGEST[n] + 1) for n in (0, 1))
            for size in ((columns, rows) for columns in widths[::step] for rows in heights):
                if fault := _misfit(game, size, blocks):
                    _at(subject, game, size, blocks)
                    raise BadInput(fault)
            for size in (PREVIEW, SMALLEST, *list(zip(widths, cycle(heights)))[::step]):
                Window(subject, game, size, blocks).draw(game, Moment())


def _misfit(game: Game, window: Size, blocks: bool) -> str:
    columns, rows = _measure(game, window, blocks)
    asks = f"`measure` asks for {columns}x{rows}"
    if columns > window[0] or rows > window[1] - 2:
        return f"{asks}, and the space is {window[0]}x{window[1] - 2}"
    if columns < LEAST_RECTANGLE[0] or rows < LEAST_RECTANGLE[1]:
        return "{}, and the cards that lie over it need {}x{}".format(asks, *LEAST_RECTANGLE)
    return ""


def every_theme_shows_it(subject: Subject) -> None:
    for sample in _one_for_each_view(subject):
        game, frames = sample.match(sample.run.ticks // 2).game, {}
        for blocks in (True, False):
            window = Window(subject, game, SMALLEST_PLAIN, blocks)
            window.names = tuple("ABCDEFGH")  # a player's name is not the game's to spell
            frames[blocks] = window.draw(game, Moment())
        for glyph in {cell[0] for cell in frames[False].flatten() if cell != OUTSIDE}:
            if glyph != "?" and "?" in spell(glyph, "ascii"):
                raise BadInput(f"it draws {glyph!r}, which ASCII has no substitute for")
        for theme in THEMES:
            for terminal, env in TERMINALS.items():
                subject.at(game.setup, f"tick {game.ticks}", f"theme {theme}", terminal)
                palette = palette_for(detect(env), theme)
                frame = frames[palette.blocks]
                pairs = {(cell, frame.canvas.cells[at]) for at, cell in frame.over.items()}
                pairs = {pair for pair in pairs if pair[0] != pair[1]}
                if pairs and all(palette.look(a) == palette.look(b) for a, b in pairs):
                    inks = "{!r} on {!r}".format(*(cell[1] for cell in min(pairs)))
                    raise BadInput(f"nothing that moves can be seen, such as {inks}")
