"""Speed, measured from outside where it can be. Run `python -m tests.benchmarks --help` (Linux)."""

import os
from statistics import median

ROUNDS = int(os.environ.get("ROUNDS", 5))


def report(what, value, unit="", limit=None, note=""):
    """One figure. `limit` is the most that it should be."""
    verdict = "" if limit is None else f"{'within' if value <= limit else 'OVER'} {limit:g}"
    print(f"  {what:58} {_rounded(value):>10} {unit:6} {note}{verdict}", flush=True)


def report_range(what, values, unit="", limit=None):
    """The median of some rounds, and their range."""
    spread = f"({_rounded(min(values))} to {_rounded(max(values))}) "
    report(what, median(values), unit, limit, spread)


def _rounded(value):
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3}f}"


def alternate(measures, rounds=ROUNDS):
    """By name: each round's result. They take turns, so that a change in load touches all."""
    results = [[measure() for measure in measures.values()] for _ in range(rounds)]
    return dict(zip(measures, zip(*results, strict=True), strict=True))


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]
