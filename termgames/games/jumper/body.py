"""The jumper's state machine and its parabola, which both modes share. Distances are pixels."""

from typing import Any, Generic, Protocol, Self, TypeVar

from termgames.api import BUTTONS, Game, shallow_copy

TICK_RATE = 30
BODY_WIDTH = 40
BODY_HEIGHT = 20
TRAIL_TICKS = 30
SIDES = {"left": -1, "right": 1}

# An event that is not listed for a state does nothing in it: a third press is ordinary.
TRANSITIONS = {
    ("ground", "press"): "jump",
    ("ground", "fall"): "jump",
    ("jump", "press"): "double_jump",
    ("jump", "land"): "ground",
    ("double_jump", "land"): "ground",
}
JUMPS_LEFT = {"ground": 2, "jump": 1, "double_jump": 0}


class Motion(Protocol):
    @property
    def jump_speed(self) -> int: ...
    @property
    def gravity(self) -> int: ...
    @property
    def stride(self) -> int: ...
    @property
    def headroom(self) -> int: ...


class Body:
    """Its attributes are replaced and never changed in place, so a shallow copy is a whole one."""

    def __init__(self, motion: Motion, world_width: int) -> None:
        self._motion = motion
        self.max_x = world_width - BODY_WIDTH
        self.x, self.height, self.speed, self.facing = self.max_x // 2, 0, 0, 1
        self.phase = "ground"
        self.score = self.combo = 0
        self.last_step = self.took_off = -1000  # the ticks in which it last ran and jumped
        self.trail: tuple[tuple[int, int, int], ...] = ()  # tick, x and height, while in the air
        self.last_prize = (-1000, 0, 0, 0)  # its tick, x, height and points

    @property
    def last_flight(self) -> int:
        """The latest tick that it spent in the air."""
        return self.trail[-1][0] if self.trail else -1000

    def signal(self, event: str) -> bool:
        """Follow the table. Returns whether the event meant anything."""
        following = TRANSITIONS.get((self.phase, event))
        self.phase = following or self.phase
        return following is not None

    def jump(self) -> bool:
        if jumped := self.signal("press"):
            self.speed = self._motion.jump_speed
        return jumped

    def fly(self, drifting: bool = True) -> None:
        if drifting:
            self.x += self.facing * self._motion.stride
        self.height += self.speed
        self.speed -= self._motion.gravity

    def meet_walls(self) -> None:
        if self.x < 0:
            self.x, self.facing = 0, 1
        elif self.x > self.max_x:
            self.x, self.facing = self.max_x, -1

    def land(self, height: int) -> None:
        self.signal("land")
        self.height, self.speed = height, 0

    def touches(self, x: int, height: int) -> bool:
        """Whether the body is on a coin, with a little to spare."""
        reach = BODY_HEIGHT + 8 + self._motion.headroom
        return -10 < x - self.x < BODY_WIDTH + 10 and -8 < height - self.height < reach

    def leave_trail(self, tick: int) -> None:
        self.trail = (*self.trail[1 - TRAIL_TICKS :], (tick, self.x, self.height))

    def collect(self, tick: int, coin: tuple[int, int], points: int) -> None:
        self.score += points
        self.last_prize = (tick, *coin, points)

    def pose(self) -> dict[str, Any]:
        """What can be seen of it, for a snapshot."""
        return {
            "x": self.x,
            "height": self.height,
            "speed": self.speed,
            "facing": "right" if self.facing > 0 else "left",
            "state": self.phase,
            "combo": self.combo,
        }


B = TypeVar("B", bound=Body)


class Jumper(Game, Generic[B]):
    actions = BUTTONS
    tick_rate = TICK_RATE

    def __init__(self, seed: int, bodies: list[B]) -> None:
        super().__init__(seed)
        self.seats, self.bodies = len(bodies), bodies

    def copy(self) -> Self:
        twin = self.shallow_clone()
        twin.bodies = [shallow_copy(body) for body in self.bodies]
        return twin

    def score_of(self, seat: int) -> int:
        return self.bodies[seat].score

    def state(self) -> dict[str, Any]:
        return {"width": self.bodies[0].max_x + BODY_WIDTH}

    def seat_state(self, seat: int) -> dict[str, Any]:
        return self.bodies[seat].pose()
