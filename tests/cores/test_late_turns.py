"""In a shared arena, a late turn moves its own snake and nothing else."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.api import DIRECTIONS, Dice, Input
from termgames.games import catalog
from termgames.games.snake.board import DOWN, LEFT, RIGHT, UP


def arena(*snakes, food=()):
    """People only, each given as x, y and heading. The first has 3 ticks of lag."""
    game = catalog.start(catalog.make_setup("snake", "arena", 1, {})._replace(seats=8))
    game.tuning = game.tuning._replace(crowd=0)
    for snake in game.snakes:
        game._remove(snake)
    for cell in game.food:
        game.vacate(cell)
    game.food, game.fruit, game.people = set(), 0, frozenset(range(len(snakes)))
    for snake, (x, y, heading) in zip(game.snakes, snakes, strict=False):
        game.spawn(snake, y * game.board.width + x, heading)
    for x, y in food:
        game.add_fruit(y * game.board.width + x)
    game.snakes[0].lag = 3
    return game


def run(game, ticks=1, first=(), second=(), lag=3):
    for _ in range(ticks):
        game.advance([Input(first, lag=lag), Input(second), *[Input()] * 6])
    return [[game.board.xy(cell) for cell in snake.body] for snake in game.snakes[:2]]


def test_a_late_turn_is_made_where_it_was_seen_and_eats_what_is_there():
    game = arena((5, 10, RIGHT), food=[(7, 9)])
    run(game, 5)
    assert run(game, first=("up",))[0] == [[7, 6], [7, 7], [7, 8], [7, 9]]
    assert game.snakes[0].score == 1


def test_two_late_turns_make_a_u_turn():
    game = arena((5, 10, RIGHT))
    run(game, 5)
    assert run(game, first=("up", "left"))[0][0] == [4, 9]


@pytest.mark.parametrize("rival", [(7, 0, DOWN), (15, 8, LEFT), (11, 8, LEFT)])
def test_a_late_turn_never_appears_on_or_ahead_of_a_rival(rival):
    game = arena((5, 10, RIGHT), rival)
    run(game, 5)
    assert run(game, first=("up",))[0][0] == [10, 9]


def test_a_meal_is_not_undone():
    game = arena((5, 10, RIGHT), food=[(9, 10)])
    run(game, 5)
    assert run(game, first=("up",))[0][0] == [9, 8]


def long_wall():
    """The first snake is about to run into a rival that has long been there."""
    game = arena((5, 10, RIGHT), (15, 9, UP))
    game.snakes[1].growth = 99
    run(game, 9)
    return game


@pytest.mark.parametrize(("ticks", "lag", "lives"), [(1, 3, True), (3, 3, True), (3, 2, False)])
def test_a_crash_waits_for_a_turn_that_was_pressed_in_time(ticks, lag, lives):
    game = long_wall()
    assert run(game, ticks)[0][0] == [14, 10]
    run(game, first=("down",), lag=lag)
    assert bool(run(game, 2)[0]) == lives


def test_with_no_turn_the_crash_becomes_final():
    game = long_wall()
    assert run(game, 4)[0] and not run(game)[0] and game.food


def test_a_snake_that_waits_harms_nobody():
    game = long_wall()
    game.spawn(game.snakes[2], 8 * game.board.width + 13, DOWN)
    assert not run(game, 2)[0] and game.board.xy(game.snakes[2].body[0]) == [13, 10]


@pytest.mark.parametrize("rival", [(11, 10, LEFT), (8, 8, DOWN)])
def test_a_head_on_crash_or_a_fresh_cut_is_final_at_once(rival):
    game = arena((5, 10, RIGHT), rival)
    assert not run(game, 3)[0]


@given(st.integers(0, 99), st.integers(0, 999))
def test_late_turns_keep_the_board_whole_and_move_nobody_else(seed, choices):
    game = catalog.start(catalog.make_setup("snake", "arena", seed, {})._replace(seats=8))
    chance = Dice(choices)
    for seat in (0, 1, 5, 6):
        game.join(seat)
    for _ in range(150):
        before = [(list(snake.body), snake.score) for snake in game.snakes]
        late = [Input((chance.pick(DIRECTIONS),) * (not chance.below(5)), lag=4) for _ in range(2)]
        game.advance([*late, *[Input()] * 6])
        cells = [cell for snake in game.snakes for cell in snake.body]
        assert sorted(cells) == [cell for cell, seat in enumerate(game.occupants) if seat]
        assert sorted([*cells, *game.food, *game._free]) == list(range(game.board.area))
        for snake, (body, score) in zip(game.snakes, before, strict=True):
            now = list(snake.body)
            assert all(game.board.distance(*pair) == 1 for pair in pairwise(now))
            if snake.seat > 1 and body and now:
                assert now[1:] == body[: len(now) - 1] and snake.score >= score


def test_a_lag_that_would_take_a_turn_round_the_board_is_not_put_back():
    game = arena((0, 10, RIGHT), food=[(2, 5)])
    run(game, 25)
    assert run(game, first=("up",), lag=23)[0][0] == [25, 9]
