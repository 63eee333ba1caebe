"""Starting games, and saving their replays, from Python."""

import os
from typing import Any

from termgames.api import Rooms
from termgames.engine.errors import BadInput
from termgames.engine.game import Game, Setup, SharedGame
from termgames.engine.history import History
from termgames.engine.options import checked, whole_number
from termgames.games import catalog


def new_game(
    name: str,
    mode: str | None = None,
    seed: int | None = None,
    *,
    seats: int | None = None,
    record: bool = False,
    **options: Any,
) -> Game:
    """Start a game. The options are those of its command, such as `size=(30, 30)`.

    With `seats` it is a round for so many, as in a room. With `record`, `save_replay` can save it.
    """
    setup = choose_setup(name, mode, seed, seats, options)
    return Starter(setup, record)(setup.seed)


def choose_setup(
    name: str, mode: str | None, seed: int | None, seats: int | None, options: dict[str, Any]
) -> Setup:
    options = catalog.read_files(name, options)
    if seats is None:
        return catalog.make_setup(name, mode, seed, options)
    mode, rooms = round_mode(name, mode)
    setup = catalog.make_setup(name, mode, seed, {**options, **rooms.options})
    return setup._replace(seats=checked("seats", whole_number(2, rooms.seats), seats))


def round_mode(name: str, mode: str | None) -> tuple[str, Rooms]:
    """A mode that has rounds, by its own name or by theirs, such as `duel`."""
    for each in catalog.find(name)[0].modes:
        if each.rooms and each.rooms.name == mode:
            return each.name, each.rooms
    listing, chosen = catalog.find(name, mode)
    if not chosen.rooms:
        raise BadInput(f"{listing.name} {chosen.name} has no rounds for several seats")
    return chosen.name, chosen.rooms


class Starter:
    """Starts a setup on any seed, for a script: the seats of a round are taken."""

    def __init__(self, setup: Setup, record: bool) -> None:
        self._start, self._seats, self._record = catalog.starter(setup), setup.seats, record

    def __call__(self, seed: int) -> Game:
        game = self._start(seed)
        if self._seats and isinstance(game, SharedGame):
            for seat in range(self._seats):
                game.join(seat)
        if self._record:
            game.input_history = History()
        return game


def save_replay(game: Game, path: str | os.PathLike[str], player: str = "", seat: int = 0) -> None:
    """Write a game's run so far, with a seat's score, as `termgames replay` reads it."""
    from termgames.engine.match import Match
    from termgames.engine.run import parse_run

    if game.is_reseeded:
        raise BadInput("a clone with another seed cannot be replayed: no one seed gives its run")
    if game.input_history is None:
        raise BadInput("this game was not recorded: start it with new_game(..., record=True)")
    seat = checked("seat", whole_number(0, (game.setup.seats or game.seats) - 1), seat)
    match = Match(catalog.start(game.setup))
    joining = [f"P{each + 1}" for each in range(game.setup.seats)]
    if joining and player:
        joining[seat] = player
    for tick, inputs in enumerate(game.input_history.by_tick(), 1):
        for each, given in enumerate(inputs):
            is_joining = tick == 1 and each < len(joining)
            match.send(each, given._replace(player=joining[each]) if is_joining else given)
        match.play_to(tick)
    if game.ticks and match.game.snapshot(seat) != game.snapshot(seat):
        raise BadInput("this game cannot be replayed: something besides `step` has changed it")
    data = match.run(seat, player).to_json()
    try:
        parse_run(data)
    except BadInput as error:
        raise BadInput(f"this run does not fit in a replay: {error}") from None
    with open(path, "wb") as file:
        file.write(data)
