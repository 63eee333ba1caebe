"""The jumper's autopilots."""

from collections import deque
from collections.abc import Iterator

from termgames.engine.game import Actions, Pilot
from termgames.games.jumper.body import BODY_WIDTH
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.climb import Climb
from termgames.games.jumper.tower import STOREY, Platform

BREATH = 9  # ticks of rest on each platform, so that a watcher can follow
MAX_FLIGHT = 70  # ticks


def way_up(game: Climb) -> list[Actions] | None:
    """Search the real rules for presses, one entry a tick, that land on a higher platform."""
    if game.phase == "ground":
        targets = game.platforms(game.height + 1, game.height + 2 * STOREY)
    else:
        targets = game.platforms(game.height - 2 * STOREY, game.height + 5 * STOREY)[::-1]
    for run_up in (0, 4, 8, 14, 22, 32) if game.phase == "ground" else (0,):
        for target in targets:
            for doubles in (False, True):
                trial = game.fork()
                plan = []
                for presses in _attempt(trial, target, run_up, doubles):
                    trial.step(*presses)
                    plan.append(presses)
                    if _has_landed(trial, target):
                        return plan
    return None


def _has_landed(game: Climb, target: Platform) -> bool:
    has_flown_here = bool(game.trail) and game.trail[-1][::2] == (game.ticks, target.height)
    return has_flown_here and (bool(game.footing) or game.speed == game.tuning.spring_speed)


def _attempt(game: Climb, target: Platform, run_up: int, doubles: bool) -> Iterator[Actions]:
    """Run toward a platform, jump, and steer for its middle."""

    def toward() -> str:
        middle = target.left_at(game.ticks + 4) + (target.width - BODY_WIDTH) // 2
        return "down" if abs(middle - game.x) <= 10 else "right" if middle > game.x else "left"

    for _ in range(run_up):
        yield (toward(),)
    steering = ""
    for tick in range(MAX_FLIGHT):
        if game.status != "playing" or (tick and game.phase == "ground"):
            return
        if game.phase == "ground" or (doubles and game.phase == "jump" and game.speed < 0):
            yield ("up", steering := toward())
        else:
            yield () if steering == toward() else (steering := toward(),)


class ClimbPilot:
    def __init__(self, game: Climb) -> None:
        self._game = game
        self._plan: deque[Actions] = deque()
        self._due = 0  # the tick that the plan's next entry follows

    def __call__(self) -> Actions:
        game = self._game
        if game.ticks != self._due:
            self._plan.clear()
        if not self._plan:
            rest = BREATH if game.footing and game.height - game.lava > 2 * STOREY else 0
            rested = game.fork()
            for _ in range(rest):
                rested.step()
            plan = way_up(rested)
            self._plan = deque([()] * rest + plan if plan else [()] * 3)
        self._due = game.ticks + 1
        return self._plan.popleft()


def classic_pilot(game: Classic) -> Pilot:
    """Runs at the nearest coin, and jumps from where the top of the arc will meet it."""

    def pilot() -> Actions:
        middle = game.x + BODY_WIDTH // 2
        x, height = min(game.coins, key=lambda coin: abs(coin[0] - middle))
        toward = "right" if x > middle else "left"
        is_facing = (x > middle) == (game.facing > 0)
        if game.phase == "ground":
            reach = 0 if height < 25 else 160 if height > HIGH else 80
            return (toward, "jump") if abs(x - middle) <= reach else (toward,)
        if game.phase == "jump" and game.speed < 0 and height > HIGH:
            return (toward, "jump")
        return () if is_facing or abs(x - middle) < 30 else (toward,)

    return pilot
