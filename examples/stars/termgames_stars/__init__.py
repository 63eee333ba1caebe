from typing import TYPE_CHECKING

from termgames.api import Listing, Mode, Rooms, Rules

from .core import Stars, Tuning, bot, pilot

if TYPE_CHECKING:
    from .view import StarsView


def view_for(game: Stars) -> "type[StarsView]":
    from .view import StarsView

    return StarsView


CLASSIC = Mode(
    name="classic",
    blurb="Catch five falling stars.",
    help=("Be under each star when it lands.",),
    rules=lambda: Rules(Stars, [Tuning()], pilot, bot),
    view=view_for,
    hints=((("left", "right"), "move"), (("down",), "stop")),
    holds=("left", "right"),
    stops=("down",),
    rooms=Rooms("contest", seats=2, crowd=2),
)
LISTING = Listing("stars", (CLASSIC,))
