"""When bots meet other players, and how such a game begins."""

from collections.abc import Sequence

from termgames.engine.game import Setup
from termgames.engine.inputs import Input
from termgames.engine.match import Match
from termgames.games import catalog

MAX_NAME = 16


def most_players(setup: Setup) -> int:
    """Those that its options ask for; or a room's seats, if the mode is one for a crowd."""
    rooms = catalog.mode_of(setup).rooms
    return rooms.seats if rooms and rooms.drop_in else catalog.start(setup).seats


def for_players(setup: Setup, players: int) -> Setup:
    """Several play a round as a room does, since that ends whatever they do."""
    rooms = catalog.mode_of(setup).rooms
    is_round = rooms and (players > 1 or rooms.drop_in)
    return setup._replace(seats=max(2, players)) if is_round else setup


def start_match(setup: Setup, names: Sequence[str]) -> Match:
    """A round spends its first tick on seating its players."""
    match = Match(catalog.start(setup), seekable=True)  # which clones far less often
    if setup.seats:
        for seat, name in enumerate(names):
            match.send(seat, Input(player=seat_name(name)))
        match.play_to(1)
    return match


def seat_name(name: str) -> str:
    """With no space, since the rules take a name that ends in " bot" for one of a room's own."""
    return name[:MAX_NAME].replace(" ", "_")
