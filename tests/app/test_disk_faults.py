"""What a player is told, and what is kept, when the disk is in trouble."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from termgames.storage import places
from termgames.storage.sql import database_path, open_store
from termgames.storage.store import Result, Table
from termgames.terminal.text import width
from tests.support import LEFT, RIGHT, UP
from tests.support.fake_host import FakeHost


@pytest.fixture
def path():
    return Path(database_path(places.data_folder()))


def record(*players):
    with closing(open_store(places.data_folder())) as store:
        for player in players:
            store.record(Result(player, Table("snake", "classic"), "", "", player, 1, "over", None))


def finish_a_game():
    return FakeHost("snake").press(UP).wait(3)


def test_a_score_waits_for_a_locked_database(path):
    record("earlier")
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM scores")
        host = finish_a_game().wait(60)
        assert "Not saved yet" in host.text and "locked" in host.text
    assert " of 2" in host.wait(2).text and "locked" not in host.text


def test_a_damaged_database_is_kept_and_the_player_is_told(path):
    path.parent.mkdir()
    path.write_text("precious" * 99)
    text = finish_a_game().text
    assert "termgames.db.corrupt-1" in text and "Rank 1 of 1" in text


def test_a_newer_database_is_left_alone(cli, path):
    record("earlier")
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 99")
    before, text = path.read_bytes(), finish_a_game().text
    assert "Not saved." in text and "Cannot save: the database is from a newer termgames" in text
    assert path.read_bytes() == before and cli("scores")[0] == 1


def test_with_nowhere_to_put_a_database_the_game_plays_and_says_so():
    Path(places.data_folder()).touch()
    text = finish_a_game().text
    assert "Game over" in text and "Cannot save" in text


def test_reading_scores_makes_no_database(cli, tmp_path):
    (folder := tmp_path / "empty").mkdir()
    assert cli("scores", "--data-dir", folder) == (0, "No scores yet.\n", "")
    assert cli("replay", 1, "--data-dir", folder)[0] == 2 and not list(folder.iterdir())


def test_an_operator_removes_a_score(cli):
    record("rude", "fine")
    assert cli("scores", "--data-dir", places.data_folder(), "--remove", 1)[0] == 0
    assert [(row["id"], row["rank"]) for row in json.loads(cli("scores", "--json")[1])] == [(2, 1)]
    assert cli("scores", "--remove", 1)[0] == 2


def test_names_stay_text_and_keep_the_columns_straight(cli):
    record("小明", "e\u0301", "สวัสดี", "\x1b[2J", "'); DROP TABLE scores; --")
    lines = cli("scores")[1].splitlines()[1:]
    assert len(lines) == 6 and len({width(line) for line in lines}) == 1
    assert all(line.isprintable() for line in lines) and "สวัสดี" in lines[3]


@pytest.mark.parametrize("is_finished", [True, False])
def test_under_a_lock_a_game_goes_on_from_its_waiting_save_or_score(path, scores, is_finished):
    host = FakeHost().press("1", RIGHT, "p")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ticks = host.press("p", UP).wait(3 if is_finished else 0.5).game.ticks
        host.press("q", "1")
        assert host.game.ticks == (0 if is_finished else ticks)
        host.press(LEFT, "p")
    host.wait(2)
    assert len(scores()) == is_finished and not host.machine.jobs.unstored
