"""Speed, measured from outside where it can be. Run `python -m tests.benchmarks --help` (Linux)."""


def report(what, value, unit="", limit=None):
    """One figure. `limit` is the most that it should be."""
    verdict = "" if limit is None else f"{'within' if value <= limit else 'OVER'} {limit:g}"
    digits = 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3
    print(f"  {what:58} {value:>10,.{digits}f} {unit:6} {verdict}", flush=True)


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]
