"""One run's dealings with the disk: its save, and its score."""

import os
from collections.abc import Callable
from typing import NamedTuple

from termgames.app.config import GameConfig
from termgames.app.fairness import Fairness
from termgames.app.session import Session
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.storage.store import GUEST, Entry, Result, SavedRun, Standing, StorageError, Store

CHECKPOINT_SECONDS = 10


class Outcome(NamedTuple):
    """For the result card."""

    standing: str = ""
    target: str = ""
    best_at: float = 0.0  # when it was found to be a new best, if it is one


class RunStore:
    """A run that cannot be resumed, such as a guest's, is scored where another would be saved."""

    def __init__(
        self, session: Session, config: GameConfig, seat: int = 0, saved: SavedRun | None = None
    ) -> None:
        self._session, self._owner, self._seat = session, session.services.owner, seat
        self.config = config._replace(setup=saved.run.setup) if saved else config
        self.is_resumable = not (session.services.is_guest or config.setup.shared)
        self.fairness = Fairness(saved.run.fairness if saved else {})
        self.fairness.is_practice |= config.is_seeded
        self.note = ""  # for the score line
        self.outcome = Outcome()
        self._token = saved.token if saved else _new_token()
        self._stored_ticks = self._checkpoint = saved.run.ticks if saved else 0
        self._stored_score = 0
        self._is_closed = False

    def fetch_best(self) -> None:
        table, label = self.config.table(self.fairness.is_practice)
        word = self.note = {"practice": "Practice", "daily": "Daily"}.get(table.kind, "")

        def show(best: int) -> None:
            if best and self.note == word:
                self.note = f"{'Today' if word else 'Best'} {best}"

        if table.kind == "daily" and table.variant != self._session.services.today():
            self.note = label.capitalize()
        elif table.kind != "practice":
            self._session.ask(lambda store: store.best(table), show)

    def fetch_saved(self, then: Callable[[SavedRun | None], None]) -> None:
        owner, slot = self._owner, self.config.slot
        self._session.ask(lambda store: store.saved(owner, slot), then, lambda _: then(None))

    def checkpoint(self, match: Match) -> None:
        """Call during play, so that a crash of the program loses little."""
        if match.game.ticks - self._checkpoint >= CHECKPOINT_SECONDS * match.game.tick_rate:
            self._checkpoint = match.game.ticks
            self.save(match)

    def save(self, match: Match) -> None:
        if self._is_closed or not match.game.ticks:
            return
        if self.is_resumable:
            run, known = self._run(match), self._stored_ticks
            token, owner, slot, self._stored_ticks = (
                self._token,
                self._owner,
                self.config.slot,
                run.ticks,
            )
            self._session.ask(lambda store: store.save(token, owner, slot, run, known), key=token)
        elif (score := match.game.final_score(self._seat)) != self._stored_score:
            self._stored_score = score
            self._record(score, "over", None)

    def finish(self, match: Match) -> None:
        """Count the run as it stands, once."""
        if not self._is_closed:
            self._is_closed, run, status = True, self._run(match), match.game.status
            self._record(run.score, "over" if status == "playing" else status, run)

    def become_practice(self, reason: str) -> None:
        """If it has been counted, the rest of it is a new run."""
        if self._is_closed:
            self._token, self._is_closed = _new_token(), False
        self.fairness.is_practice, self.note, self._stored_score = True, "Practice", -1
        self._session.notify(f"{reason}: this run is now practice.")

    def discard(self) -> None:
        if not self._is_closed:
            self._is_closed, token, known = True, self._token, self._stored_ticks
            self._session.ask(lambda store: store.discard(token, known), key=token)

    def _run(self, match: Match) -> Run:
        return match.run(self._seat, self._session.name)._replace(fairness=self.fairness.saved())

    def _record(self, score: int, status: str, run: Run | None) -> None:
        table, label = self.config.table(self.fairness.is_practice)
        who = self._owner, self._session.name
        result = Result(self._token, table, label, *who, score, status, run, run is not None)

        def record(store: Store) -> tuple[int | None, Standing | None, Entry | None]:
            own_best = None if result.owner == GUEST else store.best(table, result.owner)
            return own_best, store.record(result), store.next_above(table, score, result.token)

        def show(found: tuple[int | None, Standing | None, Entry | None]) -> None:
            own_best, standing, above = found
            if not standing:
                self.outcome = Outcome("This run was counted in another terminal.")
            elif table.kind == "practice" or standing.is_over_quota:
                self.outcome = Outcome("Practice: not ranked")
            else:
                is_best = score > 0 and (
                    standing.rank == 1 or (own_best is not None and score > own_best)
                )
                rank = f"{'A new best!  ' * is_best}Rank {standing.rank} of {standing.runs}"
                target = f"{above.score + 1 - score} more to pass {above.player}" if above else ""
                if above and above.player == result.player:
                    target = f"{above.score + 1 - score} more for the next rank"
                self.outcome = Outcome(rank, target, self._session.now * is_best)

        def fail(error: Exception) -> None:
            is_retried = isinstance(error, StorageError) and error.is_transient
            self.outcome = Outcome("Not saved yet. Trying again..." if is_retried else "Not saved.")

        if run:
            self._session.ask(record, show, fail, self._token)
        else:
            self._session.ask(lambda store: store.record(result), key=self._token)


def _new_token() -> str:
    return os.urandom(12).hex()
