import json
import shutil
import subprocess

import pytest

from termgames.app.scenes.replay import ReplayScene
from termgames.app.verify import read_replay
from tests.support import EVERY_MODE, FIXTURES, LEFT, RIGHT, UP, need, posix_only
from tests.support.emulator import Emulator
from tests.support.fake_host import FakeHost

REPLAYS = sorted(FIXTURES.glob("v*/*.json"))
SNAKE = FIXTURES / "v1" / "snake-classic.json"


def test_every_mode_has_a_golden_replay():
    assert {read_replay(path).setup[:2] for path in REPLAYS} == set(EVERY_MODE)


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_a_golden_replay_still_earns_its_score(cli, path):
    score = json.loads(path.read_text())["score"]
    status, output, _ = cli("replay", path, "--verify")
    assert status == 0 and score and output.startswith(f"Score {score}:")


def test_the_golden_database_still_opens_whole(cli, home):
    (home / "termgames").mkdir()
    shutil.copy(FIXTURES / "v1" / "termgames.db", home / "termgames")
    rows = json.loads(cli("scores", "--json")[1])
    assert {(row["game"], row["mode"]) for row in rows} == set(EVERY_MODE)
    for row in rows:
        assert cli("replay", row["id"], "--verify")[1].startswith(f"Score {row['score']}:")
    saved = FakeHost("snake --mode wrap")
    assert "Paused" in saved.text and saved.game.ticks == 21


def altered(tmp_path, **changes):
    (path := tmp_path / "altered.json").write_text(
        json.dumps(json.loads(SNAKE.read_text()) | changes)
    )
    return path


def test_a_false_claim_fails(cli, tmp_path):
    status, _, errors = cli("replay", altered(tmp_path, score=999), "--verify")
    assert status == 1 and "claim of 999" in errors


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not a termgames replay"),
        ({"version": 3}, "version 3"),
        ({"ticks": 10**9}, "to 2000000"),
        ({"game": "\x1b[2J"}, "game must be one of"),
        ({"options": {"level": "/etc/passwd"}}, "level must be one of"),
        ({"options": {"size": [999, 999]}}, "200x200"),
        ({"tuning": {"fruit_points": 10**9}}, "fruit_points"),
        ({"inputs": [1, 999]}, "damaged"),
        ({"commands": [[["fly"], []]], "inputs": [1, 0]}, "unknown action"),
        ({"rules": 9}, "newer termgames"),
        ({"seats": 2}, "cannot be shared"),
        ({"seat": 1}, "no seat 1"),
        ({"version": 2, "commands": [[[], [], {"player": "x"}]], "inputs": [1, 0]}, "no seat 0"),
        ({"version": 2, "commands": [[[], [], {"lag": 999}]], "inputs": [1, 0]}, "not a command"),
        ({"player": "x" * 5_000_000}, "limit is 4 MiB"),
    ],
    ids=range(15),
)
def test_a_bad_replay_gets_one_line(cli, tmp_path, changes, message):
    status, _, errors = cli("replay", altered(tmp_path, **changes), "--verify")
    assert status == 2 and message in errors and errors[:-1].isprintable()


def test_a_truncated_replay_is_refused(cli, tmp_path):
    (path := tmp_path / "cut.json").write_bytes(SNAKE.read_bytes()[:-20])
    assert "cut short" in cli("replay", path, "--verify")[2]


def test_a_level_travels_inside_its_export(cli, tmp_path):
    (level := tmp_path / "mine.txt").write_text("######\n#    #\n#  @ #\n#    #\n######\n")
    FakeHost(f"snake --level '{level}' --fruit 9").press(UP).wait(2)
    level.unlink()
    assert cli("replay", 1, "--export", tmp_path / "run.json")[0] == 0
    assert cli("replay", tmp_path / "run.json", "--verify")[1].startswith("Score 1:")


def watch(path):
    return FakeHost(scene=lambda session: ReplayScene(session, read_replay(path)))


def test_pause_step_speed_and_seek():
    host = watch(SNAKE).wait(1.05).press(" ").wait(5)
    at_ten = host.game.snapshot()
    assert at_ten["ticks"] == 10
    assert host.press(".", ".", ",").game.ticks == 11
    assert host.press(RIGHT).game.ticks == 111
    assert host.press(LEFT, ",").game.snapshot() == at_ten
    assert host.press("5").game.ticks == read_replay(SNAKE).ticks // 2
    assert 36 <= host.press("0", "+", "+", " ").wait(1).game.ticks <= 40


def test_a_name_from_a_file_stays_text(tmp_path):
    host = watch(altered(tmp_path, player="\x1b]0;x\x07\x9b2J"))
    assert "?]0;x??2J" in host.text


def test_a_cast_ends_on_the_final_score(cli, tmp_path):
    assert cli("replay", SNAKE, "--cast", tmp_path / "run.cast")[0] == 0
    header, *events = map(json.loads, (tmp_path / "run.cast").read_text().splitlines())
    terminal = Emulator((header["width"], header["height"]))
    terminal.feed("".join(text for _, _, text in events).encode())
    assert header["version"] == 2 and events == sorted(events, key=lambda event: event[0])
    assert events[-1][0] == pytest.approx(read_replay(SNAKE).ticks / 10 + 1.4)
    assert f"Score {read_replay(SNAKE).score}" in terminal.text and "Game over" in terminal.text


@posix_only
def test_asciinema_plays_a_cast(cli, tmp_path):
    cli("replay", SNAKE, "--cast", tmp_path / "run.cast")
    command = [need("asciinema"), "play", "--speed", "1000", tmp_path / "run.cast"]
    played = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=True)
    assert b"Game over" in played.stdout


def test_escape_leaves_a_replay():
    assert watch(SNAKE).press("\x1b").wait(0.5).session.exit_status == 0


def test_a_long_cast_shows_its_progress(cli, tmp_path, monkeypatch):
    assert cli("replay", SNAKE, "--cast", tmp_path / "run.cast")[2] == ""
    monkeypatch.setattr("termgames.cli.records.LONG_CAST", 100)
    progress = cli("replay", SNAKE, "--cast", tmp_path / "run.cast")[2]
    assert "50%" in progress and progress.endswith("100%\n")


def test_a_cast_takes_its_theme_and_charset_from_the_flags(cli, tmp_path):
    cli("replay", SNAKE, "--cast", tmp_path / "run.cast", "--theme", "mono", "--ascii")
    text = (tmp_path / "run.cast").read_text()
    assert "[][]" in text and "8;5;" not in text
