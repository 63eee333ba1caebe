"""A tournament's table, as text or JSON."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

from termgames.bots.entrants import Entrant
from termgames.bots.referee import Pairing, Result
from termgames.bots.tournament import Tournament
from termgames.engine.errors import counted
from termgames.terminal.text import plain, width

Row = dict[str, Any]


class Record:
    """One bot's results."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.scores: dict[int, list[float]] = defaultdict(list)  # by seed
        self.shares: dict[int, list[float]] = defaultdict(list)  # of a win, which a draw divides
        self.forfeits = self.unplayed = self.stopped = 0
        self.first_forfeit: dict[str, Any] | None = None

    def add(self, pairing: Pairing, result: Result, seat: int) -> None:
        seed = pairing.setup.seed
        self.scores[seed].append(result.scores[seat])
        self.shares[seed].append(1 / len(result.leaders) if seat in result.leaders else 0)
        if fault := result.faults.get(seat):
            self.forfeits += 1
            self.unplayed += seat in pairing.withdrawn
            self.first_forfeit = self.first_forfeit or {"seed": seed, "cause": fault.line}
        else:
            self.stopped += result.is_stopped

    def row(self, has_rivals: bool) -> Row:
        scores = [score for each in self.scores.values() for score in each]
        shares = [share for each in self.shares.values() for share in each]
        wins = {
            "wins": shares.count(1),
            "draws": sum(0 < share < 1 for share in shares),
            "win_rate": fmean(shares),
            "win_rate_error": _standard_error(self.shares),
        }
        return {
            "bot": self.entrant.name,
            "file": self.entrant.path,
            "games": len(scores),
            **(wins if has_rivals else {}),
            "mean": fmean(scores),
            "mean_error": _standard_error(self.scores),
            "best": max(scores),
            "stopped": self.stopped,
            "forfeits": self.forfeits,
            "unplayed": self.unplayed,
            "first_forfeit": self.first_forfeit,
        }


def _standard_error(by_seed: Mapping[int, list[float]]) -> float | None:
    """Games on one seed are not independent, so each seed is one sample."""
    samples = [fmean(values) for values in by_seed.values()]
    return stdev(samples) / len(samples) ** 0.5 if len(samples) > 1 else None


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._records = {entrant: Record(entrant) for entrant in tournament.entrants}

    def add(self, pairing: Pairing, result: Result) -> None:
        for seat, entrant in enumerate(pairing.entrants):
            self._records[entrant].add(pairing, result, seat)

    def rows(self) -> list[Row]:
        """Best first. Bots that are level share a rank."""
        rows = [record.row(self._tournament.seats > 1) for record in self._records.values()]
        rows.sort(key=_order)
        orders = list(map(_order, rows))
        return [{"rank": orders.index(_order(row)) + 1, **row} for row in rows]

    def as_json(self) -> str:
        return "[" + ",\n ".join(map(json.dumps, self.rows())) + "]\n"

    def as_text(self) -> str:
        tournament, rows = self._tournament, self.rows()
        seeds, games = tournament.seeds, counted(tournament.games, "game")
        on = f"seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds[0]}"
        title = f"{tournament.setup.game} {tournament.setup.mode}: {games} on {on}"
        notes = ["± is the standard error."] * (len(seeds) > 1)
        notes += [note for row in rows for note in _notes(row)]
        lines = [title, "", *_aligned([_cells(row) for row in rows]), *[""] * bool(notes), *notes]
        return "".join(plain(line) + "\n" for line in lines)


def _order(row: Row) -> tuple[float, float, int]:
    return -row.get("win_rate", 0), -row["mean"], row["forfeits"]


def _cells(row: Row) -> dict[str, str]:
    """By heading."""
    cells = {"#": row["rank"], "Bot": plain(row["bot"]), "Games": row["games"]}
    if "wins" in row:
        rate = _estimate(row["win_rate"], row["win_rate_error"], 100)
        cells |= {"Wins": row["wins"], "Draws": row["draws"], "Win %": rate}
    cells |= {"Mean": _estimate(row["mean"], row["mean_error"]), "Best": row["best"]}
    return {name: str(cell) for name, cell in (cells | {"Forfeits": row["forfeits"]}).items()}


def _estimate(mean: float, error: float | None, scale: int = 1) -> str:
    return f"{mean * scale:.1f}" + ("" if error is None else f" ± {error * scale:.1f}")


def _aligned(rows: Sequence[dict[str, str]]) -> list[str]:
    rows = [{heading: heading for heading in rows[0]}, *rows]
    widths = {heading: max(width(row[heading]) for row in rows) for heading in rows[0]}

    def padded(heading: str, cell: str) -> str:
        gap = " " * (widths[heading] - width(cell))
        return cell + gap if heading == "Bot" else gap + cell

    return ["  ".join(padded(*each) for each in row.items()) for row in rows]


def _notes(row: Row) -> list[str]:
    bot, notes = row["bot"], []
    if row["stopped"]:
        notes.append(f"{bot} was stopped by --max-ticks in {counted(row['stopped'], 'game')}.")
    if first := row["first_forfeit"]:
        notes.append(f"{bot} first forfeited on seed {first['seed']}: {first['cause']}")
    if row["unplayed"]:
        games = counted(row["unplayed"], "game")
        notes.append(f"{bot} never finished in time, so it forfeited {games} without playing.")
    return notes
