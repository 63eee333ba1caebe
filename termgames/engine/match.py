"""A game and the record of its inputs.

Keyboards, bots and remote players all `send` inputs into the record, and the game only ever plays
what is recorded. So a replay, which brings its record with it, cannot differ from the live game.
"""

from array import array
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from termgames.engine.errors import BadInput
from termgames.engine.game import Game, SharedGame
from termgames.engine.inputs import IDLE, MAX_ACTIONS, Input, Inputs, unknown_action
from termgames.engine.run import Run

RECENT_KEYFRAMES = 4  # a second apart, in a live match
SEEK_KEYFRAMES, SEEK_SPACING = 128, 256  # at most so many, at least so many ticks apart


class Keyframe(NamedTuple):
    """All that is needed to play on from a tick."""

    game: Game
    steady: Inputs
    players: tuple[str, ...]


class Match:
    def __init__(self, game: Game, run: Run | None = None, seekable: bool = False) -> None:
        """`game` is new, and `run` is what has been recorded for it so far.

        Any match can go back a few seconds quickly, and a `seekable` one to any tick.
        """
        self.game = game  # which is another object after going back
        self.players = ("",) * game.seats  # names, by seat, in a shared game
        run = run or Run(game.setup)
        # Each distinct command is checked once, and is one object however often it is recorded.
        self._known = {command: command for command in {*run.commands, (run.seat, IDLE)}}
        for command in self._known:
            self._check(*command)
        self._times, self._commands = array("I", run.times), list(run.commands)
        self._steady: Inputs = (IDLE,) * game.seats  # the inputs of a tick with no commands
        self._seekable = seekable
        self._spacing = SEEK_SPACING if seekable else game.tick_rate
        self._keyframes = [Keyframe(game.clone(), self._steady, self.players)]

    @property
    def recorded(self) -> int:
        """How many inputs."""
        return len(self._times)

    def send(self, seat: int, given: Input) -> None:
        """Record an input for the next tick. One that the seat has there already is added to."""
        tick, command = self.game.ticks + 1, (seat, given)
        if command not in self._known:
            self._check(*command)
        self._drop_later_keyframes()
        end = bisect_right(self._times, tick)
        for at in range(bisect_left(self._times, tick), end):
            if self._commands[at][0] == seat:
                self._commands[at] = seat, _merged(self._commands[at][1], given)
                return
        if given != self._steady[seat]:
            self._times.insert(end, tick)
            self._commands.insert(end, self._known.setdefault(command, command))

    def upcoming(self) -> Inputs:
        """The inputs that the next tick will get, as things stand."""
        times, tick = self._times, self.game.ticks + 1
        if not times or times[-1] < tick:
            return self._steady
        inputs = list(self._steady)
        for seat, given in self._commands[bisect_left(times, tick) : bisect_right(times, tick)]:
            inputs[seat] = given
        return inputs

    def play_to(self, tick: int) -> None:
        """Run forward to a tick, or to the end of the game."""
        game, times = self.game, self._times
        at = bisect_right(times, game.ticks)
        keyframe_due = self._keyframes[-1].game.ticks + self._spacing
        if not self._seekable:
            keyframe_due = max(keyframe_due, tick - RECENT_KEYFRAMES * self._spacing)
        while game.ticks < tick and game.status == "playing":
            if at < len(times) and times[at] == game.ticks + 1:
                inputs = list(self._steady)
                while at < len(times) and times[at] == game.ticks + 1:
                    seat, inputs[seat] = self._commands[at]
                    at += 1
                    if (player := inputs[seat].player) is not None:
                        self._seat(seat, player)
                    if inputs[seat].held != self._steady[seat].held:
                        self._hold(seat, inputs[seat])
                game.advance(inputs)
            else:
                game.advance(self._steady)
            if game.ticks >= keyframe_due:
                self._keep_keyframe()
                keyframe_due = game.ticks + self._spacing

    def jump_toward(self, tick: int) -> None:
        """Get as near to a tick as a keyframe allows, without passing it."""
        nearest = next(each for each in reversed(self._keyframes) if each.game.ticks <= tick)
        if not nearest.game.ticks <= self.game.ticks <= tick:
            self.game, self._steady, self.players = nearest.game.clone(), *nearest[1:]

    def seek(self, tick: int) -> None:
        self.jump_toward(tick)
        self.play_to(tick)

    def rewind(self, tick: int) -> None:
        """Go back to a tick, and forget the inputs after it."""
        self.seek(tick)
        self._drop_later_keyframes()
        end = bisect_right(self._times, tick)
        del self._times[end:], self._commands[end:]

    def run(self, seat: int = 0, player: str = "") -> Run:
        """The run so far, with any input that waits for the next tick. It shares nothing."""
        game = self.game
        end = bisect_right(self._times, game.ticks + (game.status == "playing"))
        record = self._times[:end], self._commands[:end]
        return Run(
            game.setup, *record, game.ticks, game.final_score(seat), player, seat, mark=game.mark
        )

    def _check(self, seat: int, given: Input) -> None:
        game = self.game
        if not 0 <= seat < game.seats or (given.player is not None and not game.setup.seats):
            raise BadInput(f"this game has no seat {seat} to take")
        for action in given.presses + given.held:
            if action not in game.actions:
                raise unknown_action(action, game.actions)

    def _seat(self, seat: int, player: str) -> None:
        assert isinstance(self.game, SharedGame)
        if self.players[seat]:
            self.game.leave(seat)
        if player:
            self.game.join(seat)
        self.players = (*self.players[:seat], player, *self.players[seat + 1 :])

    def _hold(self, seat: int, given: Input) -> None:
        self._steady = (*self._steady[:seat], Input((), given.held), *self._steady[seat + 1 :])

    def _drop_later_keyframes(self) -> None:
        while self._keyframes[-1].game.ticks > self.game.ticks:
            self._keyframes.pop()

    def _keep_keyframe(self) -> None:
        keyframes = self._keyframes
        keyframes.append(Keyframe(self.game.clone(), self._steady, self.players))
        if not self._seekable:
            del keyframes[1:-RECENT_KEYFRAMES]
        elif len(keyframes) > SEEK_KEYFRAMES:
            del keyframes[1::2]
            self._spacing *= 2


def _merged(first: Input, second: Input) -> Input:
    """Two inputs in one tick. Of a burst of keys, as after a stall, the last always counts."""
    if second.player is not None:
        return second
    presses = first.presses
    for press in second.presses:
        if presses[-2:] != (press, press):
            presses = (*presses[: MAX_ACTIONS - 1], press)
    return second._replace(presses=presses, player=first.player)
