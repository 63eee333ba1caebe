"""Shared rooms on a fake clock. Most play a game that the package does not know."""

import shlex

import pytest

from termgames.api import Input
from termgames.engine.errors import BadInput
from tests.support import DOWN, LEFT, RIGHT, UP
from tests.support.fake_host import FakeServer

ENTER = "\r"
pytestmark = pytest.mark.usefixtures("tug")


def playing(*names, command="chase --room pals", server=None):
    server = server or FakeServer()
    hosts = [server.connect(command, name) for name in names]
    for host in hosts:
        host.press(ENTER)
    server.wait(3.5)
    assert all(host.scene.is_live for host in hosts)
    return hosts


def pull(host, times):
    return host.press(*[UP] * times, gap=0.1)


def test_a_named_room_starts_when_its_players_are_ready():
    server = FakeServer()
    ada, bo = (server.connect("chase --room Pals", name) for name in ("ada", "bo"))
    assert "○ bo" in ada.wait(1).text and "ssh -t -p 2222 arcade chase --room pals" in ada.text
    assert "Waiting for bo" in ada.press(ENTER).wait(60).text and "● ada" in bo.text
    assert "Ready  3" in bo.press(UP).wait(0.3).text
    assert "Press Enter" in server.connect("chase --room pals", "cy").wait(5).text
    assert not ada.scene.is_live


def test_nobody_waits_over_five_seconds_in_a_public_room_and_bots_fill_it():
    server, hosts = FakeServer(), []
    for number in range(14):
        hosts.append(host := server.connect("chase --room public", f"p{number}", size=(46, 14)))
        began = server.now
        while not host.scene.is_live:
            assert server.wait(0.25).now - began <= 5
        assert number or "Bit bot=" in host.text
    assert any(len(room.members) > 1 for room in server.lobby.rooms)


def test_each_player_steers_their_own_seat_with_every_action_and_held_keys():
    ada, bo = playing("ada", "bo")
    assert bo.press(" ", LEFT).wait(0.1).game.inputs[:2] == (
        Input(),
        Input(("jump", "left"), ("left",)),
    )
    assert pull(bo, 2).game.inputs[1].held == ("left",)
    assert "ada=0" in ada.text and "bo=2" in ada.text and "Score 2" in bo.text


def test_a_round_ends_in_a_podium_is_recorded_and_has_a_rematch(scores, cli):
    ada, bo = playing("ada", "bo")
    first = pull(ada, 4).game
    pull(bo, 1).wait(4.5).press(ENTER)  # still pressing as it ends
    assert "You win" in ada.text and "ada wins" in bo.text and "Cog bot" in bo.text
    assert [(row["player"], row["score"], row["variant"]) for row in scores()] == [
        ("ada", 4, "online tussle"),
        ("bo", 1, "online tussle"),
    ]
    assert all("Verified" in cli("replay", row["id"], "--verify")[1] for row in scores())
    assert "Waiting for bo" in ada.wait(20).press(ENTER).wait(1).text
    assert bo.press(ENTER).wait(3.6).scene.is_live and bo.game.seed != first.seed
    pull(bo, 9).wait(5)
    assert [row["score"] for row in scores()] == [9, 4, 1]


def test_a_public_room_goes_on_by_itself_and_records_no_idler(scores):
    host = FakeServer().connect("chase --room public").wait(9)
    assert "Next round in" in host.text and scores() == []
    assert host.wait(10).scene.is_live


def test_a_latecomer_watches_until_the_next_round():
    (ada,) = playing("ada")
    late = ada.machine.connect("chase --room pals", "bo")
    assert "next round" in pull(late, 2).text and late.game.scores[:2] == [0, 0]
    for host in (ada.wait(8), late):
        host.press(ENTER)
    assert pull(late.wait(3.6), 2).game.scores[1] == 2


@pytest.mark.parametrize("name", ["bo", "guest 1"])
@pytest.mark.parametrize("command", ["chase --room pals", "chase --room public"])
def test_a_dropped_player_gets_their_seat_and_score_back(scores, name, command):
    ada, bo = playing("ada", name, command=command)
    pull(bo, 2).press(LEFT).hang_up().wait(0.5)
    assert [row["score"] for row in scores()] == [2] and ada.game.inputs[1] == Input()
    pull(ada.machine.connect(command, name), 3).wait(5)
    assert [(row["player"], row["score"]) for row in scores()] == [(name, 5)]


def test_a_seat_is_taken_from_a_dead_connection_and_not_from_a_live_one():
    (ada,) = playing("ada")
    assert ada.machine.connect("chase --room pals").wait(0.2).scene.is_watching
    ada.console.link.pacer.ask(ada.now)
    assert ada.cut().wait(1).machine.connect("chase --room pals").scene.is_live
    assert "newer connection" in ada.session.notice


def test_a_room_closes_when_it_is_empty():
    ada, bo = playing("ada", "bo")
    ada.press("q")
    assert bo.hang_up().wait(1).machine.lobby.rooms
    assert not bo.wait(5).machine.lobby.rooms


def test_a_player_who_quits_is_scored_as_things_stand(scores, cli):
    pull(playing("ada", "bo")[0], 2).press("q")
    assert cli("replay", scores()[0]["id"], "--verify")[1].startswith("Score 2:")


def test_a_named_room_takes_a_seed_and_is_then_practice(scores):
    (ada,) = playing("ada", command="chase --room pals --seed 3")
    with pytest.raises(BadInput, match="another seed"):
        ada.machine.connect("chase --room pals --seed 4", "bo")
    assert pull(ada, 1).wait(5).game.seed == 3
    assert [row["variant"] for row in scores()] == ["online tussle, practice"]


def test_a_full_room_refuses_and_a_public_one_overflows():
    server = FakeServer()
    for number in range(4):
        server.connect("chase --room a", f"p{number}")
    with pytest.raises(BadInput, match="is full"):
        server.connect("chase --room a")
    for number in range(5):
        server.connect("chase --room public", f"q{number}")
    assert [len(room.members) for room in server.lobby.rooms] == [4, 4, 1]


def test_a_rooms_help_offers_no_pause():
    text = playing("ada")[0].press("?").text
    assert "Press Up." in text and "pause" not in text and "restart" not in text


def online(server, name, **options):
    """At the Online screen, with the game that the package does not know."""
    host = server.connect("", name, **options).press("8")
    while "tussle" not in host.text:
        host.press(RIGHT)
    return host


def test_the_menu_counts_who_is_online():
    server = FakeServer()
    ada = server.connect("")
    assert "1 online" in ada.text
    bo = server.connect("", "bo", size=(46, 14))
    assert "2 online" in ada.wait(0.2).text and "2 online" in bo.text
    assert "1 online" in bo.wait(70).hang_up().wait(10).machine.hosts[0].text


def test_a_private_room_shows_the_command_that_joins_it():
    server = FakeServer()
    ada = online(server, "ada").press(DOWN, ENTER).wait(0.3)
    words = shlex.split(next(line for line in ada.terminal.lines if "ssh" in line).strip("│ "))
    assert words[:5] == ["ssh", "-t", "-p", "2222", "arcade"]
    assert server.connect(" ".join(words[5:]), "bo").scene.room is ada.scene.room
    assert "Join" not in online(server, "cy").press(DOWN, DOWN, ENTER).text


def test_a_friend_in_a_public_room_can_be_joined():
    (ada,) = playing("ada", command="chase --room public")
    bo = online(ada.machine, "bo").press(DOWN, DOWN, ENTER, DOWN, DOWN, ENTER)
    assert bo.scene.room is ada.scene.room


def challenge(host):
    return host.press(DOWN, DOWN, ENTER, DOWN, ENTER)


def test_a_challenge_waits_for_the_run_to_end_and_brings_both_to_one_room():
    server = FakeServer()
    bo = server.connect("", "bo").press("3", UP)
    ada = challenge(online(server, "ada")).press(ENTER)
    assert "challenges" not in bo.wait(1).text and bo.press("y").scene.is_live
    assert "ada challenges you" in bo.wait(6).text and "Waiting for an answer" in ada.text
    assert "ada challenges you: chase tussle" in bo.press("q").text
    assert bo.press("y", ENTER).wait(3.6).scene.is_live and bo.scene.room is ada.scene.room


def test_a_challenge_cannot_be_used_to_pester():
    server = FakeServer()
    bo = server.connect("", "bo")
    ada = challenge(online(server, "ada"))
    assert "bo has declined" in bo.press("n").machine.hosts[1].text
    assert "just had a challenge" in challenge(online(server, "cy")).text
    assert "you have asked bo" in ada.press("q").wait(130).press(ENTER).text
    assert "challenges you" not in bo.text


def test_players_see_that_they_are_watched_and_can_forbid_that_and_challenges():
    server = FakeServer()
    ada = server.connect("chase")
    watcher = online(server, "bo").press(DOWN, DOWN, ENTER, ENTER)
    assert "1 watching" in ada.text and "Watching ada" in watcher.text
    assert "watching" not in watcher.press("q").machine.hosts[0].text
    ada.hang_up()
    server.connect("chase", "cy", settings="watching = false\nchallenges = false")
    watcher.press("q").wait(2).press(ENTER)
    assert "not want to be watched" in watcher.press(ENTER).text
    assert "takes no challenges" in watcher.press(DOWN, ENTER).text


def test_equal_scores_are_a_draw(monkeypatch):

    monkeypatch.setattr("tests.support.tug.bot", lambda game, seat: Input)
    host = FakeServer().connect("chase --room public").wait(9)
    assert "A draw" in host.text
