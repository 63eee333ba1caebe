"""Judges where a snake turned, by its recorded run, against what its player saw."""

from collections import deque
from typing import NamedTuple

from termgames.engine.inputs import DIRECTIONS
from termgames.engine.match import Match
from termgames.games import catalog
from tests.benchmarks.models.person import KEYS


class Press(NamedTuple):
    """A direction's key, and the snake on the screen as it went down."""

    way: int
    head: int
    heading: int
    step: int  # counts the steps that were seen


class Turn(NamedTuple):
    press: Press
    cell: int
    tick: int


class Verdict(NamedTuple):
    is_quick: bool  # pressed before the picture showed the turn before it
    is_right: bool  # on the cell that was seen; or, if quick, as many steps after that turn


def judge(run, presses):
    """For a mode with one life. A key that repeats or reverses the heading is not a turn."""
    board = catalog.start(run.setup).board
    turns, too_late = _turns(run, presses)
    verdicts = []
    for before, turn in zip([None, *turns], turns, strict=False):
        press = turn.press
        if before and not _shows(press, before, board):
            spacing = max(1, press.step - before.press.step)
            verdicts.append(Verdict(True, turn.tick - before.tick == spacing))
        else:
            verdicts.append(Verdict(False, turn.cell == press.head))
    return verdicts + [Verdict(False, False)] * too_late


def _shows(press, turn, board):
    across = turn.press.way % 2  # so the coordinate that stays the same is y, and else x
    is_in_line = board.xy(press.head)[across] == board.xy(turn.cell)[across]
    return is_in_line and press.heading == turn.press.way


def _turns(run, presses):
    """The turns that were made, and whether the crash came before one that was pressed."""
    match = Match(catalog.start(run.setup), run)
    snake, unused, queued, turns = match.game.snakes[0], deque(presses), deque(), []
    while match.game.ticks < run.ticks:
        actions = [each for each in match.upcoming()[0].presses if each in DIRECTIONS]
        for count, action in enumerate(actions, 1):
            while DIRECTIONS[(press := unused.popleft()).way] != action:
                pass  # a match keeps only two of a kind in one tick
            if len(snake.turns_after(tuple(actions[:count]))) > len(queued):
                queued.append(press)
        if queued:
            turns.append(Turn(queued.popleft(), snake.body[0], match.game.ticks))
        match.play_to(match.game.ticks + 1)
    is_lost = any((press.way - snake.heading) % 2 for press in (*queued, *unused))
    return turns, is_lost and match.game.status == "over"


def presses_of(played):
    """Those of a modelled player."""
    ways = {KEYS[name]: way for way, name in enumerate(DIRECTIONS)}
    return [
        Press(ways[key], sight.game.snakes[0].body[0], sight.game.snakes[0].heading, sight.step)
        for key, sight in played.presses
        if key in ways
    ]
