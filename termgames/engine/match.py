"""Writing a run as a game is played, and playing one back."""

from array import array

from termgames.engine.game import Actions, Game
from termgames.engine.run import Run


class Recorder:
    """Notes each tick in which something was pressed or what is held changed."""

    def __init__(self, so_far: Run) -> None:
        self._setup = so_far.setup
        self._commands = {command: index for index, command in enumerate(so_far.commands)}
        self._inputs = array("I", so_far.inputs)
        self._last_tick = sum(self._inputs[::2])
        self._held = so_far.commands[so_far.inputs[-1]][1] if so_far.inputs else ()

    def __len__(self) -> int:
        return len(self._inputs) // 2

    def note(self, tick: int, presses: Actions, held: Actions) -> None:
        if presses or held != self._held:
            index = self._commands.setdefault((presses, held), len(self._commands))
            self._inputs.extend((tick - self._last_tick, index))
            self._last_tick, self._held = tick, held

    def run(self, ticks: int, score: int, player: str = "") -> Run:
        """A copy of the run as it stood after `ticks`, which is safe to hand to another thread."""
        end, last_tick = len(self._inputs), self._last_tick
        while last_tick > ticks:
            end -= 2
            last_tick -= self._inputs[end]
        return Run(self._setup, list(self._commands), self._inputs[:end], ticks, score, player)


class Playback:
    """Feeds a run's inputs to a new game of its setup."""

    def __init__(self, run: Run, game: Game) -> None:
        for presses, held in run.commands:
            game.check(presses + held)
        self.run, self.game = run, game
        self._inputs = iter(run.inputs)
        self._next_tick = next(self._inputs, 0)
        self._held: Actions = ()

    @property
    def finished(self) -> bool:
        return self.game.ticks >= self.run.ticks or self.game.status != "playing"

    def play_to(self, tick: int) -> None:
        game, inputs, commands = self.game, self._inputs, self.run.commands
        last = min(tick, self.run.ticks)
        while game.ticks < last and game.status == "playing":
            game.ticks += 1
            if game.ticks == self._next_tick:
                presses, self._held = commands[next(inputs)]
                self._next_tick += next(inputs, 0)
                game.tick(presses, self._held)
            else:
                game.tick((), self._held)
