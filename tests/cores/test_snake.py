from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termgames
from termgames.api import DIRECTIONS, Dice
from termgames.games import catalog
from termgames.games.snake import bots
from termgames.games.snake.arena import Arena
from termgames.games.snake.board import DOWN, RIGHT, UP
from termgames.games.snake.level import BUILT_IN
from termgames.games.snake.maze import make_maze


def snake(food=((0, 0),), **options):
    """A game with its fruit where the test wants it."""
    game = termgames.new_game("snake", **{"seed": 1} | options)
    put_food(game, *food)
    return game


def put_food(game, *places):
    for cell in game.food:
        game.vacate(cell)
    game.food.clear()
    for x, y in places:
        game.add_fruit(y * game.board.width + x)


def body(game):
    return game.snapshot()["body"]


def head_after(game, *presses):
    game.step(*presses)
    return body(game)[0]


def fly(game, until, most=20_000):
    pilot = termgames.autopilot(game)
    while not until():
        assert game.ticks < most and game.status == "playing"
        game.step(*pilot())


def test_it_starts_three_long_in_the_middle_heading_right():
    game = snake()
    assert game.snapshot()["size"] == [38, 20]
    assert body(game) == [[19, 10], [18, 10], [17, 10]]
    game.step()
    assert body(game) == [[20, 10], [19, 10], [18, 10]]


def test_eating_beside_a_wall_grows_it_at_the_tail():
    game = snake(size=(4, 4), food=[(3, 2)])
    game.step()
    assert (game.score, game.status) == (1, "playing")
    assert body(game) == [[3, 2], [2, 2], [1, 2], [0, 2]]
    game.step()
    assert game.status == "over"


@pytest.mark.parametrize(("meals", "status"), [(1, "playing"), (2, "over")])
def test_only_the_cell_that_the_tail_is_leaving_is_safe(meals, status):
    game = snake(food=[(0, 0), *[(20 + meal, 10) for meal in range(meals)]])
    for way in ("right", "right", "down", "left", "up"):
        game.step(way)
    assert game.status == status


def test_two_turns_in_one_tick_make_a_u_turn():
    game = snake()
    assert [head_after(game, "down", "left"), head_after(game)] == [[19, 11], [18, 11]]


def test_reversals_repeats_and_a_fourth_turn_are_dropped():
    game = snake()
    presses = ("left", "right", "up", "up", "down", "left", "up", "right")
    heads = [head_after(game, *presses)] + [head_after(game) for _ in range(3)]
    assert heads == [[19, 9], [18, 9], [18, 8], [18, 7]]


def test_fruit_falls_evenly_on_the_free_cells():
    games = (termgames.new_game("snake", seed=seed, size=(4, 4)) for seed in range(2600))
    counts = Counter(cell for game in games for cell in game.food)
    assert len(counts) == 13
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


@given(st.integers(0, 999), st.integers(1, 20), st.lists(st.sampled_from(DIRECTIONS), max_size=80))
def test_the_body_stays_whole_and_clear_of_the_fruit(seed, fruit, ways):
    game = termgames.new_game("snake", mode="wrap", seed=seed, size=(5, 4), fruit=fruit)
    for way in ways:
        game.step(way)
        cells = [tuple(cell) for cell in body(game) + game.snapshot()["food"]]
        assert len(set(cells)) == len(cells) == min(20, 3 + game.score + fruit)


def test_wrap_joins_the_edges():
    game = snake(mode="wrap", size=(4, 4))
    assert [head_after(game), head_after(game)] == [[3, 2], [0, 2]]


def test_arcade_speeds_up_and_builds_a_combo():
    game = snake(mode="arcade")
    fly(game, lambda: game.eaten == 32)
    assert game.tick_rate == 12
    assert game.combo > 1
    assert game.score > 32 * game.tuning.fruit_points


def test_a_bonus_fruit_does_not_stay():
    game = snake(mode="arcade", size=(60, 60))
    fly(game, lambda: game.bonus is not None)
    assert len(game.food) == 2
    first = DIRECTIONS.index(game.snapshot()["heading"])
    for tick in range(game.bonus_ends - game.ticks):
        game.step(DIRECTIONS[(first + 1 + tick // 2) % 4])
    assert (game.status, game.bonus, len(game.food)) == ("playing", None, 1)


def test_the_campaign_leads_through_every_level_to_made_mazes():
    game, names = termgames.new_game("snake", mode="maze", seed=2), {}
    fly(game, lambda: names.setdefault(game.board.name.lower()) or game.board.name == "Maze 2")
    assert list(names) == [*BUILT_IN, "maze 1", "maze 2"]


def test_a_crash_in_the_maze_costs_one_of_three_lives():
    game, lives = snake(mode="maze"), set()
    while game.status == "playing":
        game.step()
        lives.add(game.lives)
    assert lives == {3, 2, 1, 0}


@given(st.integers(0, 10**6))
def test_a_made_maze_has_no_sealed_room(seed):
    board = make_maze(Dice(seed), 5, "")
    assert board.walls
    assert len(board.fruit_cells) == board.area - len(board.walls)


def test_a_head_on_crash_is_a_draw():
    game = snake(players=2, size=(11, 4))
    for way in ("up", "right", "right", "right"):
        game.step(way)
    assert [each.crashed for each in game.snakes] == [True, True]
    assert (game.wins, game.status) == ((0, 0), "playing")


def test_a_duel_goes_to_three_rounds():
    game = snake(players=2)
    while game.status == "playing":
        game.step("up:1")
    assert game.snapshot()["wins"] == [3, 0]


@pytest.mark.parametrize("size", [(4, 4), (4, 6), (8, 4), (6, 6), (12, 10)])
@pytest.mark.parametrize("options", [{}, {"fruit": 3}, {"mode": "wrap"}, {"mode": "arcade"}])
def test_the_autopilot_fills_every_even_board(size, options):
    for seed in range(12):
        game = termgames.new_game("snake", seed=seed, size=size, **options)
        fly(game, lambda game=game: game.status == "won")
        assert len(body(game)) == size[0] * size[1]


def test_the_autopilot_fills_a_level_that_has_only_a_border():
    rows = ["########", "#......#", "#..@...#", "#......#", "#......#", "########"]
    game = termgames.new_game("snake", seed=1, level={"name": "box", "rows": rows})
    fly(game, lambda: game.status == "won")
    assert len(body(game)) == 24


def test_the_autopilot_takes_over_from_a_player():
    game = snake(size=(8, 8))
    pilot = termgames.autopilot(game)
    for way in ("up", "up", "left"):
        pilot()
        game.step(way)
    while game.status == "playing":
        game.step(*pilot())
    assert game.status == "won"


def test_the_autopilot_fills_most_of_an_odd_board():
    game = snake(size=(9, 7))
    fly(game, lambda: game.ticks == 1500)
    assert len(body(game)) > 50


def arena():
    game = termgames.new_game("snake", mode="arena", seed=4)
    game.share(8)
    return game


@pytest.fixture
def best_lives(monkeypatch):
    """Each seat's best life, in rounds that are long enough to judge the bots by."""
    best, reward = Counter(), Arena.reward

    def count(game, snake, cell, points):
        reward(game, snake, cell, points)
        best[snake.seat] = max(best[snake.seat], snake.score)

    monkeypatch.setattr("termgames.games.snake.arena.ROUND_SECONDS", 1000)
    monkeypatch.setattr(Arena, "reward", count)
    return best


def test_bots_fill_an_arena_and_give_way_to_people():
    game = arena()
    for _ in range(10):
        game.step()
    assert sum(bool(each.body) for each in game.snakes) == 5
    game.join(6)
    for _ in range(10):
        game.step()
    assert game.snakes[6].body
    game.leave(6)
    assert not game.snakes[6].body


def test_a_local_arena_refuses_actions_for_its_bots():
    with pytest.raises(termgames.BadInput, match="unknown action 'up:1'"):
        termgames.new_game("snake", mode="arena").step("up:1")


def test_in_the_arena_the_dead_are_food_and_come_back_safely(best_lives):
    game, most_food, births = arena(), 0, 0
    for _ in range(3000):
        game.step()
        most_food = max(most_food, len(game.food))
        cells = [cell for each in game.snakes for cell in each.body] + list(game.food)
        assert len(cells) == len(set(cells))
        for each in game.snakes:
            if each.body and game.born[each.seat] == game.ticks:
                births += 1
                others = [
                    other.body[0] for other in game.snakes if other.body and other is not each
                ]
                assert all(game.board.distance(each.body[0], head) >= 6 for head in others)
    assert births > 10
    assert most_food > game.tuning.fruit
    assert min(best_lives[seat] for seat in range(5)) > 15


def test_the_arcade_keeps_time_as_it_speeds_up():
    game = termgames.new_game("snake", "arcade", seed=1)
    pilot, seconds = termgames.autopilot(game), 0
    while game.stage < 4:
        seconds += 1 / game.tick_rate
        game.step(*pilot())
    assert game.seconds == pytest.approx(seconds, abs=0.01)


def test_a_crash_in_the_arcade_costs_a_life_and_two_stages():
    game = snake(mode="arcade")
    fly(game, lambda: game.stage == 4 and game.bonus is not None)
    score = game.score
    while game.lives == 2 or game.hold:
        game.step()
    assert (game.lives, game.stage, game.tick_rate, game.combo) == (1, 2, 11, 1)
    assert (len(body(game)), len(game.food), game.bonus) == (3, 1, None) and game.score >= score
    while game.status == "playing":
        game.step()
    assert (game.snapshot()["lives"], game.stage) == (0, 2)


@pytest.mark.parametrize(("rules", "lives", "speed"), [(1, [3, 4], 10), (2, [3, 3], 11)])
def test_the_maze_gives_lives_back_up_to_three_and_speeds_up(rules, lives, speed):
    game = catalog.start(
        catalog.make_setup("snake", "maze", 2, {})._replace(rules=rules, tuning={})
    )
    game.lives, seen = 2, []
    for level in (4, 7):
        fly(game, lambda level=level: game.level == level)
        seen.append(game.lives)
    assert (seen, game.tick_rate) == (lives, speed)


def cleared_arena(*snakes):
    """With only these: a seat, a head and a heading for each. The one fruit is in a corner."""
    game = termgames.new_game("snake", mode="arena", seed=4)
    for each in game.snakes:
        game._remove(each)
    put_food(game, (0, 0))
    for seat, (x, y), heading in snakes:
        game.spawn(game.snakes[seat], y * game.board.width + x, heading)
    return game


@pytest.mark.parametrize(("seat", "crashes"), [(1, True), (3, False)])
def test_a_weak_bot_is_slow_to_see_a_rival_turn(seat, crashes):
    game = cleared_arena((seat, (10, 10), RIGHT), (2, (11, 10), UP))
    assert (bots.humanlike(game, game.snakes[seat]) == RIGHT) == crashes
    game.snakes[2].steps += 2
    assert bots.humanlike(game, game.snakes[seat]) != RIGHT


def test_a_bot_is_slow_to_see_new_fruit():
    game, ways = cleared_arena((2, (10, 10), RIGHT)), []
    put_food(game, (10, 15))
    game.snakes[2].steps += 5
    for game.ticks in range(4):
        ways.append(bots.humanlike(game, game.snakes[2]))
    assert ways == [RIGHT, RIGHT, RIGHT, DOWN]


@pytest.mark.parametrize(("hunger", "keeps_away"), [(0, True), (150, False)])
def test_bots_make_way_for_a_person_who_keeps_eating(hunger, keeps_away):
    game = cleared_arena((0, (10, 10), RIGHT), (3, (13, 6), DOWN))
    game.ticks, game.minds[3] = hunger, bots.Mind(game.add_fruit(13 * game.board.width + 13))
    assert (bots.humanlike(game, game.snakes[3]) != DOWN) == keeps_away


def test_the_strong_bot_outlives_the_weak_and_all_of_them_eat(best_lives):
    game, deaths = arena(), Counter()
    for _ in range(6000):
        game.step()
        deaths.update(seat for seat, death in game.deaths.items() if death.tick == game.ticks)
    assert game.snapshot()["strengths"][1:4] == [1, 2, 3]
    assert deaths[1] > 2 * deaths[3] and min(best_lives[seat] for seat in range(5)) > 10


def test_an_arena_and_its_clone_play_alike_and_apart():
    game = arena()
    for _ in range(50):
        game.step()
    twin = game.clone()
    for each in (game, twin):
        for _ in range(300):
            each.step()
    assert twin.snapshot() == game.snapshot() and twin.deaths is not game.deaths
