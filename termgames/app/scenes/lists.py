"""A screen that is a list to pick from."""

from abc import abstractmethod

from termgames.api.font import lettering
from termgames.app.decoration import stars
from termgames.app.session import Scene, Session
from termgames.app.widgets import Hints, box, hint_line, notice_line
from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip, fit

WIDEST = 88  # columns
NARROW = 60  # and below: the less useful columns are left out
STEPS = {"up": -1, "down": 1}
TURNS = {"left": -1, "right": 1}


class ListScene(Scene):
    title: str
    hints: Hints
    ink = "green"
    footer = ""
    when_empty = "Nothing here yet. Go and play!"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selected = self._first = 0  # the first row that is in view

    @abstractmethod
    def rows(self) -> list[str]: ...

    @abstractmethod
    def pick(self) -> None: ...

    def turn(self, step: int) -> None:
        """Left or right was pressed."""

    def reset(self) -> None:
        """Backspace was pressed."""

    def subtitle(self) -> str:
        return ""

    def heading(self) -> str:
        return ""

    def draw_banner(self, canvas: Canvas) -> None:
        """Above the list, in a tall window."""
        title = lettering(self.title.upper(), self.ink, 1 + (canvas.height >= 6), "shade")
        title.draw(canvas, (canvas.width - title.width) // 2, 2 * canvas.height - title.height - 1)

    @property
    def columns(self) -> int:
        """That a row may take."""
        width = self.session.canvas_size[0]
        return width - 5 if width < NARROW else min(width, WIDEST) - 11

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release":
            return
        way = key.name if key.name in STEPS or key.name in TURNS else action
        self.session.notify("")
        if way in STEPS:
            self.selected = (self.selected + STEPS[way]) % max(1, len(self.rows()))
        elif way in TURNS:
            self.turn(TURNS[way])
        elif key.kind == "repeat":
            return
        elif key.name in ("backspace", "delete"):
            self.reset()
        elif key.name in ("enter", "space") and self.rows():
            self.pick()
        elif action == "quit" or key.name == "escape":
            self.session.pop()

    def draw(self) -> Frame:
        session, rows, columns = self.session, self.rows(), self.columns
        canvas = Canvas(*session.canvas_size)
        width, height = canvas.width, canvas.height
        is_roomy, pad = height >= 20, 0 if width < NARROW else 1
        top = height // 6 if session.blocks and height >= 30 else int(is_roomy)
        panel = canvas.region(
            (width - columns - 5 - 2 * pad) // 2, top, columns + 5 + 2 * pad, height - 1 - top
        )
        if top > 1:
            stars(canvas)
            self.draw_banner(canvas.region(0, 0, width, top))
        box(panel, 0, 0, panel.width, panel.height, "wall", "page")
        panel.centre(0, f"  {self.title}  ", "page", self.ink)
        y = 1
        if subtitle := self.subtitle():
            panel.centre(y, clip(subtitle, panel.width - 2), "bright")
        y += (bool(subtitle) or is_roomy) + is_roomy
        y += self.draw_feature(panel.region(1, y, panel.width - 2, panel.height - y - 1))
        if rows and (heading := self.heading()):
            panel.text(4 + pad, y, clip(heading, columns), "dim")
            y += 1
        step = 2 if 2 * len(rows) < panel.height - y and top > 1 else 1
        room = (panel.height - 1 - is_roomy - y + step - 1) // step
        self._first = max(0, self.selected - room + 1, min(self._first, self.selected))
        for number, row in enumerate(rows[self._first : self._first + room], self._first):
            at = y + step - 1 + (number - self._first) * step
            if number == self.selected:
                panel.text(1 + pad, at, fit(f" ▶ {row}", columns + 3), "yellow", "shade")
            else:
                panel.text(4 + pad, at, clip(row, columns))
        if len(rows) > room:
            place = f" {self.selected + 1}/{len(rows)} "
            panel.text(panel.width - 2 - len(place), panel.height - 1, place, "dim")
        if self.footer:
            panel.text(2, panel.height - 1, f" {self.footer} ", "bright")
        if not rows:
            panel.centre(panel.height // 2, self.when_empty, "dim")
        notice_line(canvas, session.notice)
        hint_line(canvas, (*self.hints, ("esc", "back")))
        return Frame(canvas)

    def draw_feature(self, canvas: Canvas) -> int:
        """Draw something above the rows. Returns how many it took."""
        return 0
