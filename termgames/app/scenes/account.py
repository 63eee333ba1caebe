"""A player's account on a server: its keys, linking another, and deleting it."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from termgames.app.account_commands import day
from termgames.app.decoration import sheet
from termgames.app.scenes.dialog import GAP, SPOT, Dialog, Prompt
from termgames.app.scenes.lists import ListScene
from termgames.app.session import Session
from termgames.app.widgets import Line
from termgames.engine.errors import counted
from termgames.storage.accounts import (
    CODE_MINUTES,
    DELETED_MESSAGE,
    REMOVED_MESSAGE,
    AccountKey,
    linked_message,
)
from termgames.storage.store import Job, Store, T
from termgames.terminal.canvas import Canvas
from termgames.terminal.keys import Key

POLL_SECONDS = 2  # between looks at whether a code has been used
ABOUT = (
    "Your SSH key is your account.",
    "Link each of your machines, and",
    "you have one name and one set of",
    "scores and saved runs on them all.",
)


class AccountScene(ListScene):
    title, ink = "Account", "purple"
    hints = (("↑↓", "choose"), ("enter", "select"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._key = session.services.key
        self._keys: list[AccountKey] = []
        self._is_waiting = False  # for a change, which a second Enter must not ask for again

    def enter(self) -> None:
        self.session.ask(lambda store: store.accounts.keys(self._key), self._show)

    def _show(self, keys: list[AccountKey]) -> None:
        self._keys = keys
        self.selected = min(self.selected, len(self.rows()) - 1)

    def subtitle(self) -> str:
        count = len(self._keys)
        return self.session.name + (f", with {counted(count, 'key')}" if count else "")

    def draw_feature(self, canvas: Canvas) -> int:
        if not self.session.blocks or canvas.width < 64 or canvas.height < 16:
            return 0
        picture = sheet().get("key", 8)
        x = (canvas.width - picture.width - 4 - max(map(len, ABOUT))) // 2
        picture.draw(canvas, x, 2)
        for y, line in enumerate(ABOUT, 1):
            canvas.text(x + picture.width + 4, y, line, "dim")
        return 7

    def _choices(self) -> list[tuple[str, Callable[[], None]]]:
        return [
            ("Get a code to link another machine", self._get_code),
            ("Enter a code from another machine", self._ask_for_code),
            *((self._describe(key), partial(self._ask_to_remove, key)) for key in self._keys),
            ("Delete this account", self._ask_to_delete),
        ]

    def _describe(self, key: AccountKey) -> str:
        note = "this key" if key.fingerprint == self._key else f"seen {day(key.seen)}"
        shown, room = key.fingerprint, self.columns - len("Remove   seen 2000-01-01")
        if len(shown) > room:
            shown = shown[: room - 3] + "..."
        return f"{'Remove' if len(self._keys) > 1 else 'Key'} {shown}  {note}"

    def rows(self) -> list[str]:
        return [row for row, _ in self._choices()]

    def pick(self) -> None:
        if not self._is_waiting:
            self._choices()[self.selected][1]()

    def _change(self, job: Job[T], then: Callable[[T], object]) -> None:
        def done(value: T) -> None:
            self._is_waiting = False
            then(value)

        if not self._is_waiting:
            self._is_waiting = True
            self.session.ask(job, done, lambda _: setattr(self, "_is_waiting", False))

    def _end(self, farewell: str) -> None:
        self.session.farewells["account"] = farewell
        self.session.close(0)

    def _get_code(self) -> None:
        def job(store: Store) -> tuple[str, int]:
            return store.accounts.new_code(self._key), len(store.accounts.keys(self._key))

        def show(found: tuple[str, int]) -> None:
            if self.session.scenes[-1:] == [self]:
                self.session.push(CodeScene(self.session, *found))

        self._change(job, show)

    def _ask_for_code(self) -> None:
        def link(code: str) -> None:
            self._change(
                lambda store: store.accounts.link(self._key, code),
                lambda name: self._end(linked_message(name)),
            )

        lines = [
            ("Your scores, saved runs and keys move to the account that made the code.", "text"),
            GAP,
            ("Enter only a code that you got yourself, on your other machine.", "orange"),
        ]
        self.session.push(Prompt(self.session, "Enter a code", "purple", lines, link))

    def _ask_to_remove(self, key: AccountKey) -> None:
        def removed(_: None) -> None:
            if is_own:
                self._end(REMOVED_MESSAGE)
            elif self.session.scenes[-1:] == [prompt]:
                self.session.pop()
                self.session.notify("The key is removed")

        if len(self._keys) == 1:
            self.session.notify("An account's last key cannot be removed")
            return
        is_own = key.fingerprint == self._key
        which = "The key that you are using now" if is_own else "This key"
        lines = [(key.fingerprint, "cyan"), GAP, (f"{which} will lose the account.", "text")]
        prompt = self._confirm(
            "Remove a key",
            lines,
            lambda store: store.accounts.remove_key(self._key, key.fingerprint),
            removed,
        )

    def _ask_to_delete(self) -> None:
        lost = "Its scores, replays, saved runs, settings and keys all go."
        self._confirm(
            "Delete this account",
            [(self.session.name, "cyan"), (lost, "text"), GAP, ("This cannot be undone.", "red")],
            lambda store: store.accounts.delete(self._key),
            lambda _: self._end(DELETED_MESSAGE),
        )

    def _confirm(
        self, title: str, lines: list[Line], job: Job[None], then: Callable[[None], object]
    ) -> Prompt:
        """The player must type the title's first word."""
        word = title.split()[0].lower()

        def answer(typed: str) -> None:
            if typed.lower() == word:
                self._change(job, then)
            else:
                self.session.notify(f"Type '{word}', or press Esc")

        asked = [*lines, (f"To go on, type '{word}'.", "dim")]
        self.session.push(prompt := Prompt(self.session, title, "red", asked, answer))
        return prompt


class CodeScene(Dialog):
    """It closes by itself when the code has been used, or is out of date."""

    def __init__(self, session: Session, code: str, keys: int) -> None:
        super().__init__(session, "Link another machine", "purple")
        self._code, self._keys = code, keys
        self._expires = session.now + 60 * CODE_MINUTES
        self.deadline = session.now + POLL_SECONDS

    def lines(self) -> Sequence[Line]:
        minutes = ceil((self._expires - self.session.now) / 60)
        return [
            SPOT,
            GAP,
            ("Enter it there under Account, or run", "text"),
            (f"{self.session.services.ssh_command} link {self._code}", "cyan"),
            GAP,
            (f"It works once, within {counted(minutes, 'minute')}.", "dim"),
            ("Whoever uses it gets your account.", "orange"),
        ]

    def highlight(self) -> str:
        return self._code

    def key(self, key: Key, action: str) -> None:
        if key.kind == "press" and (action == "quit" or key.name in ("escape", "enter")):
            self._close("")

    def update(self) -> None:
        session, self.deadline = self.session, None
        if session.now >= self._expires:
            self._close("The code is out of date")
        else:
            key = session.services.key
            session.ask(lambda store: store.accounts.keys(key), self._look, self._wait)

    def _look(self, keys: list[AccountKey]) -> None:
        if len(keys) > self._keys:
            self._close("The other machine is linked")
        self._wait()

    def _wait(self, _: object = None) -> None:
        self.deadline = self.session.now + POLL_SECONDS

    def _close(self, news: str) -> None:
        if self.session.scenes[-1:] == [self]:
            self.session.pop()
            self.session.notify(news)
