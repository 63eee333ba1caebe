"""One run's dealings with the disk: its save, and its score."""

import os
from collections.abc import Callable

from termgames.app import daily, outcome, records
from termgames.app.config import GameConfig
from termgames.app.fairness import Fairness
from termgames.app.outcome import Outcome
from termgames.app.records import Records
from termgames.app.session import Session
from termgames.engine.match import Match
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.storage.store import Result, SavedRun, StorageError

CHECKPOINT_SECONDS = 10


class RunStore:
    """A run that cannot be resumed, such as a guest's, is scored where another would be saved.

    A daily's one ranked attempt is both saved and scored, so that leaving it does not undo it.
    """

    def __init__(
        self,
        session: Session,
        config: GameConfig,
        seat: int = 0,
        found: Records = Records(),  # noqa: B008 (it is immutable)
        token: str = "",
    ) -> None:
        self._session, self._owner, self._seat = session, session.services.owner, seat
        saved, self._found = found.saved, found
        self.config = config = config._replace(setup=saved.run.setup) if saved else config
        self.is_resumable = not session.services.is_guest and config.room is None
        self.fairness = Fairness(saved.run.fairness if saved else {})
        self.fairness.is_practice |= config.is_seeded or (not saved and self._has_tried_daily())
        self.outcome, self.outcome_at = Outcome(), 0.0
        self._token = saved.token if saved else token or _new_token()
        self._stored_ticks = self._checkpoint = saved.run.ticks if saved else 0
        self._stored_score: int | None = None if self._is_ranked_daily else 0
        self._is_closed = False
        self.note = self._note()  # for the score line

    def _has_tried_daily(self) -> bool:
        setup, tried = self.config.setup, {each[:2] for each in self._found.dailies}
        return self.config.is_daily and (daily.day_of(setup), setup.game) in tried

    @property
    def _is_ranked_daily(self) -> bool:
        return self.config.is_daily and not self.fairness.is_practice

    def _note(self) -> str:
        best = self._found.best
        if self.fairness.is_practice:
            return "Practice"
        if not self.config.is_daily:
            return f"Best {best}" if best else ""
        if (day := daily.day_of(self.config.setup)) != self._session.services.today():
            return f"Daily {day}"
        return f"Today {best}" if best else "Daily"

    def look_up(self, wants_saved: bool, then: Callable[[Records], None]) -> None:
        config, owner, name = self.config, self._owner, self._session.name
        table, slot = config.table()[0], config.slot if wants_saved and self.is_resumable else None
        has_marks = catalog.mode_of(config.setup).has_marks
        newer = slot and self._session.unsaved.get((owner, slot))  # a read goes past waiting writes

        def take(found: Records) -> None:
            then(found._replace(saved=newer[0]) if newer else found)

        self._session.ask(
            lambda store: records.look_up(store, table, slot, owner, name, has_marks),
            take,
            lambda _: take(Records()),
        )

    def checkpoint(self, match: Match) -> None:
        """Call during play, so that a crash of the program loses little."""
        is_due = match.game.ticks - self._checkpoint >= CHECKPOINT_SECONDS * match.game.tick_rate
        if is_due or self._stored_score is None:
            self._checkpoint = match.game.ticks
            self.save(match)

    def save(self, match: Match) -> None:
        if self._is_closed or not match.game.ticks:
            return
        token, owner, slot = self._token, self._owner, self.config.slot
        if self.is_resumable:
            run, known = self._run(match), self._stored_ticks
            self._stored_ticks, done = run.ticks, self._expect(SavedRun(token, run))
            self._session.ask(
                lambda store: store.save(token, owner, slot, run, known), done, key=token
            )
        score = match.game.final_score(self._seat)
        if (self._is_ranked_daily or not self.is_resumable) and score != self._stored_score:
            self._stored_score, result = score, self._result(score, "over", None)
            self._session.ask(lambda store: store.record(result), key=(token, "score"))
        if self._is_ranked_daily:
            self._share(f"{score} so far")

    def finish(self, match: Match) -> None:
        """Count the run as it stands, once."""
        if self._is_closed:
            return
        self._is_closed, run, status = True, self._run(match), match.game.status
        result = self._result(run.score, "over" if status == "playing" else status, run)
        by_player, is_daily = self._session.services.lobby is not None, self._is_ranked_daily

        done = self._expect(None)

        def show(found: Outcome) -> None:
            done(found)
            self.outcome, self.outcome_at = found, self._session.now
            if is_daily and found.rank:
                self._share(f"{run.score}, {found.rank}")

        def fail(error: Exception) -> None:
            is_retried = isinstance(error, StorageError) and error.is_transient
            self.outcome = Outcome("Not saved yet. Trying again..." if is_retried else "Not saved.")

        if is_daily:
            self._share(str(run.score))
        self._session.ask(
            lambda store: outcome.record(store, result, by_player),
            show,
            fail,
            (self._token, "score"),
        )

    def become_practice(self, match: Match, reason: str) -> None:
        """If its score stands in a ranked table, the rest of it is a new run."""
        if self._is_ranked_daily:
            self.finish(match)
        if self._is_closed:
            self._token, self._is_closed = _new_token(), False
        self.fairness.is_practice, self.note, self._stored_score = True, "Practice", -1
        self._session.notify(f"{reason}: this run is now practice.")

    def abandon(self, match: Match) -> None:
        if self._is_ranked_daily and match.game.ticks:
            self.finish(match)
        elif not self._is_closed:
            self._is_closed, token, known = True, self._token, self._stored_ticks
            self._session.ask(
                lambda store: store.discard(token, known), self._expect(None), key=token
            )

    def _expect(self, saved: SavedRun | None) -> Callable[[object], None]:
        """Note what a write will leave in the run's slot. Call the result once it is done."""
        unsaved, key, expected = self._session.unsaved, (self._owner, self.config.slot), (saved,)
        if self.is_resumable:
            unsaved[key] = expected

        def done(_: object) -> None:
            if unsaved.get(key) is expected:
                del unsaved[key]

        return done

    def _run(self, match: Match) -> Run:
        return match.run(self._seat, self._session.name)._replace(fairness=self.fairness.saved())

    def _result(self, score: int, status: str, run: Run | None) -> Result:
        table, label = self.config.table(self.fairness.is_practice)
        who = self._owner, self._session.name
        return Result(self._token, table, label, *who, score, status, run, run is not None)

    def _share(self, result: str) -> None:
        """A line to paste into a chat, which is printed when the player leaves."""
        setup = self.config.setup
        day, twist = daily.day_of(setup), daily.twist_of(setup)
        days = daily.streak({day, *(each.day for each in self._found.dailies)}, day)
        title = f"termgames {setup.game} daily {day}" + f" ({twist})" * bool(twist)
        self._session.farewells[title] = f"{title}: {result}" + f", {days} days running" * (
            days > 1
        )


def remember_mode(session: Session, game: str, mode: str) -> None:
    """For the menu to offer first."""
    session.last_modes[game], owner = mode, session.services.owner
    if not session.services.is_guest:
        session.ask(lambda store: store.set_last_mode(owner, game, mode))


def _new_token() -> str:
    return os.urandom(12).hex()
