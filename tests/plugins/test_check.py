"""The check that authors run: the built-in games pass it, and each of its parts can fail."""

from importlib import import_module

import pytest

from termgames.games import catalog
from termgames.testing import STAGES, check, results

TICK = "        self.y += 1\n"
DRAW = "        return frame\n"
MEASURE = "return max(space[0], 46), max(space[1], 12)"


def in_tick(*lines):
    return {"core": (TICK, TICK + "".join(f"        {line}\n" for line in lines))}


def in_draw(*lines):
    return {"view": (DRAW, "".join(f"        {line}\n" for line in lines) + DRAW)}


def with_option(option):
    return {"init": f"from termgames.api import Option\nLISTING = LISTING._replace({option})"}


SECOND_DICE = """
from termgames.api import Dice
def start(self, seed, tuning, start=Stars.__init__):
    start(self, seed, tuning)
    self.winds = [Dice(seed + 1)]
Stars.__init__ = start"""
LOST_IN_A_CLONE = """
def copy(self):
    twin = SharedGame.copy(self)
    twin.y = 0
    return twin
Stars.copy = copy"""
# The clone is right for as long as it is given the same keys as its game.
SHARED_MEMORY = """
def tick(self, inputs, tick=Stars.tick):
    tick(self, self.memory.setdefault(self.ticks, inputs))
def start(self, seed, tuning, start=Stars.__init__):
    start(self, seed, tuning)
    self.memory = {}
def copy(self):
    twin = SharedGame.copy(self)
    twin.memory = self.memory
    return twin
Stars.__init__, Stars.tick, Stars.copy = start, tick, copy"""
COUNTS_LOOKS = """
def state(self, state=Stars.state):
    self.was_seen = True
    return state(self)
def tick(self, inputs, tick=Stars.tick):
    self.stars_left += not self.__dict__.pop("was_seen", self.ticks < 60)
    tick(self, inputs)
Stars.state, Stars.tick = state, tick"""
FAULTS = [
    ("listing", {"init": ("five falling", "very " * 10)}, "blurb is wider than 50"),
    ("listing", {"core": ('"down")', '"down", "fire")')}, "the action 'fire' has no key"),
    ("listing", {"core": ("int = 5", "float = 4.5")}, "tuning 'stars'"),
    ("listing", with_option("frame_rate=Option('n', 'N', '', int, 1)"), "--n: `parse` raises Val"),
    ("play", in_tick("1 / (self.ticks - 9)"), "tick 9: ZeroDivisionError: division by zero (toy_"),
    ("play", in_tick("if self.ticks == 9: print('hi')"), "it printed 'hi"),
    ("play", in_tick("if self.ticks == 9: exit()"), "SystemExit"),
    ("snapshots", {"core": ("[self.x, self.y]", "(self.x, self.y)")}, "'star' is ("),
    ("snapshots", {"core": ("list(self.baskets)", "self.baskets")}, "'baskets' changes as"),
    ("snapshots", {"core": "Stars.seat_state = lambda _, s: {'a': {s} if s else 0}"}, "seat 1's"),
    ("snapshots", in_tick("self.scores[0] += 0.5"), "not a whole number"),
    ("determinism", in_tick("self.x = __import__('random').randrange(20)"), "tick 1, 'star' is"),
    ("pilots", {"core": ("    gap =", "    game.dice.below(2)\n    gap =")}, "must only look"),
    ("clone", {"core": LOST_IN_A_CLONE}, "the clone is not equal to its game"),
    ("clone", {"core": "Stars.copy = Stars.shallow_clone"}, "playing the clone changed its game"),
    ("reseeding", {"core": SECOND_DICE}, "`self.winds[0]` rolls the same for any seed"),
    ("reseeding", {"core": "Stars.reseed = lambda s: s.scores.insert(0, 9)"}, "what a player sees"),
    ("replay", {"core": COUNTS_LOOKS.replace("stars_left +", "y +")}, "ends differently"),
    ("going back", {"core": SHARED_MEMORY}, "after going back"),
    ("rounds", in_tick("self.stars_left += self.seats > 1"), "2 seats, nobody presses a key"),
    ("views", in_draw("self.game.dice.below(2)"), "drawing changed the game"),
    ("views", in_draw("frame.stamp(frame.index(-1, 2), [(0, solid('red'))])"), "at (-1, 2), out"),
    ("views", in_draw("self.canvas.stamp(frame.index(0, -1), [(0, solid('red'))])"), "outside"),
    ("views", in_draw("if moment.outro: frame.text(0, 0, 'x', 'mauve')"), "'mauve'"),
    ("views", in_draw("if self.ghost: frame.put(0, 0, ('ab', 'red', 'red'))"), "not one printable"),
    ("views", {"view": ("to fall", "to fall" * 9)}, "the most is 36 columns"),
    (
        "views",
        {"view": "StarsView.is_shareable, StarsView.status = True, lambda self: str(self.seat)"},
        "depends on the seat",
    ),
    ("windows", {"view": (MEASURE, "return 46, 20")}, "46x14 with blocks: `measure` asks for"),
    ("windows", {"view": (MEASURE, "return 24, 12")}, "the cards that lie over it need 40x10"),
    ("windows", in_draw("assert self.blocks or frame.width < 150"), "without blocks, seat 0: Ass"),
    ("themes", {"view": ("★", "☂")}, "'☂', which ASCII has no substitute for"),
    (
        "themes",
        in_draw(
            "self.canvas.put(0, 0, solid('blue'))",
            "frame = Frame(self.canvas)",
            "frame.put(0, 0, solid('red'))",
        ),
        "nothing that moves can be seen, such as 'red' on 'blue'",
    ),
    ("processes", in_tick("self.scores[0] += hash(str(self.ticks)) % 9"), "set"),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("game", catalog.FOLDERS)
def test_a_built_in_game_passes(game):
    catalog.GAMES[game] = import_module(f"termgames.games.{game}").LISTING
    check(game)


def test_every_part_has_a_planted_fault():
    assert {part for part, _, _ in FAULTS} == {part for stage in STAGES for part in stage}


@pytest.mark.slow
@pytest.mark.parametrize(("part", "changes", "says"), FAULTS, ids=[each[0] for each in FAULTS])
def test_a_fault_is_found_by_its_own_part(install, part, changes, says):
    install(**changes)
    failed = next(each for each in results("toy", quick=True) if each.fault)
    assert failed.part == part and says in failed.fault and failed.fault.startswith("toy"), failed


def test_the_command_and_the_function_say_what_is_wrong_and_where(install, cli):
    install(**in_tick("1 / (self.ticks - 9)"))
    fault = "toy --mode classic --seed 1, tick 9: ZeroDivisionError: division by zero (toy_0"
    status, output, _ = cli("check", "toy")
    assert status == 1 and output.startswith(f"listing      ok\nplay         FAILED: {fault}")
    assert output.endswith("core.py, line 29)\n")
    with pytest.raises(AssertionError) as caught:
        check("toy")
    assert fault in str(caught.value) and isinstance(caught.value.__cause__, ZeroDivisionError)
