"""What all modelled players share: a reaction time, a sense of rhythm, and trust in their keys.

A person decides each tick's move a reaction time ahead, from the picture that is on the screen
then. It imagines its own figure forward to that tick, and means to press in the middle of it.
It knows nothing of the link.
"""

import random
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from termgames.engine.game import Game
from termgames.engine.inputs import Actions, Input
from tests.support import DOWN, LEFT, RIGHT, UP

KEYS = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT, "jump": " "}
QUICKEST = 0.09  # seconds from one move to the next
LAPSE = 0.3  # seconds in which it decides nothing
LONGEST_BLIND = 1.0  # seconds for which it goes by its keys, against the picture


class Sight(NamedTuple):
    """What one frame showed."""

    game: Game  # a clone, with the figure where it was drawn
    held: Actions  # the way that the figure is running
    step: int  # the room's tick, which goes on while a crash waits. Only judges read it


@dataclass
class Move:
    tick: int  # that it was meant to be made in
    given: Input
    time: float  # of its last key
    pose: object = None  # that it should lead to
    is_awaited: bool = True


class Person(ABC):
    starts_with = "jump"

    def __init__(self, skill, seed, releases=False):
        self.skill, self.releases, self.chance = skill, releases, random.Random(seed)
        self.sight = None
        self.keys = deque()  # the times and text of those that its fingers are on the way to
        self._beats = deque(maxlen=4)  # ticks, and when they appeared
        self._trusted, self._trusted_at = None, 0.0  # the sight that it imagines from
        self._moves = []  # which that sight does not show
        self._meant = deque([0.0] * skill.moves, skill.moves)  # the times of its latest moves
        self._tick = 0  # the next to be decided
        self._lapse_at = None

    # What each game's player adds. A figure is what it imagines of itself.

    @abstractmethod
    def figure(self, sight):
        """A new figure, as a picture has it."""

    @abstractmethod
    def imagine(self, figure, given):
        """Take a figure on by one tick. `given` is None if no key changes."""

    @abstractmethod
    def pose(self, figure):
        """What shows that a key has worked."""

    @abstractmethod
    def decide(self, figure, ahead):
        """An input or None, for a figure that is so many ticks ahead of the picture."""

    def setting(self, game):
        """When this changes, as with a new life, it believes the picture at once."""
        return

    def fingering(self, figure, given):
        """The keys that make an input."""
        return [KEYS[action] for action in given.presses]

    # The rest is the same in every game.

    def see(self, sight, now):
        if not self.sight:
            self._lapse_at = now + self.chance.expovariate(1 / self.skill.attention)
            self.keys.append((now + self.skill.reaction, KEYS[self.starts_with]))
        elif sight.game.ticks == self.sight.game.ticks + 1:  # a frame that skips is off the beat
            self._beats.append((sight.game.ticks, now))
            self._tick = self._tick or sight.game.ticks
        self.sight = sight

    @property
    def deadline(self):
        return self._middle_of(self._tick) - self.skill.reaction if self._beats else None

    def _middle_of(self, tick):
        rate = self.sight.game.tick_rate
        return fmean([time + (tick + 0.5 - seen) / rate for seen, time in self._beats])

    def think(self, now):
        tick, meant = self._tick, self._middle_of(self._tick)
        self._tick += 1
        self._check_picture(now)
        if now > self._lapse_at + LAPSE:
            self._lapse_at = now + self.chance.expovariate(1 / self.skill.attention)
        is_busy = meant - self._meant[-1] < QUICKEST or meant - self._meant[0] < 1
        is_too_soon = meant < now + self.skill.reaction / 2
        if is_busy or is_too_soon or now >= self._lapse_at:
            return
        figure = self._imagined_at(tick)
        if given := self.decide(figure, tick - self.sight.game.ticks):
            self._meant.append(meant)
            move = Move(tick, given, self._press(self.fingering(figure, given), meant, now))
            self.imagine(figure, given)
            move.pose = self.pose(figure)
            self._moves.append(move)

    def _press(self, keys, meant, now):
        time = self.chance.gauss(meant, self.skill.jitter)
        for key in self.chance.sample(keys, len(keys)):
            last = max(time, self.keys[-1][0] if self.keys else now)
            self.keys.append((last, key))
            time += abs(self.chance.gauss(0, self.skill.jitter))  # fingers are not quite together
        return last

    def _check_picture(self, now):
        """Believe it, unless a key that was pressed a moment ago has yet to show."""
        made = [move for move in self._moves if move.time <= now]
        pose = self.pose(self.figure(self.sight)) if made else None
        for move in made:
            if move.is_awaited and move.pose != pose and now - move.time < self.skill.patience:
                is_same = self.setting(self.sight.game) == self.setting(self._trusted.game)
                if is_same and now - self._trusted_at < LONGEST_BLIND:
                    return
            move.is_awaited = False
        self._trusted, self._trusted_at = self.sight, now
        del self._moves[: len(made)]

    def _imagined_at(self, tick):
        figure, moves = self.figure(self._trusted), deque(self._moves)
        for passed in range(self._trusted.game.ticks, tick):
            is_due = moves and moves[0].tick <= passed
            self.imagine(figure, moves.popleft().given if is_due else None)
        return figure
