"""docs/python.md against the real API, and what a snapshot says from each seat."""

import json
import re
from itertools import pairwise

import pytest

import termgames
from termgames.api import DIRECTIONS
from tests.program.test_docs import ROOT, blocks
from tests.support.games import STARTS, every_start, piloted, play, snapshots


def documented(*topics):
    """The keys in the rows whose first column names any of these."""
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").partition("## Snapshots")[2]
    rows = re.findall(r"^\| (.+?) \| (`.+?) \|", text, re.MULTILINE)
    return {
        key
        for where, keys in rows
        if not topics or set(where.lower().split(", ")) & set(topics)
        for key in re.findall(r"`(\w+)`", keys)
    }


def topics_of(game):
    name, mode, is_round = game.setup.game, game.setup.mode, bool(game.setup.seats)
    topics = ["every game", name, mode, f"{name} {mode}"]
    if game.seats > 1:
        kind = {"classic": "duel", "wrap": "duel", "climb": "race"}.get(mode, mode)
        topics += "several seats", kind, f"{kind} round" * (is_round or mode == "hunt")
    return topics


@every_start
def test_the_docs_list_every_key_and_no_other(start):
    game = termgames.new_game(**start, seed=1)
    for _ in range(3):
        for state in snapshots(game):
            assert state == json.loads(json.dumps(state))
            assert state.keys() == documented(*topics_of(game))
            assert all(
                each.keys() == documented("a platform") for each in state.get("platforms", ())
            )
            assert all(each.keys() == documented("a racer") for each in state.get("racers", ()))
        assert game.score == game.snapshot()["score"]
        play(game, 70)


def test_every_row_of_the_docs_is_about_some_game():
    games = [termgames.new_game(**start) for start in STARTS.values()]
    topics = [topic for game in games for topic in topics_of(game)]
    assert documented() == documented(*topics, "a platform", "a racer")


@pytest.mark.slow
def test_the_examples_run(tmp_path, monkeypatch, capsys, cli):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("python.md", "python")), {})
    mine, best, searched, *points = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert 10 < mine < best == 12 * 12 - 3
    assert searched >= 8 and min(points[:3]) > 5
    assert cli("replay", "mine.json", "--verify")[1].startswith(f"Score {mine}:")


@pytest.mark.parametrize("name", [name for name in STARTS if name.startswith("snake")])
def test_the_documented_bot_and_a_careless_one_survive_every_mode(name):
    bot = {}
    exec(blocks("python.md", "python")[0].partition("\ngame = ")[0], bot)
    game = termgames.new_game(**STARTS[name], seed=2)
    for _ in range(150):
        states = snapshots(game)[: game.setup.seats or game.seats]
        assert all(state["body"][0] and state["food"][0] for state in states)
        game.step(*(f"{bot['choose'](state)}:{state['seat']}" for state in states))
    assert game.score > 0 or name == "snake-maze"  # where it cannot find its way round a wall


def test_each_snake_is_its_own_body_and_the_others_rival():
    game = play(termgames.new_game("snake", seed=1, players=2), 3)
    first, second = snapshots(game)
    assert first["body"] != second["body"]
    assert (first["rivals"], second["rivals"]) == ([second["body"]], [first["body"]])
    assert first["rival_headings"] == [second["heading"]]


def test_a_snake_that_is_off_the_board_is_where_it_crashed():
    game = termgames.new_game("snake", "arena", seed=1)
    while (state := game.snapshot())["alive"]:
        head = state["body"][0]
        game.step(DIRECTIONS[game.ticks // 9 % 2])
    (cell,) = state["body"]
    assert sum(map(abs, (cell[0] - head[0], cell[1] - head[1]))) == 1
    assert game.snapshot(seat=1)["rivals"][0] == []


def test_a_duel_tells_its_rests_and_its_winner():
    game, rests = termgames.new_game("snake", seed=1, players=2), []
    while (state := game.snapshot())["status"] == "playing":
        assert state["winner"] is None
        game.step("up")
        if state["resting"] and not state["alive"]:
            rests.append((state["rounds"], state["round_winner"]))
        if state["alive"] and not state["resting"]:
            assert game.snapshot()["body"] != state["body"] or not game.snapshot()["alive"]
    assert set(rests) == {(1, 1), (2, 1)}
    assert (state["winner"], state["ranking"]) == (1, [1, 0])


def test_a_round_of_the_duel_scores_each_seat():
    game = termgames.new_game("snake", seed=1, seats=2)
    while not game.snapshot()["rounds"]:
        game.step("up:1")
    assert [state["score"] for state in snapshots(game)] == [game.score, 0] == [100, 0]


@pytest.mark.parametrize("mode", ["classic", "climb"])
def test_the_jumpers_speed_is_its_next_rise(mode):
    game = termgames.new_game("jumper", mode, seed=1)
    game.step("jump")
    for _ in range(8):
        before = game.snapshot()
        game.step()
        assert game.snapshot()["height"] - before["height"] == before["speed"] != 0


def test_a_platform_tells_of_its_coin_its_track_and_its_crumbling():
    seen = []

    def look(game):
        seen.append(game.snapshot())
        return seen[-1]["crumbled"] and game.ticks > 600

    piloted(termgames.new_game("jumper", seed=1), look)
    for before, after in pairwise(seen):
        later = {each["height"]: each for each in after["platforms"] + after["crumbled"]}
        pairs = [
            (each, later[each["height"]]) for each in before["platforms"] if each["height"] in later
        ]
        for old, new in pairs:
            assert new["x"] - old["x"] == new["speed"]
            assert new["track"][0] <= new["x"] <= new["track"][1] - new["width"]
            assert (new in after["crumbled"]) == (old["crumbles_in"] == 1)
        assert (
            sum(old["coin"] != new["coin"] for old, new in pairs)
            == after["coins"] - before["coins"]
        )


def test_each_racer_and_each_hero_sees_from_its_own_place():
    race = play(termgames.new_game("jumper", seed=1, seats=3), 40)
    for seat, state in enumerate(snapshots(race)):
        assert state["racers"][seat].items() <= state.items()
    hunt = play(termgames.new_game("chase", seed=1, seats=3), 40)
    for seat, state in enumerate(snapshots(hunt)):
        assert [*state["rivals"][:seat], state["hero"], *state["rivals"][seat:]] == state["heroes"]


def test_a_monster_moves_as_its_velocity_says():
    game = play(termgames.new_game("chase", seed=1), 45)
    before = game.snapshot()
    game.step()
    after = game.snapshot()
    assert any(map(any, after["velocities"]))
    for old, new, velocity in zip(
        before["monsters"], after["monsters"], after["velocities"], strict=True
    ):
        assert [30 * (new[0] - old[0]), 30 * (new[1] - old[1])] == pytest.approx(velocity)
