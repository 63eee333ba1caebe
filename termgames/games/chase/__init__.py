"""The chase."""

from termgames.engine.game import DIRECTIONS
from termgames.engine.listing import Listing, Mode

_CLASSIC = Mode(
    name="classic",
    blurb="Catch the monster, as often as a minute allows.",
    help=(
        "Catch the monster as often as you can in a minute.",
        "Each catch sends you back to the centre.",
    ),
    core="classic:Classic",
    tuning="classic:ClassicTuning",
    view="view:ClassicView",
    pilot="pilot:classic_pilot",
    hints=((DIRECTIONS, "run"), (("jump",), "stop")),
    holds=DIRECTIONS,
    stops=("jump",),
)

LISTING = Listing(
    name="chase",
    package=__name__,
    modes=(
        _CLASSIC._replace(
            name="hunt",
            blurb="Waves of monsters, and one that hunts you.",
            help=(
                "Each catch adds time. Quick catches build a combo.",
                "",
                "oo  The slime wanders.",
                "^^  The hare runs from you: corner it.",
                "><  The bat rests, and then dashes.",
                "xx  The skull hunts you, and steals your time.",
            ),
            core="hunt:Hunt",
            tuning="hunt:HuntTuning",
            view="view:HuntView",
            pilot="pilot:hunt_pilot",
        ),
        _CLASSIC,
    ),
)
