"""What one client may ask of a server. `docs/hosting.md` states these."""

from typing import NamedTuple

from termgames.storage.store import Quota

PLAYERS_A_PROCESS = 500


class Limits(NamedTuple):
    players: int | None = None  # in the whole arcade, if not PLAYERS_A_PROCESS for each
    per_address: int = 64  # connections: a classroom shares one address
    login_seconds: float = 30  # until a game or a command has started
    idle_seconds: float = 15 * 60  # without a key
    input_rate: int = 8 * 1024  # bytes a second
    input_burst: int = 32 * 1024
    window: tuple[int, int] = (500, 200)  # a larger one is used as far as this
    cpu_share: float = 0.1  # of one core: a full race in a large window takes half of that
    cpu_burst: float = 0.5  # seconds
    tick_rate: int = 240  # of an autopilot or a replay that is sped up
    inputs: int = 100_000  # in one run
    quota: Quota = Quota(scores=1000, saves=10, tables=20)
    jobs: int = 8  # waiting for the disk, after which a player's keys wait too
    tables: int = 30  # that `scores` prints


class TokenBucket:
    """It fills at a steady rate up to `burst`, and can run into debt."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._slack = rate, burst / rate
        self.clear_at = float("-inf")  # the time at which any debt is paid off

    def spend(self, amount: float, now: float) -> None:
        self.clear_at = max(self.clear_at, now - self._slack) + amount / self._rate
