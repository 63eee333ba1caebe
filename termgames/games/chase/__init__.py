"""The chase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.api import DIRECTIONS, Listing, Mode, Rules

if TYPE_CHECKING:
    from termgames.api.view import View
    from termgames.games.chase.classic import Classic
    from termgames.games.chase.hunt import Hunt


def _hunt() -> Rules[Hunt]:
    from termgames.games.chase import hunt, pilot

    return Rules(hunt.Hunt, hunt.TUNINGS, pilot.hunt_pilot)


def _classic() -> Rules[Classic]:
    from termgames.games.chase import classic, pilot

    return Rules(classic.Classic, [classic.ClassicTuning()], pilot.classic_pilot)


def _hunt_view(_: Hunt) -> type[View[Hunt]]:
    from termgames.games.chase import view

    return view.HuntView


def _classic_view(_: Classic) -> type[View[Classic]]:
    from termgames.games.chase import view

    return view.ClassicView


# A key with two directions is a diagonal: the keypad's corners, and vi's y, u, b and n.
_KEYS = {
    "up": ("7", "9", "home", "pgup", "y", "u"),
    "down": ("1", "3", "end", "pgdown", "b", "n"),
    "left": ("7", "1", "home", "end", "y", "b"),
    "right": ("9", "3", "pgup", "pgdown", "u", "n"),
}
_HINTS = ((DIRECTIONS, "run"), (("jump",), "stop"))
HUNT = Mode(
    name="hunt",
    blurb="Waves of monsters, and one that hunts you.",
    help=(
        "Each catch adds time, and a quick combo adds far more.",
        "",
        "The slime is a round blob (oo), and wanders.",
        "The hare has long ears (^^), and flees: corner it.",
        "The bat (><) rests, then spreads its wings and dashes.",
        "The skull (xx) hunts you, and steals your time.",
        "",
        "Take a star (**) to scare the skull, then catch it.",
        "It blinks just before it turns on you again.",
    ),
    rules=_hunt,
    view=_hunt_view,
    hints=_HINTS,
    keys=_KEYS,
    holds=DIRECTIONS,
    stops=("jump",),
)
CLASSIC = Mode(
    name="classic",
    blurb="Catch the monster, as often as a minute allows.",
    help=(
        "Catch the monster as often as you can in a minute.",
        "Each catch sends you back to the centre.",
    ),
    rules=_classic,
    view=_classic_view,
    hints=_HINTS,
    keys=_KEYS,
    holds=DIRECTIONS,
    stops=("jump",),
)
LISTING = Listing("chase", (HUNT, CLASSIC))
