"""The jumper for a learner: numbers from -1 to 1, made from the snapshot.

Places are measured from the jumper's middle and its feet.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from termgames.api import IDLE, Encoding, Input
from termgames.games.jumper.body import BODY_WIDTH, JUMPS_LEFT
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.race import SharedClimb
from termgames.games.jumper.tower import STOREY

State = dict[str, Any]
FAR_UP = 8 * STOREY
FAST = 30  # pixels a tick
STOREYS = range(-2, 6)  # that are observed, counted from the one at or below the feet
PLATFORM_NUMBERS = 10
ACTIONS = (
    IDLE,
    *(Input((action,)) for action in ("left", "right", "jump", "up", "down")),
    *(Input((side, "jump")) for side in ("left", "right")),
)


class ClassicEncoding(Encoding[Classic]):
    actions = ACTIONS

    def observe(self, game: Classic, seat: int) -> NDArray[Any]:
        state = game.snapshot(seat)
        numbers = _own(state, game.tuning.max_combo)
        numbers += state["height"] / FAR_UP, state["seconds_left"] / game.tuning.seconds
        for x, height in sorted(state["coins"], key=lambda coin: abs(_across(state, coin[0]))):
            numbers += _across(state, x), _up(state, height), height > HIGH
        return _array(numbers)


class ClimbEncoding(Encoding[SharedClimb]):
    actions = ACTIONS

    def observe(self, game: SharedClimb, seat: int) -> NDArray[Any]:
        state, tuning = game.snapshot(seat), game.tuning
        numbers = _own(state, tuning.max_combo)
        numbers += _up(state, state["lava"]), _up(state, state["highest"]), state["drifting"]
        numbers += state["burning"] / max(1, tuning.burn_ticks), state["surge_due"]
        by_storey = {platform["height"] // STOREY: platform for platform in state["platforms"]}
        for storey in STOREYS:
            platform = by_storey.get(state["height"] // STOREY + storey)
            numbers += _platform(state, platform) if platform else [0] * PLATFORM_NUMBERS
        rivals = [racer for each, racer in enumerate(state.get("racers", ())) if each != seat]
        for rival in sorted(rivals, key=lambda rival: (not rival["alive"], -rival["height"])):
            place = _across(state, rival["x"] + BODY_WIDTH // 2), _up(state, rival["height"])
            numbers += (1, *place) if rival["alive"] else (0, 0, 0)
        return _array(numbers)

    def is_out(self, game: SharedClimb, seat: int) -> bool:
        return seat in game.out


def _own(state: State, max_combo: int) -> list[float]:
    return [
        2 * state["x"] / (state["width"] - BODY_WIDTH) - 1,
        state["speed"] / FAST,
        1 if state["facing"] == "right" else -1,
        *(state["state"] == phase for phase in JUMPS_LEFT),
        state["combo"] / max(1, max_combo),
    ]


def _platform(state: State, platform: State) -> list[float]:
    return [
        1,
        _across(state, platform["x"]),
        _across(state, platform["x"] + platform["width"]),
        _up(state, platform["height"]),
        *(platform["kind"] == kind for kind in ("spring", "moving", "crumbling")),
        np.sign(platform["speed"]),
        platform["coin"] is not None,
        1 / platform["crumbles_in"] if platform["crumbles_in"] else 0,
    ]


def _across(state: State, x: int) -> float:
    return float(x - state["x"] - BODY_WIDTH // 2) / int(state["width"])


def _up(state: State, height: int) -> float:
    return float(height - state["height"]) / FAR_UP


def _array(numbers: list[float]) -> NDArray[Any]:
    return np.array(numbers, np.float32).clip(-1, 1)
