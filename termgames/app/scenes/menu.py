"""The title screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from termgames.api import Option
from termgames.app import decoration
from termgames.app.config import MODES, GameConfig, configure, usual_room
from termgames.app.preview import Picture, Preview
from termgames.app.progress import Progress
from termgames.app.scenes.launch import answer_invitation, game_scene, show_invitation
from termgames.app.scenes.lists import STEPS, TURNS
from termgames.app.scenes.menu_page import Item, MenuPage
from termgames.app.scenes.online import OnlineScene
from termgames.app.scenes.options import OptionsScene
from termgames.app.scenes.scores import ReplaysScene, ScoresScene
from termgames.app.scenes.settings import SettingsScene
from termgames.app.session import Scene, Session
from termgames.app.widgets import Line, notice_line
from termgames.engine.errors import BadInput
from termgames.games import catalog
from termgames.storage.store import SavedRun
from termgames.terminal.canvas import Frame
from termgames.terminal.keys import Key

PREVIEW_SECONDS = 60
IDLE_SECONDS = 10  # between redraws on a server, once the preview has stopped
DAILY = "daily"
DIGITS = tuple("123456789")
OPTIONS_KEY, CONTINUE_KEY = "o", "c"


class MenuScene(Scene):
    has_logo = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._screens: dict[str, tuple[Callable[[Session], Scene], str]] = {
            "scores": (ScoresScene, "The best runs, all-time and daily."),
            "replays": (ReplaysScene, "Watch or race your latest runs."),
            "settings": (SettingsScene, "Name, theme, modes and keys."),
        }
        if lobby := session.services.lobby:
            self._screens["online"] = partial(OnlineScene, lobby=lobby), "Play together, or watch."
        self._rows = [*MODES, DAILY, *self._screens]
        self._selected = 0
        self._variants = {DAILY: next(iter(MODES))}  # the daily's game, and modes chosen just now
        self._options: dict[str, dict[str, Any]] = {game: {} for game in MODES}
        self._progress = Progress(session, self._show_preview)
        self._previewed = self._rows[0]
        self._previews: dict[tuple[str, str], Preview] = lobby.previews if lobby else {}
        self._preview = self._preview_of(self._config(self._previewed))
        self._picture: Picture | None = None
        self._picture_for: object = None
        self._picture_version: int | None = None  # that is on the page
        self._is_moving = False
        self._page: MenuPage | None = None
        self._drawn: object = None
        self._footer: object = None
        self._last_key = 0.0

    def enter(self) -> None:
        self._drawn = None
        self._progress.refresh()
        self.resume()

    def _config(self, row: str) -> GameConfig:
        settings, services, variant = (
            self.session.settings,
            self.session.services,
            self._variant(row),
        )
        if row == DAILY:
            return configure(variant, settings, day=services.today())
        room = usual_room(row, variant) if services.lobby else None
        chosen = {o.name: self._options[row].get(o.name) for o in self._settable(row)}
        given = {name: value for name, value in chosen.items() if value is not None}
        return configure(row, settings, variant, None, "", room, **given)

    def _settable(self, row: str) -> list[Option]:
        if row not in MODES or (
            self.session.services.lobby and usual_room(row, self._variant(row)) == ""
        ):
            return []
        return [each for each in catalog.find(row, self._variant(row))[1].options if each.presets]

    def _choices(self, row: str) -> list[str]:
        return [] if row in self._screens else MODES.get(row) or list(MODES)

    def _variant(self, row: str) -> str:
        if row in self._screens or row in self._variants:
            return self._variants.get(row, "")
        if (last := self.session.last_modes.get(row)) in MODES[row]:
            return last
        return str(self.session.settings.games[row].get("mode", MODES[row][0]))

    def key(self, key: Key, action: str) -> None:
        session, row = self.session, self._rows[self._selected]
        way = key.name if key.name in (*STEPS, *TURNS, *DIGITS) else action
        if key.kind == "release" or answer_invitation(session, key):
            return
        session.notify("")
        if way in STEPS:
            self._selected = (self._selected + STEPS[way]) % len(self._rows)
        elif way in TURNS and (choices := self._choices(row)):
            at = choices.index(self._variant(row))
            self._variants[row] = choices[(at + TURNS[way]) % len(choices)]
        elif key.kind != "press":
            return
        elif action == "quit" or (key.name, action) == ("q", ""):
            session.pop()
        elif key.name in ("enter", "space", *DIGITS[: len(self._rows)]):
            self._selected = int(key.name) - 1 if key.name.isdigit() else self._selected
            self._open(self._rows[self._selected])
        elif key.name in (OPTIONS_KEY, "tab") and (options := self._settable(row)):
            preferred = session.settings.games[row]
            self._options[row] = {
                k: v for k, v in preferred.items() if k != "mode"
            } | self._options[row]
            mode = self._variant(row)
            session.push(OptionsScene(session, row, mode, options, self._options[row]))
        elif key.name == CONTINUE_KEY and row in MODES:
            self._progress.fetch_saved(row, self._variant(row), self._continue)
        self.resume()

    def _open(self, row: str) -> None:
        session = self.session
        if row in self._screens:
            self._variants = {DAILY: self._variants[DAILY]} if row == "settings" else self._variants
            session.push(self._screens[row][0](session))
            return
        try:
            config = self._config(row)
            if (plugin := catalog.PLUGINS.get(config.setup.game)) and plugin.problem:
                raise BadInput(f"{plugin.name} is broken")
            session.push(game_scene(session, config))
        except BadInput as error:
            session.notify(f"Sorry, {error}")

    def _continue(self, saved: SavedRun, is_seeded: bool) -> None:
        session, setup = self.session, saved.run.setup
        if session.scenes[-1:] == [self]:
            config = configure(setup.game, session.settings)._replace(
                setup=setup, is_seeded=is_seeded
            )
            session.push(game_scene(session, config))

    def resume(self) -> None:
        self._last_key = self.session.now
        self._show_preview()

    def _show_preview(self) -> None:
        row = self._rows[self._selected]
        self._previewed = self._previewed if row in self._screens else row
        config = self._config(self._previewed)
        self._preview = self._preview_of(config)
        self._progress.want(config.table()[0])
        self.deadline = self.session.now

    def _preview_of(self, config: GameConfig) -> Preview:
        if (shows := config.setup[:2]) not in self._previews:
            self._previews[shows] = Preview(*shows, is_shared=bool(self.session.services.lobby))
        return self._previews[shows]

    def update(self) -> None:
        session, now = self.session, self.session.now
        self._is_moving = now - self._last_key < PREVIEW_SECONDS and not session.is_server_busy
        if self._is_moving:
            self.deadline = self._preview.advance(now)
        else:
            self.deadline = now + IDLE_SECONDS if session.services.lobby else None

    def interrupt(self, resumes: bool) -> None:
        self.deadline, self._is_moving = None, False

    def draw(self) -> Frame:
        session, page, lobby = self.session, self._page, self.session.services.lobby
        if not page or page.made_for != (session.canvas_size, session.blocks):
            page = self._page = MenuPage(session.canvas_size, session.blocks, self._rows)
        online = f"{max(1, lobby.population)} online" if lobby else ""
        minutes = session.services.day_left() // 60 * (self._rows[self._selected] == DAILY)
        choices = self._selected, *self._variants.items(), self._progress.version, minutes
        if (state := (page, choices, session.settings)) != self._drawn:
            self._drawn, self._footer = state, None
            self._draw_page(page)
        if (footer := (f"You are {session.name}", online)) != self._footer:
            self._footer = footer
            page.show_footer(*footer)
        self._draw_preview(page)
        frame = Frame(page.canvas)
        notice_line(frame, session.notice)
        show_invitation(session, frame)
        return frame

    def _draw_preview(self, page: MenuPage) -> None:
        """One that has stopped for this player stays as it is, though it moves on for others."""
        preview, is_plain = self._preview, self.session.is_plain
        if not self._picture or self._picture_for != (preview, page, is_plain):
            self._picture = preview.picture(page.preview, page.blocks, is_plain)
            self._picture_for, self._picture_version = (preview, page, is_plain), None
        if self._is_moving or self._picture_version is None:
            self._picture_version = self._picture.show(page.preview, self._picture_version)

    def _draw_page(self, page: MenuPage) -> None:
        session, row, progress = self.session, self._rows[self._selected], self._progress
        items = [Item(each, self._variant(each), _icon(each)) for each in self._rows]
        page.show_items(items, self._selected, has_corner=bool(session.services.lobby))
        hints = [("↑↓", "choose"), ("←→", "mode"), ("enter", "play")]
        hints += [(OPTIONS_KEY, "options")] * bool(self._settable(row))
        status: list[Line] = []
        choices = self._choices(row)
        if row in self._screens:
            about, marks = self._screens[row][1], []
        elif row == DAILY:
            about, status = progress.about_daily(self._variant(row))
            marks = ["●" * progress.has_done_daily(game) for game in choices]
        else:
            about, status = progress.about(self._config(row), CONTINUE_KEY)
            marks = ["•" * bool(progress.saved_slots(row, mode)) for mode in choices]
        chosen = choices.index(self._variant(row)) if choices else 0
        hints.append((session.settings.keys["quit"][0], "quit"))
        page.show_choices(list(zip(choices, marks, strict=True)), chosen, about, tuple(hints))
        page.show_status(status)


def _icon(row: str) -> tuple[str, str, str]:
    if row not in MODES:
        return decoration.__file__, "art.txt", row
    sheet = catalog.GAMES[row].icon
    return (*sheet, "icon") if sheet else (decoration.__file__, "art.txt", "game")
