import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termgames
from termgames.api import DIRECTIONS, Dice
from termgames.games.chase.field import Field, middle_of, tile_at
from termgames.games.chase.hero import PIXEL
from termgames.games.chase.hunt import Hunt, HuntTuning
from termgames.games.chase.monsters import Bat, Hare, Skull, Slime

CENTRE = [374, 194]


def classic():
    game = termgames.new_game("chase", mode="classic", seed=1)
    game.monster = (0, 0)
    return game


def hold(game, ticks, *held):
    for _ in range(ticks):
        game.step(held=held)
    return game.snapshot()["hero"]


def test_the_hero_runs_256_pixels_a_second_and_stays_on_the_field():
    game = classic()
    assert hold(game, 30, "right") == [374 + 256, 194]
    assert hold(game, 90, "right", "down") == [780 - 32, 420 - 32]


def test_a_diagonal_is_no_faster():
    assert math.dist(hold(classic(), 15, "right", "up"), CENTRE) == pytest.approx(128, abs=0.5)


@pytest.mark.parametrize(("apart", "score"), [(32, 1), (33, 0)])
def test_boxes_that_touch_are_a_catch(apart, score):
    game = classic()
    game.monster = (game.heroes[0].x + apart * PIXEL, game.heroes[0].y)
    game.step()
    assert game.score == score


def test_a_catch_recentres_the_hero_and_moves_the_monster_clear_for_a_minute():
    game = classic()
    pilot = termgames.autopilot(game)
    while game.status == "playing":
        before = game.score
        game.step(*pilot())
        if game.score > before:
            assert game.snapshot()["hero"] == CENTRE
            assert math.dist(game.snapshot()["monsters"][0], CENTRE) > 64
    assert game.ticks == 1800 and game.score > 30


@given(st.integers(0, 10**6))
def test_obstacles_never_cut_the_field(seed):
    field = Field(Dice(seed), 9, keep_clear=(45,))
    assert field.blocked
    assert field.steps_from((45,)).keys() == field.exits.keys()


@given(
    st.integers(0, 999), st.lists(st.lists(st.sampled_from(DIRECTIONS), max_size=2), max_size=30)
)
def test_nobody_walks_into_an_obstacle(seed, moves):
    game = termgames.new_game("chase", seed=seed)
    for held in moves:
        hold(game, 9, *held)
        assert all(game.field.is_clear(each.x, each.y) for each in (*game.heroes, *game.monsters))


def hero_tile(game):
    return tile_at(game.heroes[0].x, game.heroes[0].y)


def hunt_with(kind, tiles_away):
    game = termgames.new_game("chase", seed=1)
    here = hero_tile(game)
    game.field = Field(game.dice, 0, (here,))
    game.heroes[0].x, game.heroes[0].y = middle_of(here)
    game.monsters = [kind(here + tiles_away, 90, rest=0)]
    return game


def gap(game):
    return math.dist(game.snapshot()["hero"], game.snapshot()["monsters"][0])


def test_the_hare_sits_until_the_hero_is_near_and_then_flees():
    far, near = hunt_with(Hare, 5), hunt_with(Hare, 2)
    for game in (far, near):
        hold(game, 60)
    assert gap(far) == 300
    assert near.field.steps_from((hero_tile(near),))[near.monsters[0].tile] > Hare.ALARM


def test_the_bat_dashes_faster_than_the_hero_and_then_rests():
    game, speeds = hunt_with(Bat, 2), set()
    for _ in range(40):
        game.step()
        speeds.add(abs(game.monsters[0].across + game.monsters[0].down))
    assert max(speeds) > 256 and 0 in speeds


def test_the_skull_comes_for_the_hero_and_steals_time():
    game = hunt_with(Skull, 2)
    hold(game, 60)
    assert game.snapshot()["seconds_left"] == 45 - 2 - 4


def test_a_catch_adds_time_and_quick_ones_build_a_combo():
    game = hunt_with(Hare, 5)
    place = hold(game, 600)
    for _ in range(2):
        game.monsters = [Slime(hero_tile(game), 90, rest=5)]
        game.step()
    assert game.score == 10 + 2 * 10
    assert game.snapshot()["seconds_left"] > 30
    assert game.snapshot()["hero"] == place


def test_each_seat_has_its_own_hero_and_score():
    game = Hunt(1, HuntTuning(), players=2)
    for _ in range(20):
        game.step(held=["left", "right:1"])
    first, second = game.heroes
    assert first.x < CENTRE[0] * PIXEL < second.x
    game.monsters = [Slime(tile_at(second.x, second.y), 90, rest=5)]
    game.step()
    assert (game.score_of(0), game.score_of(1)) == (0, 10)
