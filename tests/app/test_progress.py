"""Ghosts, dailies, medals and the menu's memory, in a game that the package does not know."""

import shutil

import pytest

from termgames.engine.errors import BadInput
from termgames.storage.store import Result, Table
from tests.support import DOWN, FIXTURES, LEFT, RIGHT, UP
from tests.support.fake_host import TODAY, FakeHost, FakeServer

pytestmark = pytest.mark.usefixtures("tug")


def play(host, pulls):
    return host.press(" ").press(*[UP] * pulls, gap=0.1).play_out()


def on(day, monkeypatch):
    monkeypatch.setattr("tests.support.fake_host.TODAY", day)


def test_a_ghost_plays_beside_you_on_its_own_seed_as_practice(scores):
    seed = play(FakeHost("chase"), 4).game.seed
    host = FakeHost("chase --ghost 1").press(" ").wait(0.25)
    assert host.game.seed == seed and "ghost=2" in host.text and "2 behind" in host.text
    assert "1 ahead" in host.press(*[UP] * 5, gap=0.1).text
    assert "Practice: not ranked" in host.play_out().text
    assert "ghost=0" in host.press("r").text and host.game.seed == seed
    assert [(row["variant"], row["score"]) for row in scores()] == [("", 4), ("practice", 5)]


@pytest.mark.parametrize("screen", "56")
def test_one_key_races_a_run_from_scores_or_replays(screen):
    play(FakeHost("chase"), 4)
    assert "Ghost: tied" in FakeHost().press(screen, "g").text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("jumper --ghost snake-wrap", "a run of snake, not of jumper"),
        ("snake --ghost snake-duel", "a run of one player"),
        ("snake --ghost snake-wrap --fps 3", "takes no --fps"),
        ("snake --ghost snake-wrap --daily", "takes no --daily"),
        ("snake --ghost nope", "No such file"),
    ],
)
def test_a_ghost_that_does_not_fit_is_refused(cli, flags, message):
    words = flags.split()
    words[2] = FIXTURES / "v1" / f"{words[2]}.json"
    status, _, errors = cli(*words)
    assert status == 2 and message in errors


def test_marks_are_your_best_and_the_next_few_players():
    server = FakeServer()
    for name, pulls in {"ada": 2, "bo": 1, "cy": 3, "di": 4, "ed": 5, "flo": 6}.items():
        play(server.connect("chase", name, size=(46, 14)), pulls).hang_up()
    assert "You@200 ed@500 di@400 cy@300" in server.connect("chase").text


def test_the_daily_has_a_twist_that_rotates(monkeypatch, scores):
    for day in (TODAY, "2027-03-15", "2027-03-16"):
        on(day, monkeypatch)
        play(FakeHost("chase --daily"), 1)
    assert [(row["variant"], row["score"]) for row in scores()] == [
        ("daily 2027-03-14, double", 2),
        ("daily 2027-03-15, brief", 1),
        ("daily 2027-03-16, double", 2),
    ]
    with pytest.raises(BadInput, match="takes no --seed"):
        FakeHost("chase --daily --seed 1")


def test_the_first_attempt_counts_and_later_ones_race_the_leader(scores):
    server = FakeServer()
    play(server.connect("chase --daily", "bo"), 4)
    ada = play(server.connect("chase --daily"), 1)
    assert "Rank 2 of 2" in ada.text
    assert "ghost=8" in play(ada.press("r"), 9).text and "not ranked" in ada.text
    ranked = [(row["player"], row["score"]) for row in scores() if "daily" in row["variant"]]
    assert ranked == [("bo", 8), ("ada", 2)]


@pytest.mark.parametrize("keys", [("p", "r"), ("q",), ()])
def test_abandoning_a_daily_counts_even_by_a_kill(scores, keys):
    FakeHost("chase --daily").press(UP).wait(0.3).press(*keys)
    assert [(row["variant"][:5], row["score"]) for row in scores()] == [("daily", 2)]
    again = FakeHost("chase --daily")
    assert ("Paused" in again.text) == (keys != ("p", "r"))
    assert "not ranked" in play(again.press("r"), 3).text


def test_two_terminals_get_one_attempt_between_them(scores):
    first, second = FakeHost("chase --daily"), FakeHost("chase --daily")
    play(first, 1)
    assert "not ranked" in play(second, 5).text


def test_the_menu_shows_what_is_done_the_streak_and_the_time_and_a_result_is_printed(monkeypatch):
    for day in ("2027-03-11", "2027-03-13", TODAY):
        on(day, monkeypatch)
        menu = FakeHost().press(DOWN, DOWN, DOWN, LEFT)
        assert "Today: " in menu.text and "●" not in menu.terminal.lines[5]
        play(menu.press("\r"), 3).press("q")
    assert all(text in menu.text for text in ("●chase", "Done: 6", "Streak 2", "Next in 5h 07m"))
    assert list(menu.session.farewells.values()) == [
        "termgames chase daily 2027-03-14 (double): 6, rank 1 of 1, 2 days running"
    ]
    on("2027-03-15", monkeypatch)
    assert "Streak 2" in FakeHost().press(DOWN, DOWN, DOWN).text
    on("2027-03-16", monkeypatch)
    assert "Streak 0" in FakeHost().press(DOWN, DOWN, DOWN).text


def test_medals_show_on_the_card_and_in_the_menu():
    host = FakeHost().press(DOWN, DOWN)
    assert "Bronze at 3" in host.text
    assert "Silver medal! Gold is at 9." in play(host.press("\r"), 7).text
    assert "medal!" not in play(host.press("r"), 6).text and "Gold is at 9." in host.text
    assert "Best 7  ● silver  Gold at 9" in host.press("q").text


def test_the_menu_remembers_the_last_mode_and_shows_any_saved_run():
    FakeHost("snake --mode maze --fruit 7").press(UP, "q")
    host = FakeHost()
    assert "•maze" in host.text and "other options is saved" in host.text
    assert "Paused" in host.press("c").text and host.game.setup.options["fruit"] == 7
    assert host.press("q", "\r").game.setup.mode == "maze"


def test_a_mode_from_the_settings_screen_beats_the_last_one():
    FakeHost("snake --mode maze").press(UP, "q")
    FakeHost().press("7", DOWN, DOWN, DOWN, RIGHT)
    assert FakeHost().press("1").game.setup.mode == "wrap"


def test_a_servers_table_has_a_row_for_each_player_and_your_own_rank(cli, tmp_path):
    server = FakeServer()
    for number in range(240):
        name = f"p{number // 2}"
        result = Result(
            str(number), Table("chase", "pull"), "", name, name, 10 + number, "over", None
        )
        server.store.record(result)
    ada = play(server.connect("chase"), 2)
    assert "Rank 121 of 121" in ada.text and "10 more to pass p0" in ada.text
    assert "Your best is 2, rank 121 of 121" in play(ada.press("r"), 1).text
    table = server.connect("").press("5")
    assert table.text.count("p119") == 1 and "You are rank 121" in table.text
    assert "121  ada" in table.press(UP).text
    shutil.copy(server.store._database._path, tmp_path)
    assert cli("scores", "--data-dir", tmp_path)[1].count("p119") == 1
    assert cli("scores", "--json", "--data-dir", tmp_path)[1].count("p119") == 2
