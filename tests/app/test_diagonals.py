"""Into and out of a diagonal, on a terminal that reports no releases."""

import pytest

from tests.support import DOWN, LEFT, RIGHT
from tests.support.fake_host import FakeHost


@pytest.fixture
def host():
    """Running down and to the right, with Right as the last key."""
    return FakeHost("chase --mode classic --seed 1").press(DOWN).wait(0.01).press(RIGHT)


def course(host):
    """Which way the hero goes, from the next tick but one."""
    before = host.wait(0.034).game.snapshot()["hero"]
    after = host.wait(0.034).game.snapshot()["hero"]
    return tuple((new > old) - (new < old) for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize("after", [0.1, 0.3])
def test_a_tap_of_the_last_key_ends_a_diagonal_at_once(host, after):
    assert course(host.wait(after).press(RIGHT)) == (1, 0)


def test_two_keys_that_are_held_stay_a_diagonal_while_one_repeats(host):
    host.wait(0.3)
    for _ in range(3):
        assert course(host.press(*[RIGHT] * 4, gap=0.01)) == (1, 1)


def test_a_key_soon_after_a_diagonal_is_not_part_of_it(host):
    assert course(host.wait(0.05).press(DOWN)) == (0, 1)


def test_two_keys_at_once_are_a_diagonal_however_soon_after_a_third(host):
    host.wait(0.3).press(LEFT).wait(0.05)
    assert course(host.press(DOWN).wait(0.01).press(RIGHT)) == (1, 1)
