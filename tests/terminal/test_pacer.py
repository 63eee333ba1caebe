"""The pacer on a fake clock. Times are powers of two, so that their sums are exact."""

import pytest

from termgames.terminal.pacer import ASK_AGAIN, QUERY, Pacer

ROUND_TRIP = 0.125


def measured(round_trip=ROUND_TRIP):
    """A pacer whose first query was answered at time 0, which doubles its gap to 400 bytes."""
    pacer = Pacer()
    assert pacer.ask(-round_trip) == QUERY
    pacer.answered(0)
    return pacer


def next_gap(pacer, now):
    return next(sent for sent in range(1, 5000) if pacer.count(1, now))


def test_a_terminal_that_never_answers_is_never_held_back_or_asked_again():
    pacer = Pacer()
    pacer.ask(0)
    for now in range(100):
        assert pacer.count(10_000, now) == pacer.retry(now) == b"" and pacer.is_clear(now)
    assert (pacer.round_trip, pacer.retry_at, pacer.unanswered) == (None, None, 1)


def test_prompt_answers_widen_the_gap_and_a_late_one_resets_it():
    pacer, gaps = measured(), []
    for now, delay in enumerate([0, 0, 0.09, 0.11, 0, 0]):
        gaps.append(next_gap(pacer, now))
        pacer.answered(now + ROUND_TRIP + delay)
    assert gaps == [400, 800, 1000, 1000, 200, 400]


def test_the_round_trip_is_the_best_seen():
    pacer = measured()
    for now, (took, best) in enumerate([(0.5, 0.125), (0.0625, 0.0625), (0.25, 0.0625)]):
        pacer.ask(now)
        pacer.answered(now + took)
        assert (pacer.round_trip, pacer.asked_at) == (best, now)


@pytest.mark.parametrize(("round_trip", "window"), [(0, 550), (0.125, 925), (0.5, 2050)])
def test_the_window_grows_with_the_round_trip(round_trip, window):
    pacer = measured(round_trip)
    pacer.count(window, 0)
    assert pacer.is_clear(0)
    pacer.count(1, 0)
    assert not pacer.is_clear(0)
    pacer.answered(round_trip)
    assert pacer.is_clear(round_trip) and pacer.retry_at is None


@pytest.mark.parametrize(("delay", "window"), [(0, 6000), (0.25, 725)])
def test_the_window_grows_past_what_the_link_has_carried_promptly(delay, window):
    pacer = measured()
    pacer.count(4000, 0)
    pacer.answered(ROUND_TRIP + delay)
    pacer.count(window, 1)
    assert pacer.is_clear(1)
    pacer.count(1, 1)
    assert not pacer.is_clear(1)


def test_an_answer_is_for_the_oldest_query():
    pacer = measured()
    assert pacer.count(400, 0) == pacer.count(2000, 0) == QUERY
    pacer.answered(ROUND_TRIP)
    assert not pacer.is_clear(ROUND_TRIP) and pacer.unanswered == 1
    pacer.answered(ROUND_TRIP)
    assert pacer.is_clear(ROUND_TRIP) and pacer.unanswered == 0


def test_bytes_that_were_read_leave_the_window():
    pacer = measured()
    pacer.count(5000, 0)
    pacer.answered(ROUND_TRIP)
    assert pacer.count(800, 1) == QUERY and pacer.is_clear(1)


def test_an_overdue_answer_holds_frames_however_few_bytes_are_out():
    pacer = measured()
    pacer.ask(1)
    pacer.ask(1.25)
    assert pacer.is_clear(1 + ROUND_TRIP + 0.34)
    assert not pacer.is_clear(1 + ROUND_TRIP + 0.36)


def test_with_no_query_out_silence_holds_nothing():
    assert measured().is_clear(1000)


def test_a_lost_answer_is_asked_for_again_until_one_comes():
    pacer = measured()
    pacer.ask(0)
    asked = [now for now in range(1, 9) if not pacer.is_clear(now) and pacer.retry(now)]
    assert asked == [1 + ASK_AGAIN, 1 + 2 * ASK_AGAIN] and pacer.retry_at == 1 + 3 * ASK_AGAIN
    pacer.answered(9)
    assert pacer.is_clear(9) and pacer.retry(100) == b""
    assert (pacer.round_trip, pacer.unanswered) == (ROUND_TRIP, 0)


def test_an_answer_to_no_query_changes_nothing():
    pacer = measured()
    pacer.answered(0)
    assert (pacer.round_trip, next_gap(pacer, 0)) == (ROUND_TRIP, 400)
