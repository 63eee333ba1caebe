"""What costs a run its rank. The counts are saved with the run, so quitting does not clear them."""

from collections.abc import Mapping

MAX_UNDONE = 1  # deaths that a silent link may undo in a ranked run
STEP_SECONDS = 0.5  # a stretch of play this short, with a move in it, is a step
MAX_STEPS = 3
FORGIVEN_SECONDS = 5  # a stretch this long clears the steps


class Fairness:
    def __init__(self, saved: Mapping[str, int]) -> None:
        self.is_practice = bool(saved.get("practice"))
        self._undone, self._steps = saved.get("undone", 0), saved.get("steps", 0)

    def saved(self) -> dict[str, int]:
        counts = {"practice": int(self.is_practice), "undone": self._undone, "steps": self._steps}
        return {name: count for name, count in counts.items() if count}

    def undo_death(self) -> bool:
        """Returns whether that is one too many for a ranked run."""
        self._undone += 1
        return self._undone > MAX_UNDONE and not self.is_practice

    def pause(self, ticks: int, tick_rate: int, has_moved: bool) -> bool:
        """Count a stretch of play between two pauses. Returns whether it is one step too many."""
        if ticks >= FORGIVEN_SECONDS * tick_rate:
            self._steps = 0
        elif has_moved and (ticks <= 1 or ticks < STEP_SECONDS * tick_rate):
            self._steps += 1
        return self._steps > MAX_STEPS and not self.is_practice
