"""A card on a screen of its own, which may ask for a line of text."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from textwrap import wrap

from termgames.app.decoration import stars
from termgames.app.session import Scene, Session
from termgames.app.widgets import Hints, Line, card, hint_line, notice_line
from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip, fit

WIDEST = 60  # columns of text
FIELD = 20
GAP: Line = ("", "text")  # left out of a short window
SPOT: Line = (" ", "text")  # where the highlight goes


class Dialog(Scene):
    hints: Hints = (("esc", "back"),)

    def __init__(self, session: Session, title: str, ink: str) -> None:
        super().__init__(session)
        self.title, self.ink = title, ink

    @abstractmethod
    def lines(self) -> Sequence[Line]:
        """One of them is SPOT."""

    @abstractmethod
    def highlight(self) -> str: ...

    def draw(self) -> Frame:
        canvas = Canvas(*self.session.canvas_size)
        columns, rows = min(WIDEST, canvas.width - 6), canvas.height - 2  # above notice and hints
        lines = [
            (part, ink)
            for text, ink in self.lines()
            for part in wrap(text, columns, break_on_hyphens=False) or [text]
        ]
        if len(lines) + 4 > rows:
            lines = [line for line in lines if line != GAP]
        if self.session.blocks and canvas.height >= 20:
            stars(canvas)
        card(canvas.region(0, 0, canvas.width, rows), self.title, self.ink, lines)
        y = max(0, rows - len(lines) - 4) // 2 + 2 + lines.index(SPOT)
        canvas.centre(y, f"  {self.highlight()}  ", "yellow", "shade")
        notice_line(canvas, self.session.notice)
        hint_line(canvas, self.hints)
        return Frame(canvas)


class Prompt(Dialog):
    def __init__(
        self,
        session: Session,
        title: str,
        ink: str,
        lines: Sequence[Line],
        answer: Callable[[str], None],
    ) -> None:
        """It stays open after an answer, so that a wrong one can be corrected."""
        super().__init__(session, title, ink)
        self._lines, self._answer, self._typed = lines, answer, ""
        self.hints = ("enter", "confirm"), ("esc", "cancel")

    def lines(self) -> Sequence[Line]:
        return [*self._lines, GAP, SPOT]

    def highlight(self) -> str:
        return fit(f"{self._typed}_", FIELD + 1)

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release" or (key.kind, key.name) == ("repeat", "enter"):
            return
        self.session.notify("")
        if key.name == "escape":
            self.session.pop()
        elif key.name == "enter":
            self._answer(self._typed.strip())
        elif key.name == "backspace":
            self._typed = self._typed[:-1]
        else:
            self._typed = clip(self._typed + key.text, FIELD)
