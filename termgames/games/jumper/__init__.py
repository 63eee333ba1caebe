"""The jumper."""

from termgames.engine.listing import Listing, Mode

LISTING = Listing(
    name="jumper",
    package=__name__,
    modes=(
        Mode(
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
            core="climb:Climb",
            tuning="tower:ClimbTuning",
            view="view.climb:ClimbView",
            pilot="pilot:ClimbPilot",
            hints=(
                (("left", "right"), "run"),
                (("jump",), "leap"),
                (("up",), "hop"),
                (("down",), "stop"),
            ),
            holds=("left", "right"),
            stops=("down", "up"),
        ),
        Mode(
            name="classic",
            blurb="Sixty seconds of coins and double jumps.",
            help=(
                "Collect coins for sixty seconds.",
                "",
                "A jump carries you the way that you face.",
                "Jump again at the top to go twice as high:",
                "the gems up there are worth three coins.",
            ),
            core="classic:Classic",
            tuning="classic:ClassicTuning",
            view="view.classic:ClassicView",
            pilot="pilot:classic_pilot",
            hints=((("left", "right"), "run"), (("jump",), "jump"), (("down",), "stop")),
            holds=("left", "right"),
            stops=("down",),
        ),
    ),
)
