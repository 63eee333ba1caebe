"""Screens that are a list to pick from: scores, replays, and who is online."""

from abc import abstractmethod

from termgames.api.font import lettering
from termgames.app import report
from termgames.app.decoration import podium, stars
from termgames.app.lobby import Lobby
from termgames.app.scenes.replay import ReplayScene
from termgames.app.scenes.watch import WatchScene
from termgames.app.session import Scene, Session
from termgames.app.widgets import Hints, box, hint_line, notice_line
from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.storage.store import Entry, TableInfo
from termgames.terminal.canvas import Canvas, Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip, fit

WIDEST = 88  # columns
NARROW = 60  # and below: the less useful columns are left out
MOST_TABLES, MOST_SCORES = 200, 100
STEPS = {"up": -1, "down": 1}
TURNS = {"left": -1, "right": 1}


class ListScene(Scene):
    title: str
    hints: Hints
    ink = "green"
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
        if not rows:
            panel.centre(panel.height // 2, self.when_empty, "dim")
        notice_line(canvas, session.notice)
        hint_line(canvas, (*self.hints, ("esc", "back")))
        return Frame(canvas)

    def draw_feature(self, canvas: Canvas) -> int:
        """Draw something above the rows. Returns how many it took."""
        return 0


class EntriesScene(ListScene):
    entries: list[Entry]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entries = []

    def show(self, entries: list[Entry]) -> None:
        self.entries, self.selected = entries, min(self.selected, max(0, len(entries) - 1))

    def pick(self) -> None:
        def watch(run: Run) -> None:
            try:
                if self.session.scenes[-1:] == [self]:
                    self.session.push(ReplayScene(self.session, run))
            except BadInput as error:
                self.session.notify(f"Sorry, {error}")

        entry = self.entries[self.selected]
        self.session.ask(lambda store: store.replay(entry.id), watch)


class ScoresScene(EntriesScene):
    title, ink = "Scores", "yellow"
    hints = (("←→", "table"), ("↑↓", "choose"), ("enter", "watch"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tables: list[TableInfo] = []
        self._at = 0
        today = session.services.today()
        session.ask(lambda store: store.tables(None, MOST_TABLES, today), self._list)

    def _list(self, tables: list[TableInfo]) -> None:
        self._tables = tables
        if tables:
            self.turn(tables.index(max(tables, key=lambda each: each.runs)))

    def turn(self, step: int) -> None:
        if self._tables:
            self._at, self.selected = (self._at + step) % len(self._tables), 0
            table = self._tables[self._at].table
            self.session.ask(lambda store: store.top(table, MOST_SCORES), self.show)

    def subtitle(self) -> str:
        tables, at = self._tables, self._at
        name = clip(report.table_title(tables[at]), self.columns - 9) if tables else ""
        return name and f"◀ {name} ▶  {at + 1}/{len(tables)}"

    def heading(self) -> str:
        return report.HEADING[: -20 if self.columns < NARROW else None]

    def draw_feature(self, canvas: Canvas) -> int:
        if canvas.height < 20 or not self.session.blocks or not self.entries:
            return 0
        podium(canvas.region(0, 0, canvas.width, 9), [(e.player, e.score) for e in self.entries])
        return 10

    def rows(self) -> list[str]:
        end = -20 if self.columns < NARROW else None  # the date and the id
        return [
            report.row(rank, entry)[:end] + "  replay" * entry.has_replay
            for rank, entry in enumerate(self.entries, 1)
        ]


class ReplaysScene(EntriesScene):
    title, ink = "Replays", "cyan"
    hints = (("↑↓", "choose"), ("enter", "watch"))

    def enter(self) -> None:
        owner = self.session.services.owner
        self.session.ask(lambda store: store.recent(owner), self.show)

    def subtitle(self) -> str:
        return "The latest runs. The best are in Scores."

    def heading(self) -> str:
        return self._row("Game", "Score", "Finished (UTC)")

    def rows(self) -> list[str]:
        return [
            self._row(report.title(*e[1:4], e.rules), e.score, e.finished[:16].replace("T", " "))
            for e in self.entries
        ]

    def _row(self, game: str, score: object, finished: str) -> str:
        if self.columns < NARROW:
            return f"{fit(game, self.columns - 8)} {score:>6}"
        return f"{fit(game, self.columns - 28)} {score:>7}  {finished}"


class OnlineScene(ListScene):
    title, ink = "Online", "blue"
    hints = (("↑↓", "choose"), ("enter", "watch"))
    when_empty = "Nobody else is here."
    REFRESH_SECONDS = 2

    def __init__(self, session: Session, lobby: Lobby) -> None:
        super().__init__(session)
        self._lobby = lobby

    def enter(self) -> None:
        self.update()

    def update(self) -> None:
        self._others = [each for each in self._lobby.players if each is not self.session.presence]
        self._rows = [
            fit(other.name, 18)
            + (" ".join(other.activity.room.match.game.setup[:2]) if other.activity else "-")
            for other in self._others
        ]
        self.selected = min(self.selected, max(0, len(self._rows) - 1))
        self.deadline = self.session.now + self.REFRESH_SECONDS

    def heading(self) -> str:
        return f"{'Player':18}Playing"

    def rows(self) -> list[str]:
        return self._rows

    def pick(self) -> None:
        self.session.push(WatchScene(self.session, self._others[self.selected]))
