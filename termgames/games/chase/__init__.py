"""The chase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgames.api import DIRECTIONS, PLAYERS, Encoding, Listing, Mode, Rooms, Rules, Twist

if TYPE_CHECKING:
    from termgames.api import View
    from termgames.games.chase.classic import Classic
    from termgames.games.chase.hunt import Hunt


def _hunt() -> Rules[Hunt]:
    from termgames.games.chase import hunt, pilot

    return Rules(hunt.Hunt, hunt.TUNINGS, pilot.hunt_pilot, pilot.hunt_bot)


def _classic() -> Rules[Classic]:
    from termgames.games.chase import classic, pilot

    return Rules(classic.Classic, [classic.ClassicTuning()], pilot.classic_pilot)


def _hunt_view(game: Hunt) -> type[View[Hunt]]:
    from termgames.games.chase.view import HuntView, round

    return round.RoundView if game.is_round else HuntView


def _classic_view(_: Classic) -> type[View[Classic]]:
    from termgames.games.chase import view

    return view.ClassicView


def _hunt_encoding(game: Hunt) -> Encoding[Hunt]:
    from termgames.games.chase import encoding

    return encoding.HuntEncoding(game)


def _classic_encoding(game: Classic) -> Encoding[Classic]:
    from termgames.games.chase import encoding

    return encoding.ClassicEncoding(game)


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
    encoding=_hunt_encoding,
    options=(PLAYERS,),
    hints=_HINTS,
    keys=_KEYS,
    holds=DIRECTIONS,
    stops=("jump",),
    rooms=Rooms("hunt", seats=4, crowd=3),
    medals=(1500, 5500, 13000),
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
    encoding=_classic_encoding,
    hints=_HINTS,
    keys=_KEYS,
    holds=DIRECTIONS,
    stops=("jump",),
    medals=(45, 50, 55),
)
TWISTS = (
    Twist("only hares", tuning={"only_prey": 2}),
    Twist("many skulls", tuning={"skull_from_wave": 1, "extra_skulls": 3}),
    Twist("swarm", tuning={"prey_at_once": 9, "first_quota": 12, "combo_ticks": 24}),
    Twist("the classic", "classic"),
    Twist("only bats", tuning={"only_prey": 3}),
    Twist("open field", tuning={"is_open": 1, "monster_speed": 130}),
)
LISTING = Listing("chase", (HUNT, CLASSIC), twists=TWISTS, icon=(__file__, "view/figures.txt"))
