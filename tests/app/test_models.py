"""The modelled players of the benchmarks, and what lag costs them."""

from statistics import median

import pytest

from tests.benchmarks.models.driver import play
from tests.benchmarks.models.skill import SKILLS
from tests.benchmarks.models.turns import judge, presses_of
from tests.support import EVERY_MODE

pytestmark = pytest.mark.slow


def share_of_right_turns(**link):
    games = [play("snake", "wrap", seed, seconds=40, **link) for seed in range(4)]
    verdicts = [verdict for each in games for verdict in judge(each.run, presses_of(each))]
    assert len(verdicts) > 50
    return sum(verdict.is_right for verdict in verdicts) / len(verdicts)


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_a_player_scores_in_every_mode_and_plays_the_same_game_twice(game, mode):
    first, second = (play(game, mode, 1, round_trip=0.15, seconds=8) for _ in range(2))
    assert first.score > 0 and first.run == second.run


def test_a_better_player_scores_more_and_still_dies():
    new, good = (
        [play("snake", "arcade", seed, SKILLS[level]) for seed in range(5)]
        for level in ("new", "good")
    )
    assert median(each.score for each in good) > 1.5 * median(each.score for each in new)
    assert all(each.is_over for each in good)


def test_a_player_holds_keys_only_where_releases_are_reported():
    for releases in (False, True):
        played = play("chase", "classic", 1, releases=releases, seconds=10)
        assert played.score >= 5
        assert any(":3" in key for key, _ in played.presses) == releases


@pytest.mark.parametrize(("round_trip", "least"), [(0.15, 0.95), (0.3, 0.9)])
def test_turns_land_as_they_were_seen_only_with_compensation(round_trip, least):
    assert share_of_right_turns(round_trip=round_trip) >= least
    assert share_of_right_turns(round_trip=round_trip, lag="off") < 0.6


def test_compensation_helps_in_a_shared_room():
    on, off = (
        sum(
            play("snake", "arena", seed, round_trip=0.15, lag=lag, shared=True, seconds=40).score
            for seed in range(4)
        )
        for lag in ("auto", "off")
    )
    assert on > 1.5 * off
