"""The jumper's autopilots."""

from collections import deque
from collections.abc import Iterator

from termgames.api import Actions, Input, Pilot, shallow_copy
from termgames.games.jumper.body import BODY_WIDTH
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.climb import Climb, Climber
from termgames.games.jumper.tower import STOREY, Platform

BREATH = 9  # ticks of rest on each platform, so that a watcher can follow
MAX_FLIGHT = 70  # ticks


def way_up(climber: Climber) -> list[Actions] | None:
    """Search the real rules for presses, one entry a tick, that land on a higher platform."""
    if climber.phase == "ground":
        targets = climber.tower.between(climber.height + 1, climber.height + 2 * STOREY)
        if climber.tuning.max_combo:
            targets.reverse()
    else:
        targets = climber.tower.between(climber.height - 2 * STOREY, climber.height + 5 * STOREY)[
            ::-1
        ]
    for run_up in (0, 4, 8, 14, 22, 32) if climber.phase == "ground" else (0,):
        for target in targets:
            # One jump from the ground cannot clear two storeys.
            is_high = climber.phase == "ground" and target.height > climber.height + STOREY
            for doubles in (True,) if is_high else (False, True):
                trial = shallow_copy(climber)
                plan = []
                for presses in _attempt(trial, target, run_up, doubles):
                    trial.tick(Input(presses))
                    plan.append(presses)
                    if _has_landed(trial, target):
                        return plan
    return None


def _has_landed(climber: Climber, target: Platform) -> bool:
    has_flown_here = bool(climber.trail) and climber.trail[-1][::2] == (
        climber.ticks,
        target.height,
    )
    return has_flown_here and (
        bool(climber.footing) or climber.speed == climber.tuning.spring_speed
    )


def _attempt(climber: Climber, target: Platform, run_up: int, doubles: bool) -> Iterator[Actions]:
    """Run toward a platform, jump, and steer for its middle."""

    def toward() -> str:
        middle = target.left_at(climber.ticks + 4) + (target.width - BODY_WIDTH) // 2
        return (
            "down" if abs(middle - climber.x) <= 10 else "right" if middle > climber.x else "left"
        )

    for _ in range(run_up):
        yield (toward(),)
    steering = ""
    for tick in range(MAX_FLIGHT):
        if climber.is_burnt or (tick and climber.phase == "ground"):
            return
        if climber.phase == "ground" or (doubles and climber.phase == "jump" and climber.speed < 0):
            yield ("up", steering := toward())
        else:
            yield () if steering == toward() else (steering := toward(),)


class ClimbPilot:
    def __init__(self, game: Climb) -> None:
        self._climber = game.bodies[0]
        self._plan: deque[Actions] = deque()
        self._due = 0  # the tick that the plan's next entry follows

    def __call__(self) -> Actions:
        climber = self._climber
        if climber.ticks != self._due:
            self._plan.clear()
        if not self._plan:
            rest = BREATH if climber.footing and climber.height - climber.lava > 2 * STOREY else 0
            rested = shallow_copy(climber)
            for _ in range(rest):
                rested.tick(Input())
            plan = way_up(rested)
            self._plan = deque([()] * rest + plan if plan else [()] * 3)
        self._due = climber.ticks + 1
        return self._plan.popleft()


def classic_pilot(game: Classic) -> Pilot:
    """Runs at the nearest coin, and jumps from where the top of the arc will meet it."""
    body = game.bodies[0]

    def pilot() -> Actions:
        middle = body.x + BODY_WIDTH // 2
        x, height = min(game.coins, key=lambda coin: abs(coin[0] - middle))
        toward = "right" if x > middle else "left"
        is_facing = (x > middle) == (body.facing > 0)
        if body.phase == "ground":
            reach = 0 if height <= 25 else 160 if height > HIGH else 80
            return (toward, "jump") if abs(x - middle) <= reach else (toward,)
        if body.phase == "jump" and body.speed < 0 and height > HIGH:
            return (toward, "jump")
        return () if is_facing or abs(x - middle) < 30 else (toward,)

    return pilot
