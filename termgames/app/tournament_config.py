"""The tournament that a command asks for. The player's settings have no say in it."""

from argparse import Namespace

from termgames.app.bot_commands import OPTION
from termgames.bots.entrants import entrants_for
from termgames.bots.seating import for_players, most_players
from termgames.bots.tournament import Tournament
from termgames.engine.errors import BadInput
from termgames.engine.options import checked, parse_seed
from termgames.games import catalog


def tournament_for(command: Namespace) -> Tournament:
    game, (listing, mode) = command.game, catalog.find(command.game, command.mode)
    flags = {each.name: getattr(command, OPTION + each.name, None) for each in listing.options()}
    given = {name: value for name, value in flags.items() if value is not None}
    given, rooms = catalog.read_files(game, given), mode.rooms
    setup = catalog.make_setup(game, mode.name, command.seed, given)
    if (seats := most_players(setup)) == 1 and command.versus:
        if not rooms:
            others = ", ".join(each.name for each in listing.modes if each.rooms)
            hint = f"try --mode {others}" if others else f"{game} is for one player"
            raise BadInput(f"--versus needs a mode that has rooms: {hint}")
        setup = catalog.make_setup(game, mode.name, command.seed, {**given, **rooms.options})
        seats = rooms.seats
    entrants = entrants_for(command.files)
    least = seats
    if rooms:  # a round may have empty seats, and one for a crowd has rivals of its own
        least = 1 if rooms.drop_in else min(seats, 2)
    if len(entrants) < least:
        raise BadInput(f"bots play against each other here, so it takes at least {least} files")
    seats = min(seats, len(entrants))
    setup, seeds = for_players(setup, seats), range(command.seed, command.seed + command.games)
    checked("the last seed", parse_seed, seeds[-1])
    catalog.start(setup)  # some faults show only now
    keeps_replays = command.replays is not None
    return Tournament(
        setup, entrants, seats, seeds, command.timeout, command.max_ticks, keeps_replays
    )
