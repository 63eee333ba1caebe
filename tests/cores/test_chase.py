import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termgames
from termgames.api import DIRECTIONS, Dice
from termgames.games.chase.field import Field, middle_of, tile_at
from termgames.games.chase.hero import PIXEL
from termgames.games.chase.hunt import MAX_SKULLS, TUNINGS, Hunt, HuntTuning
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


def hunt_with(kind, tiles_away, tuning=TUNINGS[-1]):
    game = Hunt(1, tuning)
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


@pytest.mark.parametrize(("tuning", "seconds"), [(TUNINGS[0], 45), (TUNINGS[1], 20)])
def test_the_skull_comes_for_the_hero_and_steals_time(tuning, seconds):
    game = hunt_with(Skull, 2, tuning)
    hold(game, 60)
    assert game.snapshot()["seconds_left"] == seconds - 2 - 4


def test_a_catch_adds_time_and_quick_ones_build_a_combo():
    game = hunt_with(Hare, 5, TUNINGS[0])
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


def meet(game, kind):
    """Returns the ticks that it adds to the time."""
    game.monsters.insert(0, kind(hero_tile(game), 90, rest=5))
    before = game.last_tick
    game.step()
    return game.last_tick - before


def in_wave(wave, tuning=TUNINGS[-1]):
    """With ten seconds left, and monsters that stay asleep."""
    game = Hunt(1, tuning._replace(waking_ticks=10_000))
    while game.wave < wave:
        meet(game, Slime)
    game.heroes[0].combo, game.last_tick = 0, game.ticks + 300
    return game


def take_star(game):
    game.star = (game.heroes[0].x, game.heroes[0].y)
    game.step()


def skulls(game):
    return game.snapshot()["kinds"].count("skull")


def test_a_combo_adds_more_time_at_each_step_and_runs_out():
    game = in_wave(1)
    assert [meet(game, Slime) for _ in range(3)] == [12, 45, 78]
    hold(game, 30)
    assert game.snapshot()["combo_seconds"] == 1
    hold(game, 31)
    assert (game.snapshot()["combo_seconds"], meet(game, Slime)) == (0, 12)


def test_in_the_end_even_the_longest_combo_adds_less_than_a_catch_takes():
    game = in_wave(1)
    game.wave, game.to_catch = 70, 10
    assert {meet(game, Slime) for _ in range(5)} == {9}


@pytest.mark.parametrize(("rules", "apart", "score"), [(1, 33, 0), (2, 44, 10), (2, 45, 0)])
def test_the_newer_rules_reach_further(rules, apart, score):
    game = hunt_with(Slime, 0, TUNINGS[rules - 1])
    game.monsters[0].busy = 5
    game.heroes[0].x += apart * PIXEL
    game.step()
    assert game.score == score


@pytest.mark.parametrize(
    ("rules", "wave", "has_star"), [(1, 2, False), (2, 1, False), (2, 2, True)]
)
def test_the_second_catch_of_a_wave_with_a_skull_brings_a_star(rules, wave, has_star):
    game = in_wave(wave, TUNINGS[rules - 1])
    meet(game, Slime)
    assert game.snapshot()["star"] is None
    meet(game, Slime)
    assert bool(game.snapshot()["star"]) == has_star
    assert not has_star or game.field.is_clear(*game.star)


def test_a_star_makes_the_skull_flee_for_five_seconds():
    game = hunt_with(Skull, 2)
    game.wave = 2
    take_star(game)
    assert (game.star, game.snapshot()["scare_seconds"]) == (None, 5)
    hold(game, 149)
    furthest = gap(game)
    hold(game, 90)
    assert furthest > 200 > gap(game)


def test_a_scared_skull_is_a_catch_and_comes_back_when_the_scare_ends():
    game = in_wave(2)
    take_star(game)
    game.monsters = [monster for monster in game.monsters if monster.kind != "skull"]
    score, to_catch = game.score, game.to_catch
    assert meet(game, Skull) == 88
    assert (game.score - score, game.to_catch) == (100, to_catch)
    hold(game, 148)
    assert skulls(game) == 0
    game.step()
    assert skulls(game) == 1 and meet(game, Skull) == -120


def test_a_scare_lasts_into_the_next_wave():
    game = in_wave(2)
    take_star(game)
    while game.wave == 2:
        meet(game, Slime)
    assert game.monsters[-1].is_scared and game.star is None


def test_more_skulls_join_in_later_waves():
    assert [skulls(in_wave(wave)) for wave in (1, 2, 9, 10, 18, 26)] == [0, 1, 1, 2, 3, MAX_SKULLS]
    assert skulls(in_wave(18, TUNINGS[0])) == 1


def test_a_clone_takes_its_own_star():
    game = in_wave(2)
    take_star(game.clone())
    assert not game.scare_left and not game.monsters[-1].is_scared


def test_the_autopilot_takes_stars_and_catches_skulls():
    game = termgames.new_game("chase", seed=3)
    pilot, caught = termgames.autopilot(game), set()
    while game.status == "playing" and "skull" not in caught:
        game.step(*pilot())
        caught.add(game.heroes[0].last_prey)
    assert "skull" in caught
