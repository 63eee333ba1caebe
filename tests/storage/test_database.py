import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from termgames.engine.errors import BadInput
from termgames.engine.run import Run
from termgames.games import catalog
from termgames.storage import places, players, scores
from termgames.storage.database import Database
from termgames.terminal.text import width
from tests.support import UP, posix_only
from tests.support.fake_host import FakeHost

TABLE = scores.Table("snake", "classic", "")
RUN = Run(catalog.make_setup("snake", None, 1, {}))
WRITER = """
import itertools, sys
from termgames.storage import database, places, scores
db, table = database.Database(places.data_folder()), scores.Table("snake", "classic", "")
print(flush=True)
for n in itertools.islice(itertools.count(1), int(input())):
    result = scores.Result(f"{sys.argv[1]} {n}", table, "", "p", n, "over", None)
    db.run(lambda db: scores.record(db, result, scores.Quota()))
    print(n, flush=True)
"""


@pytest.fixture
def database():
    with closing(Database(places.data_folder())) as database:
        yield database


def record(database, token, score, player="p", quota=scores.Quota()):  # noqa: B008
    result = scores.Result(str(token), TABLE, "", player, score, "over", RUN)
    return scores.record(database, result, quota)


def writer(name):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    return subprocess.Popen([sys.executable, "-c", WRITER, str(name)], **pipes)


def finish_a_game():
    return FakeHost("snake").press(UP).wait(3).text


def test_ranks_put_the_earlier_of_equal_scores_first(database):
    ranks = [record(database, n, score).rank for n, score in enumerate([5, 9, 5, 7, 1])]
    assert ranks == [1, 1, 3, 2, 5]


def test_only_the_best_and_the_latest_keep_their_replays(database):
    for n in range(50):
        record(database, n, 100 - n)
    kept = [entry.id for entry in scores.top(database, TABLE, 100) if entry.has_replay]
    assert kept == [*range(1, 11), *range(31, 51)]
    with pytest.raises(BadInput, match="has no replay"):
        scores.replay(database, 20)


def test_a_quota_drops_the_lowest_scores(database):
    for n in range(6):
        standing = record(database, n, n, quota=scores.Quota(scores=3))
    assert [entry.score for entry in scores.top(database, TABLE, 100)] == [5, 4, 3]
    assert standing.rank == 1


def test_a_quota_does_not_weigh_one_game_against_another(database):
    quota, other = scores.Quota(scores=3), scores.Table("chase", "hunt", "")
    for n in range(3):
        scores.record(database, scores.Result(str(n), other, "", "p", 100 + n, "over", RUN), quota)
    record(database, "low", 1, quota=quota)
    kept = [entry.score for table in (TABLE, other) for entry in scores.top(database, table, 9)]
    assert kept == [1, 102, 101]


def test_an_operator_removes_a_score(cli, database):
    record(database, "rude", 9)
    record(database, "fine", 3)
    assert cli("scores", "--data-dir", places.data_folder(), "--remove", 1)[0] == 0
    assert [(row["id"], row["rank"]) for row in json.loads(cli("scores", "--json")[1])] == [(2, 1)]
    assert cli("scores", "--remove", 1)[0] == 2


def test_names_stay_text_and_keep_the_columns_straight(cli, database):
    for name in ("小明", "e\u0301", "\x1b[2J", "'); DROP TABLE scores; --"):
        record(database, name, 1, name)
    lines = cli("scores")[1].splitlines()[1:]
    assert len(lines) == 5 and len({width(line) for line in lines}) == 1
    assert all(line.isprintable() for line in lines)


def test_a_name_has_one_holder(database):
    wishes = {"a": "Ada", "b": "ADA", "c": "guest 1", "d": "\x1b[2J"}
    names = [players.sign_in(database, *wish)[0] for wish in wishes.items()]
    assert names == ["Ada", "ADA2", "player", "?[2J"]
    with pytest.raises(BadInput, match="taken"):
        players.change_setting(database, "b", ("name",), "ａda")
    players.change_setting(database, "b", ("name",), "Bo")
    assert players.sign_in(database, "b", "whoever")[0] == "Bo"


def test_a_corrupt_database_is_moved_aside_and_the_player_is_told(database):
    path = Path(database.path)
    path.parent.mkdir()
    for number in (1, 2):
        path.write_text(f"precious {number}" * 99)
        text = finish_a_game()
        assert f"termgames.db.corrupt-{number}" in text and "Rank 1 of 1" in text
    assert path.with_suffix(".db.corrupt-1").read_text() == "precious 1" * 99


def test_a_newer_database_is_left_alone(cli, database):
    database.sql.execute("PRAGMA user_version = 99")
    before = Path(database.path).read_bytes()
    text = finish_a_game()
    assert "Game over" in text and "Cannot save: the database is from a newer termgames" in text
    assert Path(database.path).read_bytes() == before
    assert cli("scores")[0] == 1


def test_with_a_read_only_disk_the_game_plays_and_says_so(database, monkeypatch):
    record(database, 1, 1)
    connect = sqlite3.connect  # file permissions would not stop root

    def read_only(path, **options):
        return connect(f"{Path(path).as_uri()}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    text = finish_a_game()
    assert "Game over" in text and "Cannot save: attempt to write a readonly" in text


def test_with_nowhere_to_put_a_database_the_game_plays_and_says_so():
    Path(places.data_folder()).touch()
    assert "Cannot save" in finish_a_game()


def test_twenty_processes_at_once_lose_no_score(database):
    writers = [writer(name) for name in range(20)]
    for each in writers:
        each.stdout.readline()
    for each in writers:
        each.stdin.write("2\n")
    assert [each.communicate()[0] for each in writers] == ["1\n2\n"] * 20
    assert len(scores.top(database, TABLE, 100)) == 40


@posix_only
@pytest.mark.parametrize("written", [1, 7, 20])
def test_a_kill_during_writes_loses_no_earlier_score(database, written):
    with writer("killed") as process:
        process.stdin.write("1000000\n")
        while process.stdout.readline() != f"{written}\n":
            pass
        process.kill()
    stored = [entry.score for entry in scores.top(database, TABLE, 10**6)]
    assert stored == list(range(len(stored), 0, -1)) and len(stored) >= written
    assert database.sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
