from collections import Counter
from itertools import combinations

import pytest

from termgames.bots.schedule import game_count, schedule


@pytest.mark.parametrize(("bots", "seats"), [(3, 1), (2, 2), (5, 2), (4, 4), (7, 4), (30, 8)])
def test_all_have_every_seat_on_every_seed_and_meet_about_equally(bots, seats):
    seeds = range(5, 25)
    games = list(schedule(bots, seats, seeds))
    assert len(games) == game_count(bots, seats, seeds)
    assert all(len(set(seating)) == seats for _, seating in games)
    places = Counter((seed, *place) for seed, seating in games for place in enumerate(seating))
    assert len(places) == len(seeds) * seats * bots and len(set(places.values())) == 1
    met = Counter(pair for _, seating in games for pair in combinations(sorted(seating), 2))
    if seats > 1:
        assert len(met) == bots * (bots - 1) // 2
        assert max(met.values()) - min(met.values()) <= 4
