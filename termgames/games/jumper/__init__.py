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

    second = tower.ClimbTuning(
        lava_speed=500, lava_gain=750, lava_leash=200, hardest_storey=90, headroom=16,
        skip_points=4, max_combo=5, surge_ticks=600, burn_ticks=300, safe_ticks=60,
    )  # fmt: skip
    return Rules(climb.Climb, [tower.ClimbTuning(), second], pilot.ClimbPilot)


def _classic() -> Rules[Classic]:
    from termgames.games.jumper import classic, pilot

    second = classic.ClassicTuning(coins=2, headroom=20, max_gems=1, max_combo=5)
    return Rules(classic.Classic, [classic.ClassicTuning(), second], pilot.classic_pilot)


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
        "Climb away from the lava. Jump again in the air to go",
        "twice as high. Down stops you, even in the air.",
        "Skip platforms, jump after jump, for a combo up to x5.",
        "",
        "Springs /\\/\\ throw you, lifts <==> move, and loose",
        "stones :::: crumble. Press again to step off an edge.",
        "",
        "Fall in the lava and it throws you out, on fire.",
        "Touch it again before the fire is out, and you lose.",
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
        "",
        "Each catch raises your combo, up to x5. A jump that",
        "catches nothing ends it.",
    ),
    rules=_classic,
    view=_classic_view,
    hints=(_RUN, (("jump",), "jump"), _STOP),
    holds=("left", "right"),
    stops=("down",),
)
LISTING = Listing("jumper", (CLIMB, CLASSIC), icon=(__file__, "view/sprites.txt"))
