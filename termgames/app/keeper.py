"""Looks after one run: records it, saves it, restores it, and counts it once."""

import os
from collections.abc import Callable
from functools import partial

from termgames.app.choice import Choice
from termgames.app.session import Session
from termgames.engine.errors import BadInput
from termgames.engine.game import Actions, Game
from termgames.engine.match import Playback, Recorder
from termgames.engine.run import MAX_TICKS, Run
from termgames.games import catalog
from termgames.storage import saves, scores

CHECKPOINT_SECONDS = 10
RESTORE_TICKS = 1000  # at a time, so that a long run holds nobody else up
# A dead link looks like a player who has let go of the keys, and the game would soon be lost. So
# a server checks the link, and saves a run only as far as its player is known to have seen.
CHECK_SECONDS = 1.0
DOUBT_SECONDS = 0.5  # without an answer, after which the latest ticks count as unseen
STALL_SECONDS = 2.0  # after which the game pauses, and goes back to what was seen


def new_token() -> str:
    return os.urandom(12).hex()


class Keeper:
    def __init__(
        self, session: Session, choice: Choice, game: Game, on_rewind: Callable[[], None]
    ) -> None:
        """`on_rewind` is called when `restore_some` has work to do again."""
        self._session, self._services, self._on_rewind = session, session.services, on_rewind
        self._choice, self._table, self.slot = choice, choice.table, choice.slot
        self.game = game
        self.note = "Daily" if choice.day else ""  # for the score line
        self.outcome = ""  # for the game-over card
        self._token = new_token()
        self._recorder = Recorder(Run(choice.setup))
        self._restoring: tuple[str, Playback] | None = None
        self._seen = (0, 0)  # ticks and score
        self._saved_ticks = 0
        self._next_check = 0.0
        self._unanswered_since: float | None = None
        self._is_settled = False  # counted or abandoned

    def open(self, on_lookup: Callable[[], None] | None) -> None:
        """Fetch the best score; and with `on_lookup`, the saved run, for `restore_some`."""

        def show_best(best: int) -> None:
            self.note = f"{'Today' if self.note else 'Best'} {best}" if best else self.note

        def found(saved: tuple[str, Run] | None) -> None:
            try:
                if saved:
                    self._restoring = saved[0], Playback(saved[1], catalog.start(saved[1].setup))
            except BadInput as error:
                self._session.notice = f"The saved run cannot be opened: {error}"
            assert on_lookup
            on_lookup()

        self._session.ask(partial(scores.best, table=self._table), show_best)
        if on_lookup and self._services.is_guest:
            on_lookup()
        elif on_lookup:
            job = partial(saves.latest, owner=self._services.owner, slot=self.slot)
            self._session.ask(job, found, otherwise=on_lookup)

    @property
    def is_restoring(self) -> bool:
        return self._restoring is not None

    def forgo_restoring(self) -> bool:
        """Leave the saved run for another time. Returns whether there was one."""
        found, self._restoring = self.is_restoring, None
        return found

    def restore_some(self) -> bool:
        """Rerun a part of the saved run. Returns whether `game` is now ready to play."""
        if self._restoring:
            token, playback = self._restoring
            playback.play_to(playback.game.ticks + RESTORE_TICKS)
            if not playback.finished:
                return False
            if playback.game.status == "playing":
                self._token, self.game = token, playback.game
                self._recorder, self._unanswered_since = Recorder(playback.run), None
                if (table := self._choice._replace(setup=playback.run.setup).table) != self._table:
                    self._table, self.note = table, table.variant.capitalize()  # an earlier day's
                self._saved_ticks, self._seen = self.game.ticks, (self.game.ticks, self.game.score)
            self._restoring = None
        return True

    def step(self, presses: Actions, held: Actions) -> None:
        game = self.game
        game.ticks += 1
        game.tick(presses, held)
        self._recorder.note(game.ticks, presses, held)
        is_full = game.ticks >= MAX_TICKS or (
            presses and len(self._recorder) >= self._services.max_inputs
        )
        if is_full and game.status == "playing":
            game.status = "over"
            self._session.notice = "This run is as long as a run can be, so it ends here."

    def tend(self, now: float) -> bool:
        """Call during play. Returns false when the player seems to be gone."""
        if self.game.ticks - self._saved_ticks >= CHECKPOINT_SECONDS * self.game.tick_rate:
            self.save()
        if self._unanswered_since is not None:
            return now - self._unanswered_since < STALL_SECONDS
        if self._services.confirm and now >= self._next_check:
            self._next_check = now + CHECK_SECONDS
            self._check_link()
        return True

    def finish(self) -> None:
        """The game has ended. It counts once the player is known to have seen that."""
        if self._services.confirm:
            self._check_link()
        else:
            self.confirmed()

    def _check_link(self) -> None:
        assert self._services.confirm
        self._unanswered_since = self._unanswered_since or self._session.now
        game, asked = self.game, self._session.now
        seen = (game.ticks, game.score)

        def answered() -> None:
            if game is not self.game or self._restoring or self._is_settled:
                return
            if self._session.now - asked < STALL_SECONDS:
                self.confirmed(seen)
                return
            self.save()
            run = self._recorder.run(*self._seen)
            self._restoring = self._token, Playback(run, catalog.start(run.setup))
            self._on_rewind()

        self._services.confirm(answered)

    def confirmed(self, seen: tuple[int, int] | None = None) -> None:
        """The player has seen the game this far; by default, to now."""
        game = self.game
        self._seen, self._unanswered_since = max(self._seen, seen or (game.ticks, game.score)), None
        if game.status != "playing" and self._seen[0] == game.ticks and not self._is_settled:
            self._is_settled = True
            name = self._session.name
            run = self._recorder.run(game.ticks, game.score, name)
            owner = self._services.owner
            result = scores.Result(
                self._token, self._table, owner, name, game.score, game.status, run
            )
            job = partial(scores.record, result=result, quota=self._services.quota)
            self._session.ask(
                job, self._show_standing, partial(setattr, self, "outcome", "Not saved.")
            )

    def _show_standing(self, standing: scores.Standing | None) -> None:
        if not standing:
            self.outcome = "This run was counted in another terminal."
        else:
            praise = "A new best!  " if standing.rank == 1 and self.game.score else ""
            self.outcome = f"{praise}Rank {standing.rank} of {standing.runs}"

    def save(self) -> None:
        since = self._unanswered_since
        in_doubt = since is not None and self._session.now - since > DOUBT_SECONDS
        is_unseen = in_doubt or self.game.status != "playing"
        ticks, score = self._seen if is_unseen else (self.game.ticks, self.game.score)
        if ticks != self._saved_ticks and not self._is_settled and not self._services.is_guest:
            known, self._saved_ticks = self._saved_ticks, ticks
            run, services = self._recorder.run(ticks, score), self._services
            details = (self._token, services.owner, self.slot, run, services.quota, known)
            self._session.ask(lambda database: saves.save(database, *details))

    def close(self) -> None:
        if self._services.is_guest:
            self.confirmed()  # there is no coming back to it
        self.save()
        self._is_settled = True

    def abandon(self) -> None:
        if not self._is_settled:
            self._is_settled = True
            self._session.ask(partial(saves.discard, token=self._token, known=self._saved_ticks))
