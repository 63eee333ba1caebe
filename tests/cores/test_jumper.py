import json

import pytest

import termgames
from termgames.games import catalog
from termgames.games.jumper import CLASSIC, CLIMB, TWISTS
from termgames.games.jumper.classic import HIGH, Classic
from termgames.games.jumper.climb import Climb
from termgames.games.jumper.pilot import way_up
from termgames.games.jumper.tower import STOREY, Platform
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
    alone = termgames.new_game("jumper", seed=1)
    game = Climb(1, alone.tuning, players=2)
    pilot = termgames.autopilot(alone)
    while not body(game).is_burnt:
        presses = pilot()
        alone.step(*presses)
        game.step(*(f"{press}:1" for press in presses))
    assert game.status == "playing" and game.score_of(1) == alone.score > game.score_of(0)


def ladder(*kinds, revision=-1):
    """A tower with a platform on every storey, each above the jumper."""
    game = Climb(1, CLIMB.rules().tunings[revision])
    storeys = {n: Platform(n, 220, 120, kind) for n, kind in enumerate(kinds or ["plain"] * 20, 1)}
    game.tower.at = {0: game.tower.at(0), **storeys}.get
    return game


def hop(game, twice=False):
    game.step("up")
    if twice:
        idle(game, 7)
        game.step("up")
    return land(game)


def test_skipping_platforms_builds_a_combo_that_a_single_storey_ends():
    game, gains = ladder(), []
    for twice in [True] * 6 + [False, True]:
        before = game.score
        gains.append((hop(game, twice).score - before, game.snapshot()["combo"]))
    assert gains == [(12, 1), (16, 2), (20, 3), (24, 4), (28, 5), (28, 5), (4, 0), (12, 1)]
    assert hop(ladder(revision=0), twice=True).score == 8


def test_a_fall_ends_the_combo_and_the_same_platforms_do_not_pay_again():
    game = hop(ladder("plain", "plain"), twice=True)
    while body(game).footing:
        game.step("right")
    idle(game, 4)
    assert body(land(game)).combo == 0
    body(game).x = 260
    assert body(hop(game, twice=True)).height == 2 * STOREY and game.score == 12


def test_a_spring_keeps_the_combo():
    game = hop(hop(ladder("plain", "plain", "spring", *["plain"] * 9), twice=True))
    assert body(game).combo == 2


def test_the_lava_speeds_up_only_after_two_seconds_of_warning():
    game, rises, warned = ladder(), [], []
    body(game).height, body(game).footing = 10**6, Platform(0, 0, 560)
    for _ in range(1300):
        before = body(game)._lava
        game.step()
        rises.append(body(game)._lava - before)
        warned.append(game.snapshot()["surge_due"])
    surges = [tick for tick in range(1, 1300) if rises[tick] > rises[tick - 1]]
    assert len(surges) == 2 and sum(warned) == 120
    assert all(all(warned[tick - 60 : tick]) for tick in surges)


def fall_in(game):
    """From high up, beside the platforms."""
    climber = body(game)
    climber.x, climber.height, climber.speed, climber.phase = 0, 500, 0, "jump"
    climber._lava = 300_000
    while climber.speed <= 0 and game.status == "playing":
        game.step()
    return game


def test_a_fall_into_the_lava_kills_no_sooner_than_two_seconds_later():
    game = fall_in(ladder())
    touched = game.ticks
    assert game.snapshot()["burning"] == 300 and body(game).phase == "jump"
    idle(game, 200)
    assert game.status == "over" and 60 <= game.ticks - touched < 100
    assert fall_in(ladder(revision=0)).status == "over"


@pytest.mark.parametrize(("later", "status"), [(200, "over"), (300, "playing")])
def test_the_lava_kills_a_jumper_who_is_still_on_fire(later, status):
    game = fall_in(ladder())
    body(game).lit_at -= later
    assert fall_in(game).status == status


@pytest.mark.parametrize(("stood", "status"), [(5, "playing"), (60, "over")])
def test_rising_lava_kills_at_once_only_a_jumper_who_had_time_to_see_it(stood, status):
    game = hop(ladder())
    idle(game, stood)
    body(game)._lava = STOREY * 1000
    game.step()
    assert game.status == status


@pytest.mark.parametrize(("revision", "coins"), [(0, 0), (1, 1)])
def test_the_head_takes_a_coin_in_the_tower(revision, coins):
    game = Climb(1, CLIMB.rules().tunings[revision])
    game.tower.at = {0: game.tower.at(0), 3: Platform(3, 220, 120, has_coin=True)}.get
    assert body(hop(game, twice=True)).coins == coins


def test_each_classic_catch_raises_the_combo_until_a_jump_takes_nothing():
    game, gains = termgames.new_game("jumper", mode="classic", seed=1), []
    for _ in range(6):
        before, game.coins = game.score, ((body(game).x + 20, 25),)
        game.step()
        gains.append(game.score - before)
    assert gains == [1, 2, 3, 4, 5, 5]
    game.coins = ((body(game).x + 100, 95),)
    game.step("jump")
    assert body(land(game)).combo == 5
    game.coins = ()
    game.step("jump")
    assert body(game).combo == 5 and body(land(game)).combo == 0


@pytest.mark.parametrize("beat", [4, 7])
def test_the_autopilot_scores_four_times_what_drumming_on_the_jump_key_does(beat):
    aimed = drummed = 0
    for seed in range(5):
        game, other = (Classic(seed, CLASSIC.rules().tunings[-1]) for _ in range(2))
        pilot = CLASSIC.rules().pilot(game)
        while game.status == "playing":
            game.step(*pilot())
            other.step(*["jump"] * (not other.ticks % beat))
        aimed, drummed = aimed + game.score, drummed + other.score
    assert aimed > 4 * drummed


def test_there_is_always_one_gem_and_one_coin():
    game = termgames.new_game("jumper", mode="classic", seed=2)
    pilot = termgames.autopilot(game)
    while game.status == "playing":
        assert sorted(height > HIGH for _, height in game.coins) == [False, True]
        game.step(*pilot())


@pytest.mark.parametrize("twist", TWISTS, ids=lambda twist: twist.name)
def test_every_twist_can_be_played_and_has_the_platforms_that_it_names(twist):
    setup = catalog.make_setup("jumper", twist.mode, 1, {})
    game = catalog.start(setup._replace(tuning=setup.tuning | twist.tuning))
    pilot = termgames.autopilot(game)
    for _ in range(200):
        game.step(*pilot())
    assert game.status == "playing" and game.score >= 20 and len(twist.name) <= 14
    if kind := {"springs": "spring", "lifts": "moving", "loose stones": "crumbling"}.get(
        twist.name
    ):
        kinds = [platform.kind for platform in game.tower.between(1, 40 * STOREY)]
        assert kinds.count(kind) > len(kinds) / 2
