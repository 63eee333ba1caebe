"""What a finished run came to: its rank, its medal, and what to aim for next."""

from typing import NamedTuple

from termgames.games import catalog
from termgames.storage.store import GUEST, Result, Store, Table

MEDALS = ("bronze", "silver", "gold")
MEDAL_INKS = ("orange", "text", "yellow")


class Outcome(NamedTuple):
    standing: str = ""
    target: str = ""
    medal: str = ""
    is_best: bool = False
    rank: str = ""  # such as "rank 2 of 9"


def medal_scores(table: Table) -> tuple[int, ...]:
    """Medals are for a mode's usual options and latest rules, which their scores were set for."""
    usual = Table(table.game, table.mode, rules=catalog.latest_rules(table.game, table.mode))
    return catalog.find(table.game, table.mode)[1].medals if table == usual else ()


def medals_won(table: Table, score: int) -> int:
    return sum(score >= needed for needed in medal_scores(table))


def record(store: Store, result: Result, by_player: bool) -> Outcome:
    """Store a finished run. With `by_player`, a table ranks each player's best and not each run."""
    table, score, owner = result.table, result.score, result.owner
    own_best = None if owner == GUEST else store.best(table, owner)
    if not (standing := store.record(result)):
        return Outcome("This run was counted in another terminal.")
    if table.kind == "practice" or standing.is_practice:
        return Outcome("Practice: not ranked")
    rank, size, above = standing.rank, standing.runs, store.next_above(table, score, result.token)
    if by_player and (placing := store.placing(table, owner, result.player)):
        rank, size, best, above = placing
        if best.score > score:
            target = f"{best.score + 1 - score} more for a new best"
            standing_line = f"Your best is {best.score}, rank {rank} of {size}"
            return Outcome(standing_line, target, _medal_line(table, score, best.score))
    is_best = score > 0 and (standing.rank == 1 or (own_best is not None and score > own_best))
    target = ""
    if above:
        goal = f"to pass {above.player}" if by_player else "for the next rank"
        target = f"{above.score + 1 - score} more {goal}"
    line = f"{'A new best!  ' * is_best}Rank {rank} of {size}"
    medal = _medal_line(table, score, own_best or 0)
    return Outcome(line, target, medal, is_best, f"rank {rank} of {size}")


def _medal_line(table: Table, score: int, best: int) -> str:
    needed, won = medal_scores(table), medals_won(table, max(score, best))
    is_new = medals_won(table, score) > medals_won(table, best)
    news = f"{MEDALS[won - 1].capitalize()} medal!" if is_new else ""
    goal = f"{MEDALS[won].capitalize()} is at {needed[won]}." if won < len(needed) else ""
    return f"{news} {goal}".strip()
