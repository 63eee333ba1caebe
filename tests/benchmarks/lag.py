"""What lag costs a modelled player, on the fake clock."""

import random
from statistics import median, quantiles

from tests.benchmarks.models.driver import play
from tests.benchmarks.models.skill import SKILLS
from tests.benchmarks.models.turns import judge, presses_of

FIRST_SEED = 7000  # the players and the compensation were tuned on 0 to 15
# How many games: more where scores vary more, and games are cheaper.
GAMES = {
    "snake classic": 60, "snake wrap": 60, "snake arcade": 20, "snake maze": 12, "snake arena": 20,
    "snake arena shared": 16, "jumper climb": 16, "jumper classic": 6, "chase hunt": 10,
    "chase classic": 6,
}  # fmt: skip
JUDGED = ("snake classic", "snake wrap")  # which have one life
HUNTS = 12  # on each kind of terminal
# Per cent, by round trip.
TURN_TARGETS = {0.15: 95, 0.3: 90}
SOLO_TARGETS = {0.15: 85, 0.3: 70}
ARENA_TARGETS = {0.15: 75, 0.3: 60}
# Scores depend much on whether a player waits out the round trip before it doubts a key.
PATIENT = SKILLS["average"]._replace(patience=0.4)
LINKS = {
    "150 ms": {"round_trip": 0.15},
    "300 ms": {"round_trip": 0.3},
    "300 ms, patient": {"round_trip": 0.3, "skill": PATIENT},
    "150 ms, off": {"round_trip": 0.15, "lag": "off"},
    "300 ms, off": {"round_trip": 0.3, "lag": "off"},
}


def games(name, count=None, **options):
    game, mode, *shared = name.split()
    seeds = range(FIRST_SEED, FIRST_SEED + (count or GAMES[name]))
    return [play(game, mode, seed, shared=bool(shared), **options) for seed in seeds]


def skills():
    """Each mode's median score and length for three modelled players, with no lag"""
    for name in GAMES:
        for level, skill in SKILLS.items():
            played = games(name, min(GAMES[name], 24), skill=skill)
            length = median(each.seconds for each in played)
            unended = sum(not each.is_over for each in played)
            _print(f"{name}, {level}", f"{_scores(played)} in {length:.0f} s, {unended} unended")


def lag():
    """A modelled player's scores and turns at 150 and 300 ms, with compensation on and off"""
    verdicts = {label: [] for label in LINKS}
    for name in GAMES:
        _print(f"{name}, no lag", _scores(near := games(name)))
        for label, link in LINKS.items():
            far = games(name, **link)
            targets = ARENA_TARGETS if "arena" in name else SOLO_TARGETS
            _report_share(f"{name}, {label}", far, near, _target(targets, link))
            for played in far if name in JUDGED else ():
                verdicts[label] += judge(played.run, presses_of(played))
    for label, link in LINKS.items():
        report_turns(f"turns, {label}", verdicts[label], _target(TURN_TARGETS, link))
    held, tapped = (games("chase hunt", HUNTS, releases=releases) for releases in (True, False))
    _print("chase hunt, with releases", _scores(held))
    _report_share("chase hunt, without", tapped, held, 90)


def report_turns(what, verdicts, target):
    def share(some):
        right = sum(each.is_right for each in some)
        return 100 * right / max(1, len(some))

    plain, quick = ([each for each in verdicts if each.is_quick == is_it] for is_it in (0, 1))
    kinds = f"on the cell {share(plain):.1f}% of {len(plain)}, "
    kinds += f"spaced {share(quick):.1f}% of {len(quick)}"
    _print(what, f"{share(verdicts):.1f}% ({kinds}) {_verdict(share(verdicts), target)}")


def _report_share(what, played, others, target):
    """One median against another, with a 90% interval by the bootstrap over seeds."""

    def share(pairs):
        return 100 * median(a.score for a, _ in pairs) / median(b.score for _, b in pairs)

    pairs, chance = list(zip(played, others, strict=True)), random.Random(1)
    low, *_, high = quantiles(
        (share(chance.choices(pairs, k=len(pairs))) for _ in range(999)), n=20
    )
    figure = f"{share(pairs):.0f}% ({low:.0f} to {high:.0f}) {_verdict(share(pairs), target)}"
    _print(what, f"{_scores(played):28} {figure}")


def _target(targets, link):
    return None if link.get("lag") == "off" else targets[link["round_trip"]]


def _scores(played):
    """The median, and the quartiles."""
    low, middle, high = quantiles(each.score for each in played)
    return f"{middle:g} ({low:.0f} to {high:.0f})"


def _verdict(value, least):
    return "" if least is None else f"{'meets' if value >= least else 'UNDER'} {least}"


def _print(what, text):
    print(f"  {what:38} {text}", flush=True)
