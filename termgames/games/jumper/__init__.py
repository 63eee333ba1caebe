"""The jumper."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.api import Listing, Mode, Rules

if TYPE_CHECKING:
    from termgames.api.view import View
    from termgames.games.jumper.classic import Classic
    from termgames.games.jumper.climb import Climb


def _climb() -> Rules[Climb]:
    from termgames.games.jumper import climb, pilot, tower

    return Rules(climb.Climb, [tower.ClimbTuning()], pilot.ClimbPilot)


def _classic() -> Rules[Classic]:
    from termgames.games.jumper import classic, pilot

    return Rules(classic.Classic, [classic.ClassicTuning()], pilot.classic_pilot)


def _climb_view(_: Climb) -> type[View[Climb]]:
    from termgames.games.jumper.view import climb

    return climb.ClimbView


def _classic_view(_: Classic) -> type[View[Classic]]:
    from termgames.games.jumper.view import classic

    return classic.ClassicView


_RUN, _STOP = (("left", "right"), "run"), (("down",), "stop")
CLIMB = Mode(
    name="climb",
    blurb="An endless tower, and lava on the rise.",
    help=(
        "Climb away from the lava. Jump again in the air",
        "to go twice as high. Down stops you, even in the air.",
        "",
        "Platforms let you through from below. After a",
        "landing you stop at the edge: press again to step off.",
        "/\\/\\ throws you high, <==> moves, and :::: crumbles.",
    ),
    rules=_climb,
    view=_climb_view,
    hints=(_RUN, (("jump",), "leap"), (("up",), "hop"), _STOP),
    holds=("left", "right"),
    stops=("down", "up"),
)
CLASSIC = Mode(
    name="classic",
    blurb="Sixty seconds of coins and double jumps.",
    help=(
        "Collect coins for sixty seconds.",
        "",
        "A jump carries you the way that you face.",
        "Jump again at the top to go twice as high:",
        "the gems up there are worth three coins.",
    ),
    rules=_classic,
    view=_classic_view,
    hints=(_RUN, (("jump",), "jump"), _STOP),
    holds=("left", "right"),
    stops=("down",),
)
LISTING = Listing("jumper", (CLIMB, CLASSIC))
