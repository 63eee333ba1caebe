"""Screens that are a list to pick from: scores, replays, and who is online."""

from abc import abstractmethod

from termgames.app import report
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

VISIBLE_ROWS = 16
MOST_TABLES, MOST_SCORES = 200, 100
STEPS = {"up": -1, "down": 1}
TURNS = {"left": -1, "right": 1}


class ListScene(Scene):
    title: str
    hints: Hints
    heading = ""
    when_empty = "Nothing here yet. Go and play!"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selected = 0

    @abstractmethod
    def rows(self) -> list[str]: ...

    @abstractmethod
    def pick(self) -> None: ...

    def turn(self, step: int) -> None:
        """Left or right was pressed."""

    def subtitle(self) -> str:
        return ""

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
        canvas, rows = Canvas(80, 24), self.rows()
        box(canvas, 2, 1, 76, 22, "wall", "page")
        canvas.centre(1, f"  {self.title}  ", "page", "green")
        canvas.centre(2, clip(self.subtitle(), 72), "bright")
        canvas.text(7, 4, self.heading if rows else "", "dim")
        first = self.selected // VISIBLE_ROWS * VISIBLE_ROWS
        for number, row in enumerate(rows[first : first + VISIBLE_ROWS], first):
            y = 5 + number - first
            if number == self.selected:
                canvas.text(4, y, fit(f" ▶ {row}", 72), "yellow", "shade")
            else:
                canvas.text(7, y, clip(row, 69))
        if not rows:
            canvas.centre(11, self.when_empty, "dim")
        notice_line(canvas, self.session.notice)
        hint_line(canvas, (*self.hints, ("esc", "back")))
        return Frame(canvas)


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
    title, heading = "Scores", report.HEADING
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
        return f"◀ {report.table_title(tables[at])} ▶  {at + 1}/{len(tables)}" if tables else ""

    def rows(self) -> list[str]:
        return [
            report.row(rank, entry) + "  replay" * entry.has_replay
            for rank, entry in enumerate(self.entries, 1)
        ]


class ReplaysScene(EntriesScene):
    title, heading = "Replays", f"{'Game':41} {'Score':>7}  Finished (UTC)"
    hints = (("↑↓", "choose"), ("enter", "watch"))

    def enter(self) -> None:
        owner = self.session.services.owner
        self.session.ask(lambda store: store.recent(owner), self.show)

    def subtitle(self) -> str:
        return "The latest runs. The best are under Scores."

    def rows(self) -> list[str]:
        return [
            f"{fit(report.title(e.game, e.mode, e.variant, e.rules), 41)} {e.score:>7}"
            f"  {e.finished[:10]} {e.finished[11:16]}"
            for e in self.entries
        ]


class OnlineScene(ListScene):
    title, heading = "Online", f"{'Player':18}Playing"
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

    def rows(self) -> list[str]:
        return self._rows

    def pick(self) -> None:
        self.session.push(WatchScene(self.session, self._others[self.selected]))
