"""What one seat does in one tick."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from termgames.engine.errors import BadInput, quote

Actions = tuple[str, ...]
DIRECTIONS = ("up", "right", "down", "left")
BUTTONS = (*DIRECTIONS, "jump")  # the actions whose keys are in the settings
MAX_ACTIONS = 16  # in one tick
BOT = " bot"  # how a bot's name ends, which no person's may
MAX_LAG = 48  # ticks


class Input(NamedTuple):
    presses: Actions = ()  # in order
    held: Actions = ()  # until the seat's next input
    player: str | None = None  # in a shared game: who takes the seat now, or "" to leave it
    lag: int = 0  # in a shared game: how many ticks behind its player was seeing it

    @property
    def seats_a_bot(self) -> bool:
        return (self.player or "").endswith(BOT)


Inputs = Sequence[Input]  # by seat
IDLE = Input()


def seated(action: str, seat: int) -> str:
    """The Python API's spelling of a seat's action: `up` for the first, `up:1` for the next."""
    return f"{action}:{seat}" if seat else action


@lru_cache(maxsize=1024)
def by_seat(presses: Actions, held: Actions, actions: Actions, seats: int) -> tuple[Input, ...]:
    """Sort actions that are spelled as `seated` does into an input for each seat."""
    known = {seated(action, seat): (seat, action) for seat in range(seats) for action in actions}
    usual = tuple(known)
    known |= {f"{action}:0": (0, action) for action in actions}
    for spelling in presses + held:
        if spelling not in known:
            raise unknown_action(spelling, usual)

    def own(spellings: Actions, seat: int) -> Actions:
        return tuple(known[each][1] for each in spellings if known[each][0] == seat)

    return tuple(Input(own(presses, seat), own(held, seat)) for seat in range(seats))


def unknown_action(action: object, known: Actions) -> BadInput:
    return BadInput(f"unknown action {quote(action)}: use {', '.join(known)}")
