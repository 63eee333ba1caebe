"""Stored runs, to watch or to race: the tables of scores, and the player's latest."""

from collections.abc import Callable

from termgames.app import report
from termgames.app.config import against
from termgames.app.decoration import podium
from termgames.app.scenes.lists import NARROW, ListScene
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.replay import ReplayScene
from termgames.app.session import Scene, Session
from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.storage.store import Entry, TableInfo
from termgames.terminal.canvas import Canvas
from termgames.terminal.keys import Key
from termgames.terminal.text import clip, fit

MOST_TABLES, MOST_SCORES = 200, 100
GHOST_KEY = "g"


class EntriesScene(ListScene):
    entries: list[Entry]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entries = []

    def show(self, entries: list[Entry]) -> None:
        self.entries, self.selected = entries, min(self.selected, max(0, len(entries) - 1))

    def key(self, key: Key, action: str) -> None:
        session = self.session
        if (key.name, key.kind) == (GHOST_KEY, "press") and self.entries:
            self._open(lambda run: PlayScene(session, against(run, session.settings)))
        else:
            super().key(key, action)

    def pick(self) -> None:
        self._open(lambda run: ReplayScene(self.session, run))

    def _open(self, scene_for: Callable[[Run], Scene]) -> None:
        def push(run: Run) -> None:
            try:
                if self.session.scenes[-1:] == [self]:
                    self.session.push(scene_for(run))
            except BadInput as error:
                self.session.notify(f"Sorry, {error}")

        entry = self.entries[self.selected]
        self.session.ask(lambda store: store.replay(entry.id), push)


class ScoresScene(EntriesScene):
    title, ink = "Scores", "yellow"
    hints = (("←→", "table"), ("enter", "watch"), (GHOST_KEY, "race"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tables: list[TableInfo] = []
        self._at, self._ranks = 0, list[int]()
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
            services, name = self.session.services, self.session.name
            who = (services.owner, name) if services.lobby else None
            self.session.ask(
                lambda store: report.ranked(store, table, MOST_SCORES, who), self._show
            )

    def _show(self, ranked: list[tuple[int, Entry]]) -> None:
        self._ranks = [rank for rank, _ in ranked]
        self.show([entry for _, entry in ranked])
        own = [rank for rank, entry in ranked if entry.player == self.session.name]
        self.footer = f"You are rank {own[0]}" if own and self.session.services.lobby else ""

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
            for rank, entry in zip(self._ranks, self.entries, strict=True)
        ]


class ReplaysScene(EntriesScene):
    title, ink = "Replays", "cyan"
    hints = (("↑↓", "choose"), ("enter", "watch"), (GHOST_KEY, "race"))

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
