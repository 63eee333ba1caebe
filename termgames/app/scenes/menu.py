"""The title screen."""

from collections.abc import Callable
from functools import partial

from termgames.app.config import MODES, GameConfig, configure
from termgames.app.scenes.lists import STEPS, TURNS, OnlineScene, ReplaysScene, ScoresScene
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.preview import Preview
from termgames.app.scenes.settings import SettingsScene
from termgames.app.session import Scene, Session
from termgames.app.widgets import box, hint_line, notice_line
from termgames.games import catalog
from termgames.storage.store import Slot
from termgames.terminal.canvas import PAGE, Canvas, Frame
from termgames.terminal.keys import Key
from termgames.terminal.text import clip, fit

PREVIEW_SECONDS = 60
PREVIEW_AREA = (31, 6, 46, 16)  # left, top, columns, rows
HINTS = (("↑↓", "choose"), ("←→", "mode"), ("enter", "play"))
DAILY = "daily"
DIGITS = "123456789"
LETTERS = {
    "T": ("#####", "..#..", "..#..", "..#..", "..#.."),
    "E": ("#####", "#....", "####.", "#....", "#####"),
    "R": ("####.", "#...#", "####.", "#..#.", "#...#"),
    "M": ("#...#", "##.##", "#.#.#", "#...#", "#...#"),
    "G": (".####", "#....", "#..##", "#...#", ".###."),
    "A": (".###.", "#...#", "#####", "#...#", "#...#"),
    "S": (".####", "#....", ".###.", "....#", "####."),
}
TITLE_INKS = ("lime", "green", "teal", "cyan", "blue", "purple", "pink", "red", "orange")


class MenuScene(Scene):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._screens: dict[str, tuple[Callable[[Session], Scene], str]] = {
            "scores": (ScoresScene, "The best runs, all-time and daily."),
            "replays": (ReplaysScene, "Watch your latest runs again."),
            "settings": (SettingsScene, "Name, theme, modes and keys."),
        }
        if lobby := session.services.lobby:
            self._screens["online"] = (
                partial(OnlineScene, lobby=lobby),
                "See who is here, and watch.",
            )
        self._rows = [*MODES, DAILY, *self._screens]
        self._selected = 0
        self._variants = {DAILY: next(iter(MODES))}  # each game's mode, and the daily's game
        self._previewed = self._rows[0]
        self._preview: Preview | None = None
        self._canvas = Canvas(80, 24)
        self._drawn: object = None
        self._titled_for: bool | None = None
        self._saved: set[Slot] = set()
        self._last_key = 0.0

    def enter(self) -> None:
        self._wake_preview()
        owner = self.session.services.owner
        self.session.ask(lambda store: store.slots(owner), self._show_saved)

    def _show_saved(self, slots: set[Slot]) -> None:
        self._saved = slots

    def _config(self, row: str) -> GameConfig:
        settings, services = self.session.settings, self.session.services
        if row == DAILY:
            return configure(self._variants[row], settings, day=services.today())
        return configure(row, settings, self._variants.get(row), is_remote=bool(services.lobby))

    def _variant(self, row: str) -> str:
        return self._variants.get(row) or self._config(row).setup.mode

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release":
            return
        session, row = self.session, self._rows[self._selected]
        way = key.name if key.name in (*STEPS, *TURNS, *DIGITS) else action
        if way in STEPS:
            self._selected = (self._selected + STEPS[way]) % len(self._rows)
        elif way in TURNS and row not in self._screens:
            variants = MODES.get(row) or list(MODES)
            at = variants.index(self._variant(row))
            self._variants[row] = variants[(at + TURNS[way]) % len(variants)]
        elif key.kind == "press" and key.name in ("enter", "space", *DIGITS[: len(self._rows)]):
            self._selected = int(key.name) - 1 if key.name.isdigit() else self._selected
            row = self._rows[self._selected]
            is_screen = row in self._screens
            session.push(
                self._screens[row][0](session)
                if is_screen
                else PlayScene(session, self._config(row))
            )
            return
        elif key.kind == "press" and (action == "quit" or (key.name, action) == ("q", "")):
            session.pop()
            return
        self._wake_preview()

    def _wake_preview(self) -> None:
        self._last_key = self.deadline = self.session.now

    def update(self) -> None:
        session, row = self.session, self._rows[self._selected]
        self._previewed = self._previewed if row in self._screens else row
        if self._last_key == self.deadline or not self._preview or not self._preview.room.clock:
            self._choose_preview()
        assert self._preview
        room = self._preview.room
        room.advance(session.now)
        is_idle = session.now - self._last_key >= PREVIEW_SECONDS
        self.deadline = None if is_idle else room.deadline or session.now + 1

    def _choose_preview(self) -> None:
        game, mode = self._config(self._previewed).setup[:2]
        preview, blocks = self._preview, self.session.blocks
        if not preview or preview.shows != (game, mode, blocks) or not preview.room.clock:
            self._preview = Preview(game, mode, self._canvas.region(*PREVIEW_AREA), blocks)
            self._preview.room.start(self.session.now)

    def interrupt(self, resumes: bool) -> None:
        self.deadline = None

    def resume(self) -> None:
        self._wake_preview()

    def draw(self) -> Frame:
        session = self.session
        state = (
            self._selected,
            *self._variants.items(),
            session.settings,
            session.name,
            session.blocks,
            self._saved,
        )
        if state != self._drawn:
            self._drawn = state
            self._draw_menu()
            self._choose_preview()
        assert self._preview
        self._preview.paint()
        frame = Frame(self._canvas)
        notice_line(frame, session.notice)
        return frame

    def _draw_menu(self) -> None:
        canvas, (left, top, columns, rows) = self._canvas, PREVIEW_AREA
        if self._titled_for != self.session.blocks:
            self._titled_for = self.session.blocks
            canvas.fill(0, 0, 80, top - 1, PAGE)
            self._draw_title()
        canvas.fill(0, top, left - 1, rows, PAGE)
        box(canvas, left - 1, top - 1, columns + 2, rows + 2, "wall", "page")
        for number, row in enumerate(self._rows):
            y = top + (2 * number if row not in self._screens else number + len(MODES) + 2)
            is_selected = number == self._selected
            text = f"{row.capitalize():7}"
            if row not in self._screens:
                text += (
                    f"◀ {self._variant(row):^7} ▶" if is_selected else f"  {self._variant(row):^7}"
                )
            if is_selected:
                canvas.text(2, y, fit(f" ▶ {number + 1} {text}", 25), "yellow", "shade")
            else:
                canvas.text(canvas.text(5, y, f"{number + 1} ", "dim"), y, text)
        canvas.text(5, top + rows - 1, clip(f"You are {self.session.name}", 24), "dim")
        about = f" {self._about(self._rows[self._selected])} "
        canvas.text(left + (columns - len(about)) // 2, top + rows, about, "text")
        hint_line(canvas, (*HINTS, (self.session.settings.keys["quit"][0], "quit")))

    def _about(self, row: str) -> str:
        if row in self._screens:
            return self._screens[row][1]
        config = self._config(row)
        if config.slot in self._saved and not config.setup.shared:
            return "Your saved run is waiting."
        if row == DAILY:
            return f"The same game for everyone on {self.session.services.today()}."
        return catalog.mode_of(config.setup).blurb

    def _draw_title(self) -> None:
        if not self.session.blocks:
            self._canvas.centre(2, "  T E R M G A M E S  ", "page", "green")
            return
        for number, (letter, ink) in enumerate(zip("TERMGAMES", TITLE_INKS, strict=True)):
            for y, line in enumerate(LETTERS[letter]):
                for x, mark in enumerate(line):
                    if mark == "#":
                        self._canvas.dot(9 + 7 * number + x, 2 + y, ink)
