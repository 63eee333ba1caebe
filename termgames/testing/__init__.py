"""The check of a game, for its author: `termgames check GAME`, or `check(GAME)` in a test."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from termgames.engine.errors import BadInput
from termgames.games import catalog
from termgames.games.plugins import explain, quietly
from termgames.testing import listings, rules, views
from termgames.testing.subject import Subject

__all__ = ["check"]

Part = Callable[[Subject], None]
# A stage means nothing unless those before it pass.
STAGES: tuple[dict[str, Part], ...] = (
    {"listing": listings.listing_is_sound},
    {"play": rules.it_plays},
    {"snapshots": rules.snapshots_are_json},
    {"determinism": rules.same_inputs_same_game},
    {"pilots": rules.pilots_only_look},
    {"clone": rules.clones_are_equal_and_separate},
    {
        "reseeding": rules.clones_can_be_reseeded,
        "replay": rules.replays_verify,
        "going back": rules.late_inputs_can_be_put_back,
        "rounds": rules.rounds_end,
        "views": views.views_only_draw,
        "windows": views.every_window_is_filled,
        "themes": views.every_theme_shows_it,
    },
    {"processes": rules.another_process_agrees},
)


class Result(NamedTuple):
    part: str
    fault: str = ""  # where and what, or nothing if the part passed
    error: BaseException | None = None


def results(game: str, quick: bool = False) -> Iterator[Result]:
    """Run the check, part by part. Each stops at its first fault."""
    subject = Subject(catalog.find(game)[0], quick)
    for stage in STAGES:
        has_failed = False
        for name, part in stage.items():
            subject.place = game
            try:
                with quietly():
                    part(subject)
            except (Exception, SystemExit) as error:
                has_failed = True
                yield Result(name, f"{subject.place}: {explain(error)}", error)
            else:
                yield Result(name)
        if has_failed:
            return


def check(game: str, quick: bool = False) -> None:
    """Raises AssertionError if an installed game has faults. `quick` plays and draws less."""
    __tracebackhide__ = True  # for pytest
    if failed := [each for each in results(game, quick) if each.fault]:
        crashes = (each.error for each in failed if not isinstance(each.error, BadInput))
        lines = "\n".join(f"{each.part}: {each.fault}" for each in failed)
        raise AssertionError(lines) from next(crashes, None)
