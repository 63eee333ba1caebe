"""What the menu says of a player's progress: saved runs, bests, medals and dailies."""

from collections.abc import Callable

from termgames.app import daily
from termgames.app.config import GameConfig
from termgames.app.outcome import MEDAL_INKS, MEDALS, medal_scores, medals_won
from termgames.app.session import Session
from termgames.app.widgets import Line
from termgames.games import catalog
from termgames.storage.store import Daily, SavedRun, Slot, Store, Table


class Progress:
    def __init__(self, session: Session, on_loaded: Callable[[], None]) -> None:
        self._session, self._on_loaded = session, on_loaded
        self.version = 0  # which rises when more is known
        self._slots: set[Slot] = set()
        self._dailies: list[Daily] = []
        self._bests: dict[Table, int] = {}

    def refresh(self) -> None:
        session, self._bests = self._session, {}
        owner, name = session.services.owner, session.name

        def read(store: Store) -> tuple[set[Slot], list[Daily], dict[str, str]]:
            return store.slots(owner), store.dailies(owner, name), store.last_modes(owner)

        def take(found: tuple[set[Slot], list[Daily], dict[str, str]]) -> None:
            self._slots, self._dailies, self.version = *found[:2], self.version + 1
            session.last_modes = found[2] | session.last_modes
            self._on_loaded()

        session.ask(read, take)

    def want(self, table: Table) -> None:
        """Look up the player's best in a table."""
        if table in self._bests:
            return
        session, self._bests[table] = self._session, 0
        owner, name, is_guest = session.services.owner, session.name, session.services.is_guest

        def read(store: Store) -> int:
            if not is_guest:
                return store.best(table, owner)
            return placing.best.score if (placing := store.placing(table, owner, name)) else 0

        def take(best: int) -> None:
            self._bests[table], self.version = best, self.version + 1

        session.ask(read, take)

    def saved_slots(self, game: str, mode: str) -> list[Slot]:
        return sorted(slot for slot in self._slots if slot[:2] == (game, mode))

    def fetch_saved(self, game: str, mode: str, then: Callable[[SavedRun, bool], None]) -> None:
        """Calls back with one of a mode's saved runs, if it has any, and whether it was seeded."""
        owner = self._session.services.owner
        if slots := self.saved_slots(game, mode):
            is_seeded = '"seed":' in slots[0].variant
            self._session.ask(
                lambda store: store.saved(owner, slots[0]),
                lambda saved: then(saved, is_seeded) if saved else None,
            )

    def about(self, config: GameConfig, continue_key: str) -> tuple[str, list[Line]]:
        """A line about a game, and its status."""
        about, (table, label) = catalog.mode_of(config.setup).blurb, config.table()
        if config.room is None and config.slot in self._slots:
            about = "Your saved run is waiting."
        elif self.saved_slots(table.game, table.mode):
            about = f"A run with other options is saved: press {continue_key}."
        best, needed = self._bests.get(table, 0), medal_scores(table)
        won = medals_won(table, best)
        status = [(f"Best {best}", "bright")] * bool(best)
        status += [(f"● {MEDALS[won - 1]}", MEDAL_INKS[won - 1])] * bool(won)
        if won < len(needed):
            status.append((f"{MEDALS[won].capitalize()} at {needed[won]}", "dim"))
        return about, status + [(label, "teal")] * bool(table.variant)

    def has_done_daily(self, game: str) -> bool:
        return any(each[:2] == (self._session.services.today(), game) for each in self._dailies)

    def about_daily(self, game: str) -> tuple[str, list[Line]]:
        services = self._session.services
        today, minutes = services.today(), services.day_left() // 60
        twist = daily.twist_on(game, today)
        about = f"Today: {twist.name}. One attempt counts." if twist else "One attempt counts."
        if Slot(game, "", "daily") in self._slots:
            about = "Your saved run is waiting."
        elif scores := [each.score for each in self._dailies if each[:2] == (today, game)]:
            about = f"Done: {scores[-1]}. Now race the leader's ghost."
        days = daily.streak({each.day for each in self._dailies}, today)
        next_in = f"Next in {minutes // 60}h {minutes % 60:02}m"
        return about, [(f"Streak {days}", "bright" if days else "dim"), (next_in, "dim")]
