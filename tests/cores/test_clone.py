"""`clone(seed=...)`: the same position with another future."""

import pickle
from copy import deepcopy

import pytest

import termgames
from termgames.api import Dice, Game, Input
from termgames.games import catalog
from termgames.games.jumper.tower import STOREY
from tests.support.games import every_start, piloted, play, snapshots


@every_start
def test_the_position_is_the_same_and_the_original_is_unharmed(start):
    game, control = (play(termgames.new_game(**start, seed=1), 12) for _ in range(2))
    guess, again = game.clone(seed=7), game.clone(seed=7)
    assert (game.seed, guess.seed, game.clone().seed) == (1, 7, 1)
    assert snapshots(guess) == snapshots(game)
    assert snapshots(play(guess, 60)) == snapshots(play(again, 60))
    assert snapshots(play(game, 60)) == snapshots(play(control, 60))


@every_start
def test_the_old_future_does_not_show_through(start):
    """Two games in one position, with different futures, give the same clone."""
    game = play(termgames.new_game(**start, seed=1), 8)
    first, second = game.clone(seed=7), game.clone(seed=8).clone(seed=7)
    for each in (first, second):
        piloted(each, lambda each: each.ticks > 150 or each.status != "playing")
    assert snapshots(first) == snapshots(second)


def test_the_next_fruit_is_elsewhere():
    game = termgames.new_game("snake", seed=1, size=(12, 12))
    guesses = [piloted(game.clone(seed=seed), lambda each: each.score) for seed in range(8)]
    assert len({str(guess.snapshot()["food"]) for guess in guesses}) > 5


def test_the_tower_is_kept_as_far_as_it_was_seen_and_no_further():
    game = piloted(termgames.new_game("jumper", seed=2), lambda each: each.mark >= 20 * STOREY)
    game.tower.at(200)  # as a search would, by looking ahead on a plain clone
    highest = 0
    while (top := game.snapshot()["platforms"][-1]["height"]) >= highest:
        highest = top
        assert game.status == "playing"
        game.step("left", held="left")  # until it falls, and less is in view
    seen = game.tower.between(0, highest)
    towers = [game.clone(seed=seed).bodies[0].tower for seed in range(8)]
    assert all(tower.between(0, highest) == seen for tower in towers)
    assert len({tower.between(highest + 1, highest + 2 * STOREY)[0] for tower in towers}) > 5


def test_a_gap_at_the_top_of_the_view_stays_a_gap():
    tower = termgames.new_game("jumper", seed=2).tower
    gap = next(storey for storey in range(200) if not tower.at(storey))
    for seed in range(10):
        redrawn = tower.redrawn_above(gap * STOREY, seed)
        assert not redrawn.at(gap) and redrawn.at(gap + 1).storey == gap + 1


def test_a_late_key_does_not_bring_the_old_tower_back():
    game = termgames.new_game("jumper", seed=2, seats=2)
    for _ in range(10):
        game.step()
    guess = game.clone(seed=7)
    guess.advance([Input(("jump",), lag=5), Input()])
    assert guess.racers[0].tower is guess.tower is not game.tower


def test_a_maze_that_is_made_but_not_shown_is_made_again():
    setup = catalog.make_setup("snake", "maze", 1, {"level": "fortress"})
    game = catalog.start(setup)
    game.level = 12
    game.fill_up()
    assert len({game.clone(seed=seed).next_board.walls for seed in range(4)}) == 4
    while game.next_board:
        game.step()
    assert game.clone(seed=1).board is game.board


def test_a_resting_monster_moves_on_at_another_time():
    def is_resting(game):
        state = game.snapshot()
        return not state["waking"][0] and state["velocities"][0] == [0, 0]

    game = termgames.new_game("chase", seed=3)
    while not is_resting(game):
        game.step()
    for _ in range(10):
        game.step()
    waits = {game.clone(seed=seed).monsters[0].busy for seed in range(200)}
    assert min(waits) + 25 == max(waits) <= 30  # a pause is 15 to 40 ticks


def test_no_pause_ends_in_the_past_and_no_walk_is_changed():
    game = termgames.new_game("chase", seed=3)
    for seed in range(300):
        game.step()
        for monster, twin in zip(game.monsters, game.clone(seed=seed).monsters, strict=True):
            assert twin.busy == monster.busy if monster.across or monster.down else twin.busy >= 0


def test_a_lapse_of_the_arenas_bots_does_not_carry_over():
    game = termgames.new_game("snake", "arena", seed=1, seats=2)
    while not any(mind.wakes > game.ticks for mind in game.minds):
        game.step()
    assert not any(mind.wakes for mind in game.clone(seed=1).minds)


class Roller(Game):
    """Written for 0.2.0: it has no `seat_state`, and a part of it holds the dice."""

    actions, tick_rate = ("up",), 10

    def __init__(self, seed):
        super().__init__(seed)
        self.parts, self.rolls = {"dice": self.dice}, []

    def tick(self, inputs):
        self.rolls.append(self.parts["dice"].below(10**9))

    def state(self):
        return {"rolls": self.rolls[:]}


class QuickRoller(Roller):
    def clone(self):
        twin = self.shallow_clone()
        twin.parts, twin.rolls = {"dice": twin.dice}, self.rolls[:]
        return twin


class QuickerRoller(QuickRoller):
    def clone(self):
        return super().clone()


@pytest.mark.parametrize("rules", [Roller, QuickRoller, QuickerRoller])
def test_a_game_written_for_the_last_release_is_reseeded_too(rules):
    game = rules(1)
    for each, seed in ((game.clone(seed=7), 7), (game.clone(), 1), (game, 1)):
        each.step("up")
        assert each.snapshot(seat=0)["rolls"] == [Dice(seed).below(10**9)]


def test_a_long_recorded_game_can_be_copied_and_pickled():
    game = Roller(1)
    game.input_history = termgames.new_game("snake", record=True).input_history
    play(game, 3000)
    for twin in (deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.input_history.by_tick() == game.input_history.by_tick()
