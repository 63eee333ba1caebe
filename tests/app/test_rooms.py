"""Shared rooms and watching, on a fake clock."""

import json

import pytest

from termgames.api import Input
from termgames.engine.errors import BadInput
from termgames.games import catalog, snake
from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.fake_host import FakeServer

ARROWS = (UP, RIGHT, DOWN, LEFT)


@pytest.fixture
def scores(cli):
    return lambda: json.loads(cli("scores", "--json")[1])


def own(host):
    return host.game.snakes[host.scene.seat]


def feed(host, fruit):
    """Steer as a bot would, until the snake has eaten so much in one life."""
    while own(host).score < fruit:
        assert host.game.ticks < 2000
        if own(host).body:
            host.press(ARROWS[host.game.clone().choose(own(host))])
        host.wait(0.1)
    return host


def test_each_player_steers_their_own_snake():
    server = FakeServer()
    ada, bo = (server.connect("snake --room a --seed 3", name) for name in ("ada", "bo"))
    server.wait(0.1)
    ways = [own(ada).heading, own(bo).heading]
    bo.press(ARROWS[(ways[1] + 1) % 4]).wait(0.1)
    assert [own(ada).heading, own(bo).heading] == [ways[0], (ways[1] + 1) % 4]


def test_a_room_passes_on_every_action_and_held_keys(monkeypatch):
    mode = snake.ARENA._replace(holds=("left",))
    monkeypatch.setitem(catalog.GAMES, "snake", snake.LISTING._replace(modes=(mode,)))
    server = FakeServer()
    server.connect("snake")
    match = server.connect("snake", "bo").wait(0.1).press(" ", LEFT).scene.room.match
    assert match.upcoming()[1] == Input(("jump", "left"), ("left",))
    server.wait(0.3)
    assert match.upcoming()[:2] == (Input(), Input(held=("left",)))


def test_the_best_life_is_recorded_with_a_replay_of_the_room(scores, cli, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 3)
    server = FakeServer()
    server.connect("snake --mode arena", "bo").wait(1)
    feed(server.connect("snake --mode arena", "ada").wait(0.1), 3).press("q")
    (row,) = scores()
    assert (row["player"], row["score"], row["variant"]) == ("ada", 3, "online")
    assert cli("replay", row["id"], "--verify")[1].endswith("by ada. Verified.\n")


@pytest.mark.parametrize("name", ["ada", "guest 1"])
def test_a_killed_server_loses_at_most_ten_seconds_of_an_arena(scores, name):
    host = feed(FakeServer().connect("snake --room a --seed 3", name).wait(0.1), 2)
    best = host.game.final_score(0)
    host.wait(10)
    assert scores()[0]["score"] >= best == 2
    feed(host, host.game.final_score(0) + 1)
    best = host.game.final_score(0)
    host.press("q")
    assert [row["score"] for row in scores()] == [best]


def test_a_named_room_takes_a_seed_and_is_then_practice(scores):
    boards = []
    for _ in range(2):
        server = FakeServer()
        host = feed(server.connect("snake --room a --seed 3").wait(0.1), 1)
        boards.append(host.game.snapshot())
    assert boards[0] == boards[1]
    with pytest.raises(BadInput, match="another seed"):
        server.connect("snake --room a --seed 4", "bo")
    feed(server.connect("snake --room a", "cy").wait(0.1), 1).press("q")
    assert {row["variant"] for row in scores()} == {"online, practice"}


def test_a_room_whose_record_is_full_is_scored_and_starts_again(scores):
    server = FakeServer(max_inputs=60)
    ada, bo = (server.connect("snake --room a --seed 3", name) for name in ("ada", "bo"))
    first = feed(ada.wait(0.1), 1).scene.room
    ada.press(*ARROWS * 15, gap=0.1)
    assert first.is_over and server.lobby.rooms == [ada.scene.room] == [bo.scene.room] != [first]
    assert "ada" in [row["player"] for row in scores()] and "bo " in ada.text


def test_a_full_room_refuses_and_a_public_one_overflows():
    server = FakeServer()
    for number in range(8):
        server.connect("snake --room a", f"p{number}", size=(9, 9))
    with pytest.raises(BadInput, match="is full"):
        server.connect("snake --room a")
    for number in range(9):
        server.connect("snake --mode arena", f"q{number}", size=(9, 9))
    assert [len(room.seats) for room in server.lobby.rooms] == [8, 8, 1]


def test_a_shared_rooms_help_offers_no_pause():
    text = FakeServer().connect("snake --mode arena").press("?").wait(0.1).text
    assert "white head" in text and "pause" not in text and "restart" not in text


@pytest.mark.parametrize("name", ["ada", "guest 1"])
def test_a_game_takes_keys_at_once(name):
    assert FakeServer().connect("snake", name).press(UP).game.ticks == 1


@pytest.mark.parametrize("leave", [lambda host: host.press("q"), lambda host: host.hang_up()])
def test_a_guests_unfinished_run_is_scored(scores, cli, leave):
    leave(FakeServer().connect("snake --size 8x8 --fruit 61", "guest 1").press(UP).wait(0.25))
    assert [(row["player"], row["score"]) for row in scores()] == [("guest 1", 3)]
    assert "Verified" in cli("replay", 1, "--verify")[1]


def test_a_guests_run_is_scored_as_it_goes_and_dropped_by_a_restart(scores):
    host = FakeServer().connect("snake --size 60x4 --fruit 99 --fps 2", "guest 1").press(RIGHT)
    host.wait(10.2)
    assert [row["score"] > 0 for row in scores()] == [True]
    host.press("p", "r")
    assert scores() == []


def test_a_run_moves_to_its_players_newer_connection():
    server = FakeServer()
    old = server.connect("snake --mode wrap").press(UP).wait(0.55)
    other = server.connect("snake --mode wrap", "bo").press(UP)
    new = server.connect("snake --mode wrap")
    assert "newer connection" in old.session.notice and not old.session.scenes
    assert "Paused" in new.text and new.game.ticks == 6 and other.scene.is_live


def test_a_watcher_is_told_who_won_and_is_not_idle():
    server = FakeServer()
    server.connect("snake --size 4x4 --autopilot")
    watcher = server.connect("", "bo").press("8", "\r")
    began = watcher.session.last_active
    assert "ada wins" in watcher.wait(20).text and "You win" not in watcher.text
    assert began + 2 < watcher.session.last_active < server.now - 1


def test_a_setting_for_a_game_that_is_gone_keeps_nobody_out():
    stored = "theme = 'lcd'\n[pong]\nmode = 'x'\n[snake]\nmode = 'gone'\nfps = 20\n"
    host = FakeServer().connect("snake", settings=stored)
    assert (host.session.settings.theme, host.game.tick_rate) == ("lcd", 20)


def test_a_name_is_changed_only_if_it_is_free():
    server = FakeServer()
    server.store.sign_in("key of bo", "bo")
    ada = server.connect("").press("7", "\r", "B", "o", "\r")
    assert "taken" in ada.text and ada.session.name == "ada"
    assert ada.press("\r", "A", "l", "\r").session.name == "Al"


def test_a_seat_that_is_left_goes_back_to_a_bot_and_its_score_goes_with_its_player(scores):
    server = FakeServer()
    bo = server.connect("snake --room a --seed 3", "bo")
    feed(server.connect("snake --room a").wait(0.1), 2).press("q").wait(0.1)
    assert bo.game.people == {0}
    feed(server.connect("snake --room a", "cy").wait(0.1), 1)
    server.hosts[-1].press("q")
    server.connect("snake --room a", "di").wait(0.1).press("q")
    assert [(row["player"], row["score"]) for row in scores()] == [("ada", 2), ("cy", 1)]
