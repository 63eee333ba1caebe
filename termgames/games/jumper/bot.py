"""Bots for the race. Their rules of thumb cost far less than the autopilot's search."""

from termgames.api import IDLE, Actions, Dice, Input
from termgames.games.jumper.body import BODY_WIDTH
from termgames.games.jumper.climb import Climb, Climber
from termgames.games.jumper.tower import STOREY, Platform

MARGIN = 20  # pixels from a platform's end, inside which it likes to land
LEAP = 150  # pixels across that it will try
GLANCE = 2  # ticks between its looks at the game
LAPSE = 9  # ticks for which it sometimes does not look


class RaceBot:
    def __init__(self, game: Climb, seat: int) -> None:
        self._climber, self._dice = game.bodies[seat], Dice(game.seed * 8 + seat)
        self._rest = self._dice.between(24, 44)  # the most ticks that it waits on a platform
        self._attention = self._dice.between(10, 24)  # looks for each lapse
        self._due, self._steady = self._dice.between(8, 24), IDLE
        self._has_flown = False

    def __call__(self) -> Input:
        climber, dice = self._climber, self._dice
        if climber.ticks < self._due or climber.is_burnt:
            return self._steady
        self._due = climber.ticks + (GLANCE if dice.below(self._attention) else LAPSE)
        self._steady, has_flown = IDLE, self._has_flown
        self._has_flown = climber.phase != "ground"
        if self._has_flown:
            presses = _fly(climber)
        elif has_flown:
            presses, self._due = (), climber.ticks + dice.below(self._rest)
        elif (presses := _take_off(climber)) in (("left",), ("right",)):
            self._steady = Input((), presses)
        return Input(presses, self._steady.held)


def _take_off(climber: Climber) -> Actions:
    across = _across(climber, _above(climber, climber.height))
    if not across:
        return ("up",)
    footing = climber.footing
    is_at_edge = not footing or _across(climber, footing) * across < 0
    return (_side(across), "jump") if abs(across) <= LEAP or is_at_edge else (_side(across),)


def _fly(climber: Climber) -> Actions:
    """Steer for the highest platform in reach, and jump again if that would gain nothing."""
    peak = climber.height + max(0, climber.speed + 1) ** 2 // (2 * climber.tuning.gravity)
    near = climber.tower.between(climber.height - 2 * STOREY, peak)
    goal = next((each for each in reversed(near) if _can_reach(climber, each)), None)
    presses: Actions = ()
    if climber.phase == "jump" and (not goal or peak - goal.height >= STOREY):
        goal = _above(climber, goal.height if goal else peak - STOREY)
        presses = ("up",) * (climber.speed <= 1)
    if not goal:
        return ()
    if not (across := _across(climber, goal)):
        return presses or ("down",) * climber.is_drifting
    is_on_course = climber.is_drifting and across * climber.facing > 0 and not presses
    return () if is_on_course else (*presses, _side(across))


def _side(across: int) -> str:
    return "right" if across > 0 else "left"


def _above(climber: Climber, height: int) -> Platform:
    return climber.tower.between(height + 1, max(height, 0) + 2 * STOREY)[0]


def _across(climber: Climber, platform: Platform) -> int:
    """How far it is to a good place over a platform."""
    left, middle = platform.left_at(climber.ticks), climber.x + BODY_WIDTH // 2
    return max(left + MARGIN, min(middle, left + platform.width - MARGIN)) - middle


def _can_reach(climber: Climber, platform: Platform) -> bool:
    """With no further jump."""
    gravity, speed = climber.tuning.gravity, climber.speed + 1
    squared = max(0, speed**2 + 2 * gravity * (climber.height - platform.height))
    reach = climber.tuning.stride * (speed + squared**0.5) / gravity + MARGIN
    return abs(_across(climber, platform)) <= reach and climber.is_solid(platform)
