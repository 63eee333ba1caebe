"""The jumper."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.api import Encoding, Listing, Mode, Rooms, Rules, Twist

if TYPE_CHECKING:
    from termgames.api import View
    from termgames.games.jumper.classic import Classic
    from termgames.games.jumper.race import SharedClimb


def _climb() -> Rules[SharedClimb]:
    from termgames.games.jumper import bot, pilot, race, tower

    second = tower.ClimbTuning(
        lava_speed=500, lava_gain=750, lava_leash=200, hardest_storey=90, headroom=16,
        skip_points=4, max_combo=5, surge_ticks=600, burn_ticks=300, safe_ticks=60,
    )  # fmt: skip
    return Rules(race.SharedClimb, [tower.ClimbTuning(), second], pilot.ClimbPilot, bot.RaceBot)


def _classic() -> Rules[Classic]:
    from termgames.games.jumper import classic, pilot

    second = classic.ClassicTuning(coins=2, headroom=20, max_gems=1, max_combo=5)
    return Rules(classic.Classic, [classic.ClassicTuning(), second], pilot.classic_pilot)


def _climb_view(game: SharedClimb) -> type[View[SharedClimb]]:
    from termgames.games.jumper.view import climb, race

    return race.RaceView if game.racers else climb.ClimbView


def _classic_view(_: Classic) -> type[View[Classic]]:
    from termgames.games.jumper.view import classic

    return classic.ClassicView


def _climb_encoding(game: SharedClimb) -> Encoding[SharedClimb]:
    from termgames.games.jumper import encoding

    return encoding.ClimbEncoding(game)


def _classic_encoding(game: Classic) -> Encoding[Classic]:
    from termgames.games.jumper import encoding

    return encoding.ClassicEncoding(game)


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
    encoding=_climb_encoding,
    hints=(_RUN, (("jump",), "leap"), (("up",), "hop"), _STOP),
    holds=("left", "right"),
    stops=("down", "up"),
    rooms=Rooms("race", seats=8, crowd=4),
    medals=(700, 1200, 3500),
    has_marks=True,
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
    encoding=_classic_encoding,
    hints=(_RUN, (("jump",), "jump"), _STOP),
    holds=("left", "right"),
    stops=("down",),
    medals=(330, 430, 550),
)
TWISTS = (
    Twist("springs", tuning={"springs": 70}),
    Twist("fast lava", tuning={"lava_speed": 1500, "lava_start": 300}),
    Twist("loose stones", tuning={"crumbling": 100}),
    Twist("coin rush", "classic"),
    Twist("lifts", tuning={"movers": 100}),
    Twist("low gravity", tuning={"gravity": 1, "jump_speed": 11, "max_fall": 12}),
    Twist("narrow ledges", tuning={"widest": 80, "narrowest": 50}),
)
LISTING = Listing("jumper", (CLIMB, CLASSIC), twists=TWISTS, icon=(__file__, "view/sprites.txt"))
