"""One game of a tournament."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from termgames.bots.bot import Bot, Limits
from termgames.bots.entrants import Entrant
from termgames.bots.faults import BotError, Fault
from termgames.bots.process import Process
from termgames.bots.seating import start_match
from termgames.engine.game import Game, Setup
from termgames.engine.inputs import Input
from termgames.engine.match import Match
from termgames.engine.run import MAX_INPUTS


class Pairing(NamedTuple):
    setup: Setup
    entrants: tuple[Entrant, ...]  # by seat
    limits: Limits
    max_ticks: int
    keeps_replay: bool
    withdrawn: Mapping[int, Fault] = {}  # seats that forfeit without playing


class Result(NamedTuple):
    scores: tuple[int, ...]  # by seat. A forfeit scores 0
    faults: Mapping[int, Fault]  # of the seats that forfeited
    leaders: tuple[int, ...] = ()  # the seat that won, or those that drew
    is_stopped: bool = False  # at the limit of ticks
    replay: bytes = b""


class Referee:
    """Keeps a process for each bot of the last game, so that none can harm another."""

    def __init__(self) -> None:
        self._processes: dict[Entrant, Process] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            process.close()

    def play(self, pairing: Pairing) -> Result:
        for entrant, process in list(self._processes.items()):
            if entrant not in pairing.entrants or not process.is_alive:
                self._processes.pop(entrant).close()
        for entrant in pairing.entrants:
            if entrant not in self._processes:
                self._processes[entrant] = Process(entrant.path, leads=False)
        return play(pairing, [self._processes[entrant] for entrant in pairing.entrants])


def play(pairing: Pairing, bots: Sequence[Bot]) -> Result:
    match = start_match(pairing.setup, [entrant.name for entrant in pairing.entrants])
    game, playing = match.game, dict(enumerate(bots))
    faults: dict[int, Fault] = {}

    def forfeit(seat: int, fault: Fault) -> None:
        faults[seat] = fault
        del playing[seat]
        if pairing.setup.seats:
            match.send(seat, Input(player=""))

    for seat, bot in enumerate(bots):
        try:
            if seat in pairing.withdrawn:
                raise BotError(pairing.withdrawn[seat])
            bot.start(game.seed, seat, game.actions, pairing.limits)
        except BotError as error:
            forfeit(seat, error.fault)
    needed = 1 if pairing.setup.seats else len(bots)  # only a round can go on without someone
    while game.status == "playing" and len(playing) >= needed:
        if game.ticks >= pairing.max_ticks or match.recorded > MAX_INPUTS - len(bots):
            return _result(pairing, match, faults)._replace(is_stopped=True)
        for seat, bot in list(playing.items()):
            try:
                if presses := bot.choose(game.snapshot(seat)):
                    match.send(seat, Input(presses))
            except BotError as error:
                forfeit(seat, error.fault)
        if len(playing) >= needed:
            match.play_to(game.ticks + 1)
    return _result(pairing, match, faults)


def _result(pairing: Pairing, match: Match, faults: Mapping[int, Fault]) -> Result:
    game, seats = match.game, range(len(pairing.entrants))
    scores = tuple(0 if seat in faults else game.final_score(seat) for seat in seats)
    leaders = _leaders(game, [seat for seat in seats if seat not in faults])
    replay = b""
    if pairing.keeps_replay and game.ticks:
        seat = leaders[0] if leaders else 0
        replay = match.run(seat, pairing.entrants[seat].name).to_json()
    return Result(scores, faults, leaders, replay=replay)


def _leaders(game: Game, seats: list[int]) -> tuple[int, ...]:
    """The game's own winner; or, if that is none of these seats, those with the best score."""
    if game.winner in seats:
        return (game.winner,)
    best = max(map(game.final_score, seats), default=0)
    return tuple(seat for seat in seats if game.final_score(seat) == best)
