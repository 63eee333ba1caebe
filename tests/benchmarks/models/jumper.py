"""Players of the jumper, on a terminal that reports no releases."""

from termgames.engine.inputs import Input
from termgames.games.jumper.body import BODY_WIDTH, SIDES
from termgames.games.jumper.classic import HIGH
from termgames.games.jumper.tower import STOREY
from tests.benchmarks.models.runner import Runner

MARGIN = 25  # pixels from a platform's end, inside which it likes to land
LEAP = 170  # pixels across that it will try, with both jumps
LEDGE = 20  # pixels short of a platform's end at which it jumps anyway


class JumperPlayer(Runner):
    starts_with = "down"

    def pose(self, figure):
        body = figure.game.bodies[0]
        return body.phase, body.facing, figure.held


def _run(across):
    side = "right" if across > 0 else "left"
    return Input((side,), (side,))


class CoinPlayer(JumperPlayer):
    """Runs at the nearest coin, and jumps so that the top of the arc meets it."""

    def empty(self, game):
        game.coins = ()

    def imagine(self, figure, given):
        super().imagine(figure, given)
        body = figure.game.bodies[0]
        figure.taken.update(coin for coin in self.sight.game.coins if body.touches(*coin))

    def decide(self, figure, ahead):
        body = figure.game.bodies[0]
        middle = body.x + BODY_WIDTH // 2
        coins = [coin for coin in self.sight.game.coins if coin not in figure.taken]
        if not coins:
            return None
        x, height = min(coins, key=lambda coin: abs(coin[0] - middle))
        across, jump = x - middle, Input(("jump",), figure.held)
        is_facing = across * body.facing > 0
        if body.phase == "ground":
            if is_facing and height > 25 and abs(across) <= (160 if height > HIGH else 80):
                return jump
            is_running = figure.held and SIDES[figure.held[-1]] * across > 0
            return None if is_running and is_facing else _run(across)
        if body.phase == "jump" and body.speed < 0 and height > HIGH and abs(across) < 130:
            return jump
        return None if is_facing or abs(across) < 30 else _run(across)


class Climber(JumperPlayer):
    """Takes one platform at a time, and jumps again where one jump will not do. Ignores coins."""

    def decide(self, figure, ahead):
        body = figure.game.bodies[0]
        return (self._take_off if body.phase == "ground" else self._fly)(body, figure.held)

    def _take_off(self, body, held):
        across = _across(body, _above(body, body.height))
        if not across:
            return Input(("up",))
        if across * body.facing < 0:
            return _run(across)
        if abs(across) <= LEAP or _is_at_ledge(body):
            return Input(("jump",), held)
        return None if held else _run(across)

    def _fly(self, body, held):
        peak = body.height + max(0, body.speed + 1) ** 2 // (2 * body.tuning.gravity)
        below = body.tower.between(body.height - 3 * STOREY, peak)[::-1]
        goal = next((each for each in below if _can_reach(body, each)), None)
        if body.phase == "jump" and (not goal or peak - goal.height >= STOREY):
            goal = _above(body, goal.height if goal else peak - STOREY)
            if body.speed <= 1:
                is_on_course = _across(body, goal) * body.facing > 0
                return Input(("jump",), held) if is_on_course else Input(("up",))
        if not goal:
            return None
        if not (across := _across(body, goal)):
            return Input(("down",)) if body.is_drifting else None
        return None if body.is_drifting and across * body.facing > 0 else _run(across)


def _above(body, height):
    return body.tower.between(height + 1, max(height, 0) + 2 * STOREY)[0]


def _across(body, platform, margin=MARGIN):
    """How far it is to a good place over a platform."""
    left, middle = platform.left_at(body.ticks), body.x + BODY_WIDTH // 2
    return max(left + margin, min(middle, left + platform.width - margin)) - middle


def _is_at_ledge(body):
    return not body.footing or _across(body, body.footing, LEDGE) * body.facing < 0


def _can_reach(body, platform):
    """With no further jump."""
    gravity, speed = body.tuning.gravity, body.speed + 1
    squared = max(0, speed**2 + 2 * gravity * (body.height - platform.height))
    ticks = (speed + squared**0.5) / gravity
    is_near = abs(_across(body, platform, 0)) <= ticks * body.tuning.stride
    return is_near and body.is_solid(platform)
