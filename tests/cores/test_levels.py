import zlib
from pathlib import Path

import pytest

import termgames
from termgames.games.snake.level import BUILT_IN, parse_level, read_level, to_board
from tests.support import need
from tests.support.fake_host import FakeHost

LEVEL = """\
; A comment
name = The Yard
author = nobody

start
##########
#        #
#  ##   @#
#        #
#
##########
end
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "yard.txt").write_bytes(content)
        return read_level(path)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        LEVEL.replace("\n", "\r\n"),
        LEVEL.replace("\n", "\r"),
        "\ufeff" + LEVEL,
        LEVEL + "\n\n  \n",
        LEVEL.rstrip(),
        LEVEL.replace("\n#\n", "\n#         \n"),
        LEVEL.replace("start", "START").replace("end", "End").replace("name", "Name"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(read, saved):
    assert read(saved.encode()) == read(LEVEL.encode())
    assert read(saved.encode())["name"] == "The Yard"


def test_with_no_start_mark_the_snake_starts_at_1_1(read):
    level = read(LEVEL.replace("@", " ").encode())
    assert level["rows"][1:3] == ["#@.......#", "#..##....#"]
    assert termgames.new_game("snake", level=level).snapshot()["body"][0] == [1, 1]
    assert read(b"start\n....\n\n....\n....\nend")["rows"][1] == ".@.."


def test_a_name_may_follow_the_grid(read):
    after = "Name = Late\n; name = not this\n#@#\n"
    unnamed = LEVEL.replace("name = The Yard\n", "")
    assert read((unnamed + after).encode()) == read(LEVEL.encode()) | {"name": "Late"}
    assert read((LEVEL + after).encode()) == read(LEVEL.encode())


def test_a_bare_grid_is_named_after_its_file(read):
    grid = LEVEL.partition("start\n")[2].removesuffix("end\n")
    assert read(grid.encode()) == read(LEVEL.encode()) | {"name": "yard"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: there is no grid"),
        (b"start\n#####\n##  #\n#   #\n#####\nend", "line 2: the grid has no @"),
        (b"Dear Ann,\nthis is\nnot a\nlevel.", "line 1: the grid has no @"),
        (LEVEL.replace("\n#\n", "\n#@\n").encode(), "line 10: a second @"),
        (LEVEL.replace("end", "").encode(), "line 5: 'start' has no 'end'"),
        (LEVEL.replace("#  ##", "#\t##").encode(), "line 8: a tab"),
        (LEVEL.encode("utf-16"), "line 1: not UTF-8"),
        (b"####\n#@##\n####\n####", "line 2: from the @ there is no room"),
        (b"#@#", "line 1: the grid is smaller than 4x4"),
        (b"#" * 201, "line 1: the grid is larger than 200x200"),
        (b"\n" * 300_000, "too large for a level"),
    ],
    ids=range(11),
)
def test_a_bad_file_gets_its_name_line_and_cause(cli, tmp_path, content, message):
    (path := tmp_path / "bad.txt").write_bytes(content)
    status, _, errors = cli("snake", "--level", path)
    assert status == 2
    assert errors.startswith(f"termgames: {path}: {message}") and errors.count("\n") == 1


def test_the_snake_starts_facing_open_space(read):
    game = termgames.new_game("snake", level=read(LEVEL.encode()))
    assert game.snapshot()["heading"] == "left"


def test_fruit_keeps_out_of_dead_ends_and_sealed_rooms():
    rows = ["#########", "#@..#####", "#.....#.#", "#########"]
    game = termgames.new_game("snake", level={"name": "", "rows": rows}, fruit=99)
    taken = game.snapshot()["food"] + game.snapshot()["body"]
    assert sorted(taken) == [[x, y] for x in (1, 2, 3) for y in (1, 2)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_all_of_a_built_in_level_is_in_play(name):
    board = to_board(parse_level(name.upper()))
    assert len(board.fruit_cells) == board.area - len(board.walls)


def test_the_built_in_levels_never_change():
    """Stored maze runs replay on them."""
    assert zlib.crc32(repr([parse_level(name) for name in BUILT_IN]).encode()) == 1219308400


@pytest.mark.parametrize("flags", ["", "--ascii"])
def test_nsnakes_levels_play_at_80x24(flags):
    need("nsnake")
    paths = sorted(Path("/usr/share/games/nsnake/levels").glob("*.nsnake"))
    assert len(paths) == 31
    for path in paths:
        host = FakeHost(f"snake --autopilot --seed 1 --level {path} {flags}").wait(1.05)
        assert host.game.ticks == 11 and host.game.status == "playing", path
        assert "Score" in host.text, path


def test_a_row_of_a_bare_grid_may_hold_an_equals_sign(tmp_path):
    (path := tmp_path / "bare.txt").write_text("name = x\n#####\n# @ #\n# = #\n#####\n")
    assert termgames.new_game("snake", level=path).snapshot()["size"] == [5, 4]


def test_a_name_that_is_not_text_becomes_text():
    level = {"name": "caf\udce9", "rows": ["@...", "....", "....", "...."]}
    assert termgames.new_game("snake", level=level).board.name == "caf?"


def test_only_our_own_level_skips_ahead_in_the_campaign():
    theirs = {"name": "labyrinth", "rows": ["@...", "....", "....", "...."]}
    games = [termgames.new_game("snake", "maze", level=level) for level in (theirs, "labyrinth")]
    assert [game.level for game in games] == [1, 12]
