"""Snake's rounds on a server, its ghost, and what it offers the menu."""

import pytest

import termgames
from termgames.api import Input
from termgames.api.view import Moment
from termgames.games import catalog
from termgames.games.snake import LISTING, arena, duel
from termgames.games.snake.board import DOWN, LEFT, RIGHT, UP
from termgames.games.snake.duel_bot import DuelBot
from tests import support
from tests.app.test_snake_view import MODES, played, text, view_of
from tests.cores import test_late_turns as late
from tests.support.fake_host import FakeServer

ENTER = "\r"
LOOKS = [((46, 12), True), ((80, 22), True), ((120, 33), True), ((80, 22), False)]


def shared_duel(seed=1):
    """With no fruit. The first snake is at 7,10 heading right, and the second at 30,9."""
    game = catalog.start(catalog.make_setup("snake", None, seed, {"players": 2})._replace(seats=2))
    game.vacate(game.food.pop())
    game.fruit = 0
    return game


def run(game, ticks=1, first=(), second=(), lags=(3, 0)):
    for _ in range(ticks):
        game.advance([Input(first, lag=lags[0]), Input(second, lag=lags[1])])
    return game


def together(command):
    server = FakeServer()
    hosts = [server.connect(command, name, size=(46, 14)) for name in ("ada", "bo")]
    for host in hosts:
        host.press(ENTER)
    server.wait(3.5)
    return hosts


def test_an_arena_round_is_timed_ranked_recorded_and_played_again(monkeypatch, scores, cli):
    monkeypatch.setattr("termgames.games.snake.view.arena.ROUND_SECONDS", 12)  # imports it first
    monkeypatch.setattr(arena, "ROUND_SECONDS", 12)
    ada, bo = together("snake --mode arena --room pals --seed 2")
    assert "Time 0:12" in ada.text and "0:09 left" in bo.press(support.UP).wait(3).text
    game = ada.press(support.UP, support.LEFT).wait(11).game
    points = [game.final_score(seat) for seat in game.ranking()]
    assert len(points) == 5 and points == sorted(points, reverse=True) and points[0]
    assert (
        f"{ada.scene.screen.view.name_of(game.winner)} wins" in ada.text and "bot wins" in bo.text
    )
    assert ["Verified" in cli("replay", row["id"], "--verify")[1] for row in scores()] == [True] * 2
    ada.press(ENTER)
    assert "Time 0:12" in bo.press(ENTER).wait(3.6).text and bo.scene.is_live


def test_a_kill_earns_points_that_outlast_a_life_once_the_crash_is_final():
    game = late.long_wall()
    earlier = game.clone()
    late.run(game, 4)
    assert not game.score_of(1) and not game.deaths
    late.run(game)
    assert (game.score_of(1), game.kills[:2], game.ranking()) == (5, [0, 1], [1, 0])
    assert "a rival ran into you  +5" in text(view_of(game, (80, 22)).draw(Moment(1)))
    late.run(game, 15)
    assert not game.snakes[1].body and (game.score_of(1), game.kills[1]) == (5, 1)
    assert earlier.snapshot()["points"] == earlier.snapshot()["kills"] == [0] * 8
    game.leave(1)
    assert not game.score_of(1)


@pytest.mark.parametrize("x", [10, 11])
def test_a_head_on_crash_is_nobodys_kill(x):
    game = late.arena((5, 10, RIGHT), (x, 10, LEFT))
    assert late.run(game, 3) == [[], []] and not any(game.points)


def test_a_duel_between_connections_has_a_winner_and_verifies(scores, cli):
    ada, bo = together("snake --players 2 --room pals")
    while ada.game.status == "playing":
        bo.press(support.UP).wait(1)
    assert "You win" in ada.text and "ada wins" in bo.text
    assert [(row["player"], row["score"] // 100) for row in scores()] == [("ada", 3), ("bo", 0)]
    assert all("Verified" in cli("replay", row["id"], "--verify")[1] for row in scores())


def test_a_bot_takes_an_empty_seat_and_its_duel_verifies(scores, cli):
    host = FakeServer().connect("snake --players 2 --room solo --seed 5", size=(46, 14))
    host.press(ENTER).wait(3.5).play_out(support.DOWN)
    commands = host.scene.room.match.run().commands
    assert "Bit bot wins" in host.text and any(seat and given.presses for seat, given in commands)
    assert "Verified" in cli("replay", scores()[0]["id"], "--verify")[1]


def test_the_bot_eats_and_can_be_outlasted():
    game = catalog.start(shared_duel(3).setup)
    bots = DuelBot(game, 0), DuelBot(game, 1)
    while game.status == "playing":
        game.advance([bot() for bot in bots])
    assert min(snake.score for snake in game.snakes) > 5 and min(game.wins)


def test_whoever_quits_a_duel_loses_it(scores, cli):
    ada, bo = together("snake --players 2 --room pals")
    ada.press("q")
    assert "You win" in bo.wait(0.5).text and "ada" in bo.text
    assert cli("replay", scores()[0]["id"], "--verify")[0] == 0 and scores()[0]["score"] >= 300


def test_a_duel_of_idlers_ends_with_no_winner():
    game = run(shared_duel(), 1000)
    assert (game.status, game.rounds, game.winner) == ("over", duel.MAX_ROUNDS, None)


@pytest.mark.parametrize(("growth", "wins"), [(0, (0, 0)), (1, (0, 1))])
def test_the_longer_snake_takes_a_round_that_runs_out_of_time(growth, wins):
    game = shared_duel()
    game.snakes[1].growth = growth
    while not game.rounds:
        way = (("down",), ("left",), ("up",), ("right",))[game.ticks // 2 % 4]
        run(game, first=way, second=way, lags=(0, 0))
    assert (game.seconds, game.wins) == (duel.ROUND_SECONDS, wins)


@pytest.mark.parametrize(
    ("ticks", "turn", "wins"), [(1, "up", (1, 0)), (3, "up", (1, 0)), (4, "up", (0, 0))]
)
def test_a_turn_that_was_pressed_in_time_wins_a_round_that_both_seemed_to_lose(ticks, turn, wins):
    game = run(shared_duel(), first=("right",))
    run(game, 29 + ticks)  # both reach a wall in the 31st tick
    assert not game.rounds
    assert (run(game, first=(turn,)).rounds, game.wins) == (1, wins)


@pytest.mark.parametrize(("turn", "wins"), [((), (0, 1)), (("left",), (1, 0))])
def test_the_earlier_crash_loses_unless_it_is_undone(turn, wins):
    game = shared_duel()
    run(game, first=("down",), second=("down",))
    run(game, 11)  # the first hits the wall a tick before the second
    assert not game.rounds
    assert run(run(game, first=turn)).wins == wins
    assert [snake.crashed for snake in game.snakes] == [not wins[0], not wins[1]]


def test_a_late_turn_is_not_put_back_through_a_wall():
    game = shared_duel()
    for snake, head in zip(game.snakes, (3, 700), strict=True):
        for cell in snake.body:
            game.vacate(cell)
        game.spawn(snake, head, RIGHT)
    run(run(game, 5), first=("up",))
    assert list(game.snakes[0].body) == [8, 7, 6] and game.snakes[0].heading == UP


@pytest.mark.parametrize(("space", "blocks"), LOOKS)
def test_each_duellist_finds_their_own_snake_on_one_canvas(space, blocks):
    game = run(shared_duel())
    view = view_of(game, space, blocks)
    view.names = "ada", "bo"
    first = text(view.draw(Moment(0)))
    cells, second = view.canvas.cells.copy(), text(view.draw(Moment(1)))
    assert view.is_shareable and view.canvas.cells == cells and len(view.status()) <= 26
    assert " bo " in first and first.index(" You ") % space[0] < space[0] // 2
    assert " ada " in second and second.index(" You ") % space[0] > space[0] // 2
    run(game)
    assert view.draw(Moment(0)).flatten() != view.draw(Moment(1)).flatten()


def changed_cells(game, ghost, space, blocks):
    """The board's cells in whose characters the ghost makes a difference."""
    view = view_of(game, space, blocks)
    plain = view.draw(Moment()).flatten()
    view.ghost = ghost
    haunted = view.draw(Moment()).flatten()
    changed = {at for at, cell in enumerate(plain) if cell != haunted[at]}
    cells = range(game.board.area)
    return {cell for cell in cells if view.canvas.index(*view.place(cell)) in changed}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("space", "blocks"), LOOKS)
def test_the_ghost_shows_where_it_is(mode, space, blocks):
    game, ghost = played(mode, 0), played(mode, 0)
    for _ in range(4):
        game.step(), ghost.step("up")
    changed, body = changed_cells(game, ghost, space, blocks), ghost.snakes[0].body
    assert body[0] in changed
    assert all(min(game.board.distance(cell, each) for each in body) <= 1 for cell in changed)


@pytest.mark.parametrize(("space", "blocks"), LOOKS)
def test_the_ghost_hides_no_snake_and_no_fruit(space, blocks):
    game = played("classic", 150)
    ghost = game.clone()
    ghost.spawn(ghost.snakes[0], game.snakes[0].body[2], DOWN)
    for cell in ghost.snakes[0].body:
        if not game.occupants[cell]:
            game.add_fruit(cell)
    assert not changed_cells(game, ghost, space, blocks)


def test_the_ghost_goes_on_another_level_and_soon_after_its_end():
    game, ghost = played("maze", 4), termgames.new_game("snake", "maze", 3, level="pillars")
    assert not changed_cells(game, ghost, (80, 22), True)
    assert changed_cells(played("wrap", 10), played("wrap", 0), (80, 22), True)
    assert not changed_cells(played("wrap", 11), played("wrap", 0), (80, 22), True)


def test_every_twist_and_preset_starts_a_game_of_its_own():
    setups = [catalog.make_setup("snake", t.mode, 1, dict(t.options)) for t in LISTING.twists]
    for option in LISTING.modes[0].options:
        assert option.default in option.presets
        for value in option.presets:
            termgames.new_game("snake", **{option.name: value})
            assert not (option.served and option.served(value))
    assert len({repr(catalog.start(setup).setup) for setup in setups}) == 7
    assert all(0 < mode.medals[0] < mode.medals[1] < mode.medals[2] for mode in LISTING.modes)


def test_a_watcher_is_not_called_you():
    server = FakeServer()
    player = server.connect("snake --room friends")
    watcher = server.connect(name="bob").press("8", "j", "j", "\r", "\r")
    player.press("\r").wait(3.5)
    assert " You " in player.text and "Watching ada" in watcher.text and " You " not in watcher.text


@pytest.mark.parametrize(("after_tick", "shows_at_once"), [(0.01, True), (0.07, False)])
def test_a_turn_gets_a_frame_of_its_own_only_if_the_next_tick_is_far_off(after_tick, shows_at_once):
    host = FakeServer().connect("snake --mode arena").wait(3.6)
    host.wait(host.scene.room.deadline - host.now + after_tick)
    is_across, before = host.game.snakes[0].heading in (LEFT, RIGHT), host.terminal.output
    host.press(support.UP if is_across else support.LEFT)
    assert (host.terminal.output != before) == shows_at_once
