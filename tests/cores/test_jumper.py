import json

import pytest

import termgames
from termgames.games.jumper.classic import HIGH
from termgames.games.jumper.climb import Climb
from termgames.games.jumper.pilot import way_up
from termgames.games.jumper.tower import STOREY, ClimbTuning, Platform
from tests.support import FIXTURES

TRACES = json.loads((FIXTURES / "jumper-classic.json").read_text())


def body(game):
    return game.bodies[0]


def pose(game):
    snapshot = game.snapshot()
    return [snapshot["x"], snapshot["height"], snapshot["state"]]


def idle(game, ticks, **keys):
    for _ in range(ticks):
        game.step(**keys)


@pytest.mark.parametrize("trace", TRACES, ids=[trace["name"] for trace in TRACES])
def test_classic_matches_the_reference_traces(trace):
    game = termgames.new_game("jumper", mode="classic", seed=1)
    for presses, after in zip(trace["presses"], trace["after"], strict=True):
        game.step(*presses)
        assert pose(game) == after


def test_a_held_direction_is_one_press_a_tick_on_the_ground_alone():
    game = termgames.new_game("jumper", mode="classic", seed=1)
    game.step(held=["left"])
    game.step("left", held=["left"])
    assert pose(game) == [350, 0, "ground"]
    game.step("jump")
    game.step(held=["left"])
    assert pose(game) == [330, 28, "jump"]


def test_a_round_is_a_minute_and_high_coins_need_the_double_jump():
    game = termgames.new_game("jumper", mode="classic", seed=1)
    high = [coin for coin in game.coins if coin[1] > HIGH]
    while game.status == "playing":
        game.step(*["jump"] * (body(game).phase == "ground"))
    assert game.ticks == 60 * 30
    assert game.score and high and set(high) <= set(game.coins)


def climb(kind="plain", travel=0):
    """A jumper who is about to land on the one platform of a tower."""
    game = termgames.new_game("jumper", seed=1)
    platform = Platform(1, 220, 120, kind, travel=travel)
    game.tower.at = {0: game.tower.at(0), 1: platform}.get
    game.step("up")
    while body(game).speed >= 0:
        game.step()
    return game


def land(game):
    while body(game).phase != "ground":
        game.step()
    return game


def test_a_hop_goes_straight_up_through_a_platform_and_lands_on_it():
    game = land(climb())
    assert pose(game) == [260, STOREY, "ground"]
    assert game.score == 4


def test_down_stops_a_leap():
    game = termgames.new_game("jumper", seed=1)
    game.step("jump")
    game.step("down")
    idle(game, 3)
    assert body(game).x == 270


@pytest.mark.parametrize(("late", "phase"), [(2, "jump"), (3, "double_jump")])
def test_a_ledge_gives_a_tenth_of_a_second_of_grace_and_then_one_air_jump(late, phase):
    game = land(climb())
    while body(game).footing:
        game.step("right")
    idle(game, late)
    game.step("jump")
    assert body(game).phase == phase and body(game).speed > 0


def test_a_direction_that_stays_on_stops_at_the_edge_after_a_landing():
    game = land(climb())
    idle(game, 60, held=["right"])
    assert body(game).height == STOREY and body(game).x > 300


@pytest.mark.parametrize(("early", "phase"), [(3, "jump"), (9, "ground")])
def test_a_press_just_before_landing_is_kept(early, phase):
    game = climb()
    game.step("up")
    idle(game, land(game.clone()).ticks - game.ticks - early)
    game.step("up")
    land(game).step()
    assert body(game).phase == phase


def test_a_spring_throws_higher_than_a_double_jump():
    game, heights = climb("spring"), []
    for _ in range(25):
        game.step()
        heights.append(body(game).height)
    assert max(heights) > STOREY + 128


def test_a_crumbling_platform_gives_way():
    game = land(climb("crumbling"))
    idle(game, 50)
    assert body(game).height == 0


def test_a_moving_platform_carries_the_jumper():
    game = land(climb("moving", travel=60))
    offset, x = body(game).x - body(game).footing.left_at(game.ticks), body(game).x
    idle(game, 7)
    assert body(game).x != x and body(game).x - body(game).footing.left_at(game.ticks) == offset


def test_the_lava_ends_an_idle_climb():
    game = termgames.new_game("jumper", seed=1)
    idle(game, 30 * 30)
    assert game.status == "over"


@pytest.mark.parametrize("seed", range(25))
def test_every_tower_can_be_climbed_past_its_hardest_storey(seed):
    game = termgames.new_game("jumper", seed=seed)
    while body(game).highest < (game.tuning.hardest_storey + 60) * STOREY:
        # A moving platform may have to come nearer first.
        for presses in way_up(body(game)) or [()] * 3:
            game.step(*presses)
        assert game.status == "playing"


def test_each_seat_climbs_by_itself_and_the_last_one_ends_the_game():
    game, alone = Climb(1, ClimbTuning(), players=2), termgames.new_game("jumper", seed=1)
    pilot = termgames.autopilot(alone)
    while not body(game).is_burnt:
        presses = pilot()
        alone.step(*presses)
        game.step(*(f"{press}:1" for press in presses))
    assert game.status == "playing" and game.score_of(1) == alone.score > game.score_of(0)
