"""Rounds, replays and NumPy's numbers, from Python."""

import json

import pytest

import termgames
from tests.support.games import every_start, play, snapshots


@every_start
def test_a_saved_run_verifies(start, cli, tmp_path):
    game = play(termgames.new_game(**start, seed=4, record=True), 120)
    seat = (game.setup.seats or game.seats) - 1
    termgames.save_replay(game, path := tmp_path / "my run.json", player="mine", seat=seat)
    status, output = cli("replay", str(path), "--verify")[:2]
    assert status == 0 and output.startswith(f"Score {game.final_score(seat)}: ")
    assert output.endswith(f"{game.ticks} ticks, by mine. Verified.\n")


def test_a_clone_has_its_own_run(cli, tmp_path):
    game = play(termgames.new_game("chase", seed=4, record=True), 50)
    for each in (play(game.clone(), 30, seed=1), play(game, 20, seed=2)):
        termgames.save_replay(each, tmp_path / "run.json")
        assert (
            f"{each.ticks} ticks. Verified" in cli("replay", f"{tmp_path}/run.json", "--verify")[1]
        )


def meddled(game):
    game.step()
    game.score += 1
    return game


def flooded(game):
    game.step(*["up", "left"] * 9)
    return game


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda game: game.clone(seed=7), "another seed cannot be replayed"),
        (lambda game: game.clone(seed=7).clone(), "another seed cannot be replayed"),
        (lambda game: termgames.new_game("snake"), "record=True"),
        (meddled, "besides `step`"),
        (flooded, "does not fit in a replay"),
    ],
)
def test_a_run_that_would_not_verify_is_not_saved(change, message, tmp_path):
    (path := tmp_path / "run.json").write_text("kept")
    with pytest.raises(termgames.BadInput, match=message):
        termgames.save_replay(change(termgames.new_game("snake", record=True)), path)
    assert path.read_text() == "kept"


@pytest.mark.parametrize(
    ("name", "mode"), [("snake", "classic"), ("snake", "arena"), ("jumper", None), ("chase", None)]
)
def test_an_idle_round_ends(name, mode):
    game = termgames.new_game(name, mode, seed=1, seats=2)
    for _ in range(3000):
        game.step()
    state = game.snapshot(seat=1)
    assert state["status"] == "over" and state["winner"] in (None, state["ranking"][0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: termgames.new_game("snake", "maze", seats=2), "snake maze has no rounds"),
        (lambda: termgames.new_game("chase", seats=5), "seats must be a whole number from 2 to 4"),
        (lambda: termgames.new_game("snake").snapshot(seat=1), "seat must be .* from 0 to 0"),
        (lambda: termgames.new_game("chase", seats=2).snapshot(-1), "seat must be .* from 0 to 1"),
        (lambda: termgames.new_game("snake").clone(seed=1.5), "seed must be a whole number"),
        (lambda: termgames.new_game("snake", seed=True), "seed must be a whole number"),
        (lambda: termgames.new_game("snake", size=(8.0, 8)), "size must be WxH"),
        (lambda: termgames.new_game("snake", size={8: 8, 9: 9}), "size must be WxH"),
        (lambda: termgames.new_game("snake", size="88"), "size must be WxH"),
    ],
)
def test_a_bad_call_names_the_cause(call, message):
    with pytest.raises(termgames.BadInput, match=message):
        call()


def test_the_first_seat_may_be_spelled_like_the_others():
    game = termgames.new_game("snake", seed=1, seats=2)
    game.step("up:0", "down:1")
    assert [state["heading"] for state in snapshots(game)] == ["up", "down"]


def test_numpy_integers_are_taken_and_never_given_back(tmp_path):
    np = pytest.importorskip("numpy")
    for size in (np.array([12, 9]), (np.int8(12), np.uint64(9))):
        numbers = {"seed": np.int64(5), "fruit": np.int32(2), "seats": np.uint8(2)}
        game = termgames.new_game("snake", size=size, record=True, **numbers)
        plain = termgames.new_game("snake", seed=5, size=(12, 9), fruit=2, seats=2)
        assert json.dumps([game.setup, game.seed]) == json.dumps([plain.setup, 5])
        guess = game.clone(seed=np.int64(7))
        states = guess.snapshot(np.int64(1)), plain.snapshot(1)
        assert json.dumps([states[0], guess.seed]) == json.dumps([states[1], 7])
        game.step(np.array(["up"])[0])
        termgames.save_replay(game, tmp_path / "run.json", seat=np.int64(1))
