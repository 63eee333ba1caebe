"""The title screen."""

from collections.abc import Callable
from functools import partial

from termgames.app import decoration
from termgames.app.config import MODES, GameConfig, configure
from termgames.app.scenes.lists import STEPS, TURNS, OnlineScene, ReplaysScene, ScoresScene
from termgames.app.scenes.menu_page import Item, MenuPage
from termgames.app.scenes.play import PlayScene
from termgames.app.scenes.preview import Preview
from termgames.app.scenes.settings import SettingsScene
from termgames.app.session import Scene, Session
from termgames.app.widgets import notice_line
from termgames.games import catalog
from termgames.storage.store import Slot
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key

PREVIEW_SECONDS = 60
HINTS = (("↑↓", "choose"), ("←→", "mode"), ("enter", "play"))
DAILY = "daily"
DIGITS = tuple("123456789")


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
        self._preview = Preview(*self._config(self._previewed).setup[:2])
        self._page: MenuPage | None = None
        self._drawn: object = None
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

    def _choices(self, row: str) -> list[str]:
        return [] if row in self._screens else MODES.get(row) or list(MODES)

    def _variant(self, row: str) -> str:
        if row in self._screens:
            return ""
        return self._variants.get(row) or self.session.settings.games[row].get(
            "mode", MODES[row][0]
        )

    def key(self, key: Key, action: str) -> None:
        if key.kind == "release":
            return
        session, row = self.session, self._rows[self._selected]
        way = key.name if key.name in (*STEPS, *TURNS, *DIGITS) else action
        if way in STEPS:
            self._selected = (self._selected + STEPS[way]) % len(self._rows)
        elif way in TURNS and (choices := self._choices(row)):
            at = choices.index(self._variant(row))
            self._variants[row] = choices[(at + TURNS[way]) % len(choices)]
        elif key.kind == "press" and key.name in ("enter", "space", *DIGITS[: len(self._rows)]):
            self._selected = int(key.name) - 1 if key.name.isdigit() else self._selected
            row = self._rows[self._selected]
            screen = self._screens.get(row)
            session.push(screen[0](session) if screen else PlayScene(session, self._config(row)))
            return
        elif key.kind == "press" and (action == "quit" or (key.name, action) == ("q", "")):
            session.pop()
            return
        self._wake_preview()

    def _wake_preview(self) -> None:
        row = self._rows[self._selected]
        self._previewed = self._previewed if row in self._screens else row
        if self._preview.shows != (shows := self._config(self._previewed).setup[:2]):
            self._preview = Preview(*shows)
        self._last_key = self.deadline = self.session.now

    def update(self) -> None:
        now = self.session.now
        if self._preview.room.is_over:
            self._preview = Preview(*self._preview.shows)
        room = self._preview.room
        if not room.clock:
            room.start(now)
        room.advance(now)
        is_idle = now - self._last_key >= PREVIEW_SECONDS
        self.deadline = None if is_idle else room.deadline or now + 1

    def interrupt(self, resumes: bool) -> None:
        self.deadline = None

    def resume(self) -> None:
        self._wake_preview()

    def draw(self) -> Frame:
        session, page = self.session, self._page
        if not page or page.made_for != (session.canvas_size, session.blocks):
            page = self._page = MenuPage(session.canvas_size, session.blocks, len(self._rows))
        choices = self._selected, *self._variants.items()
        if (state := (page, choices, session.settings, session.name, self._saved)) != self._drawn:
            self._drawn, row = state, self._rows[self._selected]
            items = [Item(each, self._variant(each), _icon(each)) for each in self._rows]
            page.show_items(items, self._selected, f"You are {session.name}")
            hints = (*HINTS, (session.settings.keys["quit"][0], "quit"))
            page.show_choices(self._choices(row), self._variant(row), self._about(row), hints)
        frame = Frame(
            page.canvas, self._preview.draw(page.preview, page.blocks, session.is_link_slow)
        )
        notice_line(frame, session.notice)
        return frame

    def _about(self, row: str) -> str:
        if row in self._screens:
            return self._screens[row][1]
        config = self._config(row)
        if config.slot in self._saved and not config.setup.shared:
            return "Your saved run is waiting."
        if row == DAILY:
            return f"The same game for everyone on {self.session.services.today()}."
        return catalog.mode_of(config.setup).blurb


def _icon(row: str) -> tuple[str, str, str]:
    if row not in MODES:
        return decoration.__file__, "art.txt", row
    sheet = catalog.GAMES[row].icon
    return (*sheet, "icon") if sheet else (decoration.__file__, "art.txt", "game")
